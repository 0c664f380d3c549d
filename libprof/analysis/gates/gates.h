/* The "fail-" options: limits on a figure, and whether it keeps to them. */
#ifndef PROF_ANALYSIS_GATES_H
#define PROF_ANALYSIS_GATES_H

#include "libprof/analysis/diff/changes.h"
#include "libprof/analysis/timeline/trend.h"

struct prof_gate {
	enum prof_key key; /* the option that set it */
	size_t metric;     /* but for "fail-under" */
	prof_value limit;  /* a fraction, if it is a percentage */
	bool is_percentage;
	const char *text; /* the limit as it was given */

	bool passes;     /* what cannot be measured does not */
	bool is_of_peak; /* a heap's true peak, detailed or not, and not the view's total */
	union {
		prof_value value;          /* "fail-above" */
		struct prof_change change; /* "fail-growth" */
		struct {
			struct prof_verdict verdict; /* "fail-leak": of the worst site */
			const char *function;
			uint32_t pid;    /* of its heap, where there are several */
			size_t failures; /* how many sites fail; 0 if it cannot be told */
		} leak;
		struct {
			prof_id worst; /* "fail-row-growth": the row that failed with most growth */
			struct prof_change change;
			size_t judged, failures;
			const char *name; /* of that row, once the question has worded it */
		} rows;
		struct {
			int64_t lines, lines_run; /* "fail-under" */
		};
	};
};

/* Begin with zeros. free(list.at) releases it. */
struct prof_gates {
	PROF_ARRAY(struct prof_gate) list;
};

/* Judge "fail-above", "fail-leak" and "fail-under". A limit on a formula adds that to @metrics. */
prof_error *prof_gate_view(struct prof_gates *gates, const struct prof_view *view,
			   struct prof_metrics *metrics, const prof_options *opts);

/* The same for "fail-growth", with the comparison's metrics. It only reads "fail-row-growth". */
prof_error *prof_gate_comparison(struct prof_gates *gates, struct prof_comparison *comparison,
				 const prof_options *opts);

/* Judge "fail-row-growth", once the rows are lined up. */
void prof_judge_rows(struct prof_gates *gates, const struct prof_changes *changes,
		     const prof_options *opts);

/* Any growth from 0 is above every percentage. */
bool prof_growth_is_within(struct prof_change change, const struct prof_gate *gate);

/* For prof_gate_view(): judge the sites of every heap that the options leave. */
prof_error *prof_gate_leaks(struct prof_gate *gate, const struct prof_view *view,
			    const struct prof_metrics *metrics, const prof_options *opts);

/* A series of those heaps, which gives no notes or warnings. Close @view even if this fails. */
prof_error *prof_open_every_heap(struct prof_view *view, const prof_profile *profile,
				 const prof_options *opts);

#endif
