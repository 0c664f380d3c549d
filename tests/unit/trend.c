/* The trend of a site, which `summary --growth` and a graph must agree on. */
#include "libprof/base/sink.h"
#include "tests/unit/support.h"

struct series {
	const char *why;
	const char *sizes; /* "~" if the snapshot is not detailed; "@" before a time of its own */
	const char *trend;
	int growth;
	int ballast; /* the size of another site */
};

static prof_profile *profile_of(const struct series *series)
{
	struct prof_sink text = {0};
	char *rest = (char *)series->sizes;

	prof_put(&text, "desc: (none)\ncmd: x\ntime_unit: i\n");
	for (long i = 0; *rest; i++, rest += *rest == ' ') {
		bool is_detailed = *rest != '~';
		long size = strtol(rest + !is_detailed, &rest, 10), total = size + series->ballast;
		long time = *rest == '@' ? strtol(rest + 1, &rest, 10) : 10 * i;

		prof_printf(&text,
			    "snapshot=%ld\ntime=%ld\nmem_heap_B=%ld\nmem_heap_extra_B=0\n"
			    "mem_stacks_B=0\nheap_tree=%s\n",
			    i, time, total, is_detailed ? "detailed" : "empty");
		if (is_detailed)
			prof_printf(&text,
				    "n2: %ld (heap allocation functions)\n"
				    " n0: %ld 0x1: site (x.c:1)\n n0: %d 0x2: ballast (x.c:2)\n",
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
	static const struct series cases[] = {
		{"a leak", "0 10 20 30 40 50 60 70", "growing", 70, 999},
		{"freed at exit", "0 10 20 30 40 50 60 70 0@71", "growing", 70, 999},
		{"freed with all else", "0 10 20 30 40 50 60 0", "growing", 60, 1},
		{"freed over the last fifth", "0 10 20 30 40 50 60 70 80 40 0", "growing", 80, 999},
		{"forced at nine tenths", "0 10 20 30 40 50 60 70 80 90 0 0", "growing", 90, 9999},
		{"freed at half time", "0 10 20 30 40 0 0 0 0 0", "transient", 0, 999},
		{"a ramp over three fifths, seen seldom", "0 20 40 60 ~0@35 ~0@40 0@50",
		 "transient", 0, 9},
		{"one that is freed with a fifth to go",
		 "0 10 20 30 40 50 60 70 80@76 0@80 0@90 0@100", "transient", 0, 999},
		{"a short run, after the loader", "0 10@910 20@920 30@930 40@940 50@950 60@960",
		 "growing", 60, 0},
		{"a leak with one long gap", "0 0@30 30@40 280@85 330@90 355@94 380@100", "growing",
		 236, 999},
		{"a warm-up, and a last step", "0 30 60 60 60 60 60 60 60 60 60 60 90", "steady", 0,
		 999},
		{"a container that has just doubled", "1 2 4 8 8 16 16 16 16 32", "growing", 31,
		 99},
		{"one that is about to", "2 4 8 8 16 16 16 16 32 32 32 32 32 32 32 32", "growing",
		 30, 99},
		{"one seen as it doubles", "0 3 2 6 4 4 12 8 8", "growing", 8, 99},
		{"one that is full", "4 8 16 16 32 32 32 32 32 32 32 32 32 32 32", "steady", 0, 99},
		{"a leak in bursts", "0 0 10 10 10 20 20 20 30 30 30 40 40 40", "growing", 40, 999},
		{"a leak from half-way", "0 0 0 0 0 10 20 30 40", "growing", 40, 999},
		{"a leak beside a table", "0 910 920 930 940 950 960 970", "growing", 80, 999},
		{"a leak with one spike", "0 10 20 900 40 50 60 70 80 90", "growing", 90, 999},
		{"one late allocation", "0 0 0 0 0 90 90 90", "steady", 0, 999},
		{"one at the very end", "1 1 1 1 1 1 1 1 90", "steady", 0, 9},
		{"a cache that fills", "0 30 60 90 90 90 90 90", "steady", 0, 999},
		{"one that is full by half time", "0 20 40 60 80 80 80 80", "steady", 0, 999},
		{"one that fills later", "0 0 0 20 40 60 80 80 80 80", "steady", 0, 999},
		{"a spike", "0 0 0 900 0 0 0 0", "transient", 0, 999},
		{"a late one that ends at 0", "0 0 0 0 0 0 0 0 0 300 600 900 0 0", "transient", 0,
		 99999},
		{"one that is held for long",
		 "0 0@500 200@510 500@512 800@514 900@870 0@880 0@1000", "transient", 0, 99999},
		{"a sawtooth", "0 10 20 30 0 10 20 30", "steady", 0, 999},
		{"a queue that drains", "80 70 60 50 40 30 20 10", "shrinking", 0, 99},
		{"192 bytes in 20 MiB", "0 24 48 72 96 120 144 168 192", "steady", 192, 20 << 20},
		{"a leak, seen now and then", "10 ~20 30 ~40 50 ~60 ~70 80", "growing", 70, 0},
		{"spikes, seen only at their tops", "10 ~1 30 ~1 50 ~1 ~1 80", "steady", 0, 0},
		{"one step, or a leak, in a long gap", "10 10 10 ~20 ~30 ~40 ~50 60", "none", 50,
		 0},
		{"one step that the totals show", "10 10 10 ~10 ~10 ~60 ~60 60", "steady", 0, 0},
		{"no detail in the second half", "10 10 ~10 ~10 ~10", "none", 0, 0},
		{"two samples", "10 30", "none", 20, 0},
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
