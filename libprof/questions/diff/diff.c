#include "libprof/analysis/selection/open.h"
#include "libprof/questions/captions.h"
#include "libprof/questions/diff/changes.h"
#include "libprof/questions/explain.h"
#include "libprof/questions/labels.h"
#include "libprof/questions/limits.h"
#include "libprof/table/wording.h"

#include <libprof/analysis.h>

/* Say what a side is, in its view's own words. */
static prof_error *explain_side(prof_table *table, const struct prof_compared *side,
				const char *name, const char *lead)
{
	const prof_profile *profile = side->view.profile;
	const char *input = profile->inputs.count ? prof_input_words(table, profile) : "a profile";
	prof_table *own = prof_table_new_inner(table);

	if (*profile->command)
		input = prof_table_printf(table, "%s (%s)", input, profile->command);
	PROF_TRY(prof_caption_line(table, lead, input, side->opts));
	prof_view_explain(&side->view, own);
	for (size_t i = 0; own && i < own->captions.count; i++)
		prof_table_caption(table, "%*s%s", (int)strlen(lead), "", own->captions.at[i]);
	for (size_t i = 0; own && i < own->properties.count; i++) {
		struct prof_property property = own->properties.at[i];

		property.column.group =
			property.column.group
				? prof_table_printf(table, "%s.%s", name, property.column.group)
				: name;
		prof_table_add_property(table, property.column, property.value);
	}
	return NULL;
}

static bool has_estimates(const struct prof_line_up *line_up)
{
	for (size_t row = 0; row < line_up->row_count; row++) {
		if (line_up->rows[row].is_merged || line_up->rows[row].is_in_cycle)
			return true;
	}
	return line_up->inclusive_estimated;
}

static prof_error *explain(prof_table *table, const struct prof_line_up *line_up,
			   const prof_options *opts)
{
	const struct prof_compared *sides = line_up->comparison->sides;

	PROF_TRY(explain_side(table, &sides[PROF_OLD], "old", "Old: "));
	PROF_TRY(explain_side(table, &sides[PROF_NEW], "new", "New: "));
	if (prof_option_given(opts, PROF_OPT_INCLUSIVE))
		prof_table_caption(
			table, "Costs are inclusive%s",
			line_up->inclusive_estimated ? ", and estimated from a call graph" : "");
	if (has_estimates(line_up) || sides[PROF_OLD].view.estimate ||
	    sides[PROF_NEW].view.estimate)
		prof_table_add_fact(table, "estimated", prof_boolean(true));
	return NULL;
}

static prof_value limited_value(const struct prof_comparison *comparison, enum prof_side side,
				size_t metric)
{
	const struct prof_compared *compared = &comparison->sides[side];

	return prof_limited_value(&comparison->metrics, metric, &compared->view, compared->events,
				  comparison->events.count, compared->opts);
}

static bool is_within(struct prof_change change, const struct prof_limit *limit)
{
	prof_value measured = limit->is_percentage ? change.growth : change.difference;

	/* Growth from nothing is above any percentage, and what cannot be measured fails. */
	if (measured.type == PROF_NULL)
		return prof_number_of(change.difference) <= 0;
	return prof_compare_numbers(measured, limit->most) <= 0;
}

static void check_limit(prof_table *table, const struct prof_comparison *comparison,
			const struct prof_limit *limit, const prof_options *opts)
{
	const struct prof_metrics *metrics = &comparison->metrics;
	const struct prof_compared *new = &comparison->sides[PROF_NEW];
	struct prof_change change =
		prof_change_between(limited_value(comparison, PROF_OLD, limit->metric),
				    limited_value(comparison, PROF_NEW, limit->metric));

	if (is_within(change, limit))
		return;
	prof_add_failure(
		table,
		prof_table_printf(
			table, "the %s of %s went from %s to %s (%s), past the limit of %s",
			prof_limits_peak(&new->view, new->opts) ? "peak" : "total",
			metrics->all.at[limit->metric].name,
			prof_exact_words(metrics, limit->metric, table, change.before),
			prof_exact_words(metrics, limit->metric, table, change.after),
			prof_figure(change.growth, PROF_LOOK_GROWTH, NULL).text, limit->text),
		opts);
}

static prof_error *tabulate(prof_table *table, const struct prof_comparison *comparison,
			    const prof_options *opts)
{
	struct prof_line_up line_up;
	prof_error *err;

	if (!(err = prof_line_up_open(&line_up, comparison, prof_by_of(opts),
				      prof_option_given(opts, PROF_OPT_INCLUSIVE), opts)) &&
	    !(err = explain(table, &line_up, opts)))
		err = prof_tabulate_changes(table, &line_up, opts);
	return prof_line_up_close(&line_up, err);
}

prof_error *prof_diff(prof_table **out, const prof_profile *old_profile,
		      const prof_profile *new_profile, const prof_options *opts)
{
	struct prof_comparison comparison;
	struct prof_limits limits = {0};
	prof_table *table = NULL;
	prof_error *err;

	if ((err = prof_comparison_open(&comparison, old_profile, new_profile, opts)) ||
	    (err = prof_check_focus_of_gate(&comparison.sides[PROF_NEW].view,
					    &comparison.sides[PROF_OLD].view, opts)) ||
	    (err = prof_limits_read(&limits, &comparison.metrics, comparison.leading_event, opts,
				    PROF_OPT_FAIL_GROWTH)) ||
	    (err = prof_table_new(&table, "rows")) || (err = tabulate(table, &comparison, opts)))
		goto done;
	for (size_t i = 0; i < limits.list.count; i++)
		check_limit(table, &comparison, &limits.list.at[i], opts);
done:
	free(limits.list.at);
	prof_comparison_close(&comparison);
	return prof_table_finish(out, table, err);
}
