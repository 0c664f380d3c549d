#include "cmd/browse/keys.h"
#include "cmd/gates.h"
#include "cmd/inputs.h"
#include "cmd/messages.h"

#include <stdio.h>

enum { FLAG_BASELINE, FLAG_WATCH };

/* The costliest function or file that the flag @key matches. */
static prof_error *open_first_match(struct browser *browser, const char *key)
{
	const struct session *session = &browser->session;
	bool is_function = same_text(key, "function");
	const struct screen_kind *kind = is_function && prof_options_get(session->given, "asm")
						 ? &instructions_screen
						 : &source_screen;
	prof_table *table = NULL;
	prof_options *opts;

	TRY(prof_options_copy(&opts, session->given));
	prof_options_unset(opts, "asm");

	prof_error *err = (is_function ? prof_view_tree
				       : prof_view_annotate)(&table, session->costs.view, opts);

	if (!err && prof_table_row_count(table))
		push_screen(browser, kind, (struct topic){.subject = place_in(table, 0)});
	prof_table_free(table);
	prof_options_free(opts);
	return err;
}

static prof_error *open_first_screens(struct browser *browser)
{
	struct session *session = &browser->session;
	const prof_options *given = session->given;
	const char *by = prof_options_get(given, "by");
	bool asks_for_list =
		by || session->is_inclusive || session->is_by_growth || session->baseline;

	TRY(open_costs(&session->costs, session));
	raise_screen(browser, &list_screen)->by = copy_of(by);
	if (prof_options_get(given, "function"))
		return open_first_match(browser, "function");
	if (prof_options_get(given, "file"))
		return open_first_match(browser, "file");
	if (!asks_for_list && snapshot_in_view(session) >= 0 &&
	    prof_profile_snapshot_count(session->profile) > 1)
		raise_screen(browser, &timeline_screen);
	return NULL;
}

static int read_profiles(struct session *session, const struct invocation *call)
{
	const char *baseline = call->own_values[FLAG_BASELINE];
	int status = read_inputs(&session->profile, call);

	if (!status && baseline)
		status = read_baseline(&session->baseline, call, baseline, call->command->name);
	/* From here on the screen is the browser's. */
	prof_options_on_progress(call->opts, NULL, NULL);
	return status;
}

static int run(struct invocation *call)
{
	struct browser browser = {0};
	struct session *session = &browser.session;
	struct watch watch = {0};
	char *failure = NULL;
	int status = check_terminal();

	if (status)
		return status;
	start_session(session, call->opts);
	if (call->own_values[FLAG_WATCH])
		status = watch_open(browser.watch = &watch, call);
	if (!status && !(status = read_profiles(session, call)) &&
	    !(status = judge_limits(&failure, session->profile, session->given)) &&
	    !(status = status_of(open_first_screens(&browser))) &&
	    !(status = open_terminal(call->opts))) {
		if (failure)
			notify(session, "%s", failure);
		interact(&browser);
	}
	close_terminal();
	for (size_t i = 0; i < session->messages.count; i++)
		say("%s", session->messages.at[i]);
	if (!status)
		status = status_of_failure(failure);
	while (browser.screen)
		pop_screen(&browser);
	end_session(session);
	watch_close(&watch);
	free(failure);
	return status;
}

const struct command browse_command = {
	.name = "browse",
	.summary = "explore a profile in the terminal",
	.usage = "[FLAGS] [PROFILE...]",
	.description =
		"List the functions by cost, and open one with Enter: its callers and callees, its "
		"source and its instructions. There is also a tree that folds, a flame graph that "
		"zooms, and a heap's timeline, on which the arrows choose the snapshot that every "
		"screen shows. Press ? for the keys, and q to leave.",
	.examples =
		(const struct example[]){
			{"proftool browse -I src callgrind.out.4242", "Find the hot lines."},
			{"proftool browse --baseline before.out after.out", "List what changed."},
			{0},
		},
	.options = (const char *const[]){"by",
					 "inclusive",
					 "growth",
					 "top",
					 "threshold",
					 "fail-above",
					 "fail-leak",
					 "fail-under",
					 "src-root",
					 "function",
					 "file",
					 "context",
					 "asm",
					 METRIC_OPTIONS,
					 TIME_OPTIONS,
					 "spacetime",
					 "series",
					 STACK_OPTIONS,
					 PROCESS_OPTIONS,
					 TEXT_OPTIONS,
					 READING_OPTIONS,
					 NULL},
	.reworded =
		(const struct flag_text[]){
			{"function", NULL,
			 "Open on the source of the costliest matching function."},
			{"file", NULL, "Open on the costliest matching source file."},
			{"asm", NULL, "With --function: open on its instructions."},
			{"width", NULL, "Use at most this many of the terminal's columns."},
			{0},
		},
	.own_flags =
		(const struct flag_text[]){
			[FLAG_BASELINE] = {"baseline", "OLD",
					   "List what changed since this profile. As in diff, "
					   "--snapshot may then name one for each side."},
			[FLAG_WATCH] = {"watch", NULL,
					"Read the inputs again whenever they change."},
			{0},
		},
	.run = run,
};
