#include "libprof/analysis/calls/graph.h"

/* Tarjan's search for strongly connected components, with its recursion kept in an array. */
struct search {
	struct prof_graph *graph;
	const bool *barriers;
	struct visit {
		uint32_t number; /* from 1, in the order of discovery; 0 before that */
		uint32_t lowest; /* the least number that it reaches in an unfinished component */
		uint32_t next_call;
		bool is_called;
	} * visits;
	prof_id *path, *waiting;
	uint32_t discovered, depth, waiting_count, placed;
};

static void discover(struct search *search, prof_id node)
{
	search->visits[node].number = search->visits[node].lowest = ++search->discovered;
	search->path[search->depth++] = node;
}

/* Nodes wait in the order in which they were finished, so callers are taken off first. */
static void gather_component(struct search *search, prof_id entry)
{
	struct prof_graph *graph = search->graph;
	uint32_t first = search->visits[entry].number;

	while (search->waiting_count &&
	       search->visits[search->waiting[search->waiting_count - 1]].number >= first) {
		prof_id member = search->waiting[--search->waiting_count];

		graph->component_of[member] = (prof_id)graph->component_count;
		graph->members.items[search->placed++] = member;
	}
	graph->members.starts[++graph->component_count] = search->placed;
}

/* The next callee of @node that is still to be discovered, or PROF_NONE. */
static prof_id next_callee(struct search *search, prof_id node)
{
	const struct prof_graph *graph = search->graph;
	struct prof_list calls = prof_list_at(&graph->calls, node);
	struct visit *visit = &search->visits[node];

	for (; visit->next_call < calls.count; visit->next_call++) {
		prof_id callee = graph->callees[calls.at[visit->next_call]];

		if (graph->component_of[callee] != PROF_NONE ||
		    (search->barriers && search->barriers[graph->nodes.at[callee].function]))
			continue;
		if (!search->visits[callee].number)
			return callee;
		visit->lowest = PROF_MIN(visit->lowest, search->visits[callee].lowest);
	}
	return PROF_NONE;
}

static void search_from(struct search *search, prof_id root)
{
	if (!search->visits[root].number)
		discover(search, root);
	while (search->depth) {
		prof_id node = search->path[search->depth - 1];
		prof_id callee = next_callee(search, node);

		if (callee != PROF_NONE) {
			discover(search, callee);
			continue;
		}
		search->depth--;
		search->waiting[search->waiting_count++] = node;
		if (search->visits[node].lowest == search->visits[node].number)
			gather_component(search, node);
	}
}

static prof_error *find_components(struct prof_graph *graph, const bool *barriers)
{
	struct search search = {.graph = graph, .barriers = barriers};
	size_t count = graph->nodes.count;
	prof_error *err;

	if ((err = PROF_NEW(&search.visits, count)) || (err = PROF_NEW(&search.path, count)) ||
	    (err = PROF_NEW(&search.waiting, count)) ||
	    (err = prof_new_ids(&graph->component_of, count)) ||
	    (err = PROF_NEW(&graph->members.starts, count + 1)) ||
	    (err = PROF_NEW(&graph->members.items, count)))
		goto done;
	for (size_t call = 0; call < graph->view->call_count; call++)
		search.visits[graph->callees[call]].is_called = true;
	/* Starting from the top, the search comes into each cycle where the program did. */
	for (prof_id node = 0; node < count; node++) {
		if (!search.visits[node].is_called)
			search_from(&search, node);
	}
	for (prof_id node = 0; node < count; node++)
		search_from(&search, node);
done:
	free(search.visits);
	free(search.path);
	free(search.waiting);
	return err;
}

static prof_error *find_node(struct prof_graph *graph, prof_id frame, prof_id *node)
{
	const prof_profile *profile = graph->view->profile;
	prof_id function = profile->frames.at[frame].function;

	if (graph->node_of[function] == PROF_NONE) {
		PROF_TRY(PROF_APPEND(&graph->nodes, (struct prof_graph_node){function, frame}));
		graph->node_of[function] = (prof_id)graph->nodes.count - 1;
	}
	*node = graph->node_of[function];
	if (graph->nodes.at[*node].frame != frame &&
	    profile->frames.at[frame].file == profile->functions.at[function].file)
		graph->nodes.at[*node].frame = frame;
	return NULL;
}

/* Leaves only the two arrays that are worth using again. */
static void unload(struct prof_graph *graph)
{
	for (size_t node = 0; node < graph->nodes.count; node++)
		graph->node_of[graph->nodes.at[node].function] = PROF_NONE;
	graph->nodes.count = 0;
	free(graph->owners);
	free(graph->callers);
	free(graph->callees);
	free(graph->component_of);
	prof_lists_clear(&graph->cells);
	prof_lists_clear(&graph->calls);
	prof_lists_clear(&graph->members);
	*graph = (struct prof_graph){.nodes = graph->nodes, .node_of = graph->node_of};
}

prof_error *prof_graph_load(struct prof_graph *graph, const struct prof_view *view,
			    const bool *barriers)
{
	unload(graph);
	graph->view = view;
	if (!graph->node_of)
		PROF_TRY(prof_new_ids(&graph->node_of, view->profile->functions.count));
	PROF_TRY(PROF_NEW(&graph->owners, view->cell_count));
	PROF_TRY(PROF_NEW(&graph->callers, view->call_count));
	PROF_TRY(PROF_NEW(&graph->callees, view->call_count));
	for (size_t cell = 0; cell < view->cell_count; cell++)
		PROF_TRY(find_node(graph, view->keys[cell], &graph->owners[cell]));
	for (size_t call = 0; call < view->call_count; call++) {
		PROF_TRY(find_node(graph, view->calls[call].site, &graph->callers[call]));
		PROF_TRY(find_node(graph, view->calls[call].target, &graph->callees[call]));
	}
	PROF_TRY(prof_lists_fill(&graph->cells, graph->nodes.count, graph->owners,
				 view->cell_count));
	PROF_TRY(prof_lists_fill(&graph->calls, graph->nodes.count, graph->callers,
				 view->call_count));
	return find_components(graph, barriers);
}

void prof_graph_clear(struct prof_graph *graph)
{
	unload(graph);
	free(graph->nodes.at);
	free(graph->node_of);
	*graph = (struct prof_graph){0};
}

prof_error *prof_graph_list_entries(const struct prof_graph *graph, struct prof_lists *entries)
{
	size_t call_count = graph->view->call_count;
	prof_id *entered;

	PROF_TRY(prof_new_ids(&entered, call_count));
	for (size_t call = 0; call < call_count; call++) {
		if (prof_graph_leaves(graph, call))
			entered[call] = graph->component_of[graph->callees[call]];
	}
	prof_error *err = prof_lists_fill(entries, graph->component_count, entered, call_count);

	free(entered);
	return err;
}

prof_error *prof_functions_of_frames(prof_id **out, const prof_profile *profile)
{
	PROF_TRY(prof_new_ids(out, profile->frames.count));
	for (prof_id frame = 0; frame < profile->frames.count; frame++)
		(*out)[frame] = prof_outermost_of_frame(profile, frame);
	return NULL;
}
