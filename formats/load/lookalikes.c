#include "formats/load/lookalikes.h"

#define PASS_THE_SOURCE "; pass the profile that it was made from"
#define RULE "--------------------"
#define RECORD_IT "; profile it first, as with `proftool record -- PROGRAM`"
#define WITH_PPROF_IT "record with `npx pprof-it SCRIPT`, and pass its "
#define FROM_GCOV                                                                                  \
	"gcov's data; convert its directory with `lcov --capture --directory DIR -o FILE.info`"
#define FROM_LLVM                                                                                  \
	"LLVM's counts; convert them with `llvm-profdata merge FILE -o FILE.merged && llvm-cov "   \
	"export -format=lcov PROGRAM -instr-profile FILE.merged >FILE.info`"

static const struct lookalike {
	const char *start; /* of the file, blanks aside */
	const char *part;  /* some later text, or NULL */
	const char *verdict;
} lookalikes[] = {
	{RULE, "\nms_print arguments:", "a report printed by ms_print" PASS_THE_SOURCE},
	{RULE, "\nProfile data file", "a report printed by callgrind_annotate" PASS_THE_SOURCE},
	{RULE, "\nEvents recorded:", "a report printed by cg_annotate" PASS_THE_SOURCE},
	{"# ",
	 "\n# Event count (approx.): ", "a report printed by `perf report`; pass its perf.data"},
	{"reading file \"",
	 "\nDebuggee command was: ", "a report printed by heaptrack_print" PASS_THE_SOURCE},
	{"Event Types:\n", NULL, "a report printed by ghc-events" PASS_THE_SOURCE},
	{"Total: ", " 100.0% ", "a report printed by jeprof or google-pprof" PASS_THE_SOURCE},
	{"File: ", "\nType: ", "a report printed by pprof" PASS_THE_SOURCE},
	{"PeriodType: ", NULL, "a report printed by pprof" PASS_THE_SOURCE},
	{"{", "\n  \"schema\": 1,", "an answer of proftool's" PASS_THE_SOURCE},
	{"Profile of ", "  total\n", "an answer of proftool's" PASS_THE_SOURCE},
	{"\177ELF", NULL, "a program or library" RECORD_IT},
	{"#!", NULL, "a script" RECORD_IT},
	{"%!PS", NULL, "a PostScript picture" PASS_THE_SOURCE},
	{"%PDF", NULL, "a PDF document" PASS_THE_SOURCE},
	{"\x89PNG", NULL, "a PNG picture" PASS_THE_SOURCE},
	{"<?xml", "\n<svg", "an SVG picture" PASS_THE_SOURCE},
	{"<svg", NULL, "an SVG picture" PASS_THE_SOURCE},
	{"<!DOCTYPE html", NULL, "a web page" PASS_THE_SOURCE},
	{"<!doctype html", NULL, "a web page" PASS_THE_SOURCE},
	{"X_RANGE", NULL, "an .aux file of hp2ps; pass the .hp file"},

	{"\3757zXZ", NULL, "xz data; pipe it in through `xz -dc`"},
	{"\004\"M\030", NULL, "LZ4 data; pipe it in through `lz4 -dc`"},
	{"PK\003\004", NULL, "a zip archive; unpack it first"},

	{"", "heaptrack stats:\n\tallocations:", "heaptrack's messages; pass its .zst or .gz file"},
	{"goroutine ", "]:\n",
	 "Go's dump of every stack; pass /debug/pprof/goroutine with debug=1 or none, not debug=2"},
	{"gmon\001", NULL,
	 "gprof's data; build without -pg, and run `proftool record --tool callgrind -- PROGRAM`"},

	{"{", "\"node_fields\":",
	 "V8's heap snapshot (.heapsnapshot), which holds objects, not costs; " WITH_PPROF_IT
	 "pprof-heap-PID.pb.gz"},
	{"{", "\"selfSize\":",
	 "V8's heap profile (.heapprofile); " WITH_PPROF_IT "pprof-heap-PID.pb.gz"},
	{"{",
	 "\"traceEvents\":", "Chrome's trace; for Node.js, " WITH_PPROF_IT "pprof-time-PID.pb.gz"},
	{"{",
	 "\"hitCount\":", "V8's CPU profile (.cpuprofile); " WITH_PPROF_IT "pprof-time-PID.pb.gz"},
	{"v8-version,", NULL, "V8's log, from node --prof; " WITH_PPROF_IT "pprof-time-PID.pb.gz"},
	{"{", "speedscope.app/file-format-schema",
	 "speedscope's JSON; ask the profiler for folded stacks"},
	{"go 1.", " trace",
	 "Go's execution trace; pipe in the output of `go tool trace -pprof=sync FILE`"},

	{"adcg", "\001", FROM_GCOV},
	{"oncg", "\001", FROM_GCOV},
	{"-:    0:Source:", NULL, FROM_GCOV},
	{"{", "\"unexecuted_block\":", FROM_GCOV},
	{"{", "\"gcovr/",
	 "gcovr's JSON; convert it with `gcovr --add-tracefile FILE --xml FILE.xml`"},
	{"\x81rforpl\xff", NULL, FROM_LLVM},
	{"\xfflprofi\x81", NULL, FROM_LLVM},
	{"{\"data\":[{\"files\":", NULL, "llvm-cov's JSON; export it again with -format=lcov"},
	{"SQLite format 3", "coverage_schema",
	 "coverage.py's data; convert it with `coverage xml --data-file FILE -o FILE.xml`"},
	{"{", "\"executed_lines\":", "coverage.py's JSON; write XML instead, with `coverage xml`"},
	{"{", "\"statementMap\":", "Istanbul's JSON; choose the reporter lcov instead"},
	{"{\"result\":[{\"scriptId\":", NULL,
	 "V8's coverage; convert its directory with `npx c8 report --temp-directory DIR --reporter "
	 "lcovonly`"},
	{"mode: ", ".go:", "Go's coverage profile; convert it to lcov's or Cobertura's format"},
	{"<?xml", "-//JACOCO//", "JaCoCo's XML; convert it to Cobertura's"},
};

/*
 * Python's marshal of a dictionary whose first key is a tuple of three. The top bit of a type says
 * that the object is referred to again.
 */
static bool is_cprofile_data(struct prof_span head)
{
	return head.size > 2 && (head.at[0] & 0x7f) == '{' &&
	       ((head.at[1] & 0x7f) == ')' || head.at[1] == '(') && head.at[2] == 3;
}

static bool is_tar_archive(struct prof_span head)
{
	enum { MAGIC_AT = 257 };

	return head.size > MAGIC_AT && !head.at[MAGIC_AT - 1] &&
	       prof_span_starts(prof_span_between(head.at + MAGIC_AT, prof_span_end(head)),
				"ustar");
}

/* Valgrind starts each line of its log with "==PID==". */
static bool is_valgrind_log(struct prof_span head)
{
	uint64_t pid;

	return prof_span_skip(&head, "==") && prof_parse_u64(prof_span_field(&head, '='), &pid);
}

/* A file with only carriage returns would be read as one line, which suits only XML and JSON. */
static bool has_only_carriage_returns(struct prof_span head)
{
	head = prof_span_trim(head);
	return prof_span_find(head, "\r") && !strchr("<{", *head.at) &&
	       !prof_span_find(head, "\n") && !memchr(head.at, '\0', head.size);
}

const char *prof_recognise_lookalike(struct prof_span head)
{
	if (has_only_carriage_returns(head))
		return "text whose lines end in a bare carriage return; pipe it in through `tr "
		       "'\\r' '\\n'`";
	if (is_cprofile_data(head))
		return "the data of Python's cProfile; convert it with `pyprof2calltree -i FILE -o "
		       "callgrind.out`";
	if (is_tar_archive(head))
		return "a tar archive; unpack it first";
	while (head.size && (prof_is_blank(*head.at) || *head.at == '\n'))
		head = (struct prof_span){head.at + 1, head.size - 1};
	if (is_valgrind_log(head))
		return "Valgrind's log; pass the tool's own output, such as massif.out.PID, or "
		       "Memcheck's --xml=yes file";
	for (size_t i = 0; i < PROF_COUNT(lookalikes); i++) {
		const struct lookalike *known = &lookalikes[i];

		if (prof_span_starts(head, known->start) &&
		    (!known->part || prof_span_find(head, known->part)))
			return known->verdict;
	}
	return NULL;
}

const struct prof_format *prof_recognise_format(struct prof_span head)
{
	return prof_recognise_lookalike(head) ? NULL : prof_format_detect(head);
}
