/*
 * A call graph from the top down. The graph knows what all the calls from one function to another
 * cost, but not by which path the caller was reached. So nothing is divided: each function is
 * opened once, under its costliest caller, and each link is one branch with its recorded cost.
 */
#include "libprof/analysis/calls/shares.h"
#include "libprof/analysis/tree/outline.h"
#include "libprof/base/number.h"

/* A branch whose function may be opened there. */
struct bud {
	uint64_t size;
	prof_id branch;
};

struct growth {
	struct prof_outline *outline;
	const struct prof_links *links;
	size_t width, event;
	PROF_ARRAY(struct bud) buds; /* a heap, with the greatest on top */
	bool *is_open;               /* by group */
};

static bool precedes(struct bud a, struct bud b)
{
	return a.size != b.size ? a.size > b.size : a.branch < b.branch;
}

static void set_self(struct growth *growth, prof_id branch, const int64_t *self)
{
	growth->outline->branches.at[branch].has_self = true;
	prof_add_costs(prof_branch_self(growth->outline, branch), self, growth->width);
}

/* The latest branch, which counts for as much as @costs. A leaf need not wait for its turn. */
static prof_error *push_bud(struct growth *growth, const int64_t *costs)
{
	struct bud bud = {costs ? prof_magnitude(costs[growth->event]) : 0,
			  prof_last_branch(growth->outline)};
	const struct prof_branch *branch = &growth->outline->branches.at[bud.branch];
	size_t at = growth->buds.count;

	if (!prof_list_at(&growth->links->callees, branch->group).count) {
		if (!branch->lacks_costs)
			set_self(growth, bud.branch,
				 prof_branch_costs(growth->outline, bud.branch));
		return NULL;
	}
	PROF_TRY(PROF_APPEND(&growth->buds, bud));
	for (; at && precedes(bud, growth->buds.at[(at - 1) / 2]); at = (at - 1) / 2)
		growth->buds.at[at] = growth->buds.at[(at - 1) / 2];
	growth->buds.at[at] = bud;
	return NULL;
}

static prof_id pop_bud(struct growth *growth)
{
	struct bud *buds = growth->buds.at, top = buds[0], last = buds[--growth->buds.count];
	size_t at = 0;

	for (size_t child = 1; child < growth->buds.count; at = child, child = 2 * at + 1) {
		if (child + 1 < growth->buds.count && precedes(buds[child + 1], buds[child]))
			child++;
		if (!precedes(buds[child], last))
			break;
		buds[at] = buds[child];
	}
	buds[at] = last;
	return top.branch;
}

static bool falls_short(const struct growth *growth, const int64_t *part, const int64_t *whole)
{
	return prof_falls_short(prof_magnitude(part[growth->event]),
				prof_magnitude(whole[growth->event]));
}

/* A cycle is opened all in one place, and other recursion leads nowhere new. */
static const int64_t *rank_of(const struct growth *growth, prof_id index)
{
	const struct prof_breakdown *functions = &growth->links->functions;
	struct prof_link link = growth->links->list.at[index];
	size_t unit = prof_unit_of(functions, link.callee);

	if (functions->cycles[link.callee] && prof_unit_of(functions, link.caller) == unit)
		return prof_unit_costs(growth->outline, unit);
	return link.recursive ? NULL : prof_link_costs(growth->links, index);
}

static prof_error *add_callees(struct growth *growth, prof_id parent)
{
	struct prof_list callees =
		prof_list_at(&growth->links->callees, growth->outline->branches.at[parent].group);

	for (size_t i = 0; i < callees.count; i++) {
		PROF_TRY(
			prof_outline_add_link(growth->outline, parent, callees.at[i], PROF_CALLEE));
		PROF_TRY(push_bud(growth, rank_of(growth, callees.at[i])));
	}
	return NULL;
}

static prof_error *open_branch(struct growth *growth, prof_id index)
{
	struct prof_outline *outline = growth->outline;
	struct prof_branch *branch = &outline->branches.at[index];
	const struct prof_breakdown *functions = &growth->links->functions;
	const int64_t *costs = prof_branch_costs(outline, index);

	branch->repeated = growth->is_open[branch->group];
	branch->cut = !branch->repeated && branch->depth == outline->depth;
	if (branch->repeated || branch->cut)
		return NULL;
	growth->is_open[branch->group] = true;
	/* Reached within its cycle, a member shows the cost that it has in the summary. */
	branch->recursive &= !branch->lacks_costs;
	branch->lacks_costs = false;
	branch->shared =
		falls_short(growth, costs, functions->inclusive + branch->group * growth->width);
	set_self(growth, index, functions->self + branch->group * growth->width);
	return add_callees(growth, index);
}

struct unit {
	prof_id group; /* its costliest function */
	bool is_entered;
};

static prof_error *add_root(struct growth *growth, struct unit unit, const int64_t *costs,
			    const int64_t *called)
{
	struct prof_outline *outline = growth->outline;

	if (unit.is_entered && !falls_short(growth, called, costs))
		return NULL;
	PROF_TRY(prof_outline_add(outline, prof_function_branch(outline, PROF_TRUNK, unit.group),
				  costs, NULL));
	int64_t *rest = prof_branch_costs(outline, prof_last_branch(outline));

	for (size_t event = 0; unit.is_entered && event < growth->width; event++) {
		uint64_t size = prof_magnitude(costs[event]);

		rest[event] = prof_signed_like(
			costs[event], size - PROF_MIN(size, prof_magnitude(called[event])));
	}
	return push_bud(growth, rest);
}

static prof_error *measure_units(const struct growth *growth, struct unit *units, int64_t *called)
{
	const struct prof_links *links = growth->links;
	const struct prof_breakdown *functions = &links->functions;
	const int64_t *leading = functions->inclusive + growth->event;

	for (prof_id group = (prof_id)functions->groups.count; group--;)
		units[group].group = units[prof_unit_of(functions, group)].group = group;
	for (prof_id group = 0; group < functions->groups.count; group++) {
		struct unit *unit = &units[prof_unit_of(functions, group)];

		if (leading[group * growth->width] > leading[unit->group * growth->width])
			unit->group = group;
	}
	for (size_t i = 0; i < links->list.count; i++) {
		size_t unit = prof_unit_of(functions, links->list.at[i].callee);

		if (links->list.at[i].recursive)
			continue;
		units[unit].is_entered = true;
		PROF_TRY(prof_add_costs_checked(called + unit * growth->width,
						prof_link_costs(links, i), growth->width));
	}
	return NULL;
}

/* The roots are what no call, or not enough of them, accounts for. */
static prof_error *add_roots(struct growth *growth)
{
	const struct prof_breakdown *functions = &growth->links->functions;
	size_t count = prof_unit_count(functions);
	struct unit *units = NULL;
	int64_t *called = NULL;
	prof_error *err;

	if (!(err = PROF_NEW(&units, count)) && !(err = PROF_NEW(&called, count * growth->width)))
		err = measure_units(growth, units, called);
	for (size_t i = 0; !err && i < count; i++) {
		if (prof_unit_of(functions, units[i].group) == i)
			err = add_root(growth, units[i], prof_unit_costs(growth->outline, i),
				       called + i * growth->width);
	}
	free(units);
	free(called);
	return err;
}

prof_error *prof_outline_callees(struct prof_outline *outline)
{
	struct growth growth = {.outline = outline,
				.links = &outline->links,
				.width = outline->view->event_count,
				.event = outline->view->event};

	PROF_TRY(PROF_NEW(&growth.is_open, outline->links.functions.groups.count));
	prof_error *err = add_roots(&growth);

	while (!err && growth.buds.count)
		err = open_branch(&growth, pop_bud(&growth));
	free(growth.buds.at);
	free(growth.is_open);
	return err;
}
