#include "cmd/browse/choices.h"

#include <inttypes.h>
#include <string.h>

static bool reopen(struct browser *browser, bool for_snapshot)
{
	struct session *session = &browser->session;
	struct costs costs;

	show_work("Working...");
	if (!succeeds(session, open_costs(&costs, session))) {
		close_costs(&costs);
		return false;
	}
	unload_screens(browser, for_snapshot);
	close_costs(&session->costs);
	session->costs = costs;
	return true;
}

static void choose_metric(struct browser *browser, char **choice, const char *formula)
{
	struct session *session = &browser->session;
	const prof_evaluation *trial;

	if (formula &&
	    !succeeds(session, prof_view_evaluate(&trial, session->costs.view, formula, NULL)))
		return;

	char *copy = copy_of(formula);

	unload_screens(browser, false);
	free(*choice);
	*choice = copy;
}

void choose_formula(struct browser *browser, const char *formula)
{
	choose_metric(browser, &browser->session.formula, formula);
}

void choose_order(struct browser *browser, const char *formula)
{
	choose_metric(browser, &browser->session.order, formula);
}

void choose_snapshot(struct browser *browser, const char *which)
{
	char *before = browser->session.snapshot;

	browser->session.snapshot = copy_of(which);
	if (reopen(browser, true)) {
		free(before);
	} else {
		free(browser->session.snapshot);
		browser->session.snapshot = before;
	}
}

void step_snapshot(struct browser *browser, int direction)
{
	struct session *session = &browser->session;
	int64_t number = snapshot_in_view(session);

	if (number < 0) {
		notify(session, "Only a heap has snapshots to choose from.");
		return;
	}

	/* Only the timeline knows which snapshots are detailed. */
	struct screen *timeline = find_screen(browser, &timeline_screen);

	load_screen(timeline, session);
	number = next_detailed_snapshot(timeline, number, direction);
	if (number < 0) {
		notify(session, "There is no %s detailed snapshot.",
		       direction > 0 ? "later" : "earlier");
		return;
	}

	char which[32];

	snprintf(which, sizeof which, "%" PRId64, number);
	choose_snapshot(browser, which);
}

bool add_filter(struct browser *browser, const char *key, const char *value, const char *words)
{
	struct session *session = &browser->session;

	APPEND(&session->filters,
	       (struct filter){key, copy_of(value), printed("%s %s", key, words)});
	if (reopen(browser, false))
		return true;
	drop_filter(session->filters.at[--session->filters.count]);
	return false;
}

char *pattern_for(const char *text)
{
	struct text pattern = {0};

	add_text(&pattern, "^", 1);
	for (; *text; text++) {
		if (strchr("\\^$.[|()*+?{", *text))
			add_text(&pattern, "\\", 1);
		add_text(&pattern, text, 1);
	}
	add_text(&pattern, "$", 1);
	return pattern.at;
}

void filter_by_place(struct browser *browser, const char *key, const prof_location *place)
{
	struct text words = {0};

	if (!place->function && !place->file) {
		notify(&browser->session, "Move to a function or a file first.");
		return;
	}

	char *pattern = pattern_for(place->function ? place->function : place->file);

	if (succeeds(&browser->session, prof_print_name(place, 20, add_text, &words)))
		add_filter(browser, key, pattern, words.at ? words.at : "");
	free(words.at);
	free(pattern);
}

void undo_filter(struct browser *browser)
{
	struct session *session = &browser->session;

	if (!session->filters.count) {
		notify(session, "There is no focus or hiding to undo.");
		return;
	}
	session->filters.count--;
	if (reopen(browser, false))
		drop_filter(session->filters.at[session->filters.count]);
	else
		session->filters.count++;
}

void read_again(struct browser *browser)
{
	const struct invocation *call = browser->watch->call;
	struct session *session = &browser->session;
	prof_profile *before = session->profile;

	show_work("Reading again...");
	forget_messages(session);
	if (succeeds(session,
		     prof_read_paths(&session->profile, (const char *const *)call->arguments,
				     call->argument_count, session->given)) &&
	    reopen(browser, false)) {
		prof_profile_free(before);
	} else {
		prof_profile_free(session->profile);
		session->profile = before;
	}
}
