#include "cmd/inputs.h"
#include "cmd/messages.h"
#include "cmd/output.h"

#include <string.h>

static bool names_two_snapshots(const prof_options *opts)
{
	const char *snapshots = prof_options_get(opts, "snapshot");

	return snapshots && strchr(snapshots, ',');
}

static int read_series(prof_profile **series, const struct invocation *call)
{
	int status = STATUS_OK;

	if (!prof_options_get(call->opts, "snapshot"))
		status = status_of(prof_options_set(call->opts, "snapshot", "first,last"));
	else if (!names_two_snapshots(call->opts))
		status = fail(STATUS_USAGE, "two inputs of a --series take --snapshot OLD,NEW");
	if (!status)
		status = read_inputs(series, call);
	/* Compared with itself, it would pass any limit. */
	if (!status && prof_profile_snapshot_count(*series) < 2)
		return fail(STATUS_USAGE, "a --series of one input has nothing to compare");
	return status;
}

/* *@new stays NULL if one profile has both sides. */
static int read_sides(prof_profile **old, prof_profile **new, const struct invocation *call)
{
	bool has_two = call->argument_count == 2;

	if (prof_options_get(call->opts, "series"))
		return read_series(old, call);
	if (!has_two && (call->argument_count != 1 || !names_two_snapshots(call->opts)))
		return fail(STATUS_USAGE, "diff takes two profiles, OLD and NEW, or one with "
					  "--snapshot OLD,NEW, or a --series; a directory can hold "
					  "the files of one run");
	if (has_two && strcmp(call->arguments[0], "-") == 0 && strcmp(call->arguments[1], "-") == 0)
		return fail(STATUS_USAGE, "only one of the profiles can be standard input");

	int status = read_input(old, call->arguments[0], call->opts);

	return !status && has_two ? read_input(new, call->arguments[1], call->opts) : status;
}

static int run_diff(struct invocation *call)
{
	prof_profile *old = NULL, *new = NULL;
	prof_table *table = NULL;
	int status = read_sides(&old, &new, call);

	if (!status)
		status = status_of(prof_diff(&table, old, new ? new : old, call->opts));
	if (!status)
		status = print_table(call, table, old, new);
	prof_table_free(table);
	prof_profile_free(old);
	prof_profile_free(new);
	return status;
}

const struct command diff_command = {
	.name = "diff",
	.summary = "show what changed between two profiles",
	.usage = "[FLAGS] OLD [NEW]",
	.description =
		"Compare two profiles that have an event in common, greatest change first. Heaps "
		"are compared peak against peak; --snapshot OLD,NEW picks a snapshot for each "
		"side, and then one file is enough.\n"
		"Rows line up across build directories, Rust's hashes, GHC's numbers and suffixes "
		"such as .isra.0; use --rename for the rest.",
	.examples =
		(const struct example[]){
			{"proftool diff before.out after.out", "The functions whose cost changed."},
			{"proftool diff --snapshot 10,last massif.out.4242",
			 "What a heap gained after snapshot 10."},
			{"proftool diff --fail-growth 2% --format markdown main.out branch.out",
			 "A comment for a pull request, and status 3 if the total grew by over "
			 "2%."},
			{0},
		},
	.formats = (const char *const[]){TABLE_FORMATS, NULL},
	.options = (const char *const[]){"by", "inclusive", "top", "threshold", "fail-growth",
					 "fail-row-growth", "series", METRIC_OPTIONS, TIME_OPTIONS,
					 STACK_OPTIONS, PROCESS_OPTIONS, TEXT_OPTIONS,
					 READING_OPTIONS, NULL},
	.reworded =
		(const struct flag_text[]){
			{"top", NULL, "Show at most the N greatest changes; 0 shows all."},
			{"threshold", NULL, "Leave out the changes below this share of the total."},
			{"series", NULL,
			 "Take any number of inputs, and compare the first with the last, or the "
			 "two of --snapshot."},
			{"snapshot", "WHICH[,WHICH]",
			 "The heap snapshot to use, or one for each side: peak (the default), "
			 "first, last, before-exit, or its number."},
			{0},
		},
	.run = run_diff,
};
