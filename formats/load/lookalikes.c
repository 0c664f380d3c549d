#include "formats/load/lookalikes.h"

#define PASS_THE_SOURCE "; pass the profile that it was made from"
#define RULE "--------------------"

static const struct lookalike {
	const char *start; /* of the file, blanks aside */
	const char *line;  /* the start of some line, or NULL */
	const char *verdict;
} lookalikes[] = {
	{RULE, "ms_print arguments:", "a report printed by ms_print" PASS_THE_SOURCE},
	{RULE, "Profile data file", "a report printed by callgrind_annotate" PASS_THE_SOURCE},
	{RULE, "Events recorded:", "a report printed by cg_annotate" PASS_THE_SOURCE},
	{"\177ELF", NULL,
	 "a program or library; profile it first, as with `proftool record -- PROGRAM`"},
	{"#!", NULL, "a script; profile it first, as with `proftool record -- PROGRAM`"},
	{"%!PS", NULL, "a PostScript picture" PASS_THE_SOURCE},
	{"%PDF", NULL, "a PDF document" PASS_THE_SOURCE},
	{"\x89PNG", NULL, "a PNG picture" PASS_THE_SOURCE},
	{"<?xml", "<svg", "an SVG picture" PASS_THE_SOURCE},
	{"<svg", NULL, "an SVG picture" PASS_THE_SOURCE},
	{"<!DOCTYPE html", NULL, "a web page" PASS_THE_SOURCE},
	{"X_RANGE", NULL, "an .aux file of hp2ps; pass the .hp file"},
	{"\3757zXZ", NULL, "xz data; pipe it in through `xz -dc`"},
	{"PK\003\004", NULL, "a zip archive; unpack it first"},
	{"PERFILE2", NULL, "perf's data; pass `perf script` output as folded stacks"},
	{"hdrb", NULL, "a GHC event log; run with +RTS -hT and pass the .hp file"},
	{"v ", "X ", "heaptrack's data; pass the output of `heaptrack_print -M FILE`"},
	{"", "COST CENTRE", "a GHC .prof report; run with +RTS -hc and pass the .hp file"},
};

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
	while (head.size && (prof_is_blank(*head.at) || *head.at == '\n'))
		head = (struct prof_span){head.at + 1, head.size - 1};
	if (is_valgrind_log(head))
		return "Valgrind's log; pass the tool's own output, such as massif.out.PID, or "
		       "Memcheck's --xml=yes file";
	for (size_t i = 0; i < PROF_COUNT(lookalikes); i++) {
		const struct lookalike *known = &lookalikes[i];

		if (prof_span_starts(head, known->start) &&
		    (!known->line || prof_head_has_line(head, known->line)))
			return known->verdict;
	}
	return NULL;
}

const struct prof_format *prof_recognise_format(struct prof_span head)
{
	return prof_recognise_lookalike(head) ? NULL : prof_format_detect(head);
}
