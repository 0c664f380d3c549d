#include "libprof/base/units.h"

#include "tests/unit/support.h"

static void amounts_are_converted_exactly(void **state)
{
	const struct {
		const char *text, *unit;
		prof_value want;
	} cases[] = {
		{"9007199254740993", "", prof_integer(9007199254740993)},
		{"9007199254740.993k", "", prof_integer(9007199254740993)},
		{"1.1k", "", prof_integer(1100)},
		{"1M", "bytes", prof_integer(1000000)},
		{"1MB", "B", prof_integer(1000000)},
		{" 1.5 MiB ", "bytes", prof_integer(1572864)},
		{"1TiB", "", prof_integer(1099511627776)},
		{"-2K", "", prof_integer(-2000)},
		{"+5", "", prof_integer(5)},
		{"2.5e3k", "", prof_integer(2500000)},
		{"1e30", "", prof_real(1e30)},
		{"10000000T", "", prof_real(1e19)},
		{".25", "", prof_real(0.25)},
		{"0,5", "seconds", prof_real(0.5)},
		{"100ms", "10ns", prof_integer(10000000)},
		{"100M", "10ns", prof_integer(100000000)},
		{"0.1s", "nanoseconds", prof_integer(100000000)},
		{"300ms", "seconds", prof_real(0.3)},
		{"1.5min", "ms", prof_integer(90000)},
		{"7\u00b5s", "microseconds", prof_integer(7)},
		{"5%", "nanoseconds", prof_real(0.05)},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		prof_value got, want = cases[i].want;
		bool is_percentage;

		assert_ok(prof_parse_amount(&got, &is_percentage, prof_span_of(cases[i].text),
					    cases[i].unit, "limit"));
		assert_int_equal(is_percentage, strchr(cases[i].text, '%') != NULL);
		if (got.type != want.type ||
		    (want.type == PROF_INTEGER ? got.as.integer != want.as.integer
					       : got.as.real != want.as.real))
			fail_msg("%s: got %g", cases[i].text, prof_number_of(got));
	}
}

static void unclear_amounts_are_refused(void **state)
{
	static const struct {
		const char *text, *unit, *message;
	} cases[] = {
		{"1,000", "", "a comma may"},
		{"1,000,000", "bytes", "a comma may"},
		{"5m", "ms", "minutes min"},
		{"100ms", "i", "unit of time"},
		{"100ms", "bytes", "unit of time"},
		{"1MiB", "seconds", "not in bytes"},
		{"5%", "", "expected a number"},
		{"", "bytes", "64MiB"},
		{"ms", "s", "100ms"},
		{"1.2.3", "", "expected a number"},
		{"1e308T", "", "expected a number"},
		{"5 apples", "", "expected a number"},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		prof_value got;
		prof_error *err = prof_parse_amount(&got, NULL, prof_span_of(cases[i].text),
						    cases[i].unit, "limit");

		if (!err || !strstr(prof_error_message(err), cases[i].message))
			fail_msg("%s: no \"%s\"", cases[i].text, cases[i].message);
		prof_error_free(err);
	}
}

static void a_name_may_give_the_unit_of_time(void **state)
{
	static const struct {
		const char *name, *unit, *want;
	} cases[] = {
		{"Time_(10ns)", "", "10ns"},
		{"cpu(ms)", "", "ms"},
		{"cpu(ms)", "ticks", "ticks"},
		{"Time", "", ""},
		{"f()", "", ""},
		{"Size(M)", "", ""},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		prof_event event = {.name = cases[i].name, .unit = cases[i].unit};

		assert_string_equal(prof_event_unit(&event), cases[i].want);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(amounts_are_converted_exactly),
		cmocka_unit_test(unclear_amounts_are_refused),
		cmocka_unit_test(a_name_may_give_the_unit_of_time),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
