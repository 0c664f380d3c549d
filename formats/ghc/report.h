/* GHC's .prof report, in either syntax: a tree of cost centres, and a header's totals. */
#ifndef PROF_FORMATS_GHC_REPORT_H
#define PROF_FORMATS_GHC_REPORT_H

#include "formats/ghc/places.h"
#include "formats/input/input.h"

/* What the first line of the text has after the date. */
#define GHC_REPORT_TITLE " Time and Allocation Profiling Report"

enum ghc_figure { GHC_TICKS, GHC_ALLOC, GHC_ENTRIES, GHC_FIGURES };

/* The header has totals of the figures before this one. */
#define GHC_TOTALS GHC_ENTRIES

struct ghc_node {
	prof_id parent; /* an earlier node, or PROF_NONE */
	prof_id frame;
	int64_t figures[GHC_FIGURES]; /* its own */
};

struct ghc_report {
	prof_builder *builder;
	struct prof_input *in;
	int64_t totals[GHC_TOTALS];
	int64_t tick_microseconds;
	PROF_ARRAY(struct ghc_node) nodes;
	bool is_estimate;
};

prof_error *prof_ghc_read_text(struct ghc_report *report);
prof_error *prof_ghc_read_json(struct ghc_report *report);

#endif
