#include "libprof/questions/cycles.h"

#include "libprof/questions/columns.h"
#include "libprof/table/wording.h"

#include <inttypes.h>

void prof_see_cycle(struct prof_cycles_seen *seen, uint32_t cycle)
{
	for (size_t i = 0; i < seen->count; i++) {
		if (seen->numbers[i] == cycle)
			return;
	}
	if (cycle && seen->count < PROF_COUNT(seen->numbers))
		seen->numbers[seen->count++] = cycle;
}

static const int64_t *costs_of(const struct prof_breakdown *functions, const struct prof_view *view,
			       size_t cycle)
{
	return functions->cycle_costs + (cycle - 1) * view->event_count;
}

static void list_cycles(prof_table *table, const struct prof_breakdown *functions,
			const int64_t *members, const struct prof_view *view,
			const struct prof_metrics *metrics)
{
	prof_table *cycles = prof_table_new_inner(table);
	size_t number = prof_table_add_key(cycles, "cycle");
	size_t size = prof_table_add_key(cycles, "functions");
	size_t costs = prof_metrics_add_columns(metrics, cycles, "inclusive", NULL);

	for (size_t cycle = 1; cycle <= functions->cycle_count; cycle++) {
		prof_table_add_row(cycles, (struct prof_row_style){0});
		prof_table_set(cycles, number, prof_integer((int64_t)cycle));
		prof_table_set(cycles, size, prof_integer(members[cycle]));
		prof_metrics_set(metrics, cycles, costs, costs_of(functions, view, cycle));
	}
	prof_table_add_fact(table, "cycles", prof_inner(cycles));
}

prof_error *prof_explain_cycles(prof_table *table, const struct prof_breakdown *functions,
				const struct prof_cycles_seen *seen, const struct prof_view *view,
				const struct prof_metrics *metrics)
{
	size_t measure = metrics->measure;
	int64_t *members;

	if (!functions->cycle_count)
		return NULL;
	PROF_TRY(PROF_NEW(&members, functions->cycle_count + 1));
	for (size_t group = 0; group < functions->groups.count; group++)
		members[functions->cycles[group]]++;
	list_cycles(table, functions, members, view, metrics);
	for (size_t i = 0; i < seen->count; i++) {
		uint32_t cycle = seen->numbers[i];
		const int64_t *costs = costs_of(functions, view, cycle);
		prof_value cost = prof_metric_value(metrics, measure, costs);

		prof_table_footnote(
			table,
			"Cycle %" PRIu32 " costs %s %s (%s), in %s functions that call each other.",
			cycle, prof_metric_words(metrics, measure, table, cost),
			metrics->all.at[measure].name,
			prof_percent(prof_metrics_share(metrics, costs, view->totals)).text,
			prof_amount(members[cycle], NULL).text);
	}
	if (table && table->lower_bounds.count)
		prof_table_footnote(table, "≥: without its calls within the cycle. It is ranked by "
					   "the most that it can cost.");
	free(members);
	return NULL;
}
