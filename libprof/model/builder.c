/* A builder's life, from an empty profile to a finished one. */
#include "libprof/model/builder.h"

static prof_error *add_synthetic_frames(prof_builder *builder)
{
	static const char *const names[PROF_SYNTHETIC_COUNT] = {
		[PROF_HEAP_ADMIN] = "heap-admin",
		[PROF_STACK_MEMORY] = "stack(s)",
		[PROF_BELOW_THRESHOLD] = "(below threshold)",
		[PROF_NOT_DETAILED] = "(not detailed)",
		[PROF_HIDDEN] = "(hidden)",
	};
	prof_id id;

	PROF_TRY(prof_intern(builder, prof_span_of(""), &id));
	for (size_t i = 0; i < PROF_SYNTHETIC_COUNT; i++)
		PROF_TRY(
			prof_intern_location(builder, &(prof_location){.function = names[i]}, &id));
	return NULL;
}

static prof_error *start_profile(prof_builder *builder, unsigned detail)
{
	prof_profile *profile = builder->profile = calloc(1, sizeof *profile);

	if (!profile)
		return prof_no_memory();

	builder->finger.function = PROF_NONE;
	profile->kept = detail;
	profile->command = profile->date = profile->time_unit = profile->estimate = "";
	profile->sampling_advice = profile->root_label = profile->threshold_label = "";
	return add_synthetic_frames(builder);
}

prof_error *prof_builder_create(prof_builder **out, unsigned detail)
{
	if (!(*out = calloc(1, sizeof **out)))
		return prof_no_memory();

	prof_error *err = start_profile(*out, detail);

	if (err) {
		prof_builder_free(*out);
		*out = NULL;
	}
	return err;
}

static void clear_finder(struct prof_edge_finder *finder)
{
	free(finder->pairs.at);
	free(finder->last_of_function.at);
	prof_index_clear(&finder->others);
}

void prof_builder_free(prof_builder *builder)
{
	if (!builder)
		return;
	if (builder->binaries.release)
		builder->binaries.release(builder->binaries.data);
	prof_profile_free(builder->profile);
	prof_index_clear(&builder->function_index);
	prof_index_clear(&builder->frame_index);
	prof_index_clear(&builder->stack_index);
	prof_index_clear(&builder->label_index);
	prof_index_clear(&builder->labelled_index);
	free(builder->chains.at);
	free(builder->first_of_name.at);
	free(builder->cell_of_key.at);
	prof_sharing_free(builder->sharing);
	prof_rebuilt_clear(&builder->rebuilt);
	free(builder->folded.cells.at);
	free(builder->reach.at);
	clear_finder(&builder->call_finder);
	clear_finder(&builder->jump_finder);
	clear_finder(&builder->branch_finder);
	free(builder->scratch.bytes);
	free(builder);
}

uint32_t prof_builder_new_series(prof_builder *builder)
{
	return builder->series_count++;
}

static void end_input(prof_builder *builder)
{
	prof_profile *profile = builder->profile;
	size_t count = profile->snapshots.count;

	prof_builder_close(builder);
	if (builder->has_closing_sample && count > 1) {
		struct prof_snapshot *last = prof_builder_snapshot(builder);

		last->closes_file =
			last[-1].series == last->series &&
			prof_all_zero(profile->totals.at + (count - 1) * builder->row_width,
				      builder->row_width);
	}
	builder->has_closing_sample = false;
}

prof_error *prof_builder_add_input(prof_builder *builder, struct prof_source source)
{
	prof_profile *profile = builder->profile;
	uint32_t input = (uint32_t)profile->inputs.count;

	end_input(builder);
	builder->labels = (struct prof_snapshot){.input = input};
	builder->labels.series = prof_builder_new_series(builder);
	builder->earlier_events = profile->events.count;
	builder->shares_an_event = false;

	/* Not interned, which would mend its encoding: it must still name the file. */
	source.path = prof_arena_copy(&profile->strings.arena, prof_span_of(source.path));
	return source.path ? PROF_APPEND(&profile->inputs, source) : prof_no_memory();
}

prof_error *prof_builder_set_time_unit(prof_builder *builder, struct prof_span unit)
{
	const char *earlier = builder->profile->time_unit;

	if (*earlier && builder->labels.input && !prof_span_is(unit, earlier))
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "its time is in \"%.*s\", but an earlier input's is in \"%s\"",
				 PROF_QUOTE(unit), earlier);
	return prof_intern_text(builder, unit, &builder->profile->time_unit);
}

prof_error *prof_builder_pass_over(prof_builder *builder, const char *what)
{
	for (size_t i = 0; i < builder->profile->unread.count; i++) {
		if (builder->profile->unread.at[i] == what)
			return NULL;
	}
	return PROF_APPEND(&builder->profile->unread, what);
}

static size_t first_event_with_costs(const prof_profile *profile)
{
	size_t first = profile->events.count;

	for (size_t cell = 0; cell < profile->cell_keys.count && first; cell++) {
		const int64_t *costs = prof_cell_costs(profile, cell);

		for (size_t event = 0; event < first; event++) {
			if (costs[event])
				first = event;
		}
	}
	return first < profile->events.count ? first : 0;
}

prof_error *prof_builder_finish(prof_profile **out, prof_builder *builder)
{
	prof_profile *profile = builder->profile;

	*out = NULL;
	if (!profile || !profile->events.count)
		return prof_fail(PROF_ERR_USAGE, "a profile needs at least one event");
	PROF_TRY(profile->snapshots.count ? prof_builder_resume(builder)
					  : prof_builder_begin(builder));
	end_input(builder);
	prof_builder_sort_overlays(builder);
	PROF_TRY(prof_rebuilt_settle(&builder->rebuilt, profile, builder->part_count));

	prof_id chosen = prof_find_event(profile, prof_span_of(builder->default_event));

	profile->default_event = chosen != PROF_NONE ? chosen : first_event_with_costs(profile);
	profile->command = prof_string(profile, profile->snapshots.at[0].command);
	builder->profile = NULL;
	*out = profile;
	return NULL;
}
