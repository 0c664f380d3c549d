/* The builder as a collector sees it: the public functions, which check their arguments. */
#include "libprof/model/builder.h"

#include <math.h>

static prof_error *misuse(const char *why)
{
	return prof_fail(PROF_ERR_USAGE, "%s", why);
}

static prof_error *describe(prof_builder *builder, const char *command, const char *time_unit)
{
	PROF_TRY(prof_builder_set_shape(builder, true));
	PROF_TRY(prof_builder_set_time_unit(builder, prof_span_of(time_unit)));
	return prof_intern(builder, prof_span_of(command), &builder->labels.command);
}

prof_error *prof_builder_new(prof_builder **out, const char *command, const char *time_unit)
{
	PROF_TRY(prof_builder_create(out, PROF_KEEP_ALL));

	prof_error *err = describe(*out, command, time_unit);

	if (err) {
		prof_builder_free(*out);
		*out = NULL;
	}
	return err;
}

prof_error *prof_builder_add_event(prof_builder *builder, const char *name, const char *unit,
				   prof_rule rule)
{
	prof_id index;

	if (!builder->profile || builder->profile->snapshots.count)
		return misuse("events must be added before the first snapshot");
	if (!name || !*name || strpbrk(name, " \t\r\n"))
		return misuse("an event needs a name without blanks");
	if (prof_find_event(builder->profile, prof_span_of(name)) != PROF_NONE)
		return prof_fail(PROF_ERR_USAGE, "the event \"%s\" exists already", name);
	if (rule < PROF_FLOW || rule > PROF_UNION)
		return misuse("an event needs one of the rules of prof_rule");
	return prof_builder_event(builder, prof_span_of(name), unit, rule, &index);
}

prof_error *prof_builder_add_snapshot(prof_builder *builder, double time)
{
	if (!builder->profile || !builder->profile->events.count)
		return misuse("a snapshot needs an event to be added first");
	if (!isfinite(time) || time < builder->labels.time)
		return misuse(
			"a snapshot's time must be neither negative nor before the last one's");
	builder->labels.time = time;
	return prof_builder_begin(builder);
}

/* Sets *@key to that of the cell which it charges. */
static prof_error *charge_stack(prof_builder *builder, const prof_location *frames, size_t depth,
				const int64_t *costs, prof_id *key)
{
	prof_profile *profile = builder->profile;
	prof_id frame;

	*key = PROF_NONE;
	if (!builder->open)
		return misuse("a stack needs a snapshot to be added first");
	if (!depth)
		PROF_TRY(prof_intern_frames(builder, NULL, 0, key));
	while (depth--) {
		PROF_TRY(prof_intern_location(builder, &frames[depth], &frame));
		PROF_TRY(prof_intern_stack(builder, frame, *key, key));
	}
	PROF_TRY(prof_label_stack(builder, builder->stack_labels, key));
	PROF_TRY(prof_builder_add(builder, *key, costs));
	return profile->cell_calls.count
		       ? PROF_EXTEND(&profile->cell_calls, profile->cell_keys.count, 0)
		       : NULL;
}

prof_error *prof_builder_add_stack(prof_builder *builder, const prof_location *frames, size_t depth,
				   const int64_t *costs)
{
	prof_id key;

	return charge_stack(builder, frames, depth, costs, &key);
}

prof_error *prof_builder_add_calls(prof_builder *builder, const prof_location *frames, size_t depth,
				   int64_t count, const int64_t *costs)
{
	prof_profile *profile = builder->profile;
	prof_id key;

	if (count < 0)
		return misuse("a number of calls cannot be negative");
	if (builder->is_heap || builder->merges_by_union)
		return misuse("calls can be counted only beside events that are flows");
	PROF_TRY(charge_stack(builder, frames, depth, costs, &key));
	PROF_TRY(prof_add_costs_checked(&builder->call_count, &count, 1));
	PROF_TRY(PROF_EXTEND(&profile->cell_calls, profile->cell_keys.count, 0));
	profile->cell_calls.at[builder->cell_of_key.at[key]].count += count;
	return NULL;
}

prof_error *prof_builder_add_mark(prof_builder *builder, double time, const char *label)
{
	if (!builder->profile || !isfinite(time) || time < 0)
		return misuse(
			"a mark needs an unfinished profile, and a time that is not negative");
	return prof_builder_mark(builder, time, prof_span_of(label));
}

prof_error *prof_builder_set_label(prof_builder *builder, const char *key, const char *value)
{
	const prof_profile *profile = builder->profile;
	prof_id labels = PROF_NO_LABELS;

	if (!profile || !key || !*key)
		return misuse("a label needs an unfinished profile, and a key");
	for (prof_id list = builder->stack_labels; list != PROF_NO_LABELS;
	     list = profile->labels.at[list].rest) {
		struct prof_label kept = profile->labels.at[list];

		if (strcmp(prof_string(profile, kept.key), key) != 0)
			PROF_TRY(prof_add_label(builder, profile->strings.list.at[kept.key],
						profile->strings.list.at[kept.value], &labels));
	}
	if (value)
		PROF_TRY(prof_add_label(builder, prof_span_of(key), prof_span_of(value), &labels));
	builder->stack_labels = labels;
	return NULL;
}
