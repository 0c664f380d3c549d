#include "cmd/inputs.h"
#include "cmd/messages.h"
#include "cmd/output.h"

#include <string.h>

static int run_diff(struct invocation *call)
{
	const char *snapshots = prof_options_get(call->opts, "snapshot");
	bool has_two = call->argument_count == 2;
	prof_profile *old = NULL, *new = NULL;
	prof_table *table = NULL;
	int status;

	if (!has_two && (call->argument_count != 1 || !snapshots || !strchr(snapshots, ',')))
		return fail(STATUS_USAGE,
			    "diff takes two profiles, OLD and NEW, or one with "
			    "--snapshot OLD,NEW; a directory can hold the files of one run");
	if (has_two && strcmp(call->arguments[0], "-") == 0 && strcmp(call->arguments[1], "-") == 0)
		return fail(STATUS_USAGE, "only one of the profiles can be standard input");
	status = read_input(&old, call->arguments[0], call->opts);
	if (!status && has_two)
		status = read_input(&new, call->arguments[1], call->opts);
	if (!status)
		status = status_of(prof_diff(&table, old, has_two ? new : old, call->opts));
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
					 "fail-row-growth", METRIC_OPTIONS, TIME_OPTIONS,
					 STACK_OPTIONS, PROCESS_OPTIONS, TEXT_OPTIONS,
					 READING_OPTIONS, NULL},
	.reworded =
		(const struct flag_text[]){
			{"top", NULL, "Show at most the N greatest changes; 0 shows all."},
			{"threshold", NULL, "Leave out the changes below this share of the total."},
			{"snapshot", "WHICH[,WHICH]",
			 "The heap snapshot to use, or one for each side: peak (the default), "
			 "last, before-exit, or its number."},
			{0},
		},
	.run = run_diff,
};
