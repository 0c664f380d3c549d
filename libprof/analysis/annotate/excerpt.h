/* The lines of one source that matter, with those around them. */
#ifndef PROF_ANALYSIS_ANNOTATE_EXCERPT_H
#define PROF_ANALYSIS_ANNOTATE_EXCERPT_H

#include "libprof/analysis/annotate/annotation.h"

struct prof_excerpt {
	const struct prof_source_text *text;
	const struct prof_line *next, *end; /* the first line with costs that is still to come */
	const struct prof_line *wanted;     /* the first from there on that must be shown */
	struct prof_annotation *annotation;
	uint64_t context, shown_until;
	uint64_t upcoming; /* the first number that has not been passed */
};

struct prof_excerpt_line {
	uint32_t number;
	const char *text;             /* or NULL */
	const struct prof_line *line; /* NULL if it has no costs */
	bool follows_gap;
};

struct prof_excerpt prof_excerpt_of(struct prof_annotation *annotation, prof_id source,
				    const struct prof_source_text *text);

/* False at the end. The lines that it passes over add to the annotation's negligible_count. */
bool prof_excerpt_next(struct prof_excerpt *excerpt, struct prof_excerpt_line *out);

#endif
