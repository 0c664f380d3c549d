#include "libprof/analysis/calls/call-tree.h"

#include "libprof/analysis/calls/graph.h"
#include "libprof/analysis/calls/shares.h"
#include "libprof/base/keys.h"
#include "libprof/base/number.h"

/* A bottom-up tree may visit this many frames, and as many more for each cell. */
#define BASE_STEPS 2000000
#define STEPS_PER_CELL 32

/* A stack of a view, and where it is in the tree. */
struct placed_stack {
	prof_id stack, node;
	prof_id link; /* top down: its caller, among the placed; bottom up: its cell */
};

/* A source on its way into the tree. */
struct feed {
	uint8_t number;
	const struct prof_view *view;
	const prof_id *names;
	PROF_ARRAY(struct placed_stack) placed;
	prof_id *places; /* top down, by stack: where it is in placed */
};

struct growth {
	struct prof_call_tree *tree;
	struct feed feeds[PROF_MOST_TREE_SOURCES], *end;
	struct prof_tree_limits limits;
	struct prof_keys children;   /* by parent and name, numbered one below their nodes */
	struct prof_keys frames;     /* by node and frame */
	PROF_ARRAY(double) weights;  /* of those */
	PROF_ARRAY(prof_id) unknown; /* top down: the stacks that are about to be placed */
};

static prof_error *add_node(struct prof_call_tree *tree, struct prof_node node)
{
	node.frame = PROF_NONE;
	node.depth = node.parent == PROF_NONE ? 0 : tree->nodes.at[node.parent].depth + 1;
	PROF_TRY(PROF_APPEND(&tree->nodes, node));
	return PROF_EXTEND(&tree->costs, tree->nodes.count * tree->width, 0);
}

/* Move *@node to its child for the innermost frame of @stack. */
static prof_error *descend(struct growth *growth, const struct feed *feed, prof_id stack,
			   prof_id *node)
{
	const struct prof_view *view = feed->view;
	struct prof_node child = {
		.parent = *node,
		.function = prof_outermost_of_frame(view->profile, view->stacks[stack].frame),
		.source = feed->number};
	prof_id name = feed->names ? feed->names[child.function] : child.function;

	PROF_TRY(prof_keys_add(&growth->children, prof_pair(child.parent, name), node));
	return ++*node < growth->tree->nodes.count ? NULL : add_node(growth->tree, child);
}

static prof_error *charge(struct growth *growth, const struct feed *feed, prof_id node, size_t cell)
{
	return prof_add_costs_checked(prof_node_costs(growth->tree, feed->number, node),
				      prof_view_costs(feed->view, cell), feed->view->event_count);
}

static double weight_of_cell(const struct prof_view *view, size_t cell)
{
	return (double)prof_magnitude(prof_view_costs(view, cell)[view->event]);
}

static prof_error *weigh_frame(struct growth *growth, const struct feed *feed,
			       struct placed_stack placed, double weight)
{
	prof_id frame = feed->view->stacks[placed.stack].frame, index;

	PROF_TRY(prof_keys_add(&growth->frames, prof_pair(placed.node, frame), &index));
	PROF_TRY(PROF_EXTEND(&growth->weights, growth->frames.list.count, 0));
	growth->weights.at[index] += weight;
	return NULL;
}

/* Place @stack, after those of its callers that are not placed yet, and give its @node. */
static prof_error *place_stack(struct growth *growth, struct feed *feed, prof_id stack,
			       prof_id *node)
{
	prof_id index = PROF_NONE;

	for (; stack != PROF_NONE && (index = feed->places[stack]) == PROF_NONE;
	     stack = feed->view->stacks[stack].caller)
		PROF_TRY(PROF_APPEND(&growth->unknown, stack));
	*node = index < feed->placed.count ? feed->placed.at[index].node : 0;
	while (growth->unknown.count) {
		stack = growth->unknown.at[--growth->unknown.count];
		PROF_TRY(descend(growth, feed, stack, node));
		PROF_TRY(PROF_APPEND(&feed->placed, (struct placed_stack){stack, *node, index}));
		index = feed->places[stack] = (prof_id)feed->placed.count - 1;
	}
	return NULL;
}

static prof_error *weigh_placed_stacks(struct growth *growth, const struct feed *feed)
{
	const struct prof_view *view = feed->view;
	prof_error *err = NULL;
	double *weights;

	PROF_TRY(PROF_NEW(&weights, feed->placed.count));
	for (size_t cell = 0; cell < view->cell_count; cell++)
		weights[feed->places[view->keys[cell]]] += weight_of_cell(view, cell);
	for (size_t i = feed->placed.count; !err && i--;) {
		if (feed->placed.at[i].link != PROF_NONE)
			weights[feed->placed.at[i].link] += weights[i];
		err = weigh_frame(growth, feed, feed->placed.at[i], weights[i]);
	}
	free(weights);
	return err;
}

static prof_error *place_cells(struct growth *growth, struct feed *feed)
{
	prof_id node;

	PROF_TRY(prof_new_ids(&feed->places, feed->view->stack_count));
	for (size_t cell = 0; cell < feed->view->cell_count; cell++) {
		PROF_TRY(place_stack(growth, feed, feed->view->keys[cell], &node));
		PROF_TRY(charge(growth, feed, node, cell));
	}
	return growth->limits.frames ? weigh_placed_stacks(growth, feed) : NULL;
}

static prof_error *grow_top_down(struct growth *growth)
{
	struct prof_call_tree *tree = growth->tree;

	for (struct feed *feed = growth->feeds; feed < growth->end; feed++)
		PROF_TRY(place_cells(growth, feed));
	for (size_t node = tree->nodes.count; --node;)
		PROF_TRY(prof_add_costs_checked(
			prof_node_costs(tree, 0, tree->nodes.at[node].parent),
			prof_node_costs(tree, 0, node), tree->width));
	return NULL;
}

static prof_error *place_at_root(struct growth *growth, struct feed *feed)
{
	PROF_TRY(PROF_RESERVE(&feed->placed, feed->view->cell_count));
	for (prof_id cell = 0; cell < feed->view->cell_count; cell++) {
		feed->placed.at[feed->placed.count++] =
			(struct placed_stack){feed->view->keys[cell], 0, cell};
		PROF_TRY(charge(growth, feed, 0, cell));
	}
	return NULL;
}

/* Take every placed stack one node deeper, and leave the rest of it there. */
static prof_error *add_level(struct growth *growth, struct feed *feed)
{
	for (size_t i = 0; i < feed->placed.count; i++) {
		struct placed_stack *placed = &feed->placed.at[i];

		PROF_TRY(descend(growth, feed, placed->stack, &placed->node));
		if (growth->limits.frames)
			PROF_TRY(weigh_frame(growth, feed, *placed,
					     weight_of_cell(feed->view, placed->link)));
		PROF_TRY(charge(growth, feed, placed->node, placed->link));
		placed->stack = feed->view->stacks[placed->stack].caller;
	}
	return NULL;
}

/* Drop the stacks that have ended, and those at nodes that are not to be opened. */
static void thin_out(struct growth *growth, struct feed *feed, bool is_last_level)
{
	struct prof_call_tree *tree = growth->tree;
	size_t kept = 0;

	for (size_t i = 0; i < feed->placed.count; i++) {
		struct placed_stack placed = feed->placed.at[i];
		struct prof_node *node = &tree->nodes.at[placed.node];

		if (placed.stack == PROF_NONE || node->cut)
			continue;
		node->cut =
			is_last_level || prof_node_share(tree, placed.node) < growth->limits.share;
		if (!node->cut)
			feed->placed.at[kept++] = placed;
	}
	feed->placed.count = kept;
}

static prof_error *grow_bottom_up(struct growth *growth)
{
	size_t climbing = 0, steps = 0;

	for (struct feed *feed = growth->feeds; feed < growth->end; feed++) {
		PROF_TRY(place_at_root(growth, feed));
		climbing += feed->placed.count;
	}

	size_t most_steps = BASE_STEPS + STEPS_PER_CELL * climbing;

	for (size_t depth = 1; climbing; depth++) {
		for (struct feed *feed = growth->feeds; feed < growth->end; feed++)
			PROF_TRY(add_level(growth, feed));
		steps += climbing;
		climbing = 0;
		for (struct feed *feed = growth->feeds; feed < growth->end; feed++) {
			thin_out(growth, feed, depth == growth->limits.depth || steps > most_steps);
			climbing += feed->placed.count;
		}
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

prof_error *prof_call_tree_build(struct prof_call_tree *tree,
				 const struct prof_tree_source *sources, size_t source_count,
				 enum prof_direction direction, struct prof_tree_limits limits)
{
	struct growth growth = {.tree = tree, .limits = limits, .end = growth.feeds + source_count};
	prof_error *err;

	*tree = (struct prof_call_tree){0};
	for (size_t i = 0; i < source_count; i++) {
		growth.feeds[i] =
			(struct feed){(uint8_t)i, sources[i].view, .names = sources[i].names};
		tree->offsets[i] = tree->width;
		tree->width += sources[i].view->event_count;
	}
	PROF_TRY(add_node(tree, (struct prof_node){.parent = PROF_NONE, .function = PROF_NONE}));
	err = direction == PROF_TOP_DOWN ? grow_top_down(&growth) : grow_bottom_up(&growth);
	if (!err && limits.frames)
		err = choose_frames(&growth);
	for (size_t i = 0; i < source_count; i++) {
		free(growth.feeds[i].placed.at);
		free(growth.feeds[i].places);
	}
	prof_keys_clear(&growth.children);
	prof_keys_clear(&growth.frames);
	free(growth.weights.at);
	free(growth.unknown.at);
	return err;
}

double prof_node_share(const struct prof_call_tree *tree, size_t node)
{
	return prof_greatest_share(prof_node_costs(tree, 0, node), tree->costs.at, tree->width);
}

void prof_call_tree_clear(struct prof_call_tree *tree)
{
	free(tree->nodes.at);
	free(tree->costs.at);
	*tree = (struct prof_call_tree){0};
}
