#include "libprof/model/builder.h"

prof_error *prof_builder_set_shape(prof_builder *builder, bool has_stacks)
{
	prof_profile *profile = builder->profile;

	if (builder->has_shape && profile->has_stacks != has_stacks)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "cannot be combined with the inputs before it: %s, and they %s",
				 has_stacks ? "it records call stacks"
					    : "it records no call stacks",
				 has_stacks ? "do not" : "do");
	builder->has_shape = true;
	profile->has_stacks = has_stacks;
	if (has_stacks)
		profile->kept |= PROF_KEEP_LINES;
	if (has_stacks && profile->kept & PROF_KEEP_STACK_ADDRESSES)
		profile->kept |= PROF_KEEP_ADDRESSES;
	return NULL;
}

static prof_error *reuse_event(prof_builder *builder, prof_id index, const char *unit)
{
	const prof_event *known = &builder->profile->events.at[index];

	if (index >= builder->earlier_events)
		return NULL;
	if (*known->unit && unit && *unit && strcmp(known->unit, unit) != 0)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "it counts %s in %s, but an earlier input counts it in %s",
				 known->name, unit, known->unit);
	builder->shares_an_event = true;
	return NULL;
}

prof_error *prof_builder_event(prof_builder *builder, struct prof_span name, const char *unit,
			       prof_rule rule, prof_id *index)
{
	prof_profile *profile = builder->profile;
	prof_event event = {.description = "", .rule = rule};

	PROF_TRY(prof_intern_text(builder, name, &event.name));
	*index = prof_find_event(profile, prof_span_of(event.name));
	if (*index != PROF_NONE)
		return reuse_event(builder, *index, unit);
	if (profile->events.count == PROF_MOST_EVENTS)
		return prof_fail(PROF_ERR_LIMIT, "more than the limit of 1,024 events");

	prof_builder_close(builder);
	PROF_TRY(prof_intern_text(builder, prof_span_of(unit), &event.unit));
	PROF_TRY(PROF_APPEND(&builder->reach, (struct prof_reach){0}));
	*index = (prof_id)profile->events.count;
	builder->is_heap |= rule == PROF_LEVEL || rule == PROF_RUNNING_TOTAL;
	if (rule == PROF_UNION) {
		/* Lines that were folded into one cell could no longer be told apart. */
		profile->kept = PROF_KEEP_ALL;
		builder->merges_by_union = true;
	}
	return PROF_APPEND(&profile->events, event);
}

prof_error *prof_builder_define(prof_builder *builder, struct prof_span name,
				struct prof_span formula, struct prof_span description)
{
	prof_profile *profile = builder->profile;
	struct prof_definition definition;

	PROF_TRY(prof_intern_text(builder, name, &definition.name));
	for (size_t i = 0; i < profile->definitions.count; i++) {
		if (profile->definitions.at[i].name == definition.name)
			return NULL;
	}
	if (profile->definitions.count == PROF_MOST_EVENTS)
		return prof_fail(PROF_ERR_LIMIT, "more than the limit of 1,024 derived events");
	PROF_TRY(prof_intern_text(builder, formula, &definition.formula));
	PROF_TRY(prof_intern_text(builder, description, &definition.description));
	return PROF_APPEND(&profile->definitions, definition);
}
