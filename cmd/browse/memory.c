#include "cmd/browse/memory.h"

#include "cmd/browse/terminal.h"
#include "cmd/messages.h"

#include <stdarg.h>
#include <string.h>

static void *checked(void *memory)
{
	if (memory)
		return memory;
	close_terminal();
	exit(fail(STATUS_FAILED, "out of memory"));
}

void *zeroed(size_t size)
{
	return checked(calloc(1, MAX(size, 1)));
}

void *with_room(void *items, size_t *capacity, size_t count, size_t size)
{
	if (items && count <= *capacity)
		return items;
	*capacity = MAX(2 * count, 16);
	return checked(reallocarray(items, *capacity, size));
}

char *copy_of(const char *text)
{
	return text ? checked(strdup(text)) : NULL;
}

char *printed(const char *format, ...)
{
	va_list args;
	char *text;

	va_start(args, format);
	if (vasprintf(&text, format, args) < 0)
		text = NULL;
	va_end(args);
	return checked(text);
}

int add_text(void *text, const void *bytes, size_t size)
{
	struct text *own = text;

	own->at = with_room(own->at, &own->capacity, own->size + size + 1, 1);
	memcpy(own->at + own->size, bytes, size);
	own->size += size;
	own->at[own->size] = '\0';
	return 0;
}

prof_location keep_place(prof_location place)
{
	place.function = copy_of(place.function);
	place.file = copy_of(place.file);
	place.object = copy_of(place.object);
	return place;
}

void forget_place(prof_location *place)
{
	free((char *)place->function);
	free((char *)place->file);
	free((char *)place->object);
	*place = (prof_location){0};
}

bool same_text(const char *a, const char *b)
{
	return a == b || (a && b && strcmp(a, b) == 0);
}

bool same_function(const prof_location *a, const prof_location *b)
{
	return same_text(a->function, b->function) && same_text(a->file, b->file) &&
	       same_text(a->object, b->object);
}
