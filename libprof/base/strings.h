/* Interned strings: equal bytes get one number, counting from 0. A zeroed table is empty. */
#ifndef PROF_BASE_STRINGS_H
#define PROF_BASE_STRINGS_H

#include "libprof/base/arena.h"
#include "libprof/base/index.h"

struct prof_strings {
	PROF_ARRAY(struct prof_span) list; /* each ends in a NUL, and never moves */
	struct prof_index index;
	struct prof_arena arena;
};

/* The number of @text, which is the old list.count if it is new. */
prof_error *prof_strings_add(struct prof_strings *strings, struct prof_span text, prof_id *id);

/* The number of @text, or PROF_NONE. */
prof_id prof_strings_find(const struct prof_strings *strings, struct prof_span text);

void prof_strings_clear(struct prof_strings *strings);

#endif
