#include "libprof/questions/failures.h"

#include "libprof/base/units.h"
#include "libprof/questions/columns.h"
#include "libprof/table/wording.h"

/* Rounding could hide by how much a limit was passed. */
static const char *exact_words(prof_table *table, const struct prof_metrics *metrics, size_t metric,
			       prof_value value)
{
	const char *unit = metrics->all.at[metric].unit;

	if (value.type != PROF_INTEGER)
		return prof_metric_words(metrics, metric, table, value);

	const char *digits =
		prof_table_printf(table, "%s", prof_amount(value.as.integer, NULL).text);

	/* A limit of 100ms cannot be compared with a bare count of some other unit of time. */
	if (prof_scale_of(unit).dimension != PROF_DIMENSION_TIME || !value.as.integer)
		return digits;
	return prof_table_printf(table, "%s (%s)", digits,
				 prof_amount(value.as.integer, unit).text);
}

static const char *coverage_reason(prof_table *table, const struct prof_gate *gate,
				   const prof_options *opts)
{
	if (gate->lines <= 0)
		return "there are no lines to cover";
	return prof_table_printf(
		table, "coverage is %s (%s of %s lines), below the limit of %s%%",
		prof_figure(prof_real((double)gate->lines_run / (double)gate->lines),
			    PROF_LOOK_RATE, NULL)
			.text,
		prof_amount(gate->lines_run, NULL).text, prof_amount(gate->lines, NULL).text,
		prof_shortest(prof_option_number(opts, PROF_OPT_FAIL_UNDER, 0)).text);
}

static const char *limit_reason(prof_table *table, const struct prof_gate *gate,
				const struct prof_metrics *metrics)
{
	const char *figure = gate->is_of_peak ? "peak" : "total",
		   *name = metrics->all.at[gate->metric].name;

	if (gate->key == PROF_OPT_FAIL_ABOVE)
		return prof_table_printf(
			table, "the %s of %s is %s, %s the limit of %s", figure, name,
			exact_words(table, metrics, gate->metric, gate->value),
			gate->value.type == PROF_NULL ? "which cannot meet" : "above", gate->text);
	return prof_table_printf(
		table, "the %s of %s went from %s to %s (%s), past the limit of %s", figure, name,
		exact_words(table, metrics, gate->metric, gate->change.before),
		exact_words(table, metrics, gate->metric, gate->change.after),
		prof_figure(gate->change.growth, PROF_LOOK_GROWTH, NULL).text, gate->text);
}

static const char *as_do_others(prof_table *table, size_t failures)
{
	return failures > 1 ? prof_table_printf(table, ", as do%s %zu more",
						failures > 2 ? "" : "es", failures - 1)
			    : "";
}

static const char *row_reason(prof_table *table, const struct prof_gate *gate,
			      const struct prof_metrics *metrics)
{
	struct prof_change change = gate->rows.change;

	if (!gate->rows.failures)
		return "no row is left for --fail-row-growth to judge";
	return prof_table_printf(table, "%s grows from %s to %s %s (%s), past the limit of %s%s",
				 gate->rows.name,
				 exact_words(table, metrics, gate->metric, change.before),
				 exact_words(table, metrics, gate->metric, change.after),
				 metrics->all.at[gate->metric].name,
				 change.growth.type == PROF_NULL
					 ? "new"
					 : prof_figure(change.growth, PROF_LOOK_GROWTH, NULL).text,
				 gate->text, as_do_others(table, gate->rows.failures));
}

static const char *leak_reason(prof_table *table, const struct prof_gate *gate,
			       const struct prof_metrics *metrics)
{
	size_t failures = gate->leak.failures;

	if (!failures)
		return "the detailed snapshots are too few, or too early, to rule out a leak";
	return prof_table_printf(
		table, "%s%s %s by %s %s, above the limit of %s%s", gate->leak.function,
		gate->leak.pid ? prof_table_printf(table, " in pid %u", gate->leak.pid) : "",
		gate->leak.verdict.is_in_doubt ? "may be growing" : "grows",
		exact_words(table, metrics, gate->metric, prof_number(gate->leak.verdict.growth)),
		metrics->all.at[gate->metric].name, gate->text, as_do_others(table, failures));
}

void prof_explain_failures(prof_table *table, const struct prof_gates *gates,
			   const struct prof_metrics *metrics, const prof_options *opts)
{
	const char *all = NULL;

	for (size_t i = 0; i < gates->list.count; i++) {
		const struct prof_gate *gate = &gates->list.at[i];

		if (gate->passes)
			continue;

		const char *reason =
			gate->key == PROF_OPT_FAIL_UNDER  ? coverage_reason(table, gate, opts)
			: gate->key == PROF_OPT_FAIL_LEAK ? leak_reason(table, gate, metrics)
			: gate->key == PROF_OPT_FAIL_ROW_GROWTH
				? row_reason(table, gate, metrics)
				: limit_reason(table, gate, metrics);

		/* In a comment on a pull request, nobody sees standard error. */
		if (prof_option_is(opts, PROF_OPT_FORMAT, "markdown"))
			prof_table_footnote(table, "Failed: %s.", reason);
		all = all ? prof_table_printf(table, "%s; %s", all, reason) : reason;
	}
	if (all)
		prof_table_add_fact(table, "failure", prof_text(all));
}
