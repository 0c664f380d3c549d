#include "libprof/analysis/tree/call-sites.h"

struct search {
	struct prof_call_sites *sites;
	const struct prof_view *view;
	const struct prof_links *links;
	const bool *is_subject;
	prof_id *groups;        /* by function */
	struct prof_keys lines; /* pairs of a file and a line */
};

/* Recursion can take a sum past 64 bits. It then differs from its link's, and is not shown. */
static void add_wrapping(int64_t *sums, const int64_t *costs, size_t count)
{
	for (size_t i = 0; i < count; i++)
		sums[i] = (int64_t)((uint64_t)sums[i] + (uint64_t)costs[i]);
}

static prof_error *add_call(struct search *search, struct prof_call call, const int64_t *costs)
{
	const prof_profile *profile = search->view->profile;
	const struct prof_frame *frame = &profile->frames.at[call.site];
	prof_id caller = search->groups[prof_outermost_of_frame(profile, call.site)];
	prof_id callee = search->groups[prof_outermost_of_frame(profile, call.target)];
	struct prof_call_sites *sites = search->sites;
	size_t width = search->view->event_count;
	prof_id line, row;

	if (!frame->file || !frame->line ||
	    (!search->is_subject[caller] && !search->is_subject[callee]))
		return NULL;

	prof_id link = prof_keys_find(&search->links->costs.keys, prof_pair(caller, callee));

	if (link == PROF_NONE)
		return NULL;
	PROF_TRY(prof_keys_add(&search->lines, prof_pair(frame->file, frame->line), &line));
	PROF_TRY(prof_tally_row(&sites->costs, prof_pair(link, line), &row));
	if (row == sites->list.count)
		PROF_TRY(PROF_APPEND(&sites->list, (struct prof_call_site){.link = link,
									   .file = frame->file,
									   .line = frame->line}));
	add_wrapping(prof_tally_sums(&sites->costs, row), costs, width);
	add_wrapping(&sites->list.at[row].calls, &call.count, 1);
	return NULL;
}

static prof_error *add_stacks(struct search *search, struct prof_selection *selection)
{
	const struct prof_stack_walk *walk;

	PROF_TRY(prof_selection_walk(&walk, selection));
	for (size_t row = 0; row < walk->tree.rows.count; row++) {
		struct prof_call call = {prof_stack_walk_site(walk, row),
					 walk->tree.rows.at[row].frame,
					 prof_stack_tree_calls(&walk->tree, row).count};

		if (call.site != PROF_NONE)
			PROF_TRY(add_call(search, call, prof_stack_tree_costs(&walk->tree, row)));
	}
	return NULL;
}

static prof_error *add_calls(struct search *search)
{
	const struct prof_view *view = search->view;

	for (size_t call = 0; call < view->call_count; call++)
		PROF_TRY(add_call(search, view->calls[call], prof_view_call_costs(view, call)));
	return NULL;
}

static int compare_sites(const void *left, const void *right, void *metrics)
{
	const struct prof_call_site *a = left, *b = right;
	int order = PROF_ORDER(a->link, b->link);

	if (!order)
		order = prof_metrics_compare(metrics, a->costs, b->costs);
	return order ? order : PROF_ORDER(prof_pair(a->file, a->line), prof_pair(b->file, b->line));
}

/* A link counts nothing twice, so the costs of its sites are right if they add up to its own. */
static void check_costs(const struct search *search, prof_id link)
{
	struct prof_range range = search->sites->of_link[link];
	struct prof_call_site *sites = search->sites->list.at + range.first;
	bool add_up = search->links->list.at[link].has_costs;

	for (size_t event = 0; add_up && event < search->view->event_count; event++) {
		int64_t sum = 0;

		for (size_t i = 0; i < range.count; i++)
			add_wrapping(&sum, &sites[i].costs[event], 1);
		add_up = sum == prof_link_costs(search->links, link)[event];
	}
	for (size_t i = 0; i < range.count; i++)
		sites[i].has_costs = add_up;
}

static void arrange(const struct search *search, const struct prof_metrics *metrics)
{
	struct prof_call_sites *sites = search->sites;

	for (size_t i = 0; i < sites->list.count; i++)
		sites->list.at[i].costs = prof_tally_sums(&sites->costs, i);
	prof_sort(sites->list.at, sites->list.count, sizeof *sites->list.at, compare_sites,
		  metrics);
	for (uint32_t i = 0; i < sites->list.count; i++) {
		struct prof_range *range = &sites->of_link[sites->list.at[i].link];

		if (!range->count++)
			range->first = i;
	}
	for (prof_id link = 0; link < search->links->list.count; link++) {
		if (sites->of_link[link].count)
			check_costs(search, link);
	}
}

prof_error *prof_find_call_sites(struct prof_call_sites *sites, struct prof_selection *selection,
				 const struct prof_view *view, const struct prof_metrics *metrics,
				 const bool *is_subject)
{
	struct search search = {sites, view, .is_subject = is_subject};
	prof_error *err;

	*sites = (struct prof_call_sites){.costs.width = search.view->event_count};
	if (!(err = prof_selection_links(&search.links, selection)) &&
	    !(err = PROF_NEW(&sites->of_link, search.links->list.count)) &&
	    !(err = prof_groups_of_functions(&search.groups, search.links->functions)) &&
	    !(err = search.view->has_stacks ? add_stacks(&search, selection) : add_calls(&search)))
		arrange(&search, metrics);
	free(search.groups);
	prof_keys_clear(&search.lines);
	return err;
}

void prof_call_sites_clear(struct prof_call_sites *sites)
{
	free(sites->list.at);
	free(sites->of_link);
	prof_tally_clear(&sites->costs);
}
