/*
 * A call graph from the top down. The graph knows what all the calls from one function to another
 * cost, but not by which path the caller was reached. So nothing is divided: each function is
 * opened once, under its costliest caller, and each link is one branch with its recorded cost.
 */
#include "libprof/analysis/calls/shares.h"
#include "libprof/analysis/tree/steps.h"
#include "libprof/base/number.h"

/* A branch whose function may be opened there. */
struct candidate {
	uint64_t size;
	prof_id branch;
};

struct descent {
	struct prof_outline *outline;
	const struct prof_links *links;
	size_t width, event;
	PROF_ARRAY(struct candidate) queue; /* a heap, with the greatest on top */
	bool *is_open;                      /* by group */
};

static bool precedes(struct candidate a, struct candidate b)
{
	return a.size != b.size ? a.size > b.size : a.branch < b.branch;
}

static void set_self(struct descent *descent, prof_id branch, const int64_t *self)
{
	descent->outline->branches.at[branch].has_self = true;
	prof_add_costs(prof_branch_self(descent->outline, branch), self, descent->width);
}

/* Queue the latest branch, with @costs as its priority. A leaf has nothing to open. */
static prof_error *enqueue(struct descent *descent, const int64_t *costs)
{
	struct candidate candidate = {costs ? prof_magnitude(costs[descent->event]) : 0,
				      prof_last_branch(descent->outline)};
	const struct prof_branch *branch = &descent->outline->branches.at[candidate.branch];
	size_t at = descent->queue.count;

	if (!prof_list_at(&descent->links->callees, branch->group).count) {
		if (!branch->lacks_costs)
			set_self(descent, candidate.branch,
				 prof_branch_costs(descent->outline, candidate.branch));
		return NULL;
	}
	PROF_TRY(PROF_APPEND(&descent->queue, candidate));
	for (; at && precedes(candidate, descent->queue.at[(at - 1) / 2]); at = (at - 1) / 2)
		descent->queue.at[at] = descent->queue.at[(at - 1) / 2];
	descent->queue.at[at] = candidate;
	return NULL;
}

static prof_id dequeue(struct descent *descent)
{
	struct candidate *queue = descent->queue.at, top = queue[0],
			 last = queue[--descent->queue.count];
	size_t at = 0;

	for (size_t child = 1; child < descent->queue.count; at = child, child = 2 * at + 1) {
		if (child + 1 < descent->queue.count && precedes(queue[child + 1], queue[child]))
			child++;
		if (!precedes(queue[child], last))
			break;
		queue[at] = queue[child];
	}
	queue[at] = last;
	return top.branch;
}

static bool falls_short(const struct descent *descent, const int64_t *part, const int64_t *whole)
{
	return prof_falls_short(prof_magnitude(part[descent->event]),
				prof_magnitude(whole[descent->event]));
}

/*
 * The costs by which the branch of a link is queued. Within a cycle they are the whole cycle's, so
 * that it is opened all in one place. Other recursion leads nowhere new, and comes last.
 */
static const int64_t *priority_of(const struct descent *descent, prof_id index)
{
	const struct prof_breakdown *functions = descent->links->functions;
	struct prof_link link = descent->links->list.at[index];
	size_t vertex = prof_vertex_of(functions, link.callee);

	if (functions->cycles[link.callee] && prof_vertex_of(functions, link.caller) == vertex)
		return prof_vertex_costs(descent->outline, vertex);
	return link.recursive ? NULL : prof_link_costs(descent->links, index);
}

static prof_error *add_callees(struct descent *descent, prof_id parent)
{
	struct prof_list callees =
		prof_list_at(&descent->links->callees, descent->outline->branches.at[parent].group);

	for (size_t i = 0; i < callees.count; i++) {
		PROF_TRY(prof_outline_add_link(descent->outline, parent, callees.at[i],
					       PROF_CALLEE));
		PROF_TRY(enqueue(descent, priority_of(descent, callees.at[i])));
	}
	return NULL;
}

static prof_error *open_branch(struct descent *descent, prof_id index)
{
	struct prof_outline *outline = descent->outline;
	struct prof_branch *branch = &outline->branches.at[index];
	const struct prof_breakdown *functions = descent->links->functions;
	const int64_t *costs = prof_branch_costs(outline, index);

	branch->repeated = descent->is_open[branch->group];
	branch->cut = !branch->repeated && branch->depth == outline->request.depth;
	if (branch->repeated || branch->cut)
		return NULL;
	descent->is_open[branch->group] = true;
	/* Reached within its cycle, a member shows the cost that it has in the summary. */
	branch->recursive &= !branch->lacks_costs;
	branch->lacks_costs = false;
	branch->shared =
		falls_short(descent, costs, functions->inclusive + branch->group * descent->width);
	set_self(descent, index, functions->self + branch->group * descent->width);
	return add_callees(descent, index);
}

struct vertex {
	prof_id group; /* its costliest function */
	bool is_entered;
};

static prof_error *add_root(struct descent *descent, struct vertex vertex, const int64_t *costs,
			    const int64_t *called)
{
	struct prof_outline *outline = descent->outline;

	if (vertex.is_entered && !falls_short(descent, called, costs))
		return NULL;
	PROF_TRY(prof_outline_add(outline, prof_function_branch(outline, PROF_ROOT, vertex.group),
				  costs, NULL));
	int64_t *rest = prof_branch_costs(outline, prof_last_branch(outline));

	for (size_t event = 0; vertex.is_entered && event < descent->width; event++) {
		uint64_t size = prof_magnitude(costs[event]);

		rest[event] = prof_signed_like(
			costs[event], size - PROF_MIN(size, prof_magnitude(called[event])));
	}
	return enqueue(descent, rest);
}

static prof_error *measure_vertices(const struct descent *descent, struct vertex *vertices,
				    int64_t *called)
{
	const struct prof_links *links = descent->links;
	const struct prof_breakdown *functions = links->functions;
	const int64_t *leading = functions->inclusive + descent->event;

	for (prof_id group = (prof_id)functions->groups.count; group--;)
		vertices[group].group = vertices[prof_vertex_of(functions, group)].group = group;
	for (prof_id group = 0; group < functions->groups.count; group++) {
		struct vertex *vertex = &vertices[prof_vertex_of(functions, group)];

		if (leading[group * descent->width] > leading[vertex->group * descent->width])
			vertex->group = group;
	}
	for (size_t i = 0; i < links->list.count; i++) {
		size_t vertex = prof_vertex_of(functions, links->list.at[i].callee);

		if (links->list.at[i].recursive)
			continue;
		vertices[vertex].is_entered = true;
		PROF_TRY(prof_add_costs_checked(called + vertex * descent->width,
						prof_link_costs(links, i), descent->width));
	}
	return NULL;
}

/* The roots are what no call, or not enough of them, accounts for. */
static prof_error *add_roots(struct descent *descent)
{
	const struct prof_breakdown *functions = descent->links->functions;
	size_t count = prof_vertex_count(functions);
	struct vertex *vertices = NULL;
	int64_t *called = NULL;
	prof_error *err;

	if (!(err = PROF_NEW(&vertices, count)) &&
	    !(err = PROF_NEW(&called, count * descent->width)))
		err = measure_vertices(descent, vertices, called);
	for (size_t i = 0; !err && i < count; i++) {
		if (prof_vertex_of(functions, vertices[i].group) == i)
			err = add_root(descent, vertices[i], prof_vertex_costs(descent->outline, i),
				       called + i * descent->width);
	}
	free(vertices);
	free(called);
	return err;
}

prof_error *prof_outline_callees(struct prof_outline *outline)
{
	struct descent descent = {.outline = outline,
				  .links = outline->links,
				  .width = outline->view->event_count,
				  .event = outline->view->event};

	PROF_TRY(PROF_NEW(&descent.is_open, outline->links->functions->groups.count));
	prof_error *err = add_roots(&descent);

	while (!err && descent.queue.count)
		err = open_branch(&descent, dequeue(&descent));
	free(descent.queue.at);
	free(descent.is_open);
	return err;
}
