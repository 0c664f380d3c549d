/*
 * From the frames of a sample, as perf prints them, to a stack. A function is a symbol, with all
 * that was inlined into it, as in `perf report`: so the figures are the same with --no-inline.
 */
#ifndef PROF_FORMATS_PERF_CHAIN_H
#define PROF_FORMATS_PERF_CHAIN_H

#include "formats/perf/binaries.h"
#include "formats/perf/syntax.h"

/* A distinct line of text that is a frame. It is parsed once. */
struct prof_perf_line {
	uint64_t address, offset;
	prof_id name, object;
	prof_id frames[PROF_PERF_ROLES]; /* the model's, or PROF_NONE until they are needed */
	bool has_offset, is_inlined, is_whole;
};

/* One frame of the open sample. */
struct prof_perf_link {
	prof_id line;
	prof_id file; /* with the next, from -F +srcline */
	uint32_t source_line;
	bool is_inlined;
};

struct prof_perf_chain {
	PROF_ARRAY(struct prof_perf_link) links; /* innermost first; a count of 0 drops them */
	struct prof_perf_binaries binaries;
	bool lacks_symbols; /* a sample was taken in a function that has only DWARF's bare name */

	/* The rest is the chain's own. */
	prof_builder *builder;
	struct prof_strings texts;
	PROF_ARRAY(struct prof_perf_line) lines; /* by text */
	struct prof_keys names;                  /* pairs of a name and an object */
	PROF_ARRAY(prof_id) functions;           /* by those */
	PROF_ARRAY(prof_id) frames;
	PROF_ARRAY(prof_id) path; /* the latest stack, and those of its callers, by depth */
	struct prof_arena arena;
};

/* @chain must be cleared even if this fails. */
prof_error *prof_perf_chain_open(struct prof_perf_chain *chain, prof_builder *builder,
				 const prof_options *opts);

/* Lengthen the open sample by the frame @text. *@line is NULL if it is no frame. */
prof_error *prof_perf_chain_add(struct prof_perf_chain *chain, struct prof_span text,
				const struct prof_perf_line **line);

/* Give the latest frame its @source. */
prof_error *prof_perf_chain_add_source(struct prof_perf_chain *chain,
				       const struct prof_perf_source *source);

/* Make a stack of the open sample, and start an empty one. */
prof_error *prof_perf_chain_finish(struct prof_perf_chain *chain, prof_id *stack);

void prof_perf_chain_clear(struct prof_perf_chain *chain);

#endif
