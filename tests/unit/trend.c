/* The trend of a site, which `summary --growth` and a graph must agree on. */
#include "libprof/base/sink.h"
#include "tests/unit/support.h"

#define MOST_SNAPSHOTS 12
#define END (-1)
#define UNSEEN 100000 /* added to a size, where the snapshot is not detailed */

struct series {
	const char *why;
	const int *times;
	int ballast; /* the size of another site */
	int sizes[MOST_SNAPSHOTS];
	const char *trend;
	int growth;
};

static prof_profile *profile_of(const struct series *series)
{
	struct prof_sink text = {0};

	prof_put(&text, "desc: (none)\ncmd: x\ntime_unit: i\n");
	for (int i = 0; series->sizes[i] != END; i++) {
		int size = series->sizes[i] % UNSEEN, total = size + series->ballast;

		prof_printf(&text,
			    "snapshot=%d\ntime=%d\nmem_heap_B=%d\nmem_heap_extra_B=0\n"
			    "mem_stacks_B=0\n",
			    i, series->times ? series->times[i] : i, total);
		if (series->sizes[i] >= UNSEEN)
			prof_put(&text, "heap_tree=empty\n");
		else
			prof_printf(&text,
				    "heap_tree=detailed\nn2: %d (heap allocation functions)\n"
				    " n0: %d 0x1: site (x.c:1)\n n0: %d 0x2: ballast (x.c:2)\n",
				    total, size, series->ballast);
	}

	prof_profile *profile = profile_from(prof_sink_text(&text));

	assert_ok(prof_sink_close(&text, NULL));
	return profile;
}

static prof_value of_site(const prof_table *table, const char *name_column, const char *column)
{
	size_t row = 0;

	while (strcmp(prof_table_cell(table, row, name_column).as.text, "site") != 0)
		row++;
	return prof_table_cell(table, row, column);
}

static void assert_trend(const struct series *series, const prof_table *table, const char *names)
{
	prof_value trend = of_site(table, names, "trend");
	const char *got = trend.type == PROF_TEXT ? trend.as.text : "none";

	if (strcmp(got, series->trend) != 0)
		fail_msg("%s: the %s is %s", series->why, names, got);
}

static void series_are_judged_alike(void **state)
{
	static const int quick_exit[] = {0, 15, 30, 45, 60, 75, 99, 100};
	static const struct series cases[] = {
		{"a leak", NULL, 999, {0, 10, 20, 30, 40, 50, 60, 70, END}, "growing", 60},
		{"freed at exit",
		 quick_exit,
		 999,
		 {0, 10, 20, 30, 40, 50, 60, 0, END},
		 "growing",
		 40},
		{"freed with all else",
		 NULL,
		 1,
		 {0, 10, 20, 30, 40, 50, 60, 0, END},
		 "growing",
		 40},
		{"freed well before",
		 NULL,
		 999,
		 {0, 10, 20, 30, 40, 50, 60, 0, END},
		 "transient",
		 0},
		{"one late allocation", NULL, 999, {0, 0, 0, 0, 0, 90, 90, 90, END}, "steady", 0},
		{"one at the very end", NULL, 9, {1, 1, 1, 1, 1, 1, 1, 1, 90, END}, "steady", 0},
		{"a cache that fills",
		 NULL,
		 999,
		 {0, 30, 60, 90, 90, 90, 90, 90, END},
		 "steady",
		 0},
		{"one that is full by half time",
		 NULL,
		 999,
		 {0, 20, 40, 60, 80, 80, 80, 80, END},
		 "steady",
		 0},
		{"a spike", NULL, 999, {0, 0, 0, 900, 0, 0, 0, 0, END}, "transient", 0},
		{"a sawtooth", NULL, 999, {0, 10, 20, 30, 0, 10, 20, 30, END}, "steady", 0},
		{"a draining queue",
		 NULL,
		 999,
		 {80, 70, 60, 50, 40, 30, 20, 10, END},
		 "shrinking",
		 0},
		{"a leak, seen now and then",
		 NULL,
		 0,
		 {10, UNSEEN + 20, 30, UNSEEN + 40, 50, UNSEEN + 60, UNSEEN + 70, 80, END},
		 "growing",
		 40},
		{"ever greater spikes, seen only at their tops",
		 NULL,
		 0,
		 {10, UNSEEN + 1, 30, UNSEEN + 1, 50, UNSEEN + 1, UNSEEN + 1, 80, END},
		 "steady",
		 0},
		{"one step, however it is interpolated",
		 NULL,
		 0,
		 {10, 10, 10, UNSEEN + 20, UNSEEN + 30, UNSEEN + 40, UNSEEN + 50, 60, END},
		 "steady",
		 0},
		{"no detail in the second half",
		 NULL,
		 0,
		 {10, 10, UNSEEN + 10, UNSEEN + 10, UNSEEN + 10, END},
		 "none",
		 0},
	};
	prof_options *growth = OPTIONS("growth"), *graph = OPTIONS("threshold=0");

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		prof_profile *profile = profile_of(&cases[i]);
		prof_table *table;

		assert_ok(prof_summarize(&table, profile, growth));
		assert_trend(&cases[i], table, "function");
		if (of_site(table, "function", "growth").as.integer != cases[i].growth)
			fail_msg("%s: not a growth of %d", cases[i].why, cases[i].growth);
		prof_table_free(table);
		assert_ok(prof_bands(&table, profile, graph));
		assert_trend(&cases[i], table, "name");
		prof_table_free(table);
		prof_profile_free(profile);
	}
	prof_options_free(growth);
	prof_options_free(graph);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(series_are_judged_alike)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
