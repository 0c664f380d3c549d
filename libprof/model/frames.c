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

PROF_INLINE prof_error *append(prof_profile *profile, const struct prof_frame *place, prof_id lower,
			       prof_id *frame)
{
	if (profile->frames.count >= PROF_NONE - 1)
		return prof_too_many_items();
	*frame = (prof_id)profile->frames.count;
	profile->has_addresses |= place->address && place->function >= PROF_SYNTHETIC_COUNT;
	return PROF_APPEND(&profile->frames,
			   (struct prof_frame){place->function, place->file, place->line, lower,
					       place->address});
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
	PROF_TRY(append(builder->profile, &place, PROF_NONE, frame));
	return prof_index_add(&builder->frame_index, hash, *frame);
}

/* Put a new frame between @higher and @lower, either of which may be PROF_NONE. */
PROF_INLINE prof_error *insert(prof_builder *builder, const struct prof_frame *place,
			       prof_id higher, prof_id lower, prof_id *frame)
{
	struct prof_frame_chain *chain = &builder->chains.at[place->function];

	PROF_TRY(append(builder->profile, place, lower, frame));
	*(higher == PROF_NONE ? &chain->highest : &builder->profile->frames.at[higher].lower) =
		*frame;
	if (lower == PROF_NONE)
		chain->lowest = *frame;
	builder->finger = (struct prof_finger){place->function, *frame, higher};
	return NULL;
}

PROF_OUT_OF_LINE prof_error *find_by_walk(prof_builder *builder, const struct prof_frame *place,
					  prof_id *frame)
{
	const struct prof_frame *frames = builder->profile->frames.at;
	const struct prof_frame_chain *chain = &builder->chains.at[place->function];
	prof_id higher = PROF_NONE, next = chain->highest;

	/* A call names its callee's entry, which is the far end of the list. */
	*frame = chain->lowest;
	if (*frame != PROF_NONE && compare_places(place, &frames[*frame]) == 0)
		return NULL;
	for (size_t steps = 0; !chain->hashed && steps < LONGEST_WALK; steps++) {
		int order = next == PROF_NONE ? 1 : compare_places(place, &frames[next]);

		if (order > 0)
			return insert(builder, place, higher, next, frame);
		if (order == 0) {
			builder->finger =
				(struct prof_finger){place->function, *frame = next, higher};
			return NULL;
		}
		higher = next;
		next = frames[next].lower;
	}
	builder->finger.function = PROF_NONE;
	return find_by_hash(builder, *place, frame);
}

prof_error *prof_intern_frame_at(prof_builder *builder, const struct prof_frame *place,
				 prof_id *frame)
{
	const prof_profile *profile = builder->profile;
	const struct prof_frame *frames = profile->frames.at;
	const struct prof_finger finger = builder->finger;
	struct prof_frame kept = {.function = place->function,
				  .file = place->file,
				  .line = profile->kept & PROF_KEEP_LINES ? place->line : 0,
				  .address =
					  profile->kept & PROF_KEEP_ADDRESSES ? place->address : 0};
	int order = finger.function == kept.function ? compare_places(&kept, &frames[finger.frame])
						     : -1;

	*frame = finger.frame;
	if (order == 0)
		return NULL;
	if (order > 0 &&
	    (finger.higher == PROF_NONE || compare_places(&kept, &frames[finger.higher]) < 0))
		return insert(builder, &kept, finger.higher, finger.frame, frame);
	return find_by_walk(builder, &kept, frame);
}
