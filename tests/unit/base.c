#include "libprof/base/number.h"
#include "libprof/base/path.h"
#include "libprof/base/sink.h"
#include "libprof/options/path-map.h"
#include "tests/unit/support.h"

#include <errno.h>

#include <math.h>
#include <stdio.h>

static void parses_integers(void **state)
{
	static const struct {
		const char *text;
		bool fits;
		int64_t want;
	} rows[] = {
		{"0", true, 0},
		{"-12", true, -12},
		{"9223372036854775807", true, INT64_MAX},
		{"-9223372036854775808", true, INT64_MIN},
		{"9223372036854775808", false, 0},
		{"18446744073709551617", false, 0},
		{"", false, 0},
		{"-", false, 0},
		{"1 ", false, 0},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(rows); i++) {
		int64_t got = 0;

		if (prof_parse_i64(prof_span_of(rows[i].text), &got) != rows[i].fits ||
		    got != rows[i].want)
			fail_msg("\"%s\"", rows[i].text);
	}
}

static void parses_and_prints_reals(void **state)
{
	static const struct {
		const char *text, *shortest; /* NULL if it is refused */
	} rows[] = {
		{"0.250000", "0.25"},
		{"0,1", "0.1"},
		{"36.0", "36"},
		{"1.5e3", "1500"},
		{"9000000000000000", "9000000000000000"},
		{"1e999", NULL},
		{"nan", NULL},
		{"1.2.3", NULL},
		{"0x10", NULL},
		{"", NULL},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(rows); i++) {
		double value;

		if (prof_parse_real(prof_span_of(rows[i].text), &value) !=
		    (rows[i].shortest != NULL))
			fail_msg("\"%s\"", rows[i].text);
		if (rows[i].shortest)
			assert_string_equal(prof_shortest(value).text, rows[i].shortest);
	}
}

/* The C library is the independent judge. */
static void assert_printed_like_printf(double value)
{
	char expected[64];

	for (int precision = 15; precision <= 17; precision++) {
		snprintf(expected, sizeof expected, "%.*g", precision, value);
		if (strtod(expected, NULL) == value)
			break;
	}
	assert_string_equal(prof_shortest(value).text, expected);
}

static void prints_reals_as_printf_does(void **state)
{
	uint64_t random = 1;

	(void)state;
	for (int power = -60; power < 48; power++) {
		double two = ldexp(1, power), ten = pow(10, power % 15);

		for (int i = 0; i < 2; i++, two = -ten) {
			assert_printed_like_printf(two);
			assert_printed_like_printf(nextafter(two, 0));
			assert_printed_like_printf(nextafter(two, 2 * two));
		}
		for (int i = 0; i < 500; i++) {
			random = random * 6364136223846793005U + 1;
			assert_printed_like_printf(ldexp((double)(random >> 11), power - 53));
			assert_printed_like_printf((double)(random >> 44) / (double)(1 + i));
			assert_printed_like_printf((double)(random >> 34) / 1e6);
		}
	}
}

static void stores_integers_as_printf_does(void **state)
{
	char stored[PROF_INTEGER_SIZE + 1], expected[sizeof stored];

	(void)state;
	for (int64_t value = -20; value < 11000; value++) {
		int64_t tried = value == -20 ? INT64_MIN : value == -19 ? INT64_MAX : value;

		*prof_store_integer(stored, tried) = '\0';
		snprintf(expected, sizeof expected, "%lld", (long long)tried);
		assert_string_equal(stored, expected);
	}
}

static void normalises_paths(void **state)
{
	static const char *const rows[][2] = {
		{"a/../b", "b"},
		{"./a/./b//c", "a/b/c"},
		{"../../a", "../../a"},
		{"/../a", "/a"},
		{"a/b/../../..", ".."},
		{"a/..", "."},
		{"/", "/"},
		{"phar://x/../y", "phar://x/../y"},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(rows); i++) {
		char *path = strdup(rows[i][0]);

		path[prof_path_normalise(path, strlen(path))] = '\0';
		assert_string_equal(path, rows[i][1]);
		free(path);
	}
}

static void maps_whole_components_and_the_longest_prefix(void **state)
{
	static const char *const rows[][2] = {{"/src/a.c", "/new/a.c"},
					      {"/src/lib/a.c", "vendor/a.c"},
					      {"/srcs/a.c", NULL},
					      {"/src", "/new"}};
	prof_options *opts = OPTIONS("path-map=/src/lib/=vendor", "path-map=/src=/new");

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(rows); i++) {
		char *mapped;

		assert_ok(prof_map_path(&mapped, rows[i][0], opts));
		assert_string_equal(mapped ? mapped : "-", rows[i][1] ? rows[i][1] : "-");
		free(mapped);
	}
	prof_options_free(opts);
}

static void makes_text_printable(void **state)
{
	static const char *const rows[][2] = {
		{"a\033[31mb", "a?[31mb"},
		{"\xc2\x9b"
		 "2J",
		 "?2J"},
		{"\xe9", "\xc3\xa9"},
		{"\xf0\x9f\x94\xa5", "\xf0\x9f\x94\xa5"},
		{"\xc0\xaf", "\xc3\x80\xc2\xaf"}, /* an overlong slash */
	};
	char out[32];

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(rows); i++) {
		prof_make_printable(out, rows[i][0], false);
		assert_string_equal(out, rows[i][1]);
	}
}

static void checks_options_when_they_are_set(void **state)
{
	static const char *const rows[][3] = {
		{"treshold", "1", "did you mean \"threshold\""},
		{"by", "fiel", "did you mean \"file\""},
		{"top", "-1", "expected a whole number"},
		{"threshold", "101", "from 0 to 100"},
		{"focus", "(", "bad regular expression"},
		{"path-map", "old", "expected OLD=NEW"},
		{"strict", "yes", "takes no value"},
		{"top", NULL, "needs a value"},
	};
	prof_options *opts = OPTIONS("top=3");

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(rows); i++)
		assert_fails(prof_options_set(opts, rows[i][0], rows[i][1]), PROF_ERR_USAGE,
			     rows[i][2]);
	assert_string_equal(prof_options_get(opts, "top"), "3");
	assert_null(prof_options_get(opts, "strict"));
	prof_options_free(opts);
}

static int fill_the_disk(void *calls, const void *bytes, size_t size)
{
	(void)bytes, (void)size;
	++*(int *)calls;
	return ENOSPC;
}

static void a_sink_keeps_its_first_failure(void **state)
{
	int calls = 0;
	struct prof_sink sink = prof_sink_to(fill_the_disk, &calls);

	(void)state;
	for (int i = 0; i < 100000; i++)
		prof_printf(&sink, "line %d\n", i);
	assert_fails(prof_sink_close(&sink, NULL), PROF_ERR_IO, strerror(ENOSPC));
	assert_int_equal(calls, 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(parses_integers),
		cmocka_unit_test(parses_and_prints_reals),
		cmocka_unit_test(prints_reals_as_printf_does),
		cmocka_unit_test(stores_integers_as_printf_does),
		cmocka_unit_test(normalises_paths),
		cmocka_unit_test(maps_whole_components_and_the_longest_prefix),
		cmocka_unit_test(makes_text_printable),
		cmocka_unit_test(checks_options_when_they_are_set),
		cmocka_unit_test(a_sink_keeps_its_first_failure),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
