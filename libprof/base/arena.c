#include "libprof/base/arena.h"

#include "libprof/base/array.h"

#include <stdio.h>

#define FIRST_BLOCK_SIZE ((size_t)256)
#define LARGEST_BLOCK_SIZE ((size_t)1 << 20)

struct prof_arena_block {
	struct prof_arena_block *earlier;
	size_t size;
};

static bool add_block(struct prof_arena *arena, size_t needed)
{
	size_t size = arena->blocks ? PROF_MIN(2 * arena->blocks->size, LARGEST_BLOCK_SIZE)
				    : FIRST_BLOCK_SIZE;

	size = PROF_MAX(size, needed);

	struct prof_arena_block *block = malloc(sizeof *block + size);

	if (!block)
		return false;
	*block = (struct prof_arena_block){arena->blocks, size};
	*arena = (struct prof_arena){block, (char *)(block + 1), size};
	return true;
}

char *prof_arena_take(struct prof_arena *arena, size_t size)
{
	if (size > arena->room && !add_block(arena, size))
		return NULL;
	arena->next += size;
	arena->room -= size;
	return arena->next - size;
}

char *prof_arena_copy(struct prof_arena *arena, struct prof_span text)
{
	char *copy = prof_arena_take(arena, text.size + 1);

	if (!copy)
		return NULL;
	if (text.size)
		memcpy(copy, text.at, text.size);
	copy[text.size] = '\0';
	return copy;
}

char *prof_arena_vprintf(struct prof_arena *arena, const char *format, va_list args)
{
	va_list again;

	va_copy(again, args);
	int length = vsnprintf(NULL, 0, format, again);
	va_end(again);

	char *text = length < 0 ? NULL : prof_arena_take(arena, (size_t)length + 1);

	if (text)
		vsnprintf(text, (size_t)length + 1, format, args);
	return text;
}

char *prof_arena_printf(struct prof_arena *arena, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	char *text = prof_arena_vprintf(arena, format, args);
	va_end(args);
	return text;
}

void prof_arena_clear(struct prof_arena *arena)
{
	while (arena->blocks) {
		struct prof_arena_block *block = arena->blocks;

		arena->blocks = block->earlier;
		free(block);
	}
	*arena = (struct prof_arena){0};
}
