#include "cmd/drawing.h"

static int run_report(struct invocation *call)
{
	return run_drawing(call, prof_draw_report, "");
}

const struct command report_command = {
	.name = "report",
	.summary = "write one HTML file to explore a profile in",
	.usage = "[FLAGS] [PROFILE...]",
	.description =
		"Write a page that opens from disk and makes no network request. It shows "
		"whichever of these the profile supports: a timeline, tables of costs, callers "
		"and callees, a flame graph, and source with costs or coverage.\n"
		"The page holds the text of the profile's source files that lie under --src-root, "
		"which is the current directory by default. Use --no-source before you send it to "
		"someone who should not see them.",
	.examples =
		(const struct example[]){
			{"proftool report callgrind.out.4242 -o report.html",
			 "A page with the sources under the current directory."},
			{"proftool report --no-source massif.out.4242", "A page with no source."},
			{"proftool report --baseline old.out new.out -o changes.html",
			 "What changed, in tables and as a red and blue flame graph."},
			{0}},
	.formats = (const char *const[]){"html", NULL},
	.options = (const char *const[]){"src-root", "no-source", "title", "show", "derive",
					 "series", TIME_OPTIONS, STACK_OPTIONS, PROCESS_OPTIONS,
					 READING_OPTIONS, NULL},
	.reworded =
		(const struct flag_text[]){
			{"src-root", NULL,
			 "Embed the sources beneath this directory (default: the current one)."},
			{"show", NULL,
			 "The events or formulas to start with, separated by commas."},
			{0},
		},
	.own_flags = baseline_flags,
	.run = run_report,
};
