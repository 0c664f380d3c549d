#include "cmd/output.h"

static int run_info(struct invocation *call)
{
	return run_question(call, prof_describe);
}

const struct command info_command = {
	.name = "info",
	.summary = "say what a profile holds",
	.usage = "[FLAGS] [PROFILE...]",
	.description =
		"Show a profile's format and command, its events with the formulas that can be "
		"derived from them, the labels of its samples, and its snapshots, processes, "
		"threads and dumps.",
	.examples =
		(const struct example[]){
			{"proftool info massif.out.4242",
			 "The peak, and which snapshots are detailed."},
			{"proftool info callgrind.out.4242*", "One row for each thread and dump."},
			{"proftool info --format json out.hp | jq .peak",
			 "The peak, for a script."},
			{0},
		},
	.formats = (const char *const[]){TABLE_FORMATS, NULL},
	.options = (const char *const[]){"top", "show", "derive", "series", PROCESS_OPTIONS,
					 "label", TEXT_OPTIONS, READING_OPTIONS, NULL},
	.reworded =
		(const struct flag_text[]){
			{"top", NULL,
			 "List N snapshots spread over the run, with the peak and the last; 0 "
			 "lists all."},
			{0},
		},
	.run = run_info,
};
