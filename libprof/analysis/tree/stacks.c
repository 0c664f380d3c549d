/* The outline of a view with stacks, in either direction. Every figure in it is exact. */
#include "libprof/analysis/tree/steps.h"

static prof_error *add_node(struct prof_outline *outline, const struct prof_call_tree *tree,
			    size_t index)
{
	const struct prof_node *node = &tree->nodes.at[index];
	const int64_t *costs = prof_node_costs(tree, 0, index);
	struct prof_branch branch = {.parent = node->parent,
				     .function = node->function,
				     .frame = node->frame,
				     .cut = node->cut};

	if (outline->request.direction == PROF_BOTTOM_UP)
		return prof_outline_add(outline, branch, costs, NULL);
	PROF_TRY(prof_outline_add(outline, branch, costs, costs));
	for (size_t event = 0; event < tree->width; event++)
		prof_branch_self(outline, node->parent)[event] -= costs[event];
	return NULL;
}

prof_error *prof_outline_stacks(struct prof_outline *outline)
{
	struct prof_tree_limits limits = {.depth = outline->request.depth,
					  .share = outline->request.threshold / 100,
					  .frames = true};
	struct prof_tree_source source = {.view = outline->view};
	struct prof_call_tree tree;
	prof_error *err =
		prof_call_tree_build(&tree, &source, 1, outline->request.direction, limits);

	for (size_t node = 1; !err && node < tree.nodes.count; node++)
		err = add_node(outline, &tree, node);
	prof_call_tree_clear(&tree);
	return err;
}
