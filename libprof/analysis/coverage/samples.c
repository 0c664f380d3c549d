/* How often each instruction ran. */
#include "libprof/analysis/coverage/measure.h"

static int by_object_and_address(const void *left, const void *right, void *unused)
{
	const struct prof_code_sample *a = left, *b = right;

	(void)unused;
	if (a->object != b->object)
		return PROF_ORDER(a->object, b->object);
	if (a->address != b->address)
		return PROF_ORDER(a->address, b->address);
	return PROF_ORDER(a->frame, b->frame);
}

static prof_error *add_sample(prof_sample_list *list, const prof_profile *profile, prof_id frame,
			      int64_t executed, int64_t calls)
{
	const struct prof_frame *place = &profile->frames.at[frame];
	prof_id object = profile->functions.at[place->function].object;

	if (object == PROF_NO_TEXT || (executed <= 0 && calls <= 0))
		return NULL;
	return PROF_APPEND(
		list, (struct prof_code_sample){place->address, executed, calls, frame, object});
}

prof_error *prof_list_samples(prof_sample_list *list, const struct prof_view *view, prof_id event)
{
	const prof_profile *profile = view->profile;

	for (size_t cell = 0; cell < view->cell_count; cell++)
		PROF_TRY(add_sample(list, profile, prof_view_frame(view, cell),
				    prof_view_costs(view, cell)[event], 0));
	for (const struct prof_call *call = view->calls; call < view->calls + view->call_count;
	     call++) {
		const char *callee =
			prof_function_name(profile, profile->frames.at[call->target].function);

		/* Lazy binding makes two calls of a site's first one. */
		if (!prof_span_starts(prof_span_of(callee), "_dl_runtime_resolve"))
			PROF_TRY(add_sample(list, profile, call->site, 0, call->count));
	}
	prof_sort(list->at, list->count, sizeof *list->at, by_object_and_address, NULL);
	return NULL;
}

int64_t prof_times_run(const struct prof_code_samples *samples, uint64_t address)
{
	int64_t executed = 0, calls = 0;

	for (size_t i = PROF_COUNT_BELOW(samples, address);
	     i < samples->count && samples->at[i].address == address; i++) {
		executed += samples->at[i].executed;
		if (__builtin_add_overflow(calls, samples->at[i].calls, &calls))
			calls = INT64_MAX;
	}
	/* Unless told --skip-plt=no, Callgrind charges a library call's stub to the call itself. */
	return calls > 0 ? PROF_MIN(executed, calls) : executed;
}
