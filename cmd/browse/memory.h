/* Allocation for the browser, which has nothing to save: if that fails, it says so and exits. */
#ifndef PROFTOOL_BROWSE_MEMORY_H
#define PROFTOOL_BROWSE_MEMORY_H

#include "cmd/command.h"

#include <stdlib.h>

/* A zeroed one is empty, and free(at) releases it. */
#define ARRAY(type)                                                                                \
	struct {                                                                                   \
		type *at;                                                                          \
		size_t count, capacity;                                                            \
	}

#define APPEND(array, ...)                                                                         \
	((array)->at = with_room((array)->at, &(array)->capacity, (array)->count + 1,              \
				 sizeof *(array)->at),                                             \
	 (array)->at[(array)->count++] = (__VA_ARGS__))

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define TRY(call)                                                                                  \
	do {                                                                                       \
		prof_error *tried = (call);                                                        \
		if (tried)                                                                         \
			return tried;                                                              \
	} while (0)

__attribute__((returns_nonnull)) void *zeroed(size_t size);
__attribute__((returns_nonnull)) void *with_room(void *items, size_t *capacity, size_t count,
						 size_t size);

/* NULL for NULL. */
char *copy_of(const char *text);

__attribute__((format(printf, 1, 2), returns_nonnull)) char *printed(const char *format, ...);

/* Text that the library has printed. Begin with zeros, and free(at). It always ends in a NUL. */
struct text {
	char *at;
	size_t size, capacity;
};

/* A prof_write_fn for a struct text. */
int add_text(void *text, const void *bytes, size_t size);

/* A place that outlives the view that it came from. Release it with forget_place(). */
prof_location keep_place(prof_location place);
void forget_place(prof_location *place);

bool same_text(const char *a, const char *b);
bool same_function(const prof_location *a, const prof_location *b);

#endif
