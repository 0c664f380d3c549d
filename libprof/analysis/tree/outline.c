#include "libprof/analysis/tree/steps.h"

#include "libprof/base/number.h"

#include <math.h>

prof_error *prof_outline_add(struct prof_outline *outline, struct prof_branch branch,
			     const int64_t *costs, const int64_t *self)
{
	size_t width = outline->view->event_count, index = outline->branches.count;

	if (index >= PROF_NONE)
		return prof_too_many_items();
	branch.depth = index == PROF_ROOT ? 0 : outline->branches.at[branch.parent].depth + 1;
	branch.first_child = branch.next_sibling = PROF_NONE;
	branch.has_self = self;
	PROF_TRY(PROF_APPEND(&outline->branches, branch));
	PROF_TRY(PROF_EXTEND(&outline->costs, 2 * (index + 1) * width, 0));
	if (costs)
		prof_add_costs(prof_branch_costs(outline, index), costs, width);
	if (self)
		prof_add_costs(prof_branch_self(outline, index), self, width);
	return NULL;
}

struct prof_branch prof_function_branch(const struct prof_outline *outline, prof_id parent,
					prof_id group)
{
	return (struct prof_branch){
		.parent = parent,
		.function = prof_group_function(&outline->links->functions->groups, group),
		.frame = PROF_NONE,
		.group = group};
}

prof_error *prof_outline_add_link(struct prof_outline *outline, prof_id parent, prof_id link,
				  enum prof_relation end)
{
	const struct prof_links *links = outline->links;
	struct prof_link calls = links->list.at[link];
	struct prof_branch branch = prof_function_branch(
		outline, parent, end == PROF_CALLER ? calls.caller : calls.callee);

	branch.calls = calls.count;
	branch.recursive = calls.recursive;
	branch.lacks_costs = !calls.has_costs;
	branch.is_lower_bound =
		!calls.has_costs && prof_is_lower_bound(links->functions, branch.group);
	return prof_outline_add(outline, branch,
				calls.has_costs ? prof_link_costs(links, link)
						: links->functions->inclusive +
							  branch.group * outline->view->event_count,
				NULL);
}

static prof_error *add_branches(struct prof_outline *outline, struct prof_selection *selection,
				const prof_options *opts)
{
	bool of_function = prof_option_given(opts, PROF_OPT_FUNCTION);

	if (outline->view->has_stacks && !of_function)
		return prof_outline_stacks(outline, selection);
	PROF_TRY(prof_selection_links(&outline->links, selection));
	if (of_function)
		return prof_outline_neighbours(outline, selection, opts);
	return outline->request.direction == PROF_TOP_DOWN ? prof_outline_callees(outline)
							   : prof_outline_callers(outline);
}

prof_error *prof_outline_open(struct prof_outline *outline, struct prof_selection *selection,
			      const struct prof_metrics *metrics,
			      struct prof_outline_request request, const prof_options *opts)
{
	struct prof_branch root = {.parent = PROF_NONE, .function = PROF_NONE, .frame = PROF_NONE};

	*outline = (struct prof_outline){
		.view = &selection->view, .metrics = metrics, .request = request};
	PROF_TRY(prof_outline_add(outline, root, selection->view.totals, NULL));
	PROF_TRY(add_branches(outline, selection, opts));
	PROF_TRY(prof_outline_prune(outline));
	return request.folds_runtime && !outline->links ? prof_outline_fold_runtime(outline) : NULL;
}

prof_id prof_outline_next(const struct prof_outline *outline, prof_id branch)
{
	const struct prof_branch *branches = outline->branches.at;

	if (branches[branch].first_child != PROF_NONE)
		return branches[branch].first_child;
	while (branch != PROF_ROOT && branches[branch].next_sibling == PROF_NONE)
		branch = branches[branch].parent;
	return branches[branch].next_sibling;
}

double prof_outline_share(const struct prof_outline *outline, const int64_t *costs)
{
	double share = prof_metrics_share(outline->metrics, costs, outline->view->totals);

	return isfinite(share) ? share : 0;
}

void prof_outline_close(struct prof_outline *outline)
{
	free(outline->branches.at);
	free(outline->costs.at);
	prof_call_sites_clear(&outline->call_sites);
	*outline = (struct prof_outline){0};
}
