#include "libprof/analysis/flame/subject.h"

#include <math.h>

static struct prof_compared *compared_side(struct prof_subject *subject, size_t side)
{
	return &subject->comparison.sides[side == PROF_CURRENT ? PROF_NEW : PROF_OLD];
}

static prof_error *open_sides(struct prof_subject *subject, const prof_profile *profile,
			      const prof_profile *baseline, const prof_options *opts)
{
	if (!baseline) {
		subject->sides[PROF_CURRENT] = &subject->lone;
		PROF_TRY(prof_roles_open(&subject->roles, profile));
		return prof_selection_open(&subject->lone, profile, opts, 0);
	}
	PROF_TRY(prof_comparison_open(&subject->comparison, baseline, profile, opts));
	for (size_t side = 0; side < PROF_MOST_SIDES; side++)
		subject->sides[side] = compared_side(subject, side)->selection;
	return NULL;
}

static prof_error *match_metrics(struct prof_subject *subject)
{
	PROF_TRY(prof_new_ids(&subject->compared_metrics, subject->metrics.all.count));
	for (size_t i = 0; i < subject->metrics.all.count; i++) {
		size_t found = prof_metrics_find(&subject->comparison.metrics,
						 subject->metrics.all.at[i].name);

		if (found != SIZE_MAX)
			subject->compared_metrics[i] = (prof_id)found;
	}
	return NULL;
}

static bool is_on_every_side(const struct prof_subject *subject, size_t metric)
{
	return !prof_has_baseline(subject) || subject->compared_metrics[metric] != PROF_NONE;
}

static void choose_metrics(struct prof_subject *subject)
{
	const struct prof_comparison *comparison = &subject->comparison;
	size_t event = prof_subject_view(subject, PROF_CURRENT)->event;
	size_t wanted = subject->metrics.shown.at[0];

	if (!is_on_every_side(subject, event))
		event = comparison->sides[PROF_NEW].events[comparison->leading_event];
	subject->first_metric = is_on_every_side(subject, wanted) ? wanted : event;
	subject->width_metric = subject->metrics.all.at[subject->first_metric].adds_up
					? subject->first_metric
					: event;
}

prof_error *prof_subject_open(struct prof_subject *subject, const prof_profile *profile,
			      const prof_profile *baseline, enum prof_question question,
			      const prof_options *opts)
{
	*subject = (struct prof_subject){.side_count = baseline ? 2 : 1};
	PROF_TRY(prof_require_detail(profile, question, opts));
	PROF_TRY(open_sides(subject, profile, baseline, opts));
	PROF_TRY(prof_metrics_open(&subject->metrics, prof_subject_view(subject, PROF_CURRENT),
				   opts));
	if (baseline)
		PROF_TRY(match_metrics(subject));
	choose_metrics(subject);
	return NULL;
}

static void forget_stacks(struct prof_subject *subject)
{
	prof_matching_clear(&subject->matching);
	prof_error_free(prof_line_up_close(&subject->functions, NULL));
	subject->functions = (struct prof_line_up){0};
	free(subject->rows);
	subject->rows = NULL;
}

void prof_subject_close(struct prof_subject *subject)
{
	forget_stacks(subject);
	prof_metrics_close(&subject->metrics);
	prof_comparison_close(&subject->comparison);
	free(subject->compared_metrics);
	prof_selection_close(&subject->lone);
	prof_roles_close(&subject->roles);
	*subject = (struct prof_subject){0};
}

void prof_subject_replace_side(struct prof_subject *subject, size_t side,
			       struct prof_selection *selection)
{
	subject->sides[side] = compared_side(subject, side)->selection = selection;
}

prof_error *prof_subject_turn_to(struct prof_subject *subject, struct prof_selection *selection,
				 const prof_options *opts)
{
	struct prof_compared *compared = compared_side(subject, PROF_CURRENT);

	forget_stacks(subject);
	prof_subject_replace_side(subject, PROF_CURRENT, selection);
	for (size_t i = 0; i < subject->comparison.events.count; i++)
		compared->totals[i] = selection->view.totals[compared->events[i]];
	if (!subject->lone.view.unit_suffix)
		return NULL;
	/* The units were those of spacetime. */
	prof_metrics_close(&subject->metrics);
	return prof_metrics_open(&subject->metrics, &selection->view, opts);
}

prof_error *prof_subject_expand(struct prof_subject *subject)
{
	for (size_t side = 0; side < subject->side_count; side++)
		PROF_TRY(prof_selection_stacks(&subject->stacks[side], subject->sides[side]));
	if (!prof_has_baseline(subject))
		return NULL;
	return prof_match_functions(&subject->matching, subject->stacks[PROF_BASELINE]->profile,
				    subject->stacks[PROF_CURRENT]->profile);
}

prof_error *prof_subject_flame(struct prof_flame *flame, const struct prof_subject *subject,
			       enum prof_direction direction, struct prof_flame_limits limits)
{
	const struct prof_tree_source sources[] = {
		[PROF_CURRENT] = {subject->stacks[PROF_CURRENT],
				  subject->matching.numbers[PROF_NEW]},
		[PROF_BASELINE] = {subject->stacks[PROF_BASELINE],
				   subject->matching.numbers[PROF_OLD]},
	};

	PROF_TRY(prof_flame_build(flame, sources, subject->side_count, direction, limits));
	return prof_has_baseline(subject)
		       ? NULL
		       : prof_flame_find_libraries(flame, subject->stacks[PROF_CURRENT],
						   &subject->roles);
}

prof_error *prof_subject_compare_functions(struct prof_subject *subject)
{
	const struct prof_line_up *functions = &subject->functions;

	if (!prof_has_baseline(subject) || !(prof_subject_view(subject, PROF_CURRENT)->call_count ||
					     prof_subject_view(subject, PROF_BASELINE)->call_count))
		return NULL;
	PROF_TRY(prof_line_up_open(&subject->functions, &subject->comparison, PROF_BY_FUNCTION,
				   true));
	PROF_TRY(prof_new_ids(&subject->rows, subject->matching.count));
	for (enum prof_side side = 0; side < PROF_SIDES; side++) {
		const struct prof_lined_side *lined = &functions->sides[side];

		for (prof_id row = 0; row < functions->row_count; row++) {
			if (lined->examples[row] == PROF_NONE)
				continue;

			prof_id function = prof_group_function(&lined->breakdown->groups,
							       lined->examples[row]);

			subject->rows[subject->matching.numbers[side][function]] = row;
		}
	}
	return NULL;
}

/* In subject->functions, or PROF_NONE if the box's own change is exact. */
static prof_id row_of_box(const struct prof_flame *flame, const struct prof_subject *subject,
			  size_t index)
{
	const struct prof_node *node = &flame->tree.nodes.at[index];
	enum prof_side side = node->source == PROF_CURRENT ? PROF_NEW : PROF_OLD;
	bool is_self_cost = flame->direction == PROF_BOTTOM_UP && node->depth == 1;

	if (!subject->rows || !index || is_self_cost)
		return PROF_NONE;
	return subject->rows[subject->matching.numbers[side][node->function]];
}

bool prof_box_is_of_function(const struct prof_flame *flame, const struct prof_subject *subject,
			     size_t node)
{
	return row_of_box(flame, subject, node) != PROF_NONE;
}

struct prof_change prof_box_change(const struct prof_flame *flame,
				   const struct prof_subject *subject, size_t node, size_t metric)
{
	prof_id row = row_of_box(flame, subject, node);

	if (row != PROF_NONE && is_on_every_side(subject, metric))
		return prof_subject_change(subject, metric,
					   prof_line_up_costs(&subject->functions, PROF_OLD, row),
					   prof_line_up_costs(&subject->functions, PROF_NEW, row));
	return prof_change_between(
		prof_subject_value(subject, PROF_BASELINE, metric,
				   prof_node_costs(&flame->tree, PROF_BASELINE, node)),
		prof_subject_value(subject, PROF_CURRENT, metric,
				   prof_node_costs(&flame->tree, PROF_CURRENT, node)));
}

struct prof_change prof_subject_change(const struct prof_subject *subject, size_t metric,
				       const int64_t *before, const int64_t *after)
{
	const struct prof_metrics *metrics = &subject->comparison.metrics;
	prof_id compared = subject->compared_metrics[metric];

	if (compared == PROF_NONE)
		return prof_change_between(prof_null(), prof_null());
	return prof_change_between(prof_metric_value(metrics, compared, before),
				   prof_metric_value(metrics, compared, after));
}

const char *prof_subject_estimate(const struct prof_subject *subject)
{
	for (size_t side = 0; side < subject->side_count; side++) {
		if (subject->stacks[side]->estimate)
			return subject->stacks[side]->estimate;
	}
	return NULL;
}

prof_value prof_subject_value(const struct prof_subject *subject, size_t side, size_t metric,
			      const int64_t *sums)
{
	if (side == PROF_CURRENT)
		return prof_metric_value(&subject->metrics, metric, sums);
	if (!is_on_every_side(subject, metric))
		return prof_null();
	return prof_compared_value(&subject->comparison, PROF_OLD,
				   subject->compared_metrics[metric], sums);
}

bool prof_is_informative(const struct prof_subject *subject, size_t metric)
{
	if (metric == subject->first_metric || metric == subject->width_metric ||
	    subject->metrics.all.at[metric].is_shown || subject->metrics.is_coverage)
		return true;
	for (size_t side = 0; side < subject->side_count; side++) {
		prof_value total = prof_subject_value(subject, side, metric,
						      prof_subject_view(subject, side)->totals);

		if (fabs(prof_number_of(total)) > 0)
			return true;
	}
	return false;
}
