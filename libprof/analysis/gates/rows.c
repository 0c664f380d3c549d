/* The option "fail-row-growth". */
#include "libprof/analysis/gates/gates.h"

#include "libprof/base/number.h"

#include <math.h>

static double greater_side(struct prof_change change)
{
	return fmax(fabs(prof_number_of(change.before)), fabs(prof_number_of(change.after)));
}

/* A row is tiny by its own size, and not by that of its change. */
static bool is_judged(const struct prof_changes *changes, prof_id row, size_t metric,
		      double threshold)
{
	const struct prof_line_up *line_up = &changes->line_up;
	const struct prof_metrics *metrics = &line_up->comparison->metrics;
	size_t measure = metrics->all.at[metric].adds_up ? metric : metrics->measure;
	double least =
		threshold / 100 * greater_side(prof_change_of(changes, PROF_TOTALS, measure));

	return greater_side(prof_change_of(changes, row, measure)) >= least &&
	       (prof_metrics_accept(metrics, prof_line_up_costs(line_up, PROF_OLD, row)) ||
		prof_metrics_accept(metrics, prof_line_up_costs(line_up, PROF_NEW, row)));
}

static void judge_row(struct prof_gate *gate, const struct prof_changes *changes, prof_id row)
{
	struct prof_change change = prof_greatest_change(changes, row, gate->metric);
	double rise = prof_number_of(change.difference);

	/* A ratio has no value for a row that is new, or gone. */
	if (change.difference.type == PROF_NULL)
		return;
	gate->rows.judged++;
	if (prof_growth_is_within(change, gate))
		return;
	if (gate->rows.failures++ && rise <= prof_number_of(gate->rows.change.difference))
		return;
	gate->rows.worst = row;
	gate->rows.change = change;
}

void prof_judge_rows(struct prof_gates *gates, const struct prof_changes *changes,
		     const prof_options *opts)
{
	double threshold = prof_option_number(opts, PROF_OPT_THRESHOLD, 0);

	for (size_t i = 0; i < gates->list.count; i++) {
		struct prof_gate *gate = &gates->list.at[i];

		if (gate->key != PROF_OPT_FAIL_ROW_GROWTH)
			continue;
		for (prof_id row = 0; row < changes->line_up.row_count; row++) {
			if (is_judged(changes, row, gate->metric, threshold))
				judge_row(gate, changes, row);
		}
		gate->passes = gate->rows.judged && !gate->rows.failures;
	}
}
