#include "libprof/analysis/tree/outline.h"

#include "libprof/base/number.h"

#include <math.h>

#define GREATEST_FEW 10

prof_error *prof_outline_add(struct prof_outline *outline, struct prof_branch branch,
			     const int64_t *costs, const int64_t *self)
{
	size_t width = outline->view->event_count, index = outline->branches.count;

	if (index >= PROF_NONE)
		return prof_too_many_items();
	branch.depth = index == PROF_TRUNK ? 0 : outline->branches.at[branch.parent].depth + 1;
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
		.function = prof_group_function(&outline->links.functions.groups, group),
		.frame = PROF_NONE,
		.group = group};
}

prof_error *prof_outline_add_link(struct prof_outline *outline, prof_id parent, prof_id link,
				  enum prof_relation end)
{
	const struct prof_links *links = &outline->links;
	struct prof_link calls = links->list.at[link];
	struct prof_branch branch = prof_function_branch(
		outline, parent, end == PROF_CALLER ? calls.caller : calls.callee);

	branch.calls = calls.count;
	branch.recursive = calls.recursive;
	branch.lacks_costs = !calls.has_costs;
	return prof_outline_add(outline, branch,
				calls.has_costs ? prof_link_costs(links, link)
						: links->functions.inclusive +
							  branch.group * outline->view->event_count,
				NULL);
}

static bool reaches(const struct prof_outline *outline, size_t branch, double percent)
{
	return percent == 0 ||
	       prof_metrics_reach(outline->metrics, prof_branch_costs(outline, branch),
				  outline->view->totals, percent);
}

/* A small branch stays if it leads to a large one. */
static void choose(const struct prof_outline *outline, bool *chosen)
{
	for (size_t i = outline->branches.count; --i;) {
		const struct prof_branch *branch = &outline->branches.at[i];
		bool leads_on = chosen[i];

		if (outline->depth && branch->depth > outline->depth)
			continue;
		chosen[i] |= reaches(outline, i, outline->threshold) &&
			     prof_metrics_accept(outline->metrics, prof_branch_costs(outline, i));
		chosen[branch->parent] |= leads_on || (chosen[i] && !branch->lacks_costs);
	}
}

static int compare_names(const prof_profile *profile, prof_id left, prof_id right)
{
	int order = strcmp(prof_function_name(profile, left), prof_function_name(profile, right));

	return order ? order : PROF_ORDER(left, right);
}

static int compare_siblings(const void *a, const void *b, void *context)
{
	const struct prof_outline *outline = context;
	prof_id i = *(const prof_id *)a, j = *(const prof_id *)b;
	const struct prof_branch *left = &outline->branches.at[i],
				 *right = &outline->branches.at[j];

	if (left->lacks_costs != right->lacks_costs)
		return PROF_ORDER(left->lacks_costs, right->lacks_costs);

	int order = prof_metrics_compare(outline->metrics, prof_branch_costs(outline, i),
					 prof_branch_costs(outline, j));

	return order ? order
		     : compare_names(outline->view->profile, left->function, right->function);
}

/* The children of one branch that have one relation to it, as they are linked. */
struct brood {
	prof_id parent;
	enum prof_relation relation;
	prof_id latest; /* of all the parent's children, or PROF_NONE */
	size_t shown;
	prof_id fold; /* or PROF_NONE */
};

static void link_child(struct prof_outline *outline, struct brood *brood, prof_id child)
{
	if (brood->latest == PROF_NONE)
		outline->branches.at[brood->parent].first_child = child;
	else
		outline->branches.at[brood->latest].next_sibling = child;
	brood->latest = child;
}

static prof_error *fold_child(struct prof_outline *outline, struct brood *brood, prof_id index)
{
	struct prof_branch child = outline->branches.at[index];

	if (brood->fold == PROF_NONE) {
		PROF_TRY(prof_outline_add(outline,
					  (struct prof_branch){.parent = brood->parent,
							       .function = PROF_NONE,
							       .frame = PROF_NONE,
							       .relation = child.relation},
					  NULL, NULL));
		brood->fold = prof_last_branch(outline);
	}
	outline->branches.at[brood->fold].folded++;
	outline->branches.at[brood->fold].estimated |= child.estimated;
	if (child.lacks_costs)
		return NULL;
	return prof_add_costs_checked(prof_branch_costs(outline, brood->fold),
				      prof_branch_costs(outline, index),
				      outline->view->event_count);
}

/* People are spared the folds that hold next to nothing. */
static void close_brood(struct prof_outline *outline, struct brood *brood)
{
	double least = brood->shown ? outline->threshold / 10 : outline->threshold;

	if (brood->fold == PROF_NONE)
		return;

	bool is_worth_a_row = brood->parent == PROF_TRUNK
				      ? !prof_all_zero(prof_branch_costs(outline, brood->fold),
						       outline->view->event_count)
				      : reaches(outline, brood->fold, least);

	if (is_worth_a_row || !outline->for_people)
		link_child(outline, brood, brood->fold);
}

/* Choose the greatest few of @children, without the time that it takes to sort them all. */
static void insist_on_some(struct prof_outline *outline, struct prof_list children, bool *chosen)
{
	prof_id greatest[GREATEST_FEW + 1];
	size_t count = 0;

	for (size_t i = 0; i < children.count; i++) {
		size_t at = count;

		for (; at && compare_siblings(&children.at[i], &greatest[at - 1], outline) < 0;
		     at--)
			greatest[at] = greatest[at - 1];
		greatest[at] = children.at[i];
		count += count < GREATEST_FEW;
	}
	for (size_t i = 0; i < count; i++)
		chosen[greatest[i]] = true;
}

/* Those of @children that have the brood's relation. @order has room for them all. */
static prof_error *link_brood(struct prof_outline *outline, struct brood *brood,
			      struct prof_list children, bool *chosen, prof_id *order)
{
	size_t count = 0;

	for (size_t i = 0; i < children.count; i++) {
		if (outline->branches.at[children.at[i]].relation != brood->relation)
			continue;
		if (chosen[children.at[i]])
			order[count++] = children.at[i];
		else
			PROF_TRY(fold_child(outline, brood, children.at[i]));
	}
	prof_sort(order, count, sizeof *order, compare_siblings, outline);
	brood->shown = outline->top ? PROF_MIN(count, outline->top) : count;
	for (size_t i = 0; i < brood->shown; i++)
		link_child(outline, brood, order[i]);
	for (size_t i = brood->shown; i < count; i++) {
		chosen[order[i]] = false;
		PROF_TRY(fold_child(outline, brood, order[i]));
	}
	close_brood(outline, brood);
	return NULL;
}

static prof_error *link_children(struct prof_outline *outline, prof_id parent,
				 struct prof_list children, bool *chosen, prof_id *order)
{
	struct brood brood = {.parent = parent, .latest = PROF_NONE};

	if (outline->insists && !chosen[parent])
		insist_on_some(outline, children, chosen);
	for (; brood.relation <= PROF_CALLEE; brood.relation++) {
		brood.fold = PROF_NONE;
		PROF_TRY(link_brood(outline, &brood, children, chosen, order));
	}
	return NULL;
}

prof_error *prof_outline_prune(struct prof_outline *outline)
{
	size_t count = outline->branches.count;
	struct prof_lists children = {0};
	prof_id *scratch = NULL; /* the parent of each branch, then the order of each brood */
	bool *chosen = NULL;
	prof_error *err;

	if ((err = prof_new_ids(&scratch, count)) || (err = PROF_NEW(&chosen, count)))
		goto done;
	for (size_t i = 1; i < count; i++)
		scratch[i] = outline->branches.at[i].parent;
	if ((err = prof_lists_fill(&children, count, scratch, count)))
		goto done;
	choose(outline, chosen);
	for (prof_id i = 0; !err && i < count; i++) {
		struct prof_branch *branch = &outline->branches.at[i];

		if (branch->depth > 1)
			chosen[i] &= chosen[branch->parent];
		if (outline->depth && branch->depth >= outline->depth)
			branch->cut |= prof_list_at(&children, i).count > 0;
		else if (chosen[i] || i == PROF_TRUNK)
			err = link_children(outline, i, prof_list_at(&children, i), chosen,
					    scratch);
	}
done:
	prof_lists_clear(&children);
	free(scratch);
	free(chosen);
	return err;
}

prof_id prof_outline_next(const struct prof_outline *outline, prof_id branch)
{
	const struct prof_branch *branches = outline->branches.at;

	if (branches[branch].first_child != PROF_NONE)
		return branches[branch].first_child;
	while (branch != PROF_TRUNK && branches[branch].next_sibling == PROF_NONE)
		branch = branches[branch].parent;
	return branches[branch].next_sibling;
}

double prof_outline_share(const struct prof_outline *outline, const int64_t *costs)
{
	const struct prof_metrics *metrics = outline->metrics;
	double part = prof_number_of(prof_metric_value(metrics, metrics->measure, costs));
	double whole =
		prof_number_of(prof_metric_value(metrics, metrics->measure, outline->view->totals));

	return whole != 0 && isfinite(part / whole) ? part / whole : 0;
}

void prof_outline_close(struct prof_outline *outline)
{
	prof_links_close(&outline->links);
	free(outline->branches.at);
	free(outline->costs.at);
	free(outline->path_names);
	*outline = (struct prof_outline){0};
}
