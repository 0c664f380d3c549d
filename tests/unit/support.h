/* Shared by the unit tests. */
#ifndef PROF_TESTS_SUPPORT_H
#define PROF_TESTS_SUPPORT_H

#include "libprof/base/sink.h"

#include <libprof/libprof.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define assert_ok(call) check_ok((call), __FILE__, __LINE__)
#define assert_fails(call, kind, part) check_fails((call), (kind), (part), __FILE__, __LINE__)

/* cmocka's own failure is not declared as never returning, which misleads the analyser. */
_Noreturn static inline void fail_at(const char *file, int line, const char *why, const char *what)
{
	print_error("%s: %s\n", why, what);
	_fail(file, line);
	abort();
}

static inline void check_ok(prof_error *err, const char *file, int line)
{
	if (err)
		fail_at(file, line, "unexpected error", prof_error_message(err));
}

static inline void check_fails(prof_error *err, prof_error_kind kind, const char *part,
			       const char *file, int line)
{
	if (!err)
		fail_at(file, line, "no error, but wanted", part);
	if (prof_error_kind_of(err) != kind || !strstr(prof_error_message(err), part))
		fail_at(file, line, "the wrong error", prof_error_message(err));
	prof_error_free(err);
}

/* OPTIONS("by=file", "inclusive") */
#define OPTIONS(...) options_from((const char *const[]){__VA_ARGS__, NULL})

static inline prof_options *options_from(const char *const *settings)
{
	prof_options *opts;

	assert_ok(prof_options_new(&opts));
	for (; *settings; settings++) {
		const char *equals = strchr(*settings, '=');
		char *key = strndup(*settings, strcspn(*settings, "="));

		assert_ok(prof_options_set(opts, key, equals ? equals + 1 : NULL));
		free(key);
	}
	return opts;
}

static inline prof_profile *profile_from(const char *text)
{
	prof_profile *profile;

	assert_ok(prof_read_memory(&profile, "text", text, strlen(text), NULL));
	return profile;
}

/* A prof_write_fn that adds to a sink. */
static inline int collect(void *sink, const void *bytes, size_t size)
{
	prof_put_span(sink, (struct prof_span){bytes, size});
	return 0;
}

/* The next number of a seeded sequence (SplitMix64), the same on every machine. */
static inline uint64_t random_bits(uint64_t *seed)
{
	uint64_t z = *seed += 0x9e3779b97f4a7c15U;

	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
	z = (z ^ z >> 27) * 0x94d049bb133111ebU;
	return z ^ z >> 31;
}

static inline size_t random_below(uint64_t *seed, size_t limit)
{
	return (size_t)(random_bits(seed) % limit);
}

#endif
