#include "libprof/analysis/calls/call-tree.h"

#include "libprof/analysis/calls/graph.h"
#include "libprof/analysis/calls/shares.h"
#include "libprof/analysis/calls/stack-tree.h"
#include "libprof/base/keys.h"
#include "libprof/base/number.h"
#include "libprof/model/stacks.h"

/* A bottom-up tree may visit this many frames, and as many more for each cell. */
#define BASE_STEPS 2000000
#define STEPS_PER_CELL 32

/* Bottom up: a cell on its way from its innermost frame to its outermost. */
struct cursor {
	prof_id cell, node;
	prof_id stack; /* the frames that are not in the tree yet */
};

struct input {
	uint8_t number;
	const struct prof_view *view;
	const prof_id *names;
	prof_id *functions; /* by frame */
	PROF_ARRAY(struct cursor) cursors;
};

struct builder {
	struct prof_call_tree *tree;
	struct input inputs[PROF_MOST_TREE_SOURCES], *end;
	struct prof_tree_limits limits;
	struct prof_stacks paths;   /* with names for frames, numbered one below their nodes */
	struct prof_index branches; /* of those */
	struct prof_keys frames;    /* by node and frame */
	PROF_ARRAY(double) weights; /* of each of those frames */
};

static prof_error *add_node(struct prof_call_tree *tree, struct prof_node node)
{
	node.frame = PROF_NONE;
	PROF_TRY(PROF_APPEND(&tree->nodes, node));
	return PROF_EXTEND(&tree->costs, tree->nodes.count * tree->width, 0);
}

static prof_id name_of(const struct input *input, prof_id frame)
{
	return input->names ? input->names[input->functions[frame]] : input->functions[frame];
}

/* Move *@node to its child for @frame. */
static prof_error *descend(struct builder *builder, const struct input *input, prof_id frame,
			   prof_id *node)
{
	prof_id parent = *node, path;

	PROF_TRY(prof_stacks_intern(&builder->paths, &builder->branches, name_of(input, frame),
				    parent - 1, &path));
	*node = path + 1;
	if (*node < builder->tree->nodes.count)
		return NULL;
	return add_node(builder->tree, (struct prof_node){.parent = parent,
							  .function = input->functions[frame],
							  .depth = builder->paths.at[path].depth,
							  .source = input->number});
}

static prof_error *charge(struct builder *builder, const struct input *input, prof_id node,
			  size_t cell)
{
	return prof_add_costs_checked(prof_node_costs(builder->tree, input->number, node),
				      prof_view_costs(input->view, cell), input->view->event_count);
}

static double weight_of_cell(const struct prof_view *view, size_t cell)
{
	return (double)prof_magnitude(prof_view_costs(view, cell)[view->event]);
}

/* Add @weight to the innermost frame of @stack, as one of those that are merged in @node. */
static prof_error *weigh_frame(struct builder *builder, const struct input *input, prof_id stack,
			       prof_id node, double weight)
{
	prof_id index;

	PROF_TRY(prof_keys_add(&builder->frames, prof_pair(node, input->view->stacks[stack].frame),
			       &index));
	PROF_TRY(PROF_EXTEND(&builder->weights, builder->frames.list.count, 0));
	builder->weights.at[index] += weight;
	return NULL;
}

/* @nodes has the node of each row of @stacks. */
static prof_error *weigh_frames(struct builder *builder, const struct input *input,
				const struct prof_stack_tree *stacks, const prof_id *nodes)
{
	const struct prof_view *view = input->view;
	prof_error *err = NULL;
	double *weights;

	PROF_TRY(PROF_NEW(&weights, stacks->rows.count));
	for (size_t cell = 0; cell < view->cell_count; cell++)
		weights[prof_row_of_cell(stacks, cell)] += weight_of_cell(view, cell);
	for (size_t row = stacks->rows.count; !err && row--;) {
		prof_id parent = stacks->rows.at[row].parent;

		if (parent != PROF_NONE)
			weights[parent] += weights[row];
		err = weigh_frame(builder, input, stacks->rows.at[row].stack, nodes[row],
				  weights[row]);
	}
	free(weights);
	return err;
}

/* @nodes has the node of each row of @stacks. */
static prof_error *count_calls(struct prof_call_tree *tree, const struct prof_stack_tree *stacks,
			       const prof_id *nodes)
{
	const struct prof_view *view = stacks->view;

	PROF_TRY(PROF_NEW(&tree->calls, tree->nodes.count));
	for (size_t cell = 0; cell < view->cell_count; cell++)
		prof_add_calls(&tree->calls[nodes[prof_row_of_cell(stacks, cell)]],
			       view->cell_calls[cell]);
	return NULL;
}

/* Give each stack of @input its node, and each node its self costs. */
static prof_error *merge_stacks(struct builder *builder, const struct input *input)
{
	const struct prof_view *view = input->view;
	struct prof_stack_tree stacks = {0};
	prof_id *nodes = NULL;
	prof_error *err = prof_stack_tree_load(&stacks, view, prof_all_cells(view));

	if (!err)
		err = PROF_NEW(&nodes, stacks.rows.count);
	for (size_t row = 0; !err && row < stacks.rows.count; row++) {
		prof_id parent = stacks.rows.at[row].parent;

		nodes[row] = parent == PROF_NONE ? 0 : nodes[parent];
		err = descend(builder, input, stacks.rows.at[row].frame, &nodes[row]);
	}
	for (size_t cell = 0; !err && cell < view->cell_count; cell++)
		err = charge(builder, input, nodes[prof_row_of_cell(&stacks, cell)], cell);
	if (!err && view->cell_calls && builder->end == builder->inputs + 1)
		err = count_calls(builder->tree, &stacks, nodes);
	if (!err && builder->limits.frames)
		err = weigh_frames(builder, input, &stacks, nodes);
	free(nodes);
	prof_stack_tree_clear(&stacks);
	return err;
}

static prof_error *build_top_down(struct builder *builder)
{
	struct prof_call_tree *tree = builder->tree;

	for (struct input *input = builder->inputs; input < builder->end; input++)
		PROF_TRY(merge_stacks(builder, input));
	for (size_t node = tree->nodes.count; --node;)
		PROF_TRY(prof_add_costs_checked(
			prof_node_costs(tree, 0, tree->nodes.at[node].parent),
			prof_node_costs(tree, 0, node), tree->width));
	return NULL;
}

static prof_error *start_cursors(struct builder *builder, struct input *input)
{
	PROF_TRY(PROF_RESERVE(&input->cursors, input->view->cell_count));
	for (prof_id cell = 0; cell < input->view->cell_count; cell++) {
		/* A cell that only counts calls has no self cost to follow. */
		if (input->view->cell_calls &&
		    prof_all_zero(prof_view_costs(input->view, cell), input->view->event_count))
			continue;
		input->cursors.at[input->cursors.count++] =
			(struct cursor){.cell = cell, .stack = input->view->keys[cell]};
		PROF_TRY(charge(builder, input, 0, cell));
	}
	return NULL;
}

/* Take every cursor one frame further, and so one node deeper. */
static prof_error *add_level(struct builder *builder, struct input *input)
{
	for (size_t i = 0; i < input->cursors.count; i++) {
		struct cursor *cursor = &input->cursors.at[i];

		PROF_TRY(descend(builder, input, input->view->stacks[cursor->stack].frame,
				 &cursor->node));
		if (builder->limits.frames)
			PROF_TRY(weigh_frame(builder, input, cursor->stack, cursor->node,
					     weight_of_cell(input->view, cursor->cell)));
		PROF_TRY(charge(builder, input, cursor->node, cursor->cell));
		cursor->stack = input->view->stacks[cursor->stack].caller;
	}
	return NULL;
}

/* Drop the cursors that have no frames left, and those at nodes that are not to be opened. */
static void drop_cursors(struct builder *builder, struct input *input, bool is_last_level)
{
	struct prof_call_tree *tree = builder->tree;
	size_t kept = 0;

	for (size_t i = 0; i < input->cursors.count; i++) {
		struct cursor cursor = input->cursors.at[i];
		struct prof_node *node = &tree->nodes.at[cursor.node];

		if (cursor.stack == PROF_NONE || node->cut)
			continue;
		node->cut =
			is_last_level || prof_node_share(tree, cursor.node) < builder->limits.share;
		if (!node->cut)
			input->cursors.at[kept++] = cursor;
	}
	input->cursors.count = kept;
}

static prof_error *build_bottom_up(struct builder *builder)
{
	size_t active = 0, steps = 0;

	for (struct input *input = builder->inputs; input < builder->end; input++) {
		PROF_TRY(start_cursors(builder, input));
		active += input->cursors.count;
	}

	size_t most_steps = BASE_STEPS + STEPS_PER_CELL * active;

	for (size_t depth = 1; active; depth++) {
		for (struct input *input = builder->inputs; input < builder->end; input++)
			PROF_TRY(add_level(builder, input));
		steps += active;
		active = 0;
		for (struct input *input = builder->inputs; input < builder->end; input++) {
			drop_cursors(builder, input,
				     depth == builder->limits.depth || steps > most_steps);
			active += input->cursors.count;
		}
	}
	return NULL;
}

static prof_error *choose_frames(struct builder *builder)
{
	struct prof_node *nodes = builder->tree->nodes.at;
	double *greatest;

	PROF_TRY(PROF_NEW(&greatest, builder->tree->nodes.count));
	for (size_t i = 0; i < builder->weights.count; i++) {
		uint64_t key = builder->frames.list.at[i];
		prof_id node = (prof_id)(key >> 32);

		if (nodes[node].frame == PROF_NONE || builder->weights.at[i] > greatest[node]) {
			nodes[node].frame = (prof_id)key;
			greatest[node] = builder->weights.at[i];
		}
	}
	free(greatest);
	return NULL;
}

prof_error *prof_call_tree_build(struct prof_call_tree *tree,
				 const struct prof_tree_source *sources, size_t source_count,
				 enum prof_direction direction, struct prof_tree_limits limits)
{
	struct builder builder = {
		.tree = tree, .limits = limits, .end = builder.inputs + source_count};
	prof_error *err;

	*tree = (struct prof_call_tree){0};
	for (size_t i = 0; i < source_count; i++) {
		builder.inputs[i] =
			(struct input){(uint8_t)i, sources[i].view, .names = sources[i].names};
		tree->offsets[i] = tree->width;
		tree->width += sources[i].view->event_count;
	}
	err = add_node(tree, (struct prof_node){.parent = PROF_NONE, .function = PROF_NONE});
	for (size_t i = 0; !err && i < source_count; i++)
		err = prof_functions_of_frames(&builder.inputs[i].functions,
					       sources[i].view->profile);
	if (!err)
		err = direction == PROF_TOP_DOWN ? build_top_down(&builder)
						 : build_bottom_up(&builder);
	if (!err && limits.frames)
		err = choose_frames(&builder);
	for (size_t i = 0; i < source_count; i++) {
		free(builder.inputs[i].functions);
		free(builder.inputs[i].cursors.at);
	}
	free(builder.paths.at);
	prof_index_clear(&builder.branches);
	prof_keys_clear(&builder.frames);
	free(builder.weights.at);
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
	free(tree->calls);
	*tree = (struct prof_call_tree){0};
}
