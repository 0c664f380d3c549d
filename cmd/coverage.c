#include "cmd/formats.h"
#include "cmd/gates.h"
#include "cmd/inputs.h"
#include "cmd/messages.h"
#include "cmd/output.h"

#include <stdlib.h>
#include <string.h>

enum { FLAG_ANNOTATE };

static bool writes_page(const struct invocation *call)
{
	return strcmp(call->format, "html") == 0;
}

/* In a profile's format, or as the page of `report`. */
static int write_file(const struct invocation *call, const prof_profile *coverage)
{
	bool is_page = writes_page(call);
	struct output output;
	int status =
		is_page ? STATUS_OK : status_of(prof_options_set(call->opts, "to", call->format));

	if (status || (status = output_open(&output, call->output, coverage, NULL)))
		return status;
	return output_close(
		&output,
		is_page ? prof_draw_report(coverage, NULL, call->opts, output_write, &output)
			: prof_write(coverage, call->opts, output_write, &output));
}

static int print_answer(const struct invocation *call, const prof_profile *coverage)
{
	prof_table *table = NULL;
	int status = status_of(call->own_values[FLAG_ANNOTATE]
				       ? prof_annotate(&table, coverage, call->opts)
				       : prof_summarize(&table, coverage, call->opts));

	if (!status)
		status = print_table(call, table, coverage, NULL);
	prof_table_free(table);
	return status;
}

/* A flag that would do nothing is refused, lest its user trust the result. */
static int check_flags(const struct invocation *call)
{
	static const char *const for_source[] = {"file", "function", "context", NULL};
	static const char *const for_rows[] = {"by", "top", "sort", "where", NULL};
	bool annotates = call->own_values[FLAG_ANNOTATE];

	for (const char *const *key = for_rows; *key && writes_page(call); key++) {
		if (prof_options_get(call->opts, *key))
			return fail(STATUS_USAGE,
				    "--%s does not apply to the HTML page, in which "
				    "the reader chooses the rows",
				    *key);
	}
	if (annotates && (find_profile_format(call->format) || writes_page(call)))
		return fail(STATUS_USAGE, "--annotate shows source, so it cannot write %s",
			    call->format);
	for (const char *const *key = for_source; *key && !annotates; key++) {
		if (prof_options_get(call->opts, *key))
			return fail(STATUS_USAGE,
				    "--%s chooses what --annotate shows; to choose what is "
				    "counted, use --focus",
				    *key);
	}
	return STATUS_OK;
}

static int run(struct invocation *call)
{
	bool annotates = call->own_values[FLAG_ANNOTATE];
	bool converts = find_profile_format(call->format) || writes_page(call);
	prof_profile *profile = NULL, *coverage = NULL;
	char *failure = NULL;
	int status = check_flags(call);

	if (!status)
		status = read_inputs(&profile, call);
	if (!status)
		status = status_of(prof_coverage(&coverage, profile, call->opts));
	prof_profile_free(profile);
	if (!status)
		status = converts ? write_file(call, coverage) : print_answer(call, coverage);
	if (!status && (converts || annotates))
		status = judge_limits(&failure, coverage, call->opts);
	if (!status)
		status = status_of_failure(failure);
	prof_profile_free(coverage);
	free(failure);
	return status;
}

const struct command coverage_command = {
	.name = "coverage",
	.summary = "show which lines ran, of an ordinary -g build",
	.usage = "[FLAGS] [PROFILE...]",
	.description =
		"Lay a Callgrind profile over the debug information of its binaries, and list "
		"how many lines of each function ran, least covered first. Record with `proftool "
		"record --tool coverage`, or with Callgrind's --dump-instr=yes --skip-plt=no. "
		"Build with -O0 for exact figures.\n"
		"Several runs are merged: a line is covered if any of them ran it. The inputs "
		"may also be lcov, Cobertura, or what this command wrote with --format "
		"callgrind.\n"
		"The system's libraries and headers are left out, unless --object or --focus "
		"names them.",
	.examples =
		(const struct example[]){
			{"proftool coverage --by file run1 run2",
			 "The coverage of two runs together, by file."},
			{"proftool coverage --annotate --file parser.c",
			 "The lines of parser.c that never ran."},
			{"proftool coverage run -o coverage.html",
			 "A page with the sources under the current directory."},
			{"proftool coverage --hide /tests/ --fail-under 80 -o coverage.info",
			 "An lcov file, and status 3 below 80%."},
			{0}},
	.formats = (const char *const[]){TABLE_FORMATS, "lcov", "cobertura", "callgrind", "html",
					 NULL},
	.options = (const char *const[]){"file", "function", "context", "src-root", "by", "top",
					 "fail-under", METRIC_OPTIONS, "object", "exclusions",
					 "focus", "hide", "rename", PROCESS_OPTIONS, TEXT_OPTIONS,
					 READING_OPTIONS, NULL},
	.reworded =
		(const struct flag_text[]){
			{"file", NULL, "With --annotate: show the matching source files only."},
			{"function", NULL, "With --annotate: show the matching functions only."},
			{"context", NULL,
			 "With --annotate: show N lines around each line with code."},
			{"src-root", NULL,
			 "With --annotate, --exclusions or HTML: search this directory for "
			 "sources."},
			{"by", BY_PLACE, "What to add lines up by (default: function)."},
			{"top", NULL, "Show at most the N least covered; 0 shows all."},
			{"focus", NULL,
			 "Count only the matching functions, or files if no function matches."},
			{"hide", NULL,
			 "Do not count the matching functions, or files if no function matches."},
			{0},
		},
	.own_flags =
		(const struct flag_text[]){
			[FLAG_ANNOTATE] =
				{"annotate", NULL,
				 "Show the source, marking lines that never ran or ran in part."},
			{0}},
	.run = run,
};
