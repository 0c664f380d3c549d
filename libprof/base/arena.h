/* Memory for many small things that die together. A zeroed arena is empty. */
#ifndef PROF_BASE_ARENA_H
#define PROF_BASE_ARENA_H

#include "libprof/base/text.h"

struct prof_arena {
	struct prof_arena_block *blocks;
	char *next;
	size_t room;
};

/* These return NULL when memory runs out. What they return never moves. */
char *prof_arena_take(struct prof_arena *arena, size_t size);
char *prof_arena_copy(struct prof_arena *arena, struct prof_span text);
PROF_PRINTF(2, 3) char *prof_arena_printf(struct prof_arena *arena, const char *format, ...);
PROF_PRINTF(2, 0)
char *prof_arena_vprintf(struct prof_arena *arena, const char *format, va_list args);

void prof_arena_clear(struct prof_arena *arena);

#endif
