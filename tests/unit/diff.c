/* Properties of summary and diff on random stacks with recursion. */
#include "libprof/table/table.h"
#include "tests/unit/support.h"

#include <stdio.h>

#define ROUNDS 40

static const char *const groupings[] = {"by=function", "by=file", "by=dir",    "by=object",
					"by=line",     "by=pid",  "by=thread", "by=part"};

static prof_profile *random_profile(uint64_t seed, const char *root, int64_t *total)
{
	static const char *const names[] = {"main", "init", "walk", "walk.part.0", "sort"};
	static const char *const endings[] = {"util.c", "net/util.c", "db/util.c", "db/row.c",
					      "app"};
	char paths[PROF_COUNT(endings)][64];
	prof_builder *builder;
	prof_profile *profile;

	for (size_t i = 0; i < PROF_COUNT(endings); i++)
		snprintf(paths[i], sizeof paths[i], "%s/%s", root, endings[i]);
	assert_ok(prof_builder_new(&builder, NULL, NULL));
	assert_ok(prof_builder_add_event(builder, "N", NULL, PROF_FLOW));
	assert_ok(prof_builder_add_snapshot(builder, 0));
	*total = 0;
	for (size_t stack = 0; stack < 30; stack++) {
		prof_location frames[6] = {{0}};
		size_t depth = 1 + random_below(&seed, PROF_COUNT(frames));
		int64_t cost = 1 + (int64_t)random_below(&seed, 1000);

		for (size_t i = 0; i < depth; i++) {
			frames[i].function = names[random_below(&seed, PROF_COUNT(names))];
			frames[i].file = paths[random_below(&seed, 4)];
			frames[i].object = paths[4];
			frames[i].line = (uint32_t)random_below(&seed, 4);
		}
		assert_ok(prof_builder_add_stack(builder, frames, depth, &cost));
		*total += cost;
	}
	assert_ok(prof_builder_finish(&profile, builder));
	prof_builder_free(builder);
	return profile;
}

static int64_t sum_of(const prof_table *table, const char *column)
{
	int64_t sum = 0;

	for (size_t row = 0; row < prof_table_row_count(table); row++)
		sum += prof_table_cell(table, row, column).as.integer;
	return sum;
}

static void assert_no_change(const prof_profile *a, const prof_profile *b, prof_options *opts)
{
	prof_table *table;

	assert_ok(prof_diff(&table, a, b, opts));
	assert_true(prof_table_row_count(table) > 0);
	for (size_t row = 0; row < prof_table_row_count(table); row++)
		assert_string_equal(prof_table_cell(table, row, "status").as.text, "same");
	assert_int_equal(prof_table_property(table, "totals.change.N").as.integer, 0);
	prof_table_free(table);
	prof_options_free(opts);
}

static void a_profile_does_not_differ_from_itself_in_any_folder(void **state)
{
	int64_t total;

	(void)state;
	for (uint64_t seed = 0; seed < ROUNDS; seed++) {
		prof_profile *here = random_profile(seed, "/work-1", &total);
		prof_profile *there = random_profile(seed, "/ci/job/2", &total);

		for (size_t i = 0; i < PROF_COUNT(groupings); i++) {
			assert_no_change(here, here, OPTIONS(groupings[i]));
			assert_no_change(here, there, OPTIONS(groupings[i]));
			assert_no_change(here, there, OPTIONS(groupings[i], "inclusive"));
		}
		prof_profile_free(here);
		prof_profile_free(there);
	}
}

static void rows_add_up_to_the_totals(void **state)
{
	int64_t before, after;
	prof_table *table;

	(void)state;
	for (uint64_t seed = 0; seed < ROUNDS; seed++) {
		prof_profile *old = random_profile(seed, "/a", &before);
		prof_profile *new = random_profile(seed + ROUNDS, "/b", &after);

		for (size_t i = 0; i < PROF_COUNT(groupings); i++) {
			prof_options *opts = OPTIONS(groupings[i]);

			assert_ok(prof_summarize(&table, old, opts));
			assert_int_equal(sum_of(table, "self.N"), before);
			prof_table_free(table);
			assert_ok(prof_diff(&table, old, new, opts));
			assert_int_equal(sum_of(table, "old.N"), before);
			assert_int_equal(sum_of(table, "new.N"), after);
			assert_int_equal(sum_of(table, "change.N"), after - before);
			prof_table_free(table);
			prof_options_free(opts);
		}
		prof_profile_free(old);
		prof_profile_free(new);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_profile_does_not_differ_from_itself_in_any_folder),
		cmocka_unit_test(rows_add_up_to_the_totals),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
