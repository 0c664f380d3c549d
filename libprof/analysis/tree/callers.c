/*
 * A call graph from the bottom up: each function's self cost, divided among its callers in
 * proportion to what their calls cost, and so on. That is exact while a function has one caller,
 * or while all of its cost is being followed. A cycle is called by those that call into it.
 */
#include "libprof/analysis/calls/shares.h"
#include "libprof/analysis/tree/steps.h"
#include "libprof/base/number.h"

/* Paths multiply, so only so many links are followed, beyond one visit to each. */
#define BASE_STEPS 200000
#define LEAST_SHARE 0.0001 /* that is followed, if there is no threshold */
#define LONGEST_LOOP 64    /* that is noticed */

struct ascent {
	struct prof_outline *outline;
	const struct prof_links *links;
	size_t width, steps_left;
	struct prof_lists entries; /* by vertex: the links into it */
	struct prof_split *splits; /* by event */
	int64_t *amounts, *parts;  /* a row each */
};

static prof_error *list_entries(struct ascent *ascent)
{
	const struct prof_links *links = ascent->links;
	const struct prof_breakdown *functions = links->functions;
	prof_id *vertices;

	PROF_TRY(prof_new_ids(&vertices, links->list.count));
	for (size_t i = 0; i < links->list.count; i++) {
		if (!links->list.at[i].recursive)
			vertices[i] = (prof_id)prof_vertex_of(functions, links->list.at[i].callee);
	}
	prof_error *err = prof_lists_fill(&ascent->entries, prof_vertex_count(functions), vertices,
					  links->list.count);

	free(vertices);
	return err;
}

/* Plan the division of the amounts among @entries, and say whether it is a guess. */
static bool plan(struct ascent *ascent, struct prof_list entries, const int64_t *inclusive)
{
	bool is_guess = false;

	for (size_t event = 0; event < ascent->width; event++) {
		struct prof_split split = {.amount = prof_magnitude(ascent->amounts[event])};
		uint64_t all = prof_magnitude(inclusive[event]);
		size_t ways = 0;

		for (size_t i = 0; i < entries.count; i++) {
			int64_t cost = prof_link_costs(ascent->links, entries.at[i])[event];

			split.whole = prof_add_weight(split.whole, prof_magnitude(cost));
			ways += cost != 0;
		}
		if (prof_falls_short(split.whole, all)) {
			split.whole = all;
			ways++;
		}
		is_guess |= ways > 1 && split.amount && split.amount != all;
		ascent->splits[event] = split;
	}
	return is_guess;
}

static bool is_on_path(const struct prof_outline *outline, prof_id branch, prof_id group)
{
	for (int step = 0; branch != PROF_ROOT && step < LONGEST_LOOP; step++) {
		if (outline->branches.at[branch].group == group)
			return true;
		branch = outline->branches.at[branch].parent;
	}
	return false;
}

static prof_error *add_caller(struct ascent *ascent, prof_id parent, prof_id link, bool estimated)
{
	struct prof_link calls = ascent->links->list.at[link];
	struct prof_branch branch = prof_function_branch(ascent->outline, parent, calls.caller);

	for (size_t event = 0; event < ascent->width; event++) {
		uint64_t weight = prof_magnitude(prof_link_costs(ascent->links, link)[event]);

		ascent->parts[event] = prof_signed_like(
			ascent->amounts[event], prof_split_next(&ascent->splits[event], weight));
	}
	if (prof_all_zero(ascent->parts, ascent->width))
		return NULL;
	branch.calls = calls.count;
	branch.estimated = estimated;
	branch.recursive = is_on_path(ascent->outline, parent, calls.caller);
	return prof_outline_add(ascent->outline, branch, ascent->parts, NULL);
}

static bool is_main(const prof_profile *profile, prof_id function)
{
	return strcmp(prof_function_name(profile, function), "main") == 0;
}

static prof_error *open_branch(struct ascent *ascent, prof_id index)
{
	struct prof_outline *outline = ascent->outline;
	struct prof_branch *branch = &outline->branches.at[index];
	size_t vertex = prof_vertex_of(ascent->links->functions, branch->group);
	struct prof_list entries = prof_list_at(&ascent->entries, vertex);
	double share = prof_greatest_share(prof_branch_costs(outline, index), outline->view->totals,
					   ascent->width);

	if (!entries.count || branch->recursive ||
	    (outline->request.stops_at_main && is_main(outline->view->profile, branch->function)))
		return NULL;
	branch->cut = branch->depth == outline->request.depth ||
		      entries.count > ascent->steps_left ||
		      share < (outline->request.threshold > 0 ? outline->request.threshold / 100
							      : LEAST_SHARE);
	if (branch->cut)
		return NULL;
	ascent->steps_left -= entries.count;
	memcpy(ascent->amounts, prof_branch_costs(outline, index), ascent->width * sizeof(int64_t));

	bool estimated =
		plan(ascent, entries, prof_vertex_costs(outline, vertex)) || branch->estimated;

	for (size_t i = 0; i < entries.count; i++)
		PROF_TRY(add_caller(ascent, index, entries.at[i], estimated));
	return NULL;
}

static prof_error *add_branches(struct ascent *ascent)
{
	struct prof_outline *outline = ascent->outline;
	const struct prof_breakdown *functions = ascent->links->functions;

	PROF_TRY(list_entries(ascent));
	PROF_TRY(PROF_NEW(&ascent->splits, ascent->width));
	PROF_TRY(PROF_NEW(&ascent->amounts, ascent->width));
	PROF_TRY(PROF_NEW(&ascent->parts, ascent->width));
	for (prof_id group = 0; group < functions->groups.count; group++) {
		struct prof_branch branch = prof_function_branch(outline, PROF_ROOT, group);
		const int64_t *self = functions->self + group * ascent->width;

		branch.calls = functions->call_counts[group];
		if (!prof_all_zero(self, ascent->width))
			PROF_TRY(prof_outline_add(outline, branch, self, NULL));
	}
	/* Breadth first, so that it is the deepest callers that go if the steps run out. */
	for (prof_id branch = 1; branch < outline->branches.count; branch++)
		PROF_TRY(open_branch(ascent, branch));
	return NULL;
}

prof_error *prof_outline_callers(struct prof_outline *outline)
{
	struct ascent ascent = {.outline = outline,
				.links = outline->links,
				.width = outline->view->event_count,
				.steps_left = BASE_STEPS + outline->links->list.count};
	prof_error *err = add_branches(&ascent);

	prof_lists_clear(&ascent.entries);
	free(ascent.splits);
	free(ascent.amounts);
	free(ascent.parts);
	return err;
}
