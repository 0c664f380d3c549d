/*
 * Interning frames, of which a profile by instruction has millions. One hash table of that size
 * misses the cache on every frame. But collectors write a function in rising order, give or take a
 * jump, so its frames are kept in a sorted list in which the next is found within a few steps.
 * Only a function for which that fails goes into the hash table.
 */
#include "libprof/model/builder.h"

#define LONGEST_WALK 128

/* Any order would do; this is the one in which collectors tend to write. */
PROF_INLINE int compare_places(const struct prof_frame *a, const struct prof_frame *b)
{
	if (a->address != b->address)
		return a->address > b->address ? 1 : -1;
	return a->file != b->file ? PROF_ORDER(a->file, b->file) : PROF_ORDER(a->line, b->line);
}

static uint32_t hash_frame(const struct prof_frame *frame)
{
	return prof_hash_words(frame->address ^ prof_pair(frame->file, 0),
			       prof_pair(frame->function, frame->line));
}

/* There must be room. */
PROF_INLINE prof_id append(prof_profile *profile, struct prof_frame place)
{
	profile->has_addresses |= place.address && place.function >= PROF_SYNTHETIC_COUNT;
	profile->frames.at[profile->frames.count] = place;
	return (prof_id)profile->frames.count++;
}

static prof_error *find_by_hash(prof_builder *builder, struct prof_frame place, prof_id *frame)
{
	struct prof_frame_chain *chain = &builder->chains.at[place.function];
	const struct prof_frame *frames = builder->profile->frames.at;
	uint32_t hash = hash_frame(&place);

	for (prof_id id = chain->highest; !chain->hashed && id != PROF_NONE; id = frames[id].lower)
		PROF_TRY(prof_index_add(&builder->frame_index, hash_frame(&frames[id]), id));
	chain->hashed = true;

	for (struct prof_probe probe = prof_probe(&builder->frame_index, hash);
	     prof_probe_next(&probe, frame);) {
		if (frames[*frame].function == place.function &&
		    compare_places(&frames[*frame], &place) == 0)
			return NULL;
	}
	*frame = append(builder->profile, place);
	return prof_index_add(&builder->frame_index, hash, *frame);
}

/* What points to the frame below @higher; or to the highest, if that is PROF_NONE. */
PROF_INLINE prof_id *link_below(prof_builder *builder, prof_id function, prof_id higher)
{
	return higher == PROF_NONE ? &builder->chains.at[function].highest
				   : &builder->profile->frames.at[higher].lower;
}

PROF_OUT_OF_LINE prof_error *find_by_walk(prof_builder *builder, prof_id function, prof_id file,
					  uint32_t line, uint64_t address, prof_id *frame)
{
	prof_profile *profile = builder->profile;

	if (profile->frames.count >= PROF_NONE - 1)
		return prof_too_many_items();
	PROF_TRY(PROF_RESERVE(&profile->frames, 1));

	const struct prof_frame *frames = profile->frames.at;
	struct prof_frame_chain *chain = &builder->chains.at[function];
	struct prof_frame place = {function, file, line, PROF_NONE, address};
	prof_id higher = PROF_NONE, next = chain->highest;

	/* A call names its callee's entry, which is the far end of the list. */
	*frame = chain->lowest;
	if (*frame != PROF_NONE && compare_places(&place, &frames[*frame]) == 0)
		return NULL;
	for (size_t steps = 0; !chain->hashed && steps < LONGEST_WALK; steps++) {
		int order = next == PROF_NONE ? 1 : compare_places(&place, &frames[next]);

		if (order < 0) {
			higher = next;
			next = frames[next].lower;
			continue;
		}
		place.lower = *frame = next;
		if (order > 0)
			*frame = *link_below(builder, function, higher) = append(profile, place);
		if (next == PROF_NONE)
			chain->lowest = *frame;
		builder->finger = (struct prof_finger){function, *frame, higher};
		return NULL;
	}
	builder->finger.function = PROF_NONE;
	return find_by_hash(builder, place, frame);
}

/* With the parts of a frame apart, and no calls on the way, the usual case stays in registers. */
prof_error *prof_intern_frame_at(prof_builder *builder, prof_id function, prof_id file,
				 uint32_t line, uint64_t address, prof_id *frame)
{
	prof_profile *profile = builder->profile;
	struct prof_frame *frames = profile->frames.at;
	struct prof_finger *finger = &builder->finger;
	size_t count = profile->frames.count;
	struct prof_frame place = {function, file, profile->kept & PROF_KEEP_LINES ? line : 0,
				   finger->frame,
				   profile->kept & PROF_KEEP_ADDRESSES ? address : 0};
	int order =
		finger->function == function ? compare_places(&place, &frames[place.lower]) : -1;

	if (order == 0) {
		*frame = place.lower;
		return NULL;
	}
	if (order < 0 || count >= PROF_MIN(profile->frames.capacity, PROF_NONE - 1) ||
	    (finger->higher != PROF_NONE && compare_places(&place, &frames[finger->higher]) >= 0))
		return find_by_walk(builder, function, file, place.line, place.address, frame);
	*frame = finger->frame = *link_below(builder, function, finger->higher) =
		append(profile, place);
	return NULL;
}

prof_error *prof_intern_stack_frame(prof_builder *builder, struct prof_frame place, prof_id *frame)
{
	if (place.file == PROF_NO_TEXT &&
	    strcmp(prof_function_name(builder->profile, place.function), PROF_UNKNOWN_NAME) == 0)
		return find_by_walk(builder, place.function, place.file, place.line, place.address,
				    frame);
	return prof_intern_frame(builder, place, frame);
}
