#include "libprof/analysis/gates/gates.h"

#include "libprof/analysis/timeline/window.h"
#include "libprof/base/number.h"
#include "libprof/base/units.h"

/* The "EVENT" of a limit, which is the first @size bytes of @text. */
static prof_error *read_metric(struct prof_gate *gate, struct prof_metrics *metrics,
			       const char *text, size_t size)
{
	char *event = strndup(text, size);
	size_t offset = 0;
	prof_error *err =
		event ? prof_metrics_parse(metrics, gate->key, event, &offset, &gate->metric)
		      : prof_no_memory();

	if (!err && offset < size)
		err = prof_fail(PROF_ERR_USAGE,
				"--%s: expected one event before \"=\", found \"%.100s\"",
				prof_option_at(gate->key)->key, text);
	free(event);
	return err;
}

/* @text is "[EVENT=]N[%]". */
static prof_error *read_gate(struct prof_gate *gate, struct prof_metrics *metrics, const char *text)
{
	const char *equals = strrchr(text, '=');

	gate->text = equals ? equals + 1 + strspn(equals + 1, " ") : text;
	if (equals)
		PROF_TRY(read_metric(gate, metrics, text, (size_t)(equals - text)));
	return prof_parse_amount(&gate->limit, &gate->is_percentage, prof_span_of(gate->text),
				 metrics->all.at[gate->metric].unit,
				 prof_option_at(gate->key)->key);
}

/* The costs that a gate looks at: a lone view, or one side of a comparison. */
struct gated {
	const struct prof_view *view;
	const prof_options *opts;
	const struct prof_metrics *metrics;
	const struct prof_comparison *comparison; /* or NULL */
	enum prof_side side;
};

static prof_value value_of(const struct gated *gated, size_t metric, const int64_t *totals)
{
	return gated->comparison
		       ? prof_compared_value(gated->comparison, gated->side, metric, totals)
		       : prof_metric_value(gated->metrics, metric, totals);
}

static bool limits_peak(const struct gated *gated, size_t metric)
{
	const struct prof_view *view = gated->view;
	const prof_event *events =
		gated->comparison ? gated->comparison->events.at : view->profile->events.at;

	/* A flow beside a level is the sum of all snapshots. */
	if (view->origin.mixes_snapshots && !gated->metrics->all.at[metric].formula &&
	    events[metric].rule == PROF_FLOW)
		return false;
	return view->snapshot != PROF_NONE &&
	       strcmp(prof_option_text(gated->opts, PROF_OPT_SNAPSHOT, "peak"), "peak") == 0;
}

prof_error *prof_open_every_heap(struct prof_view *view, const prof_profile *profile,
				 const prof_options *opts)
{
	prof_options *quiet;

	*view = (struct prof_view){0};
	PROF_TRY(prof_options_copy(&quiet, opts));
	prof_options_on_message(quiet, NULL, NULL);

	prof_error *err =
		prof_view_open(view, profile, quiet, PROF_VIEW_SERIES | PROF_VIEW_EVERY_PROCESS);

	prof_options_free(quiet);
	return err;
}

/* Only a detailed snapshot says what the focused code holds. */
static prof_error *find_focused_peak(prof_value *most, const struct gated *gated, size_t metric)
{
	struct prof_view all;
	prof_error *err = prof_open_every_heap(&all, gated->view->origin.profile, gated->opts);

	for (size_t i = 0; !err && i < all.slices.count; i++) {
		struct prof_range cells = all.slices.at[i].cells;

		memset(all.totals, 0, all.event_count * sizeof *all.totals);
		for (size_t cell = cells.first; cell < (size_t)cells.first + cells.count; cell++)
			prof_add_costs(all.totals, prof_view_costs(&all, cell), all.event_count);
		if (prof_slice_in_window(&all, i))
			*most = prof_calculate(PROF_OP_MAX, *most,
					       value_of(gated, metric, all.totals));
	}
	prof_view_close(&all);
	return err;
}

static prof_error *measure(prof_value *most, const struct gated *gated, size_t metric)
{
	const struct prof_view *view = gated->view;
	bool is_focused = prof_option_given(gated->opts, PROF_OPT_FOCUS);

	*most = value_of(gated, metric, view->totals);
	if (is_focused && view->snapshot != PROF_NONE && !prof_slice_snapshot(view, 0)->detailed) {
		*most = prof_null();
		return NULL;
	}
	if (!limits_peak(gated, metric) || !gated->metrics->all.at[metric].adds_up)
		return NULL;
	if (is_focused)
		return find_focused_peak(most, gated, metric);

	/* Each event has a peak of its own, perhaps in another process. */
	for (size_t i = 0; i < view->origin.snapshots.count; i++) {
		const int64_t *totals =
			prof_snapshot_totals(view->profile, view->origin.snapshots.at[i]);

		*most = prof_calculate(PROF_OP_MAX, *most, value_of(gated, metric, totals));
	}
	return NULL;
}

static bool is_within(prof_value value, const struct prof_gate *gate)
{
	return value.type != PROF_NULL && prof_compare_numbers(value, gate->limit) <= 0;
}

bool prof_growth_is_within(struct prof_change change, const struct prof_gate *gate)
{
	prof_value rise = gate->is_percentage ? change.growth : change.difference;

	return rise.type == PROF_NULL ? prof_number_of(change.difference) <= 0
				      : is_within(rise, gate);
}

static prof_error *gate_coverage(struct prof_gates *gates, const struct prof_view *view,
				 const prof_options *opts)
{
	prof_id lines = prof_find_event(view->profile, prof_span_of("DebugInfo"));
	prof_id run = prof_find_event(view->profile, prof_span_of("Executed"));
	double least = prof_option_number(opts, PROF_OPT_FAIL_UNDER, 0);

	if (lines == PROF_NONE || run == PROF_NONE)
		return prof_fail(PROF_ERR_UNSUITABLE, "--fail-under needs a coverage profile; "
						      "`proftool coverage` makes one");

	struct prof_gate gate = {PROF_OPT_FAIL_UNDER, .lines = view->totals[lines],
				 .lines_run = view->totals[run]};

	gate.passes = gate.lines > 0 && 100 * (double)gate.lines_run / (double)gate.lines >= least;
	return PROF_APPEND(&gates->list, gate);
}

prof_error *prof_gate_view(struct prof_gates *gates, const struct prof_view *view,
			   struct prof_metrics *metrics, const prof_options *opts)
{
	size_t usual = prof_option_given(opts, PROF_OPT_SHOW) ? metrics->shown.at[0] : view->event;
	struct gated gated = {.view = view, .opts = opts, .metrics = metrics};
	const char *text;

	PROF_TRY(prof_check_focus_of_gate(view, NULL, opts));
	for (size_t i = 0; (text = prof_option_item(opts, PROF_OPT_FAIL_ABOVE, i)); i++) {
		struct prof_gate gate = {PROF_OPT_FAIL_ABOVE, .metric = usual};

		PROF_TRY(read_gate(&gate, metrics, text));
		if (gate.is_percentage && metrics->all.at[gate.metric].adds_up)
			return prof_fail(
				PROF_ERR_USAGE,
				"--fail-above: %.60s is no ratio, so its limit is no percentage",
				metrics->all.at[gate.metric].name);
		gate.is_of_peak = limits_peak(&gated, gate.metric);
		PROF_TRY(measure(&gate.value, &gated, gate.metric));
		gate.passes = is_within(gate.value, &gate);
		PROF_TRY(PROF_APPEND(&gates->list, gate));
	}
	if (prof_option_given(opts, PROF_OPT_FAIL_LEAK)) {
		struct prof_gate gate;

		PROF_TRY(prof_gate_leaks(&gate, view, metrics, opts));
		PROF_TRY(PROF_APPEND(&gates->list, gate));
	}
	return prof_option_given(opts, PROF_OPT_FAIL_UNDER) ? gate_coverage(gates, view, opts)
							    : NULL;
}

static struct gated side_of(const struct prof_comparison *comparison, enum prof_side side)
{
	return (struct gated){prof_compared_view(comparison, side), comparison->sides[side].opts,
			      &comparison->metrics, comparison, side};
}

prof_error *prof_gate_comparison(struct prof_gates *gates, struct prof_comparison *comparison,
				 const prof_options *opts)
{
	struct prof_metrics *metrics = &comparison->metrics;
	size_t usual = prof_option_given(opts, PROF_OPT_SHOW) ? metrics->shown.at[0]
							      : comparison->leading_event;
	struct gated old = side_of(comparison, PROF_OLD), new = side_of(comparison, PROF_NEW);
	const char *text;

	PROF_TRY(prof_check_focus_of_gate(new.view, old.view, opts));
	for (size_t i = 0; (text = prof_option_item(opts, PROF_OPT_FAIL_GROWTH, i)); i++) {
		struct prof_gate gate = {PROF_OPT_FAIL_GROWTH, .metric = usual};
		prof_value before, after;

		PROF_TRY(read_gate(&gate, metrics, text));
		gate.is_of_peak = limits_peak(&new, gate.metric);
		PROF_TRY(measure(&before, &old, gate.metric));
		PROF_TRY(measure(&after, &new, gate.metric));
		gate.change = prof_change_between(before, after);
		gate.passes = prof_growth_is_within(gate.change, &gate);
		PROF_TRY(PROF_APPEND(&gates->list, gate));
	}
	for (size_t i = 0; (text = prof_option_item(opts, PROF_OPT_FAIL_ROW_GROWTH, i)); i++) {
		struct prof_gate gate = {PROF_OPT_FAIL_ROW_GROWTH, .metric = usual, .rows = {0}};

		PROF_TRY(read_gate(&gate, metrics, text));
		PROF_TRY(PROF_APPEND(&gates->list, gate));
	}
	return NULL;
}
