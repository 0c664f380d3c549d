#include "libprof/analysis/flame/flame.h"

#include "libprof/base/number.h"
#include "libprof/base/ranking.h"

/* No node outweighs its parent, even where costs cancel out, so the heaviest form a tree. */
static void weigh_nodes(const struct prof_call_tree *tree, double *weights)
{
	for (size_t node = tree->nodes.count; --node;) {
		prof_id parent = tree->nodes.at[node].parent;
		double share = prof_node_share(tree, node);

		weights[node] = PROF_MAX(weights[node], share);
		weights[parent] = PROF_MAX(weights[parent], weights[node]);
	}
	weights[0] = PROF_MAX(weights[0], 1);
}

/* Set to 0 the weights of the nodes that are outside @limits. */
static void apply_limits(struct prof_flame *flame, double *weights, struct prof_flame_limits limits)
{
	for (size_t node = 1; node < flame->tree.nodes.count; node++) {
		const struct prof_node *child = &flame->tree.nodes.at[node];

		if (weights[node] < limits.share || weights[child->parent] == 0) {
			weights[node] = 0;
		} else if (child->depth > limits.depth) {
			weights[node] = 0;
			flame->too_deep = true;
		}
	}
}

static void drop_weightless(struct prof_call_tree *tree, const double *weights, prof_id *moved)
{
	prof_id count = 1;

	moved[0] = 0;
	for (size_t node = 1; node < tree->nodes.count; node++) {
		struct prof_node kept = tree->nodes.at[node];
		const int64_t *costs = prof_node_costs(tree, 0, node);

		kept.parent = moved[kept.parent];
		if (weights[node] == 0) {
			if (kept.parent != PROF_NONE && !prof_all_zero(costs, tree->width))
				tree->nodes.at[kept.parent].cut = true;
			continue;
		}
		tree->nodes.at[count] = kept;
		memmove(prof_node_costs(tree, 0, count), costs, tree->width * sizeof *costs);
		moved[node] = count++;
	}
	tree->nodes.count = count;
}

static prof_error *prune(struct prof_flame *flame, struct prof_flame_limits limits)
{
	size_t count = flame->tree.nodes.count, dropped;
	prof_id *moved = NULL;
	double *weights;
	prof_error *err;

	PROF_TRY(PROF_NEW(&weights, count));
	weigh_nodes(&flame->tree, weights);
	apply_limits(flame, weights, limits);
	if (!(err = prof_keep_greatest(weights, count, limits.nodes, &dropped)) &&
	    !(err = prof_new_ids(&moved, count)))
		drop_weightless(&flame->tree, weights, moved);
	free(moved);
	free(weights);
	return err;
}

prof_error *prof_flame_build(struct prof_flame *flame, const struct prof_tree_source *sources,
			     size_t source_count, enum prof_direction direction,
			     struct prof_flame_limits limits)
{
	/* One level more shows whether any is cut off. */
	struct prof_tree_limits opened = {limits.depth + 1, limits.share, limits.frames};

	*flame = (struct prof_flame){.direction = direction};
	for (size_t i = 0; i < source_count; i++)
		flame->profiles[i] = sources[i].view->profile;
	PROF_TRY(prof_call_tree_build(&flame->tree, sources, source_count, direction, opened));
	return prune(flame, limits);
}

prof_error *prof_flame_remainders(int64_t **out, const struct prof_flame *flame)
{
	const struct prof_call_tree *tree = &flame->tree;

	if (!(*out = prof_zeroed(tree->nodes.count * tree->width, sizeof **out)))
		return prof_no_memory();
	for (size_t node = 0; node < tree->nodes.count; node++) {
		const int64_t *costs = prof_node_costs(tree, 0, node);
		size_t parent = tree->nodes.at[node].parent;

		prof_add_costs(*out + node * tree->width, costs, tree->width);
		for (size_t i = 0; node && i < tree->width; i++)
			(*out)[parent * tree->width + i] -= costs[i];
	}
	return NULL;
}
