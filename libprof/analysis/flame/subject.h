/* What a flame graph or a report is about: a profile, and perhaps a baseline beside it. */
#ifndef PROF_ANALYSIS_FLAME_SUBJECT_H
#define PROF_ANALYSIS_FLAME_SUBJECT_H

#include "libprof/analysis/diff/line-up.h"
#include "libprof/analysis/diff/matching.h"
#include "libprof/analysis/flame/flame.h"
#include "libprof/analysis/selection/selection.h"
#include "libprof/model/detail.h"

enum { PROF_CURRENT, PROF_BASELINE, PROF_MOST_SIDES };

/* It points into itself, so it must stay where it was opened. */
struct prof_subject {
	size_t side_count;
	struct prof_selection *sides[PROF_MOST_SIDES];

	struct prof_metrics metrics; /* of the profile */
	size_t first_metric;         /* the one that was asked for, or the default */
	size_t width_metric;         /* the same, or else another that adds up */

	/* With a baseline, the selections are those that `diff` would take. */
	struct prof_comparison comparison;
	prof_id *compared_metrics; /* for each metric, the comparison's, or PROF_NONE */
	struct prof_selection lone;
	struct prof_roles roles; /* with no baseline: for the flame graphs of every selection */

	/* Set by prof_subject_expand(). */
	const struct prof_view *stacks[PROF_MOST_SIDES];
	struct prof_matching matching;

	/* Set by prof_subject_compare_functions(), if it has anything to do. */
	struct prof_line_up functions; /* with inclusive costs */
	prof_id *rows;                 /* of those, by the number in the matching */
};

/* @baseline may be NULL. @subject must be closed even if this fails. */
prof_error *prof_subject_open(struct prof_subject *subject, const prof_profile *profile,
			      const prof_profile *baseline, enum prof_question question,
			      const prof_options *opts);

void prof_subject_close(struct prof_subject *subject);

/* Ask all further questions, also those of the comparison, of @selection for that @side. */
void prof_subject_replace_side(struct prof_subject *subject, size_t side,
			       struct prof_selection *selection);

/* Turn to other costs of the same profile, such as another snapshot. The baseline stays. */
prof_error *prof_subject_turn_to(struct prof_subject *subject, struct prof_selection *selection,
				 const prof_options *opts);

/* Find each side's stacks, which are guessed if it is a call graph, and match their names. */
prof_error *prof_subject_expand(struct prof_subject *subject);

/* Of an expanded subject. The tree's sources are its sides. Clear @flame even if this fails. */
prof_error *prof_subject_flame(struct prof_flame *flame, const struct prof_subject *subject,
			       enum prof_direction direction, struct prof_flame_limits limits);

/*
 * Guessed stacks share a function among its callers anew on each side, so a box may grow while its
 * function shrinks. This finds the exact changes, which prof_box_change() then gives instead. It
 * takes an expanded subject, and asks its selections for more than their stacks.
 */
prof_error *prof_subject_compare_functions(struct prof_subject *subject);

/* Whether the change of @node is that of all calls to its function, as in `diff --inclusive`. */
bool prof_box_is_of_function(const struct prof_flame *flame, const struct prof_subject *subject,
			     size_t node);

/* The change in @metric that a flame graph against a baseline is to show for @node. */
struct prof_change prof_box_change(const struct prof_flame *flame,
				   const struct prof_subject *subject, size_t node, size_t metric);

/* Why the stacks of either side of an expanded subject are estimates, or NULL. */
const char *prof_subject_estimate(const struct prof_subject *subject);

/* A metric of the profile, from one side's @sums. It is null if that side lacks the metric. */
prof_value prof_subject_value(const struct prof_subject *subject, size_t side, size_t metric,
			      const int64_t *sums);

/* In a metric of the profile, between sums in the events that it shares with the baseline. */
struct prof_change prof_subject_change(const struct prof_subject *subject, size_t metric,
				       const int64_t *before, const int64_t *after);

/* False for a metric that is 0 on every side, unless it was asked for or is one of coverage. */
bool prof_is_informative(const struct prof_subject *subject, size_t metric);

static inline const struct prof_view *prof_subject_view(const struct prof_subject *subject,
							size_t side)
{
	return &subject->sides[side]->view;
}

/* The cost of a flame's @node on one @side, in the metric that gives the boxes their widths. */
static inline prof_value prof_flame_cost(const struct prof_flame *flame,
					 const struct prof_subject *subject, size_t side,
					 size_t node)
{
	return prof_subject_value(subject, side, subject->width_metric,
				  prof_node_costs(&flame->tree, side, node));
}

static inline bool prof_has_baseline(const struct prof_subject *subject)
{
	return subject->side_count > PROF_BASELINE;
}

#endif
