#include "libprof/analysis/selection/open.h"
#include "libprof/model/detail.h"
#include "libprof/questions/captions.h"
#include "libprof/questions/limits.h"
#include "libprof/questions/summary/costs.h"
#include "libprof/questions/summary/growth.h"
#include "libprof/table/wording.h"

#include <libprof/analysis.h>

static prof_error *check_growth(const prof_profile *profile, const prof_options *opts)
{
	static const enum prof_key clashing[] = {PROF_OPT_INCLUSIVE, PROF_OPT_SNAPSHOT,
						 PROF_OPT_SPACETIME, PROF_OPT_FAIL_ABOVE};

	for (size_t i = 0; i < PROF_COUNT(clashing); i++) {
		if (prof_option_given(opts, clashing[i]))
			return prof_fail(PROF_ERR_USAGE, "--growth cannot be used with --%s",
					 prof_option_at(clashing[i])->key);
	}
	if (!prof_is_heap(profile))
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "--growth needs a heap profile over time, such as Massif's");
	return NULL;
}

static void check_limit(prof_table *table, const struct prof_view *view,
			const struct prof_metrics *metrics, const struct prof_limit *limit,
			const prof_options *opts)
{
	prof_value value = prof_limited_value(metrics, limit->metric, view, NULL, 0, opts);

	/* What cannot be measured does not pass. */
	if (value.type != PROF_NULL && prof_compare_numbers(value, limit->most) <= 0)
		return;
	prof_add_failure(table,
			 prof_table_printf(table, "the %s of %s is %s, %s the limit of %s",
					   prof_limits_peak(view, opts) ? "peak" : "total",
					   metrics->all.at[limit->metric].name,
					   prof_exact_words(metrics, limit->metric, table, value),
					   value.type == PROF_NULL ? "which cannot meet" : "above",
					   limit->text),
			 opts);
}

static prof_error *check_coverage(prof_table *table, const struct prof_view *view,
				  const prof_options *opts)
{
	prof_id lines = prof_find_event(view->profile, prof_span_of("DebugInfo"));
	prof_id run = prof_find_event(view->profile, prof_span_of("Executed"));

	if (lines == PROF_NONE || run == PROF_NONE)
		return prof_fail(PROF_ERR_UNSUITABLE, "--fail-under needs a coverage profile; "
						      "`proftool coverage` makes one");

	double part = (double)view->totals[run], whole = (double)view->totals[lines];

	if (whole <= 0)
		prof_add_failure(table, "there are no lines to cover", opts);
	else if (100 * part / whole < prof_option_number(opts, PROF_OPT_FAIL_UNDER, 0))
		prof_add_failure(
			table,
			prof_table_printf(
				table, "coverage is %s (%s of %s lines), below the limit of %s%%",
				prof_figure(prof_real(part / whole), PROF_LOOK_RATE, NULL).text,
				prof_amount(view->totals[run], NULL).text,
				prof_amount(view->totals[lines], NULL).text,
				prof_shortest(prof_option_number(opts, PROF_OPT_FAIL_UNDER, 0))
					.text),
			opts);
	return NULL;
}

prof_error *prof_summarize(prof_table **out, const prof_profile *profile, const prof_options *opts)
{
	bool by_growth = prof_option_given(opts, PROF_OPT_GROWTH);
	struct prof_view view = {0};
	struct prof_metrics metrics = {0};
	struct prof_limits limits = {0};
	prof_table *table = NULL;
	prof_error *err;

	if ((err = prof_require_detail(profile, PROF_FOR_SUMMARY, opts)) ||
	    (by_growth && (err = check_growth(profile, opts))) ||
	    (err = prof_view_open(&view, profile, opts, by_growth ? PROF_VIEW_SERIES : 0)) ||
	    (err = prof_check_focus_of_gate(&view, NULL, opts)) ||
	    (err = prof_metrics_open(&metrics, &view, opts)) ||
	    (err = prof_limits_read(&limits, &metrics, view.event, opts, PROF_OPT_FAIL_ABOVE)) ||
	    (err = prof_table_new(&table, "rows")) || (err = prof_caption_view(table, &view, opts)))
		goto done;
	prof_table_add_fact(table, "event",
			    prof_table_text(table, metrics.all.at[metrics.measure].name));
	if ((err = (by_growth ? prof_tabulate_growth : prof_tabulate_costs)(table, &view, &metrics,
									    opts)))
		goto done;
	prof_metrics_explain(&metrics, table);
	for (size_t i = 0; i < limits.list.count; i++)
		check_limit(table, &view, &metrics, &limits.list.at[i], opts);
	if (prof_option_given(opts, PROF_OPT_FAIL_UNDER))
		err = check_coverage(table, &view, opts);
done:
	free(limits.list.at);
	prof_metrics_close(&metrics);
	prof_view_close(&view);
	return prof_table_finish(out, table, err);
}
