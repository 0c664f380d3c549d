/*
 * The lines of `perf script`. A sample is a header, then its frames, innermost first:
 *
 *	audit worker 1 17953/17968 [001]   757.059585:    2004008 cpu-clock:
 *		            15f7 checksum+0x17 (/home/dev/demo/shop)
 *	  shop.cpp:14
 *
 * The source line comes only with -F +srcline. Without -g, the one frame ends the header's line.
 * Each parser is false for a line of another kind.
 */
#ifndef PROF_FORMATS_PERF_SYNTAX_H
#define PROF_FORMATS_PERF_SYNTAX_H

#include "libprof/base/sink.h"

/* @line without the registers and instruction bytes that may end a sample's last line. */
struct prof_span prof_perf_without_machine_state(struct prof_span line);

/* Each part but the thread may be missing. */
struct prof_perf_header {
	struct prof_span command;
	uint32_t pid, thread;  /* 0 where unknown, and for the idle task */
	struct prof_span time; /* see prof_perf_parse_time() */
	struct prof_span period;
	struct prof_span event; /* with its modifiers, and without the colon that ends it */
	struct prof_span frame;
	struct prof_span record; /* instead of a sample: "PERF_RECORD_LOST lost 12" */
};

bool prof_perf_parse_header(struct prof_span line, struct prof_perf_header *header);

/* False if it does not fit. */
bool prof_perf_parse_time(struct prof_span time, uint64_t *nanoseconds);

/* @event without what says how it was sampled: "cycles" for "cycles:uppp" or "cpu/cycles/P". */
void prof_perf_put_event(struct prof_sink *name, struct prof_span event);

/* Names are empty where they are missing or "[unknown]". */
struct prof_perf_frame {
	uint64_t address, offset;
	struct prof_span function, object;
	bool has_offset, is_inlined;
	bool is_whole; /* it ends in its object, so no cut has shortened it */
};

bool prof_perf_parse_frame(struct prof_span line, struct prof_perf_frame *frame);

/* The file is empty if perf found no line. */
struct prof_perf_source {
	struct prof_span file;
	uint32_t line;
	bool is_inlined;
};

bool prof_perf_parse_source(struct prof_span line, struct prof_perf_source *source);

#endif
