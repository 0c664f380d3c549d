/* The option "fail-leak". */
#include "libprof/analysis/gates/gates.h"

#include "libprof/analysis/growth/growth.h"
#include "libprof/base/units.h"

/* heap-admin only follows the sites. What lies below a threshold may hold any leak. */
static void judge_sites(struct prof_gate *gate, const struct prof_growth *growth, uint32_t pid)
{
	for (prof_id i = 0; i < growth->sites.count; i++) {
		struct prof_verdict verdict = growth->sites.at[i].verdict;
		struct prof_group site = prof_group_at(&growth->groups, i);

		if (site.function_id == PROF_HEAP_ADMIN ||
		    verdict.growth <= prof_number_of(gate->limit))
			continue;
		if (gate->leak.failures++ && verdict.growth <= gate->leak.verdict.growth)
			continue;
		gate->leak.verdict = verdict;
		gate->leak.function = site.function;
		gate->leak.pid = pid;
	}
}

/* A process that is too short to tell, such as a fork that soon exits, fails only if it rose. */
static prof_error *judge_heap(struct prof_gate *gate, const struct prof_view *heap,
			      const struct prof_metrics *metrics, uint32_t pid, bool *can_tell)
{
	struct prof_growth growth;
	prof_error *err = prof_growth_open(&growth, heap, metrics, PROF_BY_FUNCTION);

	if (!err && (growth.periods.can_tell || growth.sample_count > 1))
		judge_sites(gate, &growth, pid);
	*can_tell |= !err && growth.periods.can_tell && growth.sample_count;
	prof_growth_close(&growth);
	return err;
}

static prof_error *judge_heaps(struct prof_gate *gate, const struct prof_view *all,
			       const struct prof_metrics *metrics)
{
	bool can_tell = false;

	for (size_t first = 0, end = 0; first < all->slices.count; first = end) {
		const struct prof_snapshot *snapshot = prof_slice_snapshot(all, first);
		struct prof_view heap = *all; /* borrows everything */
		bool is_in_window = false;

		for (; end < all->slices.count &&
		       prof_slice_snapshot(all, end)->series == snapshot->series;
		     end++)
			is_in_window |= prof_slice_in_window(all, end);
		heap.slices.at += first;
		heap.slices.count = end - first;
		if (is_in_window)
			PROF_TRY(judge_heap(gate, &heap, metrics,
					    end - first < all->slices.count ? snapshot->pid : 0,
					    &can_tell));
	}
	gate->passes = can_tell && !gate->leak.failures;
	return NULL;
}

prof_error *prof_gate_leaks(struct prof_gate *gate, const struct prof_view *view,
			    const struct prof_metrics *metrics, const prof_options *opts)
{
	struct prof_view all;
	prof_error *err;

	*gate = (struct prof_gate){PROF_OPT_FAIL_LEAK, metrics->measure, .leak = {.failures = 0},
				   .text = prof_option_text(opts, PROF_OPT_FAIL_LEAK, "")};
	PROF_TRY(prof_parse_amount(&gate->limit, NULL, prof_span_of(gate->text),
				   metrics->all.at[gate->metric].unit, "fail-leak"));
	if (!(err = prof_open_every_heap(&all, view->origin.profile, opts)))
		err = judge_heaps(gate, &all, metrics);
	/* A name that "rename" made goes with its view, and @view has made the same. */
	if (gate->leak.function)
		gate->leak.function = prof_string(
			view->profile, prof_strings_find(&view->profile->strings,
							 prof_span_of(gate->leak.function)));
	prof_view_close(&all);
	return err;
}
