/* What the parts of prof_annotate() share. */
#ifndef PROF_ANALYSIS_ANNOTATE_ANNOTATION_H
#define PROF_ANALYSIS_ANNOTATE_ANNOTATION_H

#include "libprof/analysis/annotate/instructions.h"
#include "libprof/analysis/coverage/events.h"
#include "libprof/analysis/metrics/metrics.h"
#include "libprof/source/text.h"

/* Without "threshold", people are spared files and lines below this percentage of their like. */
#define PROF_NEGLIGIBLE 0.1

struct prof_annotation {
	const prof_options *opts;
	bool for_people;
	bool is_coverage;
	struct prof_coverage_events coverage_events;
	bool is_selective; /* "file" or "function" is given */
	struct prof_view view;
	struct prof_metrics metrics;
	struct prof_sources sources;

	/* The sources are followed by one more, which stands for the code that names no file. */
	int64_t *source_costs;
	bool *functions;            /* those that "function" matches, or NULL for all */
	PROF_ARRAY(prof_id) chosen; /* the sources to report on, in order */
	bool *listed;               /* by source: whether its lines are reported too */
	size_t unchosen_count;      /* of sources with costs */

	struct prof_lines lines;
	struct prof_instructions instructions;
	int64_t *no_costs;       /* a row of zeros */
	size_t negligible_count; /* of lines that were left out for that reason */
};

static inline prof_id prof_no_source(const struct prof_annotation *annotation)
{
	return (prof_id)annotation->sources.files.count;
}

static inline int64_t *prof_source_costs(const struct prof_annotation *annotation, prof_id source)
{
	return annotation->source_costs + (size_t)source * annotation->view.event_count;
}

/* choose.c: fill in the members from source_costs to unchosen_count. */
prof_error *prof_choose_sources(struct prof_annotation *annotation);

/* excerpt.c: the lines of one source that are to be shown, with those around them. */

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

bool prof_excerpt_next(struct prof_excerpt *excerpt, struct prof_excerpt_line *out);

/* ran.c: what the costs of a line, or of a file, say in a coverage profile. */

enum prof_ran { PROF_RAN_NO_CODE, PROF_RAN_NEVER, PROF_RAN_PARTLY, PROF_RAN_FULLY };

struct prof_run {
	enum prof_ran ran;
	int64_t missed_lines;
	prof_value count;    /* how often it ran; null if the profile does not say */
	int64_t part, whole; /* if it ran partly: how many of how many... */
	const char *things;  /* ..."instructions" or "branches" */
};

struct prof_run prof_run_of(const struct prof_annotation *annotation, const int64_t *costs);

/* listing.c: a table of one source for people. @text is empty if it could not be read. */
prof_table *prof_list_source(struct prof_annotation *annotation, prof_table *parent, prof_id source,
			     const struct prof_source_text *text);

/* records.c: the same in tables for programs. */
prof_table *prof_record_lines(struct prof_annotation *annotation, prof_table *parent,
			      prof_id source, const struct prof_source_text *text);
prof_table *prof_record_calls(const struct prof_annotation *annotation, prof_table *parent,
			      prof_id source);
prof_table *prof_record_jumps(const struct prof_annotation *annotation, prof_table *parent,
			      prof_id source);
prof_table *prof_record_instructions(const struct prof_annotation *annotation, prof_table *parent,
				     prof_id source);

/* A string of the profile, or null if it is "". */
static inline prof_value prof_known(const prof_profile *profile, prof_id string)
{
	return prof_text(string == PROF_NO_TEXT ? NULL : prof_string(profile, string));
}

#endif
