#include "libprof/analysis/metrics/metrics.h"

#include <math.h>

static prof_error *add_metric(struct prof_metrics *metrics, prof_id id)
{
	const struct prof_entry *entry = &metrics->dictionary.entries.at[id];

	return PROF_APPEND(&metrics->all,
			   (struct prof_metric){
				   .name = entry->name,
				   .unit = entry->unit,
				   .description = entry->description,
				   .formula = entry->text ? entry->text + entry->offset : NULL,
				   .adds_up = entry->degree == PROF_LINEAR,
				   .is_rate = entry->is_rate,
				   .entry = id,
			   });
}

size_t prof_metrics_find(const struct prof_metrics *metrics, const char *name)
{
	for (size_t i = 0; i < metrics->all.count; i++) {
		if (strcmp(metrics->all.at[i].name, name) == 0)
			return i;
	}
	return SIZE_MAX;
}

prof_error *prof_metrics_parse(struct prof_metrics *metrics, enum prof_key key, const char *text,
			       size_t *offset, size_t *metric)
{
	prof_id id;

	PROF_TRY(prof_dictionary_parse(&metrics->dictionary, key, text, offset, PROF_LIST_ITEM,
				       &id));
	*metric = prof_metrics_find(metrics, metrics->dictionary.entries.at[id].name);
	if (*metric != SIZE_MAX)
		return NULL;
	*metric = metrics->all.count;
	return add_metric(metrics, id);
}

prof_error *prof_metrics_show(struct prof_metrics *metrics, size_t metric)
{
	if (metric == SIZE_MAX || metrics->all.at[metric].is_shown)
		return NULL;
	metrics->all.at[metric].is_shown = true;
	return PROF_APPEND(&metrics->shown, metric);
}

static prof_error *read_list(struct prof_metrics *metrics, const prof_options *opts,
			     enum prof_key key)
{
	const char *text;
	size_t metric;

	for (size_t i = 0; (text = prof_option_item(opts, key, i)); i++) {
		size_t offset = 0;

		do {
			PROF_TRY(prof_metrics_parse(metrics, key, text, &offset, &metric));
			PROF_TRY(key == PROF_OPT_SHOW ? prof_metrics_show(metrics, metric)
						      : PROF_APPEND(&metrics->sort, metric));
		} while (text[offset++]);
	}
	return NULL;
}

static prof_error *read_conditions(struct prof_metrics *metrics, const prof_options *opts)
{
	const char *text;
	prof_id id;

	for (size_t i = 0; (text = prof_option_item(opts, PROF_OPT_WHERE, i)); i++) {
		size_t offset = 0;

		PROF_TRY(prof_dictionary_parse(&metrics->dictionary, PROF_OPT_WHERE, text, &offset,
					       PROF_CONDITION, &id));
		PROF_TRY(PROF_APPEND(&metrics->conditions, id));
	}
	return NULL;
}

static prof_error *show_coverage(struct prof_metrics *metrics,
				 const struct prof_metric_basis *basis)
{
	static const char *const names[] = {"Coverage", "Executed", "DebugInfo", "BranchesTaken",
					    "Branches"};
	size_t branches = prof_metrics_find(metrics, "Branches");
	bool has_branches = branches < basis->vocabulary.event_count && basis->has_costs[branches];

	for (size_t i = 0; i < PROF_COUNT(names) - (has_branches ? 0 : 2); i++)
		PROF_TRY(prof_metrics_show(metrics, prof_metrics_find(metrics, names[i])));
	return NULL;
}

static prof_error *choose_shown(struct prof_metrics *metrics, const struct prof_metric_basis *basis)
{
	if (basis->is_coverage)
		PROF_TRY(show_coverage(metrics, basis));
	for (size_t i = 0; i < metrics->sort.count; i++)
		PROF_TRY(prof_metrics_show(metrics, metrics->sort.at[i]));
	if (!basis->is_coverage || !metrics->shown.count)
		PROF_TRY(prof_metrics_show(metrics, basis->leading_event));
	for (size_t i = 0; i < metrics->all.count; i++) {
		struct prof_metric *metric = &metrics->all.at[i];
		enum prof_origin origin = metrics->dictionary.entries.at[metric->entry].origin;

		if (origin == PROF_FROM_OPTION)
			PROF_TRY(prof_metrics_show(metrics, i));
		metric->is_suggested =
			!basis->is_coverage &&
			(origin == PROF_RECORDED ? basis->has_costs[i] : origin == PROF_FROM_FILE);
	}
	return NULL;
}

static size_t first_that_adds_up(const struct prof_metrics *metrics, size_t fallback)
{
	for (size_t i = 0; i < metrics->sort.count + metrics->shown.count; i++) {
		size_t metric = i < metrics->sort.count
					? metrics->sort.at[i]
					: metrics->shown.at[i - metrics->sort.count];

		if (metrics->all.at[metric].adds_up)
			return metric;
	}
	return fallback;
}

prof_error *prof_metrics_open_on(struct prof_metrics *metrics,
				 const struct prof_metric_basis *basis, const prof_options *opts)
{
	*metrics = (struct prof_metrics){.is_coverage = basis->is_coverage};
	PROF_TRY(prof_dictionary_load(&metrics->dictionary, &basis->vocabulary, opts));
	for (prof_id id = 0; id < metrics->dictionary.entries.count; id++) {
		if (metrics->dictionary.entries.at[id].state == PROF_RESOLVED)
			PROF_TRY(add_metric(metrics, id));
	}
	PROF_TRY(read_list(metrics, opts, PROF_OPT_SHOW));
	PROF_TRY(read_list(metrics, opts, PROF_OPT_SORT));
	PROF_TRY(read_conditions(metrics, opts));
	if (!metrics->sort.count && metrics->shown.count)
		PROF_TRY(PROF_APPEND(&metrics->sort, metrics->shown.at[0]));
	if (!metrics->shown.count)
		PROF_TRY(choose_shown(metrics, basis));
	if (!metrics->sort.count)
		PROF_TRY(PROF_APPEND(&metrics->sort, basis->leading_event));
	metrics->measure = first_that_adds_up(metrics, basis->leading_event);
	return NULL;
}

static void find_costs(const struct prof_view *view, bool *has_costs)
{
	for (size_t event = 0; event < view->event_count; event++) {
		/* Costs of both signs may add up to zero. */
		has_costs[event] = view->totals[event] != 0;
		for (size_t cell = 0; cell < view->cell_count && !has_costs[event]; cell++)
			has_costs[event] = prof_view_costs(view, cell)[event] != 0;
	}
}

prof_error *prof_metrics_open(struct prof_metrics *metrics, const struct prof_view *view,
			      const prof_options *opts)
{
	const prof_profile *profile = view->profile;
	bool has_costs[PROF_MOST_EVENTS];
	struct prof_metric_basis basis = {
		.vocabulary = {profile->events.at, view->event_count, profile->definitions.at,
			       profile->definitions.count, view->unit_suffix},
		.leading_event = view->event,
		.has_costs = has_costs,
		.is_coverage = prof_is_coverage(profile),
	};

	find_costs(view, has_costs);
	return prof_metrics_open_on(metrics, &basis, opts);
}

void prof_metrics_close(struct prof_metrics *metrics)
{
	free(metrics->all.at);
	free(metrics->shown.at);
	free(metrics->sort.at);
	free(metrics->conditions.at);
	prof_dictionary_clear(&metrics->dictionary);
	*metrics = (struct prof_metrics){0};
}

prof_value prof_metric_value(const struct prof_metrics *metrics, size_t metric, const int64_t *sums)
{
	return prof_dictionary_value(&metrics->dictionary, metrics->all.at[metric].entry, sums);
}

bool prof_metrics_accept(const struct prof_metrics *metrics, const int64_t *sums)
{
	for (size_t i = 0; i < metrics->conditions.count; i++) {
		prof_value met = prof_dictionary_value(&metrics->dictionary,
						       metrics->conditions.at[i], sums);

		if (met.type == PROF_NULL || !met.as.integer)
			return false;
	}
	return true;
}

int prof_compare_sizes(prof_value a, prof_value b)
{
	if (a.type == PROF_NULL || b.type == PROF_NULL)
		return PROF_ORDER(a.type == PROF_NULL, b.type == PROF_NULL);
	return prof_compare_numbers(prof_calculate(PROF_OP_ABS, b, b),
				    prof_calculate(PROF_OP_ABS, a, a));
}

int prof_metrics_compare(const struct prof_metrics *metrics, const int64_t *a, const int64_t *b)
{
	int order = 0;

	for (size_t i = 0; i < metrics->sort.count && !order; i++)
		order = prof_compare_sizes(prof_metric_value(metrics, metrics->sort.at[i], a),
					   prof_metric_value(metrics, metrics->sort.at[i], b));
	return order;
}

bool prof_metrics_reach(const struct prof_metrics *metrics, const int64_t *sums,
			const int64_t *totals, double percent)
{
	double part = prof_metric_number(metrics, metrics->measure, sums);
	double whole = prof_metric_number(metrics, metrics->measure, totals);

	return !(100 * fabs(part) < percent * fabs(whole));
}
