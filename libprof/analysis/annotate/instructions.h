/* The option "asm": the instructions that have costs, with their text. */
#ifndef PROF_ANALYSIS_ANNOTATE_INSTRUCTIONS_H
#define PROF_ANALYSIS_ANNOTATE_INSTRUCTIONS_H

#include "libprof/analysis/annotate/lines.h"

struct prof_instruction {
	prof_id source; /* the number of sources, if it has none */
	uint32_t line;
	prof_id object, function;
	uint64_t address;
	int64_t *self;
	const char *text; /* NULL if the binary could not tell */
};

struct prof_instructions {
	PROF_ARRAY(struct prof_instruction) list; /* by source, line, object and address */

	/* The rest is its own. */
	struct prof_tally sums;
	struct prof_arena texts;
};

/* The choice's flags for sources have one more, for code with none. Clear even if this fails. */
prof_error *prof_instructions_collect(struct prof_instructions *instructions,
				      const struct prof_view *view,
				      const struct prof_sources *sources,
				      struct prof_line_choice choice, const prof_options *opts);

/* Those of @source from line @first to line @last. */
struct prof_range prof_instructions_between(const struct prof_instructions *instructions,
					    prof_id source, uint32_t first, uint32_t last);

/* After this, prof_instructions_between() cannot be used. */
void prof_instructions_sort_by_address(struct prof_instructions *instructions);

void prof_instructions_clear(struct prof_instructions *instructions);

#endif
