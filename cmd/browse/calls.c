/* A function between its callers and its callees, with the lines that make the calls. */
#include "cmd/browse/listing.h"

/* A caller or callee, and after it any rows of its sites. */
struct neighbour {
	struct entry entry;
	size_t first_site, site_count;
	size_t arrival;
};

struct gathering {
	struct screen *screen;
	const struct session *session;
	ARRAY(struct neighbour) callers, callees;
	ARRAY(struct entry) sites;
	struct entry whole, self;
	bool is_there;
};

static struct neighbour neighbour_of(struct gathering *gathering, const prof_call_info *call,
				     bool is_caller)
{
	struct neighbour neighbour = {entry_costing(gathering->session, call->inclusive),
				      gathering->sites.count,
				      call->site_count > 1 ? call->site_count : 0,
				      gathering->callers.count + gathering->callees.count};
	struct entry *entry = &neighbour.entry;

	entry->calls = call->calls;
	entry->lead = is_caller ? "called by " : "calls ";
	entry->shows_place = true;
	entry->topic.subject = is_caller ? call->caller : call->callee;
	if (call->site_count == 1)
		entry->topic.spot = call->sites[0]->place;
	for (size_t i = 0; i < neighbour.site_count; i++) {
		struct entry site = entry_costing(gathering->session, call->sites[i]->inclusive);

		site.calls = call->sites[i]->calls;
		site.text = "  at";
		site.shows_place = true;
		site.topic = (struct topic){call->caller, call->sites[i]->place};
		site.ink = FAINT;
		site.heat = 0;
		APPEND(&gathering->sites, site);
	}
	return neighbour;
}

static int take_call(void *data, const prof_call_info *call)
{
	struct gathering *gathering = data;
	bool is_callee = same_function(&call->caller, &gathering->whole.topic.subject);
	struct neighbour neighbour = neighbour_of(gathering, call, !is_callee);

	if (is_callee)
		APPEND(&gathering->callees, neighbour);
	else
		APPEND(&gathering->callers, neighbour);
	return 0;
}

static int take_function(void *data, const prof_function_info *function)
{
	struct gathering *gathering = data;

	gathering->is_there = true;
	gathering->whole = entry_costing(gathering->session, function->inclusive);
	gathering->whole.is_lower_bound = function->is_lower_bound;
	gathering->whole.calls = function->calls;
	gathering->whole.ink = STRONG;
	gathering->whole.heat = 0;
	gathering->whole.shows_place = true;
	gathering->whole.topic.subject = function->function;
	gathering->self = entry_costing(gathering->session, function->self);
	gathering->self.text = "its own code";
	gathering->self.topic.subject = function->function;
	return 0;
}

static int costliest_first(const void *first, const void *second)
{
	const struct neighbour *a = first, *b = second;

	if (a->entry.heat != b->entry.heat)
		return a->entry.heat > b->entry.heat ? -1 : 1;
	return a->arrival < b->arrival ? -1 : 1;
}

static void add_neighbours(const struct gathering *gathering, struct neighbour *neighbours,
			   size_t count)
{
	if (count)
		qsort(neighbours, count, sizeof *neighbours, costliest_first);
	for (size_t i = 0; i < count; i++) {
		add_entry(gathering->screen, neighbours[i].entry);
		for (size_t site = 0; site < neighbours[i].site_count; site++)
			add_entry(gathering->screen,
				  gathering->sites.at[neighbours[i].first_site + site]);
	}
}

static prof_error *gather(struct gathering *gathering)
{
	prof_view *view = gathering->session->costs.view;
	struct screen *screen = gathering->screen;

	TRY(prof_view_each_function(view, &screen->subject, take_function, gathering));
	if (!gathering->is_there) {
		screen->problem = copy_of("This function has no costs here.");
		return NULL;
	}
	TRY(prof_view_each_call(view, &screen->subject, take_call, gathering));
	add_neighbours(gathering, gathering->callers.at, gathering->callers.count);
	screen->first_row = screen->row_count;
	add_entry(screen, gathering->whole);
	if (gathering->callees.count)
		add_entry(screen, gathering->self);
	add_neighbours(gathering, gathering->callees.at, gathering->callees.count);
	return NULL;
}

static prof_error *load(struct screen *screen, struct session *session)
{
	struct gathering gathering = {.screen = screen, .session = session};
	prof_error *err = gather(&gathering);

	((struct listing *)screen->data)->heading = "function, and where the call is made";
	free(gathering.callers.at);
	free(gathering.callees.at);
	free(gathering.sites.at);
	return err;
}

static bool take_key(struct screen *screen, struct browser *browser, int key)
{
	size_t row = current_row(screen);

	if (row == NO_ROW || (key != ENTER && key != RIGHT))
		return take_listing_key(screen, browser, key);

	const struct entry *entry = &((struct listing *)screen->data)->entries.at[row];

	if (entry->lead)
		push_screen(browser, &calls_screen,
			    (struct topic){.subject = entry->topic.subject});
	else
		push_screen(browser, &source_screen, entry->topic);
	return true;
}

const struct screen_kind calls_screen = {
	.name = "Calls",
	.keys = "Enter go there  s source  a instructions  Backspace back  F focus",
	.data_size = sizeof(struct listing),
	.load = load,
	.take_key = take_key,
	LISTING_METHODS,
};
