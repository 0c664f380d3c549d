#include "cmd/command.h"
#include "cmd/output.h"

static int run(struct invocation *call)
{
	return run_question(call, prof_tree);
}

const struct command tree_command = {
	.name = "tree",
	.summary = "show who calls whom, and at what cost",
	.usage = "[FLAGS] [PROFILE...]",
	.description =
		"Show the calls of a profile as a tree. A heap starts from the code that "
		"allocates and goes up to its callers; anything else starts from the outermost "
		"callers. Calls from one function to another are merged, and branches below 1% "
		"of the total are folded. --top limits the children of each branch.\n"
		"Callgrind records calls but not stacks. From the top down, each function is "
		"therefore opened once, under its costliest caller, and every figure is as "
		"recorded. From the bottom up, a figure that had to be apportioned is marked "
		"with ~.",
	.examples =
		(const struct example[]){
			{"proftool tree massif.out.4242", "Who holds the memory at the peak."},
			{"proftool tree --spacetime massif.out.4242",
			 "Who holds it over the whole run, context by context."},
			{"proftool tree --function '^parse$' callgrind.out.4242",
			 "The callers and callees of one function."},
			{"proftool tree --format dot callgrind.out.4242 | dot -Tsvg >calls.svg",
			 "A picture of the call graph, drawn by Graphviz."},
			{0}},
	.formats = (const char *const[]){TABLE_FORMATS, "dot", NULL},
	.options = (const char *const[]){"top-down", "bottom-up", "function", "depth", "top",
					 "threshold", METRIC_OPTIONS, "series", TIME_OPTIONS,
					 "spacetime", STACK_OPTIONS, PROCESS_OPTIONS, TEXT_OPTIONS,
					 READING_OPTIONS, NULL},
	.reworded =
		(const struct flag_text[]){
			{"function", NULL,
			 "Show only the callers and callees of the matching functions."},
			{"depth", NULL,
			 "Go N calls deep, counting from the root even with --focus."},
			{"top", NULL, "Show at most N children of each branch, and fold the rest."},
			{"threshold", NULL, "Fold the branches below this share of the total."},
			{0},
		},
	.run = run,
};
