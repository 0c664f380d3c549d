#include "libprof/analysis/calls/links.h"

#include "libprof/base/number.h"

/* The link between two groups, which is added if it is new. */
static prof_error *find_link(struct prof_links *links, prof_id caller, prof_id callee,
			     prof_id *index)
{
	PROF_TRY(prof_tally_row(&links->costs, prof_pair(caller, callee), index));
	if (*index < links->list.count)
		return NULL;
	return PROF_APPEND(&links->list, (struct prof_link){caller, callee, .recursive = true});
}

/* Rows whose links are fetched together. */
#define BATCH 64

struct stack_linking {
	const struct prof_stack_walk *walk;
	prof_id *groups;  /* by frame */
	prof_id *counted; /* by link: see prof_stack_walk_count() */
	prof_id *active;  /* by group: the row where its outermost activation ends */
};

static prof_error *group_frames(prof_id **out, const struct prof_breakdown *functions)
{
	const prof_profile *profile = functions->groups.profile;
	prof_id *groups;

	PROF_TRY(prof_groups_of_functions(&groups, functions));

	prof_error *err = prof_new_ids(out, profile->frames.count);

	for (prof_id frame = 0; !err && frame < profile->frames.count; frame++)
		(*out)[frame] = groups[prof_outermost_of_frame(profile, frame)];
	free(groups);
	return err;
}

static prof_error *link_stack(struct prof_links *links, struct stack_linking *linking, size_t row)
{
	const struct prof_stack_walk *walk = linking->walk;
	prof_id callee = linking->groups[walk->tree.rows.at[row].frame];
	prof_id site = prof_stack_walk_site(walk, row), index;
	bool recursive = row < linking->active[callee];

	if (!recursive)
		linking->active[callee] = walk->ends[row];
	if (site == PROF_NONE)
		return NULL;
	PROF_TRY(find_link(links, linking->groups[site], callee, &index));

	struct prof_link *link = &links->list.at[index];

	link->has_costs = true;
	link->recursive &= recursive;
	link->count += prof_stack_tree_calls(&walk->tree, row).count;
	return prof_stack_walk_count(walk, row, prof_tally_sums(&links->costs, index),
				     &linking->counted[index]);
}

static void fetch_links(const struct prof_links *links, const struct stack_linking *linking,
			size_t first)
{
	const struct prof_stack_walk *walk = linking->walk;
	uint64_t ends[BATCH];
	size_t count = 0;

	for (size_t row = first; row < PROF_MIN(first + BATCH, walk->tree.rows.count); row++) {
		prof_id site = prof_stack_walk_site(walk, row);

		if (site == PROF_NONE)
			continue;
		ends[count] = prof_pair(linking->groups[site],
					linking->groups[walk->tree.rows.at[row].frame]);
		prof_keys_fetch(&links->costs.keys, ends[count++]);
	}
	for (size_t i = 0; i < count; i++) {
		prof_id index = prof_keys_guess(&links->costs.keys, ends[i]);

		if (index == PROF_NONE)
			continue;
		prof_fetch(&links->list.at[index]);
		prof_fetch(&linking->counted[index]);
		prof_fetch(prof_link_costs(links, index));
	}
}

static prof_error *link_stacks(struct prof_links *links, const struct prof_stack_walk *walk)
{
	struct stack_linking linking = {.walk = walk};
	size_t count = walk->tree.rows.count;
	prof_error *err;

	if (!(err = group_frames(&linking.groups, links->functions)) &&
	    !(err = PROF_NEW(&linking.counted, count)))
		err = PROF_NEW(&linking.active, links->functions->groups.count);
	for (size_t row = 0; !err && row < count; row++) {
		if (row % BATCH == 0)
			fetch_links(links, &linking, row);
		err = link_stack(links, &linking, row);
	}
	free(linking.groups);
	free(linking.counted);
	free(linking.active);
	return err;
}

/* Whether a cost is counted once in the calls of or to @node. @has_calls is by node. */
static bool is_entered_once(const struct prof_breakdown *functions, const bool *has_calls,
			    prof_id node)
{
	const struct prof_graph *graph = functions->graph;
	prof_id function = graph->nodes.at[node].function;
	prof_id outermost = graph->node_of[graph->view->profile->functions.at[function].outermost];

	/* Under --separate-callers, a deeper level may have to stand for its row. */
	return node == outermost || ((outermost == PROF_NONE || !has_calls[outermost]) &&
				     !functions->cycles[functions->node_groups[node]]);
}

/* @once has is_entered_once() of each node. */
static prof_error *link_call(struct prof_links *links, const bool *once, size_t call)
{
	const struct prof_breakdown *functions = links->functions;
	const struct prof_view *view = functions->graph->view;
	prof_id caller = functions->graph->callers[call], callee = functions->graph->callees[call];
	const uint32_t *cycles = functions->cycles;
	prof_id index;

	PROF_TRY(find_link(links, functions->node_groups[caller], functions->node_groups[callee],
			   &index));
	struct prof_link *link = &links->list.at[index];

	link->count += view->calls[call].count; /* the breakdown has checked a greater sum */
	if (caller == callee ||
	    (cycles[link->caller] && cycles[link->caller] == cycles[link->callee]))
		return NULL;
	if (once[callee])
		link->recursive = false;
	else if (!once[caller])
		return NULL;
	link->has_costs = true;
	return prof_add_costs_checked(prof_tally_sums(&links->costs, index),
				      prof_view_call_costs(view, call), view->event_count);
}

static prof_error *link_calls(struct prof_links *links, const struct prof_view *view)
{
	const struct prof_graph *graph = links->functions->graph;
	prof_error *err = NULL;
	bool *has_calls;

	PROF_TRY(PROF_NEW(&has_calls, 2 * graph->nodes.count));

	bool *once = has_calls + graph->nodes.count;

	for (size_t call = 0; call < view->call_count; call++)
		has_calls[graph->callers[call]] = has_calls[graph->callees[call]] = true;
	for (prof_id node = 0; node < graph->nodes.count; node++)
		once[node] = is_entered_once(links->functions, has_calls, node);
	for (size_t call = 0; !err && call < view->call_count; call++)
		err = link_call(links, once, call);
	free(has_calls);
	return err;
}

static prof_error *list_links(struct prof_links *links)
{
	size_t count = links->list.count, functions = links->functions->groups.count;
	prof_id *ends;

	PROF_TRY(PROF_NEW(&ends, count));
	for (size_t i = 0; i < count; i++)
		ends[i] = links->list.at[i].callee;
	prof_error *err = prof_lists_fill(&links->callers, functions, ends, count);

	for (size_t i = 0; i < count; i++)
		ends[i] = links->list.at[i].caller;
	if (!err)
		err = prof_lists_fill(&links->callees, functions, ends, count);
	free(ends);
	return err;
}

prof_error *prof_links_open(struct prof_links *links, const struct prof_view *view,
			    const struct prof_breakdown *functions,
			    const struct prof_stack_walk *walk)
{
	*links = (struct prof_links){.functions = functions, .costs.width = view->event_count};
	if (walk)
		PROF_TRY(link_stacks(links, walk));
	else if (functions->graph)
		PROF_TRY(link_calls(links, view));
	return list_links(links);
}

void prof_links_close(struct prof_links *links)
{
	free(links->list.at);
	prof_tally_clear(&links->costs);
	prof_lists_clear(&links->callers);
	prof_lists_clear(&links->callees);
	*links = (struct prof_links){0};
}

bool prof_knows_calls(const struct prof_view *view)
{
	for (size_t i = 0; view->has_stacks && i < view->cell_count; i++) {
		if (view->stacks[view->keys[i]].depth > 1)
			return true;
	}
	return view->call_count > 0;
}
