#include "libprof/analysis/calls/counted-callers.h"

#include "libprof/analysis/view/cells.h"
#include "libprof/base/keys.h"

/* A function has its count on one line and its calls on others. Their stacks share this key. */
static uint64_t context_of(const struct prof_view *view, size_t stack)
{
	return prof_pair(view->stacks[stack].caller,
			 view->profile->frames.at[view->stacks[stack].frame].function);
}

/* Flag in @kept the focused stacks, and every line of the functions on the way to them. */
static prof_error *flag_callers(const struct prof_view *view, const bool *focused, bool *kept)
{
	struct prof_keys contexts = {0};
	prof_error *err = NULL;
	prof_id unused;

	for (size_t stack = view->stack_count; !err && stack--;) {
		if (kept[stack] && !focused[stack])
			err = prof_keys_add(&contexts, context_of(view, stack), &unused);
		kept[stack] |= focused[stack];
		if (kept[stack] && view->stacks[stack].caller != PROF_NONE)
			kept[view->stacks[stack].caller] = true;
	}
	for (size_t stack = 0; !err && stack < view->stack_count; stack++)
		kept[stack] = focused[stack] ||
			      prof_keys_find(&contexts, context_of(view, stack)) != PROF_NONE;
	prof_keys_clear(&contexts);
	return err;
}

prof_error *prof_keep_with_counted_callers(struct prof_view *view, const bool *focused)
{
	size_t width = view->event_count;
	prof_error *err;
	bool *kept;

	PROF_TRY(PROF_NEW(&kept, view->stack_count));
	if (!(err = flag_callers(view, focused, kept)))
		err = prof_view_keep_cells(view, kept);
	for (size_t cell = 0; !err && cell < view->cell_count; cell++) {
		if (!focused[view->keys[cell]])
			memset(view->own.costs + cell * width, 0, width * sizeof(int64_t));
	}
	free(kept);
	return err;
}
