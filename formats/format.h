/* The table of formats. A new format is one entry, and one row in format.c. */
#ifndef PROF_FORMATS_FORMAT_H
#define PROF_FORMATS_FORMAT_H

#include "formats/input/input.h"
#include "libprof/model/builder.h"

#include <libprof/io.h>

enum prof_bid {
	PROF_BID_NO,
	PROF_BID_GUESS,  /* nothing speaks against it, in a format that has no signature */
	PROF_BID_LATER,  /* it starts as this format does, but the head ends too soon to tell */
	PROF_BID_LIKELY, /* it has lines that only this family of formats has */
	PROF_BID_CERTAIN
};

#define PROF_SUFFIXES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* What only a format that lists single instructions has a place for. */
#define PROF_KEEP_INSTRUCTIONS (PROF_KEEP_ADDRESSES | PROF_KEEP_JUMPS)

/* Why such a profile is an estimate. */
#define PROF_SAMPLED_HEAP "scaled up from a sample of the allocations"

struct prof_format {
	prof_format_info info;
	/* Looks at the first bytes. The highest bid reads the input. */
	enum prof_bid (*bid)(struct prof_span head);
	/* An error needs no place: it is given the input's name and current line. */
	prof_error *(*read)(prof_builder *builder, struct prof_input *in);
	/* If read() uses a scanner: which, in a profile that keeps @detail. */
	prof_scan_fn *(*choose_scanner)(unsigned detail, struct prof_span head);
	/* NULL unless info.is_writable. The caller closes @out. */
	prof_error *(*write)(const prof_profile *profile, const prof_options *opts,
			     struct prof_sink *out);
	/* The enum prof_detail bits that write() has no use for, and that reading can fold away. */
	unsigned unwritten_detail;

	/* These decide which commands may pick such a file when no input is named. */
	bool has_timeline; /* one file can hold a heap over time */
	bool is_coverage;
	bool names_no_source;

	/* A run may leave a file for each thread and dump, of which the user may have named one. */
	bool has_sibling_files;
	/*
	 * A file is one moment of a heap, and files whose names differ in their last number make a
	 * series. builder->labels comes with that number as its time.
	 */
	bool dumps_are_numbered;
};

extern const struct prof_format prof_format_cachegrind, prof_format_callgrind,
	prof_format_cobertura, prof_format_dhat, prof_format_folded, prof_format_ghc_eventlog,
	prof_format_ghc_prof, prof_format_gperftools_cpu, prof_format_gperftools_heap,
	prof_format_go_text, prof_format_heaptrack, prof_format_hp, prof_format_jemalloc,
	prof_format_lcov, prof_format_massif, prof_format_memcheck, prof_format_perf,
	prof_format_pprof;

/* The format called @name, which must be able to write if @for_writing. */
prof_error *prof_format_named(const struct prof_format **out, const char *name, bool for_writing);

/* The enum prof_detail bits to keep while reading, for the options "read-for" and "to". */
unsigned prof_detail_to_read(const prof_options *opts);

/* False if the options say that only self costs will be shown. */
bool prof_asks_about_callers(const prof_options *opts);

/* False if they say that no source file or line will be shown or matched. */
bool prof_asks_about_source(const prof_options *opts);

/* False if they say that all of a run's time samples will be added up. */
bool prof_asks_about_time(const prof_options *opts);

/* The highest bidder for @head, or NULL. */
const struct prof_format *prof_format_detect(struct prof_span head);

/* Whether only more of the input can tell its format. */
bool prof_head_is_too_short(struct prof_span head);

/* Begin the snapshot of a numbered dump. Those of a flow add up, and make no series. */
prof_error *prof_begin_dump(prof_builder *builder);

/* For bids: whether a line of @head starts with @prefix. */
bool prof_head_has_line(struct prof_span head, const char *prefix);

/* For bids: the first line that is neither blank nor a # comment, trimmed. */
struct prof_span prof_head_first_line(struct prof_span head);

#endif
