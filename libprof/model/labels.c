/* The labels of samples. See struct prof_label. */
#include "libprof/model/builder.h"
#include "libprof/model/stacks.h"

#include <inttypes.h>

static prof_error *intern_label(prof_builder *builder, struct prof_label label, prof_id *labels)
{
	prof_profile *profile = builder->profile;
	uint32_t hash = prof_hash_words(prof_pair(label.key, label.value),
					prof_pair(label.unit, label.rest));

	for (struct prof_probe probe = prof_probe(&builder->label_index, hash);
	     prof_probe_next(&probe, labels);) {
		if (memcmp(&profile->labels.at[*labels], &label, sizeof label) == 0)
			return NULL;
	}
	PROF_TRY(PROF_EXTEND(&profile->labels, PROF_NO_LABELS + 1, 0));
	*labels = (prof_id)profile->labels.count;
	PROF_TRY(PROF_APPEND(&profile->labels, label));
	return prof_index_add(&builder->label_index, hash, *labels);
}

prof_error *prof_add_label(prof_builder *builder, struct prof_span key, struct prof_span value,
			   prof_id *labels)
{
	struct prof_label label = {.unit = PROF_NONE, .rest = *labels};

	PROF_TRY(prof_intern(builder, key, &label.key));
	PROF_TRY(prof_intern(builder, value, &label.value));
	return intern_label(builder, label, labels);
}

prof_error *prof_add_numeric_label(prof_builder *builder, struct prof_span key, int64_t number,
				   const char *unit, prof_id *labels)
{
	struct prof_label label = {.rest = *labels};
	struct prof_sink value = {0};

	PROF_TRY(prof_intern(builder, key, &label.key));
	PROF_TRY(prof_intern(builder, prof_span_of(unit), &label.unit));
	prof_printf(&value, "%" PRId64 "%s%s", number, *unit ? " " : "", unit);
	PROF_TRY(prof_sink_close(
		&value, prof_intern(builder, prof_span_of(prof_sink_text(&value)), &label.value)));
	return intern_label(builder, label, labels);
}

prof_error *prof_label_stack(prof_builder *builder, prof_id labels, prof_id *stack)
{
	prof_profile *profile = builder->profile;
	struct prof_stack plain = profile->stacks.at[*stack];
	uint32_t hash = prof_hash_words(prof_pair(plain.frame, plain.caller), labels);

	if (labels == PROF_NO_LABELS)
		return NULL;
	for (struct prof_probe probe = prof_probe(&builder->labelled_index, hash);
	     prof_probe_next(&probe, stack);) {
		if (profile->stacks.at[*stack].frame == plain.frame &&
		    profile->stacks.at[*stack].caller == plain.caller &&
		    profile->stack_labels.at[*stack] == labels)
			return NULL;
	}
	PROF_TRY(prof_stacks_append(&profile->stacks, plain.frame, plain.caller, stack));
	PROF_TRY(PROF_EXTEND(&profile->stack_labels, profile->stacks.count, 0));
	profile->stack_labels.at[*stack] = labels;
	return prof_index_add(&builder->labelled_index, hash, *stack);
}
