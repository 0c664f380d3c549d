/* The source files of a view that matter, in order, with the costs of their lines. */
#ifndef PROF_ANALYSIS_ANNOTATE_ANNOTATION_H
#define PROF_ANALYSIS_ANNOTATE_ANNOTATION_H

#include "libprof/analysis/annotate/instructions.h"
#include "libprof/analysis/hits/events.h"
#include "libprof/analysis/metrics/metrics.h"
#include "libprof/source/text.h"

/* Without "threshold", a brief annotation leaves out files and lines below this percentage. */
#define PROF_NEGLIGIBLE 0.1

struct prof_annotation {
	const prof_options *opts;
	bool is_brief; /* it leaves out what is negligible, and has context around the rest */
	bool is_coverage;
	struct prof_coverage_events coverage_events;
	bool is_selective; /* "file" or "function" is given */
	const struct prof_view *view;
	const struct prof_metrics *metrics;
	struct prof_sources sources;

	/* The sources are followed by one more, which stands for the code that names no file. */
	int64_t *source_costs;
	bool *functions;            /* those that "function" matches, or NULL for all */
	PROF_ARRAY(prof_id) chosen; /* the sources to report on, in order */
	bool *listed;               /* by source: whether its lines are reported too */
	size_t unchosen_count;      /* of sources with costs */
	size_t missing_count;       /* of sources not found that have costs in the view's event */
	int64_t missing_cost;       /* of those */

	struct prof_lines lines;
	struct prof_instructions instructions;
	size_t negligible_count; /* of lines with costs that excerpts have left out */
};

/*
 * Takes the options function, file, threshold, top, sort and asm, and those for finding sources.
 * @annotation must be closed even if this fails. A zeroed one can be closed.
 */
prof_error *prof_annotation_open(struct prof_annotation *annotation,
				 struct prof_selection *selection,
				 const struct prof_metrics *metrics, bool is_brief,
				 const prof_options *opts);

void prof_annotation_close(struct prof_annotation *annotation);

static inline prof_id prof_no_source(const struct prof_annotation *annotation)
{
	return (prof_id)annotation->sources.files.count;
}

static inline int64_t *prof_source_costs(const struct prof_annotation *annotation, prof_id source)
{
	return annotation->source_costs + (size_t)source * annotation->view->event_count;
}

#endif
