#include "libprof/analysis/calls/call-tree.h"

#include "libprof/analysis/calls/graph.h"
#include "libprof/analysis/calls/shares.h"
#include "libprof/base/keys.h"
#include "libprof/base/number.h"

/* A bottom-up tree may visit this many frames, and as many more for each cell. */
#define BASE_STEPS 2000000
#define STEPS_PER_CELL 32

/* A stack of the view, and where it is in the tree. */
struct placed_stack {
	prof_id stack, node;
	prof_id link; /* top down: its caller, among the placed; bottom up: the cell that it is for
		       */
};

struct growth {
	struct prof_call_tree *tree;
	const struct prof_view *view;
	struct prof_tree_limits limits;
	bool frameless;
	struct prof_keys children;   /* by parent and function, numbered one below their nodes */
	struct prof_keys frames;     /* by node and frame */
	PROF_ARRAY(double) weights;  /* of those */
	prof_id *places;             /* top down, by stack: where it is in placed */
	PROF_ARRAY(prof_id) unknown; /* top down: the stacks that are about to be placed */
	PROF_ARRAY(struct placed_stack) placed;
};

static int64_t *costs_of(const struct prof_call_tree *tree, size_t node)
{
	return tree->costs.at + node * tree->event_count;
}

static prof_error *add_node(struct prof_call_tree *tree, prof_id parent, prof_id function)
{
	struct prof_node node = {.function = function,
				 .frame = PROF_NONE,
				 .parent = parent,
				 .first_child = PROF_NONE,
				 .next_sibling = PROF_NONE,
				 .depth = parent == PROF_NONE ? 0
							      : tree->nodes.at[parent].depth + 1};

	PROF_TRY(PROF_APPEND(&tree->nodes, node));
	return PROF_EXTEND(&tree->costs, tree->nodes.count * tree->event_count, 0);
}

/* Move *@node to its child for the innermost frame of @stack. */
static prof_error *descend(struct growth *growth, prof_id stack, prof_id *node)
{
	const struct prof_view *view = growth->view;
	prof_id function = prof_outermost_of_frame(view->profile, view->stacks[stack].frame);
	prof_id parent = *node;

	PROF_TRY(prof_keys_add(&growth->children, prof_pair(parent, function), node));
	return ++*node < growth->tree->nodes.count ? NULL
						   : add_node(growth->tree, parent, function);
}

static double weight_of_cell(const struct prof_view *view, size_t cell)
{
	return (double)prof_magnitude(prof_view_costs(view, cell)[view->event]);
}

static prof_error *weigh_frame(struct growth *growth, struct placed_stack placed, double weight)
{
	prof_id frame = growth->view->stacks[placed.stack].frame, index;

	PROF_TRY(prof_keys_add(&growth->frames, prof_pair(placed.node, frame), &index));
	PROF_TRY(PROF_EXTEND(&growth->weights, growth->frames.list.count, 0));
	growth->weights.at[index] += weight;
	return NULL;
}

/* Place @stack, after those of its callers that are not placed yet, and give its @node. */
static prof_error *place_stack(struct growth *growth, prof_id stack, prof_id *node)
{
	prof_id index = PROF_NONE;

	for (; stack != PROF_NONE && (index = growth->places[stack]) == PROF_NONE;
	     stack = growth->view->stacks[stack].caller)
		PROF_TRY(PROF_APPEND(&growth->unknown, stack));
	*node = index < growth->placed.count ? growth->placed.at[index].node : 0;
	while (growth->unknown.count) {
		stack = growth->unknown.at[--growth->unknown.count];
		PROF_TRY(descend(growth, stack, node));
		PROF_TRY(PROF_APPEND(&growth->placed, (struct placed_stack){stack, *node, index}));
		index = growth->places[stack] = (prof_id)growth->placed.count - 1;
	}
	return NULL;
}

static prof_error *weigh_placed_stacks(struct growth *growth)
{
	const struct prof_view *view = growth->view;
	prof_error *err = NULL;
	double *weights;

	PROF_TRY(PROF_NEW(&weights, growth->placed.count));
	for (size_t cell = 0; cell < view->cell_count; cell++)
		weights[growth->places[view->keys[cell]]] += weight_of_cell(view, cell);
	for (size_t i = growth->placed.count; !err && i--;) {
		if (growth->placed.at[i].link != PROF_NONE)
			weights[growth->placed.at[i].link] += weights[i];
		err = weigh_frame(growth, growth->placed.at[i], weights[i]);
	}
	free(weights);
	return err;
}

static prof_error *grow_top_down(struct growth *growth)
{
	const struct prof_view *view = growth->view;
	struct prof_call_tree *tree = growth->tree;

	PROF_TRY(prof_new_ids(&growth->places, view->stack_count));
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		prof_id node;

		PROF_TRY(place_stack(growth, view->keys[cell], &node));
		PROF_TRY(prof_add_costs_checked(costs_of(tree, node), prof_view_costs(view, cell),
						tree->event_count));
	}
	for (size_t node = tree->nodes.count; --node;)
		PROF_TRY(prof_add_costs_checked(costs_of(tree, tree->nodes.at[node].parent),
						costs_of(tree, node), tree->event_count));
	return growth->frameless ? NULL : weigh_placed_stacks(growth);
}

/* Take every placed stack one node deeper, and leave the rest of it there. */
static prof_error *add_level(struct growth *growth)
{
	const struct prof_view *view = growth->view;

	for (size_t i = 0; i < growth->placed.count; i++) {
		struct placed_stack *placed = &growth->placed.at[i];

		PROF_TRY(descend(growth, placed->stack, &placed->node));
		if (!growth->frameless)
			PROF_TRY(weigh_frame(growth, *placed, weight_of_cell(view, placed->link)));
		PROF_TRY(prof_add_costs_checked(costs_of(growth->tree, placed->node),
						prof_view_costs(view, placed->link),
						view->event_count));
		placed->stack = view->stacks[placed->stack].caller;
	}
	return NULL;
}

/* Drop the stacks that have ended, and those at nodes that are not to be opened. */
static void thin_out(struct growth *growth, double share, bool is_last_level)
{
	struct prof_call_tree *tree = growth->tree;
	size_t kept = 0;

	for (size_t i = 0; i < growth->placed.count; i++) {
		struct placed_stack placed = growth->placed.at[i];

		if (placed.stack == PROF_NONE)
			continue;
		if (is_last_level ||
		    prof_greatest_share(costs_of(tree, placed.node), costs_of(tree, 0),
					tree->event_count) < share)
			tree->nodes.at[placed.node].cut = true;
		else
			growth->placed.at[kept++] = placed;
	}
	growth->placed.count = kept;
}

static prof_error *grow_bottom_up(struct growth *growth)
{
	struct prof_tree_limits limits = growth->limits;
	const struct prof_view *view = growth->view;
	size_t steps = 0, most_steps = BASE_STEPS + STEPS_PER_CELL * view->cell_count;

	for (prof_id cell = 0; cell < view->cell_count; cell++) {
		PROF_TRY(PROF_APPEND(&growth->placed,
				     (struct placed_stack){view->keys[cell], 0, cell}));
		PROF_TRY(prof_add_costs_checked(costs_of(growth->tree, 0),
						prof_view_costs(view, cell), view->event_count));
	}
	for (size_t depth = 1; growth->placed.count; depth++) {
		PROF_TRY(add_level(growth));
		steps += growth->placed.count;
		thin_out(growth, limits.share, depth == limits.depth || steps > most_steps);
	}
	return NULL;
}

static prof_error *choose_frames(struct growth *growth)
{
	struct prof_node *nodes = growth->tree->nodes.at;
	double *greatest;

	PROF_TRY(PROF_NEW(&greatest, growth->tree->nodes.count));
	for (size_t i = 0; i < growth->weights.count; i++) {
		uint64_t key = growth->frames.list.at[i];
		size_t node = key >> 32;

		if (nodes[node].frame == PROF_NONE || growth->weights.at[i] > greatest[node]) {
			nodes[node].frame = (prof_id)key;
			greatest[node] = growth->weights.at[i];
		}
	}
	free(greatest);
	return NULL;
}

static int compare_cheapest_first(const void *a, const void *b, void *context)
{
	const struct growth *growth = context;
	prof_id left = *(const prof_id *)a, right = *(const prof_id *)b;
	uint64_t left_cost = prof_magnitude(costs_of(growth->tree, left)[growth->view->event]);
	uint64_t right_cost = prof_magnitude(costs_of(growth->tree, right)[growth->view->event]);

	return left_cost != right_cost ? PROF_ORDER(left_cost, right_cost)
				       : PROF_ORDER(right, left);
}

static prof_error *link_siblings(struct growth *growth)
{
	struct prof_node *nodes = growth->tree->nodes.at;
	size_t count = growth->tree->nodes.count - 1;
	prof_id *order;

	PROF_TRY(PROF_NEW(&order, count));
	for (prof_id i = 0; i < count; i++)
		order[i] = i + 1;
	prof_sort(order, count, sizeof *order, compare_cheapest_first, growth);
	for (size_t i = 0; i < count; i++) {
		struct prof_node *parent = &nodes[nodes[order[i]].parent];

		nodes[order[i]].next_sibling = parent->first_child;
		parent->first_child = order[i];
	}
	free(order);
	return NULL;
}

prof_error *prof_call_tree_build(struct prof_call_tree *tree, const struct prof_view *view,
				 enum prof_direction direction, struct prof_tree_limits limits,
				 unsigned omissions)
{
	struct growth growth = {.tree = tree,
				.view = view,
				.limits = limits,
				.frameless = omissions & PROF_TREE_NO_FRAMES};
	prof_error *err;

	*tree = (struct prof_call_tree){.event_count = view->event_count};
	PROF_TRY(add_node(tree, PROF_NONE, PROF_NONE));
	err = direction == PROF_TOP_DOWN ? grow_top_down(&growth) : grow_bottom_up(&growth);
	if (!err && !growth.frameless)
		err = choose_frames(&growth);
	if (!err && !(omissions & PROF_TREE_NO_SIBLINGS))
		err = link_siblings(&growth);
	prof_keys_clear(&growth.children);
	prof_keys_clear(&growth.frames);
	free(growth.places);
	free(growth.weights.at);
	free(growth.unknown.at);
	free(growth.placed.at);
	return err;
}

void prof_call_tree_clear(struct prof_call_tree *tree)
{
	free(tree->nodes.at);
	free(tree->costs.at);
	*tree = (struct prof_call_tree){0};
}
