#include "libprof/base/ranking.h"
#include "tests/unit/support.h"

#include <math.h>

#define ROWS 101

static int later_first(const void *context, prof_id a, prof_id b)
{
	(void)context;
	return PROF_ORDER(b, a);
}

/* Row R scores R / 2, so every rank is known, and rows come in tied pairs. */
static void the_top_rows_come_in_order(void **state)
{
	static const size_t limits[] = {1, 2, 7, ROWS - 1, ROWS, ROWS + 1, SIZE_MAX};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(limits); i++) {
		struct prof_ranking ranking = {.most = limits[i], .break_tie = later_first};

		for (prof_id step = 0; step < ROWS; step++) {
			prof_id row = step * 37 % ROWS, score = row / 2;

			assert_ok(prof_ranking_offer(&ranking, row, score));
		}
		prof_ranking_settle(&ranking);
		assert_int_equal(ranking.list.count, PROF_MIN(limits[i], ROWS));
		for (size_t rank = 0; rank < ranking.list.count; rank++)
			assert_int_equal(ranking.list.at[rank].row, ROWS - 1 - rank);
		free(ranking.list.at);
	}
}

static void ties_go_to_the_lower_row_and_nan_comes_last(void **state)
{
	static const double scores[] = {NAN, -5, 2, 2, NAN};
	static const prof_id order[] = {2, 3, 1, 0};
	struct prof_ranking ranking = {.most = PROF_COUNT(order)};

	(void)state;
	for (prof_id row = PROF_COUNT(scores); row--;)
		assert_ok(prof_ranking_offer(&ranking, row, scores[row]));
	prof_ranking_settle(&ranking);
	for (size_t rank = 0; rank < PROF_COUNT(order); rank++)
		assert_int_equal(ranking.list.at[rank].row, order[rank]);
	free(ranking.list.at);
}

static void only_the_greatest_weights_are_kept(void **state)
{
	static const struct {
		size_t most, dropped;
		double kept[6];
	} cases[] = {
		{1, 4, {0, 0, 0, 0, 9, 0}},
		{3, 2, {3, 0, 0, 3, 9, 0}},
		{5, 0, {3, 1, 0, 3, 9, 3}},
		{7, 0, {3, 1, 0, 3, 9, 3}},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		double weights[] = {3, 1, 0, 3, 9, 3};
		size_t dropped;

		assert_ok(prof_keep_greatest(weights, 6, cases[i].most, &dropped));
		assert_memory_equal(weights, cases[i].kept, sizeof weights);
		assert_int_equal(dropped, cases[i].dropped);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_top_rows_come_in_order),
		cmocka_unit_test(ties_go_to_the_lower_row_and_nan_comes_last),
		cmocka_unit_test(only_the_greatest_weights_are_kept),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
