/* The outline of a view with stacks, in either direction. Every figure in it is exact. */
#include "libprof/analysis/tree/steps.h"
#include "libprof/base/number.h"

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

/* Top down, a branch has the calls that were made in its place, at their recorded cost. */
static prof_error *add_recorded_calls(struct prof_outline *outline, struct prof_call_tree *tree)
{
	for (size_t i = outline->branches.count; --i;) {
		struct prof_branch *branch = &outline->branches.at[i];

		branch->calls = tree->calls[i].count;
		branch->recursive = branch->function == tree->nodes.at[branch->parent].function;
		tree->calls[branch->parent].rounding += tree->calls[i].rounding;
		PROF_TRY(prof_add_costs_checked(prof_branch_costs(outline, i),
						&tree->calls[i].rounding, 1));
	}
	return NULL;
}

/* Bottom up, a branch has all the calls to its parent's function, as it has from a call graph. */
static prof_error *count_calls(struct prof_outline *outline, struct prof_selection *selection)
{
	const struct prof_links *links;
	prof_id *groups;

	PROF_TRY(prof_selection_links(&links, selection));
	PROF_TRY(prof_groups_of_functions(&groups, links->functions));
	for (size_t i = 1; i < outline->branches.count; i++) {
		struct prof_branch *branch = &outline->branches.at[i];
		prof_id callee = outline->branches.at[branch->parent].function;
		prof_id group = groups[branch->function];

		branch->calls = branch->parent == PROF_ROOT
					? links->functions->call_counts[group]
					: prof_link_between(links, group, groups[callee])->count;
	}
	free(groups);
	return NULL;
}

prof_error *prof_outline_stacks(struct prof_outline *outline, struct prof_selection *selection)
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
	if (!err && tree.calls)
		err = add_recorded_calls(outline, &tree);
	prof_call_tree_clear(&tree);
	if (!err && outline->view->cell_calls && outline->request.direction == PROF_BOTTOM_UP)
		return count_calls(outline, selection);
	return err;
}
