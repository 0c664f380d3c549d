#include "libprof/base/strings.h"

static prof_id find(const struct prof_strings *strings, struct prof_span text, uint32_t hash)
{
	prof_id id;

	for (struct prof_probe probe = prof_probe(&strings->index, hash);
	     prof_probe_next(&probe, &id);) {
		struct prof_span known = strings->list.at[id];

		if (known.size == text.size &&
		    (!text.size || !memcmp(known.at, text.at, text.size)))
			return id;
	}
	return PROF_NONE;
}

prof_id prof_strings_find(const struct prof_strings *strings, struct prof_span text)
{
	return find(strings, text, prof_hash_text(text));
}

prof_error *prof_strings_add(struct prof_strings *strings, struct prof_span text, prof_id *id)
{
	uint32_t hash = prof_hash_text(text);

	*id = find(strings, text, hash);
	if (*id != PROF_NONE)
		return NULL;
	text.at = prof_arena_copy(&strings->arena, text);
	if (!text.at)
		return prof_no_memory();
	PROF_TRY(PROF_RESERVE(&strings->list, 1));
	PROF_TRY(prof_index_add(&strings->index, hash, strings->list.count));
	*id = (prof_id)strings->list.count;
	strings->list.at[strings->list.count++] = text;
	return NULL;
}

void prof_strings_clear(struct prof_strings *strings)
{
	free(strings->list.at);
	prof_index_clear(&strings->index);
	prof_arena_clear(&strings->arena);
	*strings = (struct prof_strings){0};
}
