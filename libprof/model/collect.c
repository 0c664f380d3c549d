/* The builder as a collector sees it: the public functions, which check their arguments. */
#include "libprof/model/builder.h"

#include <math.h>

static prof_error *misuse(const char *why)
{
	return prof_fail(PROF_ERR_USAGE, "%s", why);
}

static prof_error *label(prof_builder *builder, const char *command, const char *time_unit)
{
	PROF_TRY(prof_builder_set_shape(builder, true));
	PROF_TRY(prof_builder_set_time_unit(builder, prof_span_of(time_unit)));
	return prof_intern(builder, prof_span_of(command), &builder->labels.command);
}

prof_error *prof_builder_new(prof_builder **out, const char *command, const char *time_unit)
{
	PROF_TRY(prof_builder_create(out, PROF_KEEP_ALL));

	prof_error *err = label(*out, command, time_unit);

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

prof_error *prof_builder_add_stack(prof_builder *builder, const prof_location *frames, size_t depth,
				   const int64_t *costs)
{
	prof_id stack = PROF_NONE, frame;

	if (!builder->open)
		return misuse("a stack needs a snapshot to be added first");
	if (!depth)
		PROF_TRY(prof_intern_frames(builder, NULL, 0, &stack));
	while (depth--) {
		PROF_TRY(prof_intern_location(builder, &frames[depth], &frame));
		PROF_TRY(prof_intern_stack(builder, frame, stack, &stack));
	}
	return prof_builder_add(builder, stack, costs);
}
