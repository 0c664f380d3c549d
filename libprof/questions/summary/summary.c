#include "libprof/model/detail.h"
#include "libprof/questions/ask.h"
#include "libprof/questions/captions.h"
#include "libprof/questions/columns.h"
#include "libprof/questions/failures.h"
#include "libprof/questions/summary/costs.h"
#include "libprof/questions/summary/growth.h"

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
				 "--growth needs a heap profile over time, such as Massif's, or "
				 "several runs and --series");
	return NULL;
}

prof_error *prof_ask_summary(prof_table **out, struct prof_selection *selection,
			     const prof_options *opts)
{
	const struct prof_view *view = &selection->view;
	size_t columns_each = prof_option_given(opts, PROF_OPT_INCLUSIVE) ? 2 : 1;
	bool by_growth = prof_option_given(opts, PROF_OPT_GROWTH);
	struct prof_metrics metrics;
	struct prof_gates gates = {0};
	prof_table *table = NULL;
	prof_error *err;

	if ((err = prof_metrics_open(&metrics, view, opts)))
		goto done;
	/* Growth has columns of its own, and other events would leave the sites' files no room. */
	for (size_t i = 0; by_growth && i < metrics.all.count; i++)
		metrics.all.at[i].is_suggested = false;
	if ((err = prof_fit_columns(&metrics, view->totals, columns_each, opts)) ||
	    (err = prof_gate_view(&gates, view, &metrics, opts)) ||
	    (err = prof_table_new(&table, "rows")) || (err = prof_caption_view(table, view, opts)))
		goto done;
	prof_table_add_fact(table, "event",
			    prof_table_text(table, metrics.all.at[metrics.measure].name));
	if (by_growth)
		err = prof_tabulate_growth(table, view, &metrics, opts);
	else
		err = prof_tabulate_costs(table, selection, &metrics, opts);
	prof_metrics_explain(&metrics, table);
	prof_explain_failures(table, &gates, &metrics, opts);
done:
	free(gates.list.at);
	prof_metrics_close(&metrics);
	return prof_table_finish(out, table, err);
}

prof_error *prof_summarize(prof_table **out, const prof_profile *profile, const prof_options *opts)
{
	bool by_growth = prof_option_given(opts, PROF_OPT_GROWTH);
	struct prof_selection selection;
	prof_error *err;

	*out = NULL;
	PROF_TRY(prof_require_detail(profile, PROF_FOR_SUMMARY, opts));
	if (by_growth)
		PROF_TRY(check_growth(profile, opts));
	if (!(err = prof_selection_open(&selection, profile, opts,
					by_growth ? PROF_VIEW_SERIES : 0)))
		err = prof_keep_new_names(out, opts, prof_ask_summary(out, &selection, opts));
	prof_selection_close(&selection);
	return err;
}
