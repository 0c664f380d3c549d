#include "libprof/symbols/demangle.h"

#include "libprof/symbols/name.h"

#include <errno.h>
#include <setjmp.h>
#include <stdlib.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the C++ runtime has no C header for it */
char *__cxa_demangle(const char *symbol, char *buffer, size_t *size, int *status);

/* From libiberty, whose header is in no fixed place and redeclares parts of the C library. */
int rust_demangle_callback(const char *symbol, int options,
			   void (*put)(const char *text, size_t size, void *data), void *data);

#define DEMANGLE_NO_MEMORY (-1)

/* Back references let a short symbol stand for a name of any length. */
#define LONGEST_RUST_NAME ((size_t)1 << 20)

struct rust_name {
	struct prof_sink text;
	jmp_buf give_up;
};

static void put_rust_part(const char *text, size_t size, void *data)
{
	struct rust_name *name = data;

	prof_put_span(&name->text, (struct prof_span){text, size});
	/* libiberty has no way to stop. It holds no memory while it writes a single character. */
	if (size == 1 && (name->text.size > LONGEST_RUST_NAME || name->text.failure))
		longjmp(name->give_up, 1);
}

static bool parse_rust(struct rust_name *name, const char *symbol)
{
	if (setjmp(name->give_up))
		return false;
	return rust_demangle_callback(symbol, 0, put_rust_part, name);
}

/* Each of these returns @symbol itself if it is not of their language. */
static const char *demangle_rust(struct prof_arena *arena, const char *symbol)
{
	struct rust_name name = {0};
	const char *result = symbol;

	errno = 0;
	if (parse_rust(&name, symbol))
		result = prof_arena_copy(arena, prof_span_of(prof_sink_text(&name.text)));
	else if (errno == ENOMEM)
		result = NULL;

	prof_error *err = prof_sink_close(&name.text, NULL);

	if (err)
		result = NULL;
	prof_error_free(err);
	return result;
}

static const char *demangle_cpp(struct prof_arena *arena, const char *symbol)
{
	int status = 0;
	char *text = __cxa_demangle(symbol, NULL, NULL, &status);

	if (!text)
		return status == DEMANGLE_NO_MEMORY ? NULL : symbol;

	/* The optimiser's copies and fragments of a function are still that function. */
	const char *name =
		prof_arena_copy(arena, prof_span_between(text, prof_name_parse(text).suffixes.at));

	free(text);
	return name;
}

const char *prof_demangle(struct prof_arena *arena, struct prof_span symbol)
{
	const char *copy = prof_arena_copy(arena, symbol);

	if (!copy || !prof_is_mangled(symbol))
		return copy;

	/* Rust goes first, since its legacy symbols are valid C++ too. */
	const char *name = demangle_rust(arena, copy);

	return name == copy ? demangle_cpp(arena, copy) : name;
}

/* Rust's legacy symbol again, from the parts of @path that a C++ demangler has joined by "::". */
static const char *mangle_rust(struct prof_arena *arena, struct prof_span path)
{
	struct prof_sink symbol = {0};

	prof_put(&symbol, "_ZN");
	while (path.size) {
		struct prof_span part = prof_span_field(&path, ':');

		if (part.size)
			prof_printf(&symbol, "%zu%.*s", part.size, (int)part.size, part.at);
	}
	prof_put(&symbol, "E");

	const char *text = prof_arena_copy(arena, prof_span_of(prof_sink_text(&symbol)));
	prof_error *err = prof_sink_close(&symbol, NULL);

	if (err)
		text = NULL;
	prof_error_free(err);
	return text;
}

const char *prof_finish_demangling(struct prof_arena *arena, struct prof_span symbol)
{
	const char *text = prof_demangle(arena, symbol);

	if (!text)
		return NULL;

	const char *suffixes = prof_name_parse(text).suffixes.at;
	size_t hash_size = prof_suffix_size(suffixes, PROF_SUFFIX_HASH);

	if (!hash_size)
		return text;

	const char *mangled = mangle_rust(arena, prof_span_between(text, suffixes + hash_size));
	const char *name = mangled ? demangle_rust(arena, mangled) : NULL;

	return name && name == mangled ? text : name;
}
