#include "formats/load/unseen-heap.h"

#include "libprof/debuginfo/allocator.h"
#include "libprof/symbols/words.h"

#include <stdlib.h>

static bool has_event_among(const prof_profile *profile, const char *names)
{
	for (size_t i = 0; i < profile->events.count; i++) {
		if (prof_is_listed(prof_span_of(profile->events.at[i].name), names))
			return true;
	}
	return false;
}

/* The events tell these collectors' own files from what was converted to their formats. */
static bool replaced_malloc(const prof_profile *profile, const struct prof_source *input)
{
	return prof_is_listed(prof_span_of(input->format),
			      "massif memcheck dhat heaptrack callgrind ") &&
	       has_event_among(profile, "bytes gb curB RB ") &&
	       !prof_span_starts(prof_span_of(profile->root_label), "(page allocation");
}

static bool holds_heap(const prof_profile *profile, size_t snapshot)
{
	struct prof_range cells = profile->snapshots.at[snapshot].cells;
	const int64_t *totals = prof_snapshot_totals(profile, snapshot);
	int64_t stack_memory = 0;

	for (size_t i = cells.first; profile->has_stacks && i < cells.first + cells.count; i++) {
		if (profile->stacks.at[profile->cell_keys.at[i]].frame == PROF_STACK_MEMORY)
			stack_memory = *prof_cell_costs(profile, i);
	}
	for (size_t event = 0; event < profile->events.count; event++) {
		if (totals[event] != (event ? 0 : stack_memory))
			return true;
	}
	return false;
}

static prof_error *complain(const struct prof_source *input, const char *program, const char *cause,
			    bool is_fatal, const prof_options *opts)
{
	prof_error *err = prof_fail(PROF_ERR_UNSUITABLE, "%s: %s %s", input->path, program, cause);

	if (is_fatal || err == prof_no_memory())
		return err;
	prof_warn(opts, "%s", prof_error_message(err));
	prof_error_free(err);
	return NULL;
}

#define USE_PPROF "; profile that with runtime/pprof"

static prof_error *judge(const prof_profile *profile, const struct prof_source *input,
			 const char *program, enum prof_allocator allocator, bool is_empty,
			 const prof_options *opts)
{
	bool lists_only_leaks = has_event_among(profile, "definite RB ");

	if (allocator == PROF_ALLOCATOR_GO)
		return complain(input, program,
				"is written in Go, so the collector did not see its heap" USE_PPROF,
				prof_is_strict(opts), opts);
	if (allocator == PROF_ALLOCATOR_GO_AND_C)
		return complain(input, program,
				"has a Go heap too, which the collector did not see" USE_PPROF,
				false, opts);
	if (allocator == PROF_ALLOCATOR_STATIC && is_empty)
		return complain(input, program,
				"is linked statically, so the collector did not see its heap; "
				"record a build that is linked dynamically",
				prof_is_strict(opts), opts);
	if (allocator == PROF_ALLOCATOR_UNKNOWN &&
	    (lists_only_leaks ? input->counts_no_allocation : is_empty))
		return complain(input, program,
				"made no allocation that the collector saw, as when a program is "
				"static or written in Go; --binary names it for a check",
				false, opts);
	return NULL;
}

prof_error *prof_check_heaps_were_seen(const prof_profile *profile, const prof_options *opts)
{
	prof_id sound = PROF_NONE; /* the latest command that was fine: a run may fork often */

	if (!prof_is_heap(profile) || profile->is_series)
		return NULL;
	for (size_t end = 0; end < profile->snapshots.count;) {
		const struct prof_snapshot *first = &profile->snapshots.at[end];
		const struct prof_source *input = &profile->inputs.at[first->input];
		struct prof_span command = profile->strings.list.at[first->command];
		struct prof_span word = prof_span_word(&command);
		bool is_empty = true;

		for (; end < profile->snapshots.count &&
		       profile->snapshots.at[end].input == first->input;
		     end++)
			is_empty = is_empty && !holds_heap(profile, end);
		if (!word.size || first->command == sound || !replaced_malloc(profile, input) ||
		    prof_option_count(opts, PROF_OPT_PID, first->pid) != first->pid)
			continue;

		char *program = strndup(word.at, word.size);
		enum prof_allocator allocator = PROF_ALLOCATOR_UNKNOWN;
		prof_error *err = program ? prof_find_allocator(&allocator, program, input, opts)
					  : prof_no_memory();

		if (allocator == PROF_ALLOCATOR_DYNAMIC)
			sound = first->command;
		else if (!err)
			err = judge(profile, input, program, allocator, is_empty, opts);
		free(program);
		PROF_TRY(err);
	}
	return NULL;
}
