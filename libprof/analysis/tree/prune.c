/* Choosing the branches to show, putting siblings in order, and folding the others into one. */
#include "libprof/analysis/tree/steps.h"

#include "libprof/base/number.h"
#include "libprof/base/ranking.h"

#define GREATEST_FEW 10

struct pruning {
	struct prof_outline *outline;
	bool *chosen; /* by branch */
	struct prof_ranking ranking;

	/* Of the branch whose children are being linked. */
	prof_id parent;
	struct prof_list children;
	prof_id latest; /* the last that was linked, or PROF_NONE */
};

static bool reaches(const struct prof_outline *outline, size_t branch, double percent)
{
	return percent == 0 ||
	       prof_metrics_reach(outline->metrics, prof_branch_ceiling(outline, branch),
				  outline->view->totals, percent);
}

/* A small branch stays if it leads to a large one. */
static void choose(const struct prof_outline *outline, bool *chosen)
{
	for (size_t i = outline->branches.count; --i;) {
		const struct prof_branch *branch = &outline->branches.at[i];
		bool leads_on = chosen[i];

		if (outline->request.depth && branch->depth > outline->request.depth)
			continue;
		chosen[i] |= reaches(outline, i, outline->request.threshold) &&
			     prof_metrics_accept(outline->metrics, prof_branch_costs(outline, i));
		chosen[branch->parent] |= leads_on || (chosen[i] && !branch->lacks_costs);
	}
}

static int compare_names(const prof_profile *profile, prof_id left, prof_id right)
{
	int order = strcmp(prof_function_name(profile, left), prof_function_name(profile, right));

	return order ? order : PROF_ORDER(left, right);
}

static int compare_siblings(const void *context, prof_id i, prof_id j)
{
	const struct prof_outline *outline = context;
	const struct prof_branch *left = &outline->branches.at[i],
				 *right = &outline->branches.at[j];

	if (left->lacks_costs != right->lacks_costs)
		return PROF_ORDER(left->lacks_costs, right->lacks_costs);

	int order = prof_metrics_compare(outline->metrics, prof_branch_ceiling(outline, i),
					 prof_branch_ceiling(outline, j));

	if (!order && (left->is_lower_bound || right->is_lower_bound))
		order = prof_metrics_compare(outline->metrics, prof_branch_costs(outline, i),
					     prof_branch_costs(outline, j));
	return order ? order
		     : compare_names(outline->view->profile, left->function, right->function);
}

static void link_child(struct pruning *pruning, prof_id child)
{
	struct prof_branch *branches = pruning->outline->branches.at;

	if (pruning->latest == PROF_NONE)
		branches[pruning->parent].first_child = child;
	else
		branches[pruning->latest].next_sibling = child;
	pruning->latest = child;
}

/* Add a child to *@fold, which is made if it is PROF_NONE. */
static prof_error *fold_child(struct prof_outline *outline, prof_id index, prof_id *fold)
{
	struct prof_branch child = outline->branches.at[index];

	if (*fold == PROF_NONE) {
		PROF_TRY(prof_outline_add(outline,
					  (struct prof_branch){.parent = child.parent,
							       .function = PROF_NONE,
							       .frame = PROF_NONE,
							       .relation = child.relation},
					  NULL, NULL));
		*fold = prof_last_branch(outline);
	}
	outline->branches.at[*fold].folded++;
	outline->branches.at[*fold].estimated |= child.estimated;
	if (child.lacks_costs)
		return NULL;
	return prof_add_costs_checked(prof_branch_costs(outline, *fold),
				      prof_branch_costs(outline, index),
				      outline->view->event_count);
}

static bool is_tiny(const struct prof_outline *outline, prof_id fold, bool has_siblings)
{
	if (outline->branches.at[fold].parent == PROF_ROOT)
		return prof_all_zero(prof_branch_costs(outline, fold), outline->view->event_count);
	return !reaches(outline, fold, outline->request.threshold / (has_siblings ? 10 : 1));
}

static prof_error *choose_greatest(struct pruning *pruning)
{
	struct prof_ranking *ranking = &pruning->ranking;

	ranking->list.count = 0;
	ranking->most = GREATEST_FEW;
	for (size_t i = 0; i < pruning->children.count; i++)
		PROF_TRY(prof_ranking_offer(ranking, pruning->children.at[i], 0));
	for (size_t i = 0; i < ranking->list.count; i++)
		pruning->chosen[ranking->list.at[i].row] = true;
	return NULL;
}

/* Link the top of the chosen children that have this @relation, and leave only those chosen. */
static prof_error *link_top(struct pruning *pruning, enum prof_relation relation)
{
	const struct prof_outline *outline = pruning->outline;
	struct prof_ranking *ranking = &pruning->ranking;

	ranking->list.count = 0;
	ranking->most = outline->request.top ? outline->request.top : SIZE_MAX;
	for (size_t i = 0; i < pruning->children.count; i++) {
		prof_id child = pruning->children.at[i];

		if (pruning->chosen[child] && outline->branches.at[child].relation == relation) {
			PROF_TRY(prof_ranking_offer(ranking, child, 0));
			pruning->chosen[child] = false;
		}
	}
	prof_ranking_settle(ranking);
	for (size_t i = 0; i < ranking->list.count; i++) {
		pruning->chosen[ranking->list.at[i].row] = true;
		link_child(pruning, ranking->list.at[i].row);
	}
	return NULL;
}

static prof_error *fold_rest(struct pruning *pruning, enum prof_relation relation)
{
	struct prof_outline *outline = pruning->outline;
	prof_id fold = PROF_NONE;

	for (size_t i = 0; i < pruning->children.count; i++) {
		prof_id child = pruning->children.at[i];

		if (!pruning->chosen[child] && outline->branches.at[child].relation == relation)
			PROF_TRY(fold_child(outline, child, &fold));
	}
	if (fold != PROF_NONE && !(outline->request.drops_tiny_folds &&
				   is_tiny(outline, fold, pruning->ranking.list.count > 0)))
		link_child(pruning, fold);
	return NULL;
}

static prof_error *link_children(struct pruning *pruning, prof_id parent, struct prof_list children)
{
	pruning->parent = parent;
	pruning->children = children;
	pruning->latest = PROF_NONE;
	if (pruning->outline->request.shows_greatest && !pruning->chosen[parent])
		PROF_TRY(choose_greatest(pruning));
	for (enum prof_relation relation = 0; relation <= PROF_CALLEE; relation++) {
		PROF_TRY(link_top(pruning, relation));
		PROF_TRY(fold_rest(pruning, relation));
	}
	return NULL;
}

static prof_error *list_children(struct prof_lists *children, const struct prof_outline *outline)
{
	size_t count = outline->branches.count;
	prof_id *parents;

	PROF_TRY(PROF_NEW(&parents, count));
	for (size_t i = 0; i < count; i++)
		parents[i] = outline->branches.at[i].parent;

	prof_error *err = prof_lists_fill(children, count, parents, count);

	free(parents);
	return err;
}

prof_error *prof_outline_prune(struct prof_outline *outline)
{
	struct pruning pruning = {.outline = outline,
				  .ranking = {.break_tie = compare_siblings, .context = outline}};
	size_t count = outline->branches.count, depth = outline->request.depth;
	struct prof_lists children = {0};
	prof_error *err;

	if (!(err = list_children(&children, outline)) && !(err = PROF_NEW(&pruning.chosen, count)))
		choose(outline, pruning.chosen);
	for (prof_id i = 0; !err && i < count; i++) {
		struct prof_branch *branch = &outline->branches.at[i];

		if (branch->depth > 1)
			pruning.chosen[i] &= pruning.chosen[branch->parent];
		if (depth && branch->depth >= depth)
			branch->cut |= prof_list_at(&children, i).count > 0;
		else if (pruning.chosen[i] || i == PROF_ROOT)
			err = link_children(&pruning, i, prof_list_at(&children, i));
	}
	prof_lists_clear(&children);
	free(pruning.chosen);
	free(pruning.ranking.list.at);
	return err;
}
