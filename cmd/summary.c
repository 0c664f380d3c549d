#include "cmd/output.h"

static int run_summary(struct invocation *call)
{
	return run_question(call, prof_summarize);
}

const struct command summary_command = {
	.name = "summary",
	.summary = "list the costliest functions, files or lines",
	.usage = "[FLAGS] [PROFILE...]",
	.description =
		"Add up a profile's costs, and list them with their shares of the total. A heap "
		"is shown at its greatest detailed snapshot, and coverage with the least covered "
		"first.\n"
		"Text and Markdown show the first rows and the events that fit; JSON and CSV "
		"hold all. `proftool info` lists the events, with built-in ones such as "
		"D1MissRate.",
	.examples =
		(const struct example[]){
			{"proftool summary --inclusive callgrind.out.4242",
			 "Each function's cost with that of its callees."},
			{"proftool summary --sort 'D1mr / Dr' --where 'Dr > 1000' "
			 "cachegrind.out.42",
			 "The functions whose reads miss the cache most often."},
			{"proftool summary --growth --by line massif.out.4242",
			 "The lines that leak."},
			{"proftool summary --fail-above 64MiB massif.out.4242",
			 "Exit with status 3 if the heap ever passes 64 MiB."},
			{"proftool summary --growth --fail-leak 100KiB massif.out.4242",
			 "Exit with status 3 if any function leaks more than 100 KiB."},
			{0},
		},
	.formats = (const char *const[]){TABLE_FORMATS, NULL},
	.options = (const char *const[]){"by", "inclusive", "growth", "top", "threshold",
					 "fail-above", "fail-leak", "fail-under", METRIC_OPTIONS,
					 "series", TIME_OPTIONS, "spacetime", STACK_OPTIONS,
					 PROCESS_OPTIONS, TEXT_OPTIONS, READING_OPTIONS, NULL},
	.run = run_summary,
};
