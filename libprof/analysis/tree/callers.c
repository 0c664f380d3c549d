/*
 * A call graph from the bottom up: each function's self cost, divided among its callers in
 * proportion to what their calls cost, and so on. That is exact while a function has one caller,
 * or while all of its cost is being followed. A cycle is called by those that call into it.
 */
#include "libprof/analysis/calls/shares.h"
#include "libprof/analysis/tree/outline.h"
#include "libprof/base/number.h"

/* Paths multiply, so only so many links are followed, beyond one visit to each. */
#define BASE_STEPS 200000
#define LEAST_SHARE 0.0001 /* that is followed, if there is no threshold */
#define LONGEST_LOOP 64    /* that is noticed */

struct climb {
	struct prof_outline *outline;
	const struct prof_links *links;
	size_t width, steps_left;
	struct prof_lists entries; /* by unit: the links into it */
	struct prof_split *splits; /* by event */
	int64_t *amounts, *parts;  /* a row each */
};

static prof_error *list_entries(struct climb *climb)
{
	const struct prof_links *links = climb->links;
	const struct prof_breakdown *functions = &links->functions;
	prof_id *units;

	PROF_TRY(prof_new_ids(&units, links->list.count));
	for (size_t i = 0; i < links->list.count; i++) {
		if (!links->list.at[i].recursive)
			units[i] = (prof_id)prof_unit_of(functions, links->list.at[i].callee);
	}
	prof_error *err = prof_lists_fill(&climb->entries, prof_unit_count(functions), units,
					  links->list.count);

	free(units);
	return err;
}

/* Plan the division of the amounts among @entries, and say whether it is a guess. */
static bool plan(struct climb *climb, struct prof_list entries, const int64_t *inclusive)
{
	bool is_guess = false;

	for (size_t event = 0; event < climb->width; event++) {
		struct prof_split split = {.amount = prof_magnitude(climb->amounts[event])};
		uint64_t all = prof_magnitude(inclusive[event]);
		size_t ways = 0;

		for (size_t i = 0; i < entries.count; i++) {
			int64_t cost = prof_link_costs(climb->links, entries.at[i])[event];

			split.whole = prof_add_weight(split.whole, prof_magnitude(cost));
			ways += cost != 0;
		}
		if (prof_falls_short(split.whole, all)) {
			split.whole = all;
			ways++;
		}
		is_guess |= ways > 1 && split.amount && split.amount != all;
		climb->splits[event] = split;
	}
	return is_guess;
}

static bool is_on_path(const struct prof_outline *outline, prof_id branch, prof_id group)
{
	for (int step = 0; branch != PROF_TRUNK && step < LONGEST_LOOP; step++) {
		if (outline->branches.at[branch].group == group)
			return true;
		branch = outline->branches.at[branch].parent;
	}
	return false;
}

static prof_error *add_caller(struct climb *climb, prof_id parent, prof_id link, bool estimated)
{
	struct prof_link calls = climb->links->list.at[link];
	struct prof_branch branch = prof_function_branch(climb->outline, parent, calls.caller);

	for (size_t event = 0; event < climb->width; event++) {
		uint64_t weight = prof_magnitude(prof_link_costs(climb->links, link)[event]);

		climb->parts[event] = prof_signed_like(
			climb->amounts[event], prof_split_next(&climb->splits[event], weight));
	}
	if (prof_all_zero(climb->parts, climb->width))
		return NULL;
	branch.calls = calls.count;
	branch.estimated = estimated;
	branch.recursive = is_on_path(climb->outline, parent, calls.caller);
	return prof_outline_add(climb->outline, branch, climb->parts, NULL);
}

/* People need not be told on every path how main() was started. */
static bool is_far_enough(const struct prof_outline *outline, const struct prof_branch *branch)
{
	return outline->for_people &&
	       strcmp(prof_function_name(outline->view->profile, branch->function), "main") == 0;
}

static prof_error *open_branch(struct climb *climb, prof_id index)
{
	struct prof_outline *outline = climb->outline;
	struct prof_branch *branch = &outline->branches.at[index];
	size_t unit = prof_unit_of(&climb->links->functions, branch->group);
	struct prof_list entries = prof_list_at(&climb->entries, unit);
	double share = prof_greatest_share(prof_branch_costs(outline, index), outline->view->totals,
					   climb->width);

	if (!entries.count || branch->recursive || is_far_enough(outline, branch))
		return NULL;
	branch->cut = branch->depth == outline->depth || entries.count > climb->steps_left ||
		      share < (outline->threshold > 0 ? outline->threshold / 100 : LEAST_SHARE);
	if (branch->cut)
		return NULL;
	climb->steps_left -= entries.count;
	memcpy(climb->amounts, prof_branch_costs(outline, index), climb->width * sizeof(int64_t));

	bool estimated = plan(climb, entries, prof_unit_costs(outline, unit)) || branch->estimated;

	for (size_t i = 0; i < entries.count; i++)
		PROF_TRY(add_caller(climb, index, entries.at[i], estimated));
	return NULL;
}

static prof_error *grow(struct climb *climb)
{
	struct prof_outline *outline = climb->outline;
	const struct prof_breakdown *functions = &climb->links->functions;

	PROF_TRY(list_entries(climb));
	PROF_TRY(PROF_NEW(&climb->splits, climb->width));
	PROF_TRY(PROF_NEW(&climb->amounts, climb->width));
	PROF_TRY(PROF_NEW(&climb->parts, climb->width));
	for (prof_id group = 0; group < functions->groups.count; group++) {
		struct prof_branch branch = prof_function_branch(outline, PROF_TRUNK, group);
		const int64_t *self = functions->self + group * climb->width;

		branch.calls = functions->call_counts[group];
		if (!prof_all_zero(self, climb->width))
			PROF_TRY(prof_outline_add(outline, branch, self, NULL));
	}
	/* Breadth first, so that it is the deepest callers that go if the steps run out. */
	for (prof_id branch = 1; branch < outline->branches.count; branch++)
		PROF_TRY(open_branch(climb, branch));
	return NULL;
}

prof_error *prof_outline_callers(struct prof_outline *outline)
{
	struct climb climb = {.outline = outline,
			      .links = &outline->links,
			      .width = outline->view->event_count,
			      .steps_left = BASE_STEPS + outline->links.list.count};
	prof_error *err = grow(&climb);

	prof_lists_clear(&climb.entries);
	free(climb.splits);
	free(climb.amounts);
	free(climb.parts);
	return err;
}
