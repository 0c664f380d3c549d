#include "render/flame/flame.h"

#include "libprof/analysis/calls/shares.h"
#include "libprof/base/keys.h"
#include "libprof/base/number.h"
#include "render/flame/heaviest.h"

struct merging {
	struct prof_flame *flame;
	struct prof_keys children; /* by parent and name, numbered as the nodes are */
};

static prof_error *add_node(struct prof_flame *flame, struct prof_flame_node node)
{
	node.depth = node.parent == PROF_NONE ? 0 : flame->nodes.at[node.parent].depth + 1;
	PROF_TRY(PROF_APPEND(&flame->nodes, node));
	for (size_t side = 0; side < flame->side_count; side++) {
		struct prof_flame_costs *costs = &flame->sides[side];

		PROF_TRY(PROF_EXTEND(&costs->rows, flame->nodes.count * costs->width, 0));
	}
	return NULL;
}

/* @merged gets the flame's node for each of the tree's. */
static prof_error *merge_tree(struct merging *merging, const struct prof_subject_side *sides,
			      size_t side, const struct prof_call_tree *tree, prof_id *merged)
{
	struct prof_flame *flame = merging->flame;
	const prof_id *names = sides[side].names;

	for (size_t i = 0; i < tree->nodes.count; i++) {
		const struct prof_node *node = &tree->nodes.at[i];
		prof_id parent = i ? merged[node->parent] : PROF_NONE;

		merged[i] = (prof_id)i;
		if (names)
			PROF_TRY(prof_keys_add(&merging->children,
					       prof_pair(parent, i ? names[node->function] : 0),
					       &merged[i]));
		if (merged[i] == flame->nodes.count)
			PROF_TRY(add_node(flame, (struct prof_flame_node){
							 .parent = parent,
							 .profile = sides[side].view->profile,
							 .function = node->function,
							 .frame = node->frame}));
		flame->nodes.at[merged[i]].cut |= node->cut;
		PROF_TRY(prof_add_costs_checked(prof_flame_costs(flame, side, merged[i]),
						tree->costs.at + i * tree->event_count,
						tree->event_count));
	}
	return NULL;
}

static prof_error *merge_side(struct merging *merging, const struct prof_subject_side *sides,
			      size_t side, enum prof_direction direction,
			      struct prof_flame_limits limits)
{
	/* What is small on one side may be great on the other. */
	struct prof_tree_limits opened = {.depth = limits.depth + 1,
					  .share = merging->flame->side_count > 1 ? 0
										  : limits.share};
	unsigned omissions = PROF_TREE_NO_SIBLINGS | (limits.frames ? 0 : PROF_TREE_NO_FRAMES);
	struct prof_call_tree tree;
	prof_id *merged = NULL;
	prof_error *err =
		prof_call_tree_build(&tree, sides[side].view, direction, opened, omissions);

	if (!err && !(err = prof_new_ids(&merged, tree.nodes.count)))
		err = merge_tree(merging, sides, side, &tree, merged);
	free(merged);
	prof_call_tree_clear(&tree);
	return err;
}

static double share_of_node(const struct prof_flame *flame, size_t node)
{
	double share = 0;

	for (size_t side = 0; side < flame->side_count; side++) {
		double own = prof_greatest_share(prof_flame_costs(flame, side, node),
						 prof_flame_costs(flame, side, 0),
						 flame->sides[side].width);

		share = PROF_MAX(share, own);
	}
	return share;
}

/* No node outweighs its parent, even where costs cancel out, so the heaviest form a tree. */
static void weigh_nodes(const struct prof_flame *flame, double *weights)
{
	for (size_t node = flame->nodes.count; --node;) {
		prof_id parent = flame->nodes.at[node].parent;
		double share = share_of_node(flame, node);

		weights[node] = PROF_MAX(weights[node], share);
		weights[parent] = PROF_MAX(weights[parent], weights[node]);
	}
	weights[0] = PROF_MAX(weights[0], 1);
}

/* Take the weight of the nodes that are outside @limits. */
static void apply_limits(struct prof_flame *flame, double *weights, struct prof_flame_limits limits)
{
	for (size_t node = 1; node < flame->nodes.count; node++) {
		const struct prof_flame_node *child = &flame->nodes.at[node];

		/* Below a node that one side did not open, that side's costs are unknown. */
		if (weights[node] < limits.share || weights[child->parent] == 0 ||
		    flame->nodes.at[child->parent].cut) {
			weights[node] = 0;
		} else if (child->depth > limits.depth) {
			weights[node] = 0;
			flame->too_deep = true;
		}
	}
}

static void keep_weighty(struct prof_flame *flame, const double *weights, prof_id *moved)
{
	prof_id count = 1;

	moved[0] = 0;
	for (size_t node = 1; node < flame->nodes.count; node++) {
		struct prof_flame_node kept = flame->nodes.at[node];

		kept.parent = moved[kept.parent];
		if (weights[node] == 0) {
			if (kept.parent != PROF_NONE && share_of_node(flame, node) > 0)
				flame->nodes.at[kept.parent].cut = true;
			continue;
		}
		flame->nodes.at[count] = kept;
		for (size_t side = 0; side < flame->side_count; side++)
			memmove(prof_flame_costs(flame, side, count),
				prof_flame_costs(flame, side, node),
				flame->sides[side].width * sizeof(int64_t));
		moved[node] = count++;
	}
	flame->nodes.count = count;
}

static prof_error *prune(struct prof_flame *flame, struct prof_flame_limits limits)
{
	size_t count = flame->nodes.count, dropped;
	prof_id *moved = NULL;
	double *weights;
	prof_error *err;

	PROF_TRY(PROF_NEW(&weights, count));
	weigh_nodes(flame, weights);
	apply_limits(flame, weights, limits);
	if (!(err = prof_keep_heaviest(weights, count, limits.nodes, &dropped)) &&
	    !(err = prof_new_ids(&moved, count)))
		keep_weighty(flame, weights, moved);
	free(moved);
	free(weights);
	return err;
}

prof_error *prof_flame_build(struct prof_flame *flame, const struct prof_subject_side *sides,
			     size_t side_count, enum prof_direction direction,
			     struct prof_flame_limits limits)
{
	struct merging merging = {.flame = flame};
	prof_error *err = NULL;

	*flame = (struct prof_flame){.side_count = side_count};
	for (size_t side = 0; side < side_count; side++)
		flame->sides[side].width = sides[side].view->event_count;
	for (size_t side = 0; !err && side < side_count; side++)
		err = merge_side(&merging, sides, side, direction, limits);
	prof_keys_clear(&merging.children);
	return err ? err : prune(flame, limits);
}

void prof_flame_clear(struct prof_flame *flame)
{
	free(flame->nodes.at);
	for (size_t side = 0; side < flame->side_count; side++)
		free(flame->sides[side].rows.at);
	*flame = (struct prof_flame){0};
}
