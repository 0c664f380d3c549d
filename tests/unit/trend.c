#include "libprof/analysis/summary/trend.h"

#include "tests/unit/support.h"

static struct prof_verdict judge(const double *times, const double *values, size_t count)
{
	struct prof_timeline timeline = {.start = times[0], .end = times[count - 1]};
	struct prof_trend_meter meter = {0};

	for (size_t i = 0; i < count; i++) {
		prof_timeline_advance(&timeline, times[i]);
		prof_trend_add(&meter, &timeline, values[i]);
	}
	return prof_judge(&meter, &timeline);
}

static void series_are_judged(void **state)
{
	static const double even[] = {0, 1, 2, 3, 4, 5, 6, 7},
			    quick_exit[] = {0, 15, 30, 45, 60, 75, 99, 100};
	static const struct {
		const char *why;
		const double *times;
		double values[8];
		struct prof_verdict want;
	} cases[] = {
		{"a leak", even, {0, 10, 20, 30, 40, 50, 60, 70}, {PROF_GROWING, 60}},
		{"freed at exit", quick_exit, {0, 10, 20, 30, 40, 50, 60, 0}, {PROF_GROWING, 50}},
		{"freed well before", even, {0, 10, 20, 30, 40, 50, 60, 0}, {PROF_TRANSIENT, 0}},
		{"one late allocation", even, {0, 0, 0, 0, 0, 90, 90, 90}, {PROF_STEADY, 0}},
		{"a cache that fills", even, {0, 30, 60, 90, 90, 90, 90, 90}, {PROF_STEADY, 0}},
		{"a spike", even, {0, 0, 0, 900, 0, 0, 0, 0}, {PROF_TRANSIENT, 0}},
		{"a sawtooth", even, {0, 10, 20, 30, 0, 10, 20, 30}, {PROF_STEADY, 0}},
		{"a queue that drains",
		 even,
		 {80, 70, 60, 50, 40, 30, 20, 10},
		 {PROF_SHRINKING, 0}},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		struct prof_verdict got = judge(cases[i].times, cases[i].values, 8);

		if (got.trend != cases[i].want.trend || got.growth != cases[i].want.growth)
			fail_msg("%s: %s by %g", cases[i].why, prof_trend_name(got.trend),
				 got.growth);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(series_are_judged)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
