#include "libprof/analysis/calls/weights.h"

#include "libprof/analysis/calls/shares.h"

#include <math.h>

#define MOST_PIECES 100000 /* beyond one for each cell and call */

double prof_weight_of(const struct prof_weights *weights, const uint64_t *sizes)
{
	double weight = 0;

	for (size_t event = 0; event < weights->width; event++)
		weight += (double)sizes[event] * weights->of_event[event];
	return weight;
}

static float weight_of_costs(const struct prof_weights *weights, const int64_t *costs)
{
	double weight = 0;

	for (size_t event = 0; event < weights->width; event++)
		weight += (double)prof_magnitude(costs[event]) * weights->of_event[event];
	return (float)weight;
}

static void weigh_events(struct prof_weights *weights, const struct prof_view *view)
{
	uint64_t totals[PROF_MOST_EVENTS] = {0};

	for (size_t cell = 0; cell < view->cell_count; cell++) {
		const int64_t *costs = prof_view_costs(view, cell);

		for (size_t event = 0; event < weights->width; event++)
			totals[event] =
				prof_add_weight(totals[event], prof_magnitude(costs[event]));
	}
	for (size_t event = 0; event < weights->width; event++)
		weights->of_event[event] =
			(event == view->event ? 1 : 0.01 / (double)weights->width) /
			((double)totals[event] + 1);
}

static void weigh_nodes(struct prof_weights *weights, const struct prof_graph *graph)
{
	const struct prof_view *view = graph->view;
	double all = 1;

	for (size_t cell = 0; cell < view->cell_count; cell++) {
		weights->nodes[graph->owners[cell]].own +=
			weight_of_costs(weights, prof_view_costs(view, cell));
	}
	for (size_t call = 0; call < view->call_count; call++) {
		float weight = weight_of_costs(weights, prof_view_call_costs(view, call));

		all += fmin(weight, 1);
		if (graph->callers[call] != graph->callees[call]) {
			weights->nodes[graph->callers[call]].own += weight;
			weights->nodes[graph->callees[call]].called += weight;
		}
	}
	weights->piece = all / MOST_PIECES;
}

prof_error *prof_weights_open(struct prof_weights *weights, const struct prof_graph *graph)
{
	*weights = (struct prof_weights){.width = graph->view->event_count};
	PROF_TRY(PROF_NEW(&weights->of_event, weights->width));
	PROF_TRY(PROF_NEW(&weights->nodes, graph->nodes.count));
	weigh_events(weights, graph->view);
	weigh_nodes(weights, graph);
	return NULL;
}

void prof_weights_close(struct prof_weights *weights)
{
	free(weights->of_event);
	free(weights->nodes);
}
