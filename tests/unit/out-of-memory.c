/*
 * Fails each of the library's allocations in turn. Every one must end in an error or in the right
 * answer, and under AddressSanitizer in no leak. The linker's --wrap brings the calls here.
 */
#include "tests/unit/exercise.h"
#include "tests/unit/samples.h"

#include <errno.h>

/* The allocation that is to fail, counting down; 0 when none is. */
static size_t countdown;

static bool is_doomed(void)
{
	if (!countdown || --countdown)
		return false;
	errno = ENOMEM;
	return true;
}

/* NOLINTBEGIN: the linker chooses these names, and a type takes no parentheses */
#define WRAP(type, name, parameters, arguments)                                                    \
	type *__real_##name parameters;                                                            \
	type *__wrap_##name parameters;                                                            \
	type *__wrap_##name parameters                                                             \
	{                                                                                          \
		return is_doomed() ? NULL : __real_##name arguments;                               \
	}

WRAP(void, malloc, (size_t size), (size))
WRAP(void, calloc, (size_t count, size_t size), (count, size))
WRAP(void, realloc, (void *old, size_t size), (old, size))
WRAP(void, reallocarray, (void *old, size_t count, size_t size), (old, count, size))
WRAP(char, strdup, (const char *text), (text))
WRAP(char, strndup, (const char *text, size_t size), (text, size))
/* NOLINTEND */

struct attempt {
	const struct prof_sink *content;
	const prof_profile *profile;     /* NULL to read the content */
	const struct exercise *exercise; /* what to do with the profile */
};

static prof_error *try(const struct attempt *attempt, uint64_t *hash)
{
	prof_profile *profile;

	*hash = 0;
	if (!attempt->content)
		return run_exercise(attempt->exercise, attempt->profile, hash_output, hash);
	PROF_TRY(prof_read_memory(&profile, "in", attempt->content->bytes, attempt->content->size,
				  NULL));

	size_t left = countdown;

	countdown = 0;
	assert_ok(run_exercise(attempt->exercise, profile, hash_output, hash));
	prof_profile_free(profile);
	countdown = left;
	return NULL;
}

/* Returns the number of allocations. */
static size_t fail_each_allocation(const char *name, const struct attempt *attempt)
{
	uint64_t want, got;
	prof_error *declined = try(attempt, &want);
	prof_error_kind expected = declined ? prof_error_kind_of(declined) : PROF_ERR_MEMORY;
	size_t doomed = 0;

	prof_error_free(declined);
	for (bool reached = true; reached;) {
		countdown = ++doomed;

		prof_error *err = try(attempt, &got);

		reached = !countdown;
		countdown = 0;
		if (err ? prof_error_kind_of(err) != PROF_ERR_MEMORY &&
				    prof_error_kind_of(err) != expected
			: got != want)
			fail_msg("%s, exercise %td, allocation %zu: %s", name,
				 attempt->profile ? attempt->exercise - exercises : -1, doomed,
				 err ? prof_error_message(err) : "another answer");
		prof_error_free(err);
	}
	return doomed - 1;
}

static void reading_survives(void **state)
{
	static const struct exercise everything = {
		SUMMARY, {{"by", "line"}, {"inclusive"}, {"format", "json"}}};

	(void)state;
	FOR_EACH_SAMPLE(sample) {
		struct prof_sink content = load_sample(sample);

		assert_true(fail_each_allocation(sample->name,
						 &(struct attempt){&content, NULL, &everything}) >
			    10);
		free(content.bytes);
	}
}

static void every_question_and_writer_survives(void **state)
{
	/* One of each shape: a call graph, counted stacks, a heap, several events, and coverage. */
	static const struct sample shapes[] = {{"callgrind.out", 0},
					       {"xdebug.out", 0},
					       {"massif.out", 0},
					       {"xtree.ms", 0},
					       {"lcov.info", 0}};

	(void)state;
	for (const struct sample *sample = shapes; sample < shapes + PROF_COUNT(shapes); sample++) {
		struct prof_sink content = load_sample(sample);
		prof_profile *profile;

		assert_ok(prof_read_memory(&profile, "in", content.bytes, content.size, NULL));
		for (size_t i = 0; i < EXERCISE_COUNT; i++)
			assert_true(fail_each_allocation(
					    sample->name,
					    &(struct attempt){NULL, profile, &exercises[i]}) > 0);
		prof_profile_free(profile);
		free(content.bytes);
	}
}

static void questions_on_labels_and_threads_survive(void **state)
{
	static const struct exercise questions[] = {
		{INFO, {{"format", "text"}, {"label", "comm=shop"}}},
		{SUMMARY, {{"format", "text"}, {"by", "label:comm"}, {"label", "comm=shop"}}},
		{SUMMARY, {{"format", "text"}, {"by", "label:none"}}},
		{DIFF, {{"format", "json"}, {"by", "thread"}}},
		{BANDS, {{"format", "json"}, {"by", "thread"}, {"start", "0.1"}}},
		{CONVERT, {{"to", "pprof"}}},
		{REPORT, {{"no-source"}}},
	};
	struct prof_sink content = load_sample(&(struct sample){"script.perf", 0});
	prof_profile *profile;

	(void)state;
	assert_ok(prof_read_memory(&profile, "in", content.bytes, content.size, NULL));
	for (size_t i = 0; i < PROF_COUNT(questions); i++)
		assert_true(fail_each_allocation("script.perf",
						 &(struct attempt){NULL, profile, &questions[i]}) >
			    0);
	prof_profile_free(profile);
	free(content.bytes);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(reading_survives),
		cmocka_unit_test(every_question_and_writer_survives),
		cmocka_unit_test(questions_on_labels_and_threads_survive),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
