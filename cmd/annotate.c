#include "cmd/output.h"

static int run(struct invocation *call)
{
	return run_question(call, prof_annotate);
}

const struct command annotate_command = {
	.name = "annotate",
	.summary = "show source lines beside their costs",
	.usage = "[FLAGS] [PROFILE...]",
	.description =
		"List the source files that hold the cost, and then the lines of each. Beneath a "
		"line come its calls (=>), with their inclusive costs, and its jumps (->). For a "
		"heap the costs are bytes at the peak; for coverage, the lines that never ran or "
		"ran in part are marked.\n"
		"Each --src-root is searched once, with all that is beneath it. The file whose "
		"path ends most like the recorded one wins, even if the recorded path still "
		"exists. A tie is reported with its candidates, and never guessed.",
	.examples =
		(const struct example[]){
			{"proftool annotate --src-root .", "Annotate the newest profile here with "
							   "the sources beneath this directory."},
			{"proftool annotate callgrind.out.4242 --function '^parse' --asm",
			 "Show some functions, with their instructions."},
			{"proftool annotate run -I app -I libfoo.so=vendor/foo",
			 "Keep the sources of a library apart from the program's."},
			{0},
		},
	.formats = (const char *const[]){TABLE_FORMATS, NULL},
	.options = (const char *const[]){"src-root", "function", "file", "context", "asm", "top",
					 "threshold", METRIC_OPTIONS, "series", TIME_OPTIONS,
					 "spacetime", STACK_OPTIONS, PROCESS_OPTIONS, TEXT_OPTIONS,
					 READING_OPTIONS, NULL},
	.reworded =
		(const struct flag_text[]){
			{"top", NULL, "Show at most the N costliest files; 0 shows all."},
			{"threshold", NULL,
			 "Leave out the files and lines below this share of the total."},
			{0},
		},
	.run = run,
};
