#include "libprof/analysis/calls/stack-walk.h"

#include "libprof/base/number.h"

static void measure(struct prof_stack_walk *walk, const struct prof_view *view)
{
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		for (prof_id stack = view->keys[cell]; stack != PROF_NONE && !walk->sizes[stack];
		     stack = view->stacks[stack].caller) {
			walk->sizes[stack] = 1;
			walk->count++;
		}
	}
	for (size_t stack = view->stack_count; stack--;) {
		if (view->stacks[stack].caller != PROF_NONE)
			walk->sizes[view->stacks[stack].caller] += walk->sizes[stack];
	}
}

/* @ends has the first free position beneath each stack: the end of its range, once all are in. */
static void arrange(struct prof_stack_walk *walk, const struct prof_view *view, uint32_t *ends)
{
	uint32_t end_of_roots = 0;

	for (prof_id stack = 0; stack < view->stack_count; stack++) {
		prof_id caller = view->stacks[stack].caller;
		uint32_t *position = caller == PROF_NONE ? &end_of_roots : &ends[caller];

		if (!walk->sizes[stack])
			continue;
		walk->stacks[*position] = stack;
		ends[stack] = *position + 1;
		*position += walk->sizes[stack];
	}
}

static int64_t *costs_of(const struct prof_stack_walk *walk, const uint32_t *ends, prof_id stack)
{
	return walk->costs + (ends[stack] - walk->sizes[stack]) * walk->event_count;
}

static prof_error *add_up(struct prof_stack_walk *walk, const struct prof_view *view,
			  const uint32_t *ends)
{
	for (size_t cell = 0; cell < view->cell_count; cell++)
		PROF_TRY(prof_add_costs_checked(costs_of(walk, ends, view->keys[cell]),
						prof_view_costs(view, cell), walk->event_count));
	for (size_t position = walk->count; position--;) {
		prof_id caller = view->stacks[walk->stacks[position]].caller;

		if (caller != PROF_NONE)
			PROF_TRY(prof_add_costs_checked(costs_of(walk, ends, caller),
							walk->costs + position * walk->event_count,
							walk->event_count));
	}
	return NULL;
}

prof_error *prof_stack_walk_open(struct prof_stack_walk *walk, const struct prof_view *view)
{
	uint32_t *ends;

	*walk = (struct prof_stack_walk){.event_count = view->event_count};
	PROF_TRY(PROF_NEW(&walk->sizes, view->stack_count));
	measure(walk, view);
	PROF_TRY(PROF_NEW(&walk->stacks, walk->count));
	PROF_TRY(PROF_NEW(&walk->costs, walk->count * walk->event_count));
	PROF_TRY(PROF_NEW(&ends, view->stack_count));
	arrange(walk, view, ends);
	prof_error *err = add_up(walk, view, ends);

	free(ends);
	return err;
}

void prof_stack_walk_close(struct prof_stack_walk *walk)
{
	free(walk->stacks);
	free(walk->sizes);
	free(walk->costs);
	*walk = (struct prof_stack_walk){0};
}

prof_error *prof_stack_walk_count(const struct prof_stack_walk *walk, size_t position,
				  int64_t *sums, uint32_t *counted)
{
	if (position < *counted)
		return NULL;
	*counted = (uint32_t)position + walk->sizes[walk->stacks[position]];
	return prof_add_costs_checked(sums, walk->costs + position * walk->event_count,
				      walk->event_count);
}
