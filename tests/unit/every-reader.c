/* What must hold for every reader: files as people save them, cut files, and repeatable output. */
#include "tests/unit/exercise.h"
#include "tests/unit/reading.h"
#include "tests/unit/samples.h"

#include <errno.h>

struct disguise {
	const char *why;
	const char *start, *line_end;
	bool drops_final_newline;
	enum { BYTES, UTF16_LE, UTF16_BE } encoding;
};

static void put_encoded(struct prof_sink *out, const struct disguise *disguise,
			struct prof_span text)
{
	for (size_t i = 0; i < text.size; i++) {
		prof_put_repeated(out, '\0', disguise->encoding == UTF16_BE);
		prof_put_char(out, text.at[i]);
		prof_put_repeated(out, '\0', disguise->encoding == UTF16_LE);
	}
}

static struct prof_sink disguised(struct prof_span text, const struct disguise *disguise)
{
	struct prof_sink out = {0};

	prof_put(&out, disguise->start);
	while (text.size) {
		put_encoded(&out, disguise, prof_span_field(&text, '\n'));
		if (text.size || !disguise->drops_final_newline)
			put_encoded(&out, disguise, prof_span_of(disguise->line_end));
	}
	return out;
}

/* The model, then the number of warnings; or the error. Takes over @content. */
static char *outcome_of(struct prof_sink content)
{
	struct prof_sink text = {0};
	prof_profile *profile;
	prof_error *err = prof_read_memory(&profile, "in", content.bytes, content.size, NULL);

	if (err) {
		prof_put(&text, prof_error_message(err));
	} else {
		spell_model(&text, profile);
		prof_printf(&text, " [%s] %zu", profile->command, profile->warnings.count);
	}
	prof_error_free(err);
	prof_profile_free(profile);
	free(content.bytes);
	return (char *)prof_sink_text(&text);
}

static void saving_a_file_changes_no_figure(void **state)
{
	static const struct disguise disguises[] = {
		{"CRLF", "", "\r\n", false, BYTES},
		{"a byte order mark", "\xef\xbb\xbf", "\n", false, BYTES},
		{"UTF-16LE", "\xff\xfe", "\r\n", false, UTF16_LE},
		{"UTF-16BE", "\xfe\xff", "\n", false, UTF16_BE},
		{"UTF-16 without a mark", "", "\n", false, UTF16_LE},
		{"blank lines", "\n\n", "\n\n", false, BYTES},
		{"trailing blanks", "", " \t\n", false, BYTES},
		{"no final newline", "", "\n", true, BYTES},
		{"CRLF and no final newline", "", "\r\n", true, BYTES},
	};

	(void)state;
	FOR_EACH_SAMPLE(sample) {
		struct prof_sink clean = load_sample(sample);
		char *want = outcome_of(load_sample(sample));

		assert_non_null(strchr(want, '='));
		for (size_t i = 0; i < PROF_COUNT(disguises) && !(sample->traits & BINARY); i++) {
			char *got = outcome_of(disguised(
				(struct prof_span){clean.bytes, clean.size}, &disguises[i]));

			if (strcmp(got, want) != 0)
				fail_msg("%s with %s:\n got  %.300s\n want %.300s", sample->name,
					 disguises[i].why, got, want);
			free(got);
		}
		free(want);
		free(clean.bytes);
	}
}

/* The sum of the sizes of all totals, which any lost or cut figure changes. */
static uint64_t weight_of(const prof_profile *profile)
{
	uint64_t weight = 0;

	for (size_t i = 0; profile && i < profile->totals.count; i++)
		weight += (uint64_t)llabs(profile->totals.at[i]);
	return weight;
}

static size_t count_cut_warnings(const prof_profile *profile)
{
	size_t count = 0;

	for (size_t i = 0; i < profile->warnings.count; i++)
		count += !strstr(profile->warnings.at[i], "/no/such/demo");
	return count;
}

static void check_cut(const struct sample *sample, const char *bytes, size_t size, uint64_t whole)
{
	prof_profile *cut, *cut_before_number;
	prof_error *err = prof_read_memory(&cut, "in", bytes, size, NULL);
	size_t line_start = size;

	if (err) {
		assert_true(strncmp(prof_error_message(err), "in:", 3) == 0);
		prof_error_free(err);
		return;
	}
	if ((sample->traits & HAS_END) && weight_of(cut) != whole && !count_cut_warnings(cut))
		fail_msg("%s cut to %zu bytes loses figures in silence", sample->name, size);

	/* A line that is cut inside a number must count as it does when whole, or not at all. */
	while (line_start && bytes[line_start - 1] != '\n')
		line_start--;
	if (!(sample->traits & (BINARY | HIDES_CUT_NUMBERS)) && prof_is_digit(bytes[size - 1]) &&
	    prof_is_digit(bytes[size])) {
		prof_profile *longer;

		prof_error_free(prof_read_memory(&longer, "in", bytes, size + 1, NULL));
		prof_error_free(
			prof_read_memory(&cut_before_number, "in", bytes, line_start, NULL));
		if (weight_of(cut) != weight_of(longer) &&
		    weight_of(cut) != weight_of(cut_before_number))
			fail_msg("%s cut to %zu bytes counts a cut number", sample->name, size);
		prof_profile_free(longer);
		prof_profile_free(cut_before_number);
	}
	prof_profile_free(cut);
}

static void a_file_cut_anywhere_gives_no_wrong_figure(void **state)
{
	(void)state;
	FOR_EACH_SAMPLE(sample) {
		struct prof_sink content = load_sample(sample);
		prof_profile *whole;

		assert_ok(prof_read_memory(&whole, "in", content.bytes, content.size, NULL));
		for (size_t size = 0; size < content.size; size++)
			check_cut(sample, content.bytes, size, weight_of(whole));
		prof_profile_free(whole);
		free(content.bytes);
	}
}

static void every_question_has_one_answer_or_is_declined(void **state)
{
	(void)state;
	FOR_EACH_SAMPLE(sample) {
		struct prof_sink content = load_sample(sample);
		uint64_t hashes[2][EXERCISE_COUNT] = {{0}};

		for (size_t round = 0; round < 2; round++) {
			prof_profile *profile;

			assert_ok(prof_read_memory(&profile, "in", content.bytes, content.size,
						   NULL));
			for (size_t i = 0; i < EXERCISE_COUNT; i++) {
				prof_error *err = run_exercise(&exercises[i], profile, hash_output,
							       &hashes[round][i]);

				if (err ? prof_error_kind_of(err) != PROF_ERR_UNSUITABLE
					: !hashes[round][i])
					fail_msg("%s, exercise %zu: %s", sample->name, i,
						 err ? prof_error_message(err) : "no output");
				prof_error_free(err);
			}
			prof_profile_free(profile);
		}
		assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
		free(content.bytes);
	}
}

static int refuse_to_write(void *data, const void *bytes, size_t size)
{
	(void)data, (void)bytes, (void)size;
	return ENOSPC;
}

static void no_answer_survives_a_full_disk(void **state)
{
	(void)state;
	FOR_EACH_SAMPLE(sample) {
		struct prof_sink content = load_sample(sample);
		prof_profile *profile;

		assert_ok(prof_read_memory(&profile, "in", content.bytes, content.size, NULL));
		for (size_t i = 0; i < EXERCISE_COUNT; i++) {
			prof_error *err =
				run_exercise(&exercises[i], profile, refuse_to_write, NULL);

			if (!err || (prof_error_kind_of(err) != PROF_ERR_IO &&
				     prof_error_kind_of(err) != PROF_ERR_UNSUITABLE))
				fail_msg("%s, exercise %zu: %s", sample->name, i,
					 err ? prof_error_message(err) : "no error");
			prof_error_free(err);
		}
		prof_profile_free(profile);
		free(content.bytes);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(saving_a_file_changes_no_figure),
		cmocka_unit_test(a_file_cut_anywhere_gives_no_wrong_figure),
		cmocka_unit_test(every_question_has_one_answer_or_is_declined),
		cmocka_unit_test(no_answer_survives_a_full_disk),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
