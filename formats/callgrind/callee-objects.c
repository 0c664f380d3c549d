/*
 * pprof writes "ob=" but never "cob=", so by the specification each callee is in its caller's
 * object. A callee that has no lines there, but has them in exactly one other, is that function.
 */
#include "formats/callgrind/reader.h"

/* The functions that have lines, by name and file. */
struct definitions {
	bool *is_defined; /* by function */
	struct prof_keys keys;
	PROF_ARRAY(prof_id) functions; /* by key; PROF_NONE if several objects have one */
};

static uint64_t key_of(const prof_profile *profile, prof_id function)
{
	return prof_pair(profile->functions.at[function].name,
			 profile->functions.at[function].file);
}

static prof_error *define(struct definitions *known, const prof_profile *profile, prof_id frame)
{
	prof_id function = profile->frames.at[frame].function, number;

	if (known->is_defined[function])
		return NULL;
	known->is_defined[function] = true;
	PROF_TRY(prof_keys_add(&known->keys, key_of(profile, function), &number));
	if (number == known->functions.count)
		return PROF_APPEND(&known->functions, function);
	known->functions.at[number] = PROF_NONE;
	return NULL;
}

static prof_error *redirect_calls(struct definitions *known, prof_builder *builder, size_t first)
{
	prof_profile *profile = builder->profile;

	PROF_TRY(PROF_NEW(&known->is_defined, profile->functions.count));
	for (size_t cell = 0; cell < profile->cell_keys.count; cell++)
		PROF_TRY(define(known, profile, profile->cell_keys.at[cell]));
	for (size_t call = 0; call < profile->calls.count; call++)
		PROF_TRY(define(known, profile, profile->calls.at[call].site));
	for (size_t call = first; call < profile->calls.count; call++) {
		struct prof_frame entry = profile->frames.at[profile->calls.at[call].target];
		prof_id number = prof_keys_find(&known->keys, key_of(profile, entry.function));

		if (known->is_defined[entry.function] || number == PROF_NONE ||
		    (entry.function = known->functions.at[number]) == PROF_NONE)
			continue;
		PROF_TRY(prof_intern_frame(builder, entry, &profile->calls.at[call].target));
	}
	return NULL;
}

prof_error *prof_callgrind_find_callees(struct callgrind_reader *reader, size_t first_call)
{
	struct definitions known = {0};

	if (reader->producer != BY_UNKNOWN || !reader->has_seen_ob || reader->has_seen_cob)
		return NULL;

	prof_error *err = redirect_calls(&known, reader->builder, first_call);

	free(known.is_defined);
	prof_keys_clear(&known.keys);
	free(known.functions.at);
	return err;
}
