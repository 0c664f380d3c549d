/* Opening a view, and asking it the questions of the commands. */
#include "libprof/questions/view/handle.h"

#include "libprof/analysis/calls/coarsen.h"
#include "libprof/analysis/view/group-order.h"
#include "libprof/model/detail.h"
#include "libprof/questions/ask.h"
#include "libprof/questions/columns.h"
#include "libprof/table/wording.h"

#include <libprof/analysis.h>

prof_error *prof_view_new(prof_view **out, const prof_profile *profile, const prof_options *opts)
{
	struct prof_view_handle *handle;
	prof_error *err;

	*out = NULL;
	PROF_TRY(prof_require_kept(profile, prof_detail_for_choosing(opts) | PROF_KEEP_CALLS));
	PROF_TRY(PROF_NEW(&handle, 1));
	handle->profile = profile;
	if ((err = prof_options_copy(&handle->opts, opts)) ||
	    (err = prof_selection_open(&handle->selection, profile, handle->opts, 0)) ||
	    (err = prof_metrics_open(&handle->metrics, &handle->selection.view, handle->opts)))
		prof_view_free(&handle->selection.view);
	else
		*out = &handle->selection.view;
	return err;
}

void prof_view_free(prof_view *view)
{
	struct prof_view_handle *handle = prof_handle_of(view);

	if (!handle)
		return;
	for (size_t i = 0; handle->texts && i < handle->sources.files.count; i++)
		prof_source_text_clear(&handle->texts[i]);
	free(handle->texts);
	prof_sources_clear(&handle->sources);
	free(handle->runs.at);
	free(handle->formula);
	prof_metrics_close(&handle->metrics);
	prof_selection_close(&handle->coarse);
	prof_selection_close(&handle->selection);
	prof_options_free(handle->opts);
	free(handle);
}

prof_error *prof_coarse_selection(struct prof_selection **out, prof_view *view)
{
	struct prof_view_handle *handle = prof_handle_of(view);
	prof_error *err = NULL;

	if (!handle->coarse.view.profile && prof_can_coarsen(view) &&
	    (err = prof_selection_open_coarse(&handle->coarse, view)))
		prof_selection_close(&handle->coarse);
	*out = handle->coarse.view.profile ? &handle->coarse : &handle->selection;
	return err;
}

typedef prof_error *ask_fn(prof_table **out, struct prof_selection *selection,
			   const prof_options *opts);

static prof_error *answer(prof_table **out, prof_view *view, const prof_options *opts,
			  enum prof_question question, ask_fn *function)
{
	struct prof_view_handle *handle = prof_handle_of(view);
	struct prof_selection *selection = &handle->selection;

	/* A view has neither all the snapshots, for growth, nor its samples' labels. */
	if (question == PROF_FOR_SUMMARY &&
	    (prof_option_given(opts, PROF_OPT_GROWTH) || prof_by_of(opts) == PROF_BY_LABEL))
		return prof_summarize(out, handle->profile, opts);
	PROF_TRY(prof_require_detail(handle->profile, question, opts));
	if (!(prof_detail_for(question, opts) & PROF_KEEP_LINES) && prof_by_of(opts) < PROF_BY_LINE)
		PROF_TRY(prof_coarse_selection(&selection, view));
	return function(out, selection, opts);
}

static prof_error *ask(prof_table **out, prof_view *view, const prof_options *given,
		       enum prof_question question, ask_fn *function)
{
	prof_options *opts;
	prof_error *err;

	*out = NULL;
	PROF_TRY(prof_options_copy(&opts, given));
	if (!(err = prof_options_take_choice(opts, prof_handle_of(view)->opts)))
		err = answer(out, view, opts, question, function);
	prof_options_free(opts);
	return err;
}

prof_error *prof_view_summarize(prof_table **out, prof_view *view, const prof_options *opts)
{
	return ask(out, view, opts, PROF_FOR_SUMMARY, prof_ask_summary);
}

prof_error *prof_view_tree(prof_table **out, prof_view *view, const prof_options *opts)
{
	return ask(out, view, opts, PROF_FOR_TREE, prof_ask_tree);
}

prof_error *prof_view_annotate(prof_table **out, prof_view *view, const prof_options *opts)
{
	return ask(out, view, opts, PROF_FOR_ANNOTATE, prof_ask_annotate);
}

static prof_error *take_formula(struct prof_view_handle *handle, const char *formula)
{
	size_t offset = 0;

	if (handle->formula && strcmp(handle->formula, formula) == 0)
		return NULL;
	free(handle->formula);
	handle->formula = NULL;
	PROF_TRY(prof_metrics_parse(&handle->metrics, PROF_OPT_SHOW, formula, &offset,
				    &handle->metric));
	if (formula[offset])
		return prof_fail(PROF_ERR_USAGE, "expected one event or formula, found \"%.100s\"",
				 formula);
	return (handle->formula = strdup(formula)) ? NULL : prof_no_memory();
}

prof_error *prof_view_evaluate(const prof_evaluation **out, prof_view *view, const char *formula,
			       const int64_t *costs)
{
	struct prof_view_handle *handle = prof_handle_of(view);
	const struct prof_metrics *metrics = &handle->metrics;

	*out = NULL;
	if (formula)
		PROF_TRY(take_formula(handle, formula));

	size_t index = formula ? handle->metric : metrics->shown.at[0];
	const struct prof_metric *metric = &metrics->all.at[index];
	prof_value value = prof_metric_value(metrics, index, costs ? costs : view->totals);
	bool has_shares = metric->adds_up && !metrics->is_coverage;
	double whole = has_shares ? prof_metric_number(metrics, index, view->totals) : 0;

	handle->evaluation =
		(prof_evaluation){.name = metric->name,
				  .unit = metric->unit,
				  .notation = (prof_notation)prof_metric_look(metrics, index),
				  .adds_up = metric->adds_up,
				  .value = value,
				  .share = prof_share_value(value, whole)};
	*out = &handle->evaluation;
	return NULL;
}
