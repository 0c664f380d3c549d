/* Verdicts on seeded programs of every kind, sampled as closely and as sparsely as Massif does. */
#include "tests/unit/support.h"

#include <math.h>

#define ROUNDS 400
#define SUBTLE_PERCENT 10

enum kind {
	EVEN_LEAK,
	LATE_LEAK,
	BURSTS,
	DOUBLING,
	FORCED_THUNKS,
	LEAK_WITH_CHURN,
	LEAK_WITH_BUFFER,
	FIRST_INNOCENT,
	TABLE = FIRST_INNOCENT,
	CACHE,
	DOUBLING_CACHE,
	HIGH_WATER,
	SAWTOOTH,
	CACHE_WITH_CHURN,
	SPIKE,
	LONG_SPIKE,
	TRIMMED_LOG,
	LATE_SAWTOOTH,
	CACHE_WITH_BUFFER,
	NOISE,
	KIND_COUNT
};

static const char *const names[KIND_COUNT] = {
	[EVEN_LEAK] = "even_leak",
	[LATE_LEAK] = "late_leak",
	[BURSTS] = "bursts",
	[DOUBLING] = "doubling",
	[FORCED_THUNKS] = "forced_thunks",
	[LEAK_WITH_CHURN] = "leak_with_churn",
	[LEAK_WITH_BUFFER] = "leak_with_buffer",
	[TABLE] = "table",
	[CACHE] = "cache",
	[DOUBLING_CACHE] = "doubling_cache",
	[HIGH_WATER] = "high_water",
	[SAWTOOTH] = "sawtooth",
	[CACHE_WITH_CHURN] = "cache_with_churn",
	[SPIKE] = "spike",
	[LONG_SPIKE] = "long_spike",
	[TRIMMED_LOG] = "trimmed_log",
	[LATE_SAWTOOTH] = "late_sawtooth",
	[CACHE_WITH_BUFFER] = "cache_with_buffer",
	[NOISE] = "noise",
};

static double between(uint64_t *seed, double low, double high)
{
	return low + (high - low) * (double)random_below(seed, 1000000) / 1e6;
}

struct program {
	double start, teardown;    /* of its work, as shares of the run */
	double shapes[KIND_COUNT]; /* a number from 0 to 1 for each site */
	uint64_t last_seed;        /* once the work is done, nothing is random */
};

/* The capacity of a container that doubles, and whose last doubling is at @last. */
static double capacity(double work, double last)
{
	return work > 0 ? exp2(fmin(floor(log2(work / last)), 0)) : 0;
}

/* A site's size, where 1 is about its greatest, when the share @work of the work is done. */
static double size_at(enum kind kind, double shape, double work, uint64_t *seed)
{
	double teeth = 3 + 15 * shape, tooth = fmod(work * teeth, 1), full = 0.1 + 0.35 * shape;

	switch (kind) {
	case EVEN_LEAK:
		return work;
	case LATE_LEAK:
		return fmax(2 * work - 1, 0);
	case BURSTS:
		return (floor(work * (teeth + 2)) + fmin(6 * fmod(work * (teeth + 2), 1), 1)) /
		       (teeth + 2);
	case DOUBLING:
		return capacity(work, 0.51 + 0.48 * shape);
	case FORCED_THUNKS:
		return work < 0.85 + 0.1 * shape ? work : 0;
	case LEAK_WITH_CHURN:
		return work + 0.1 * tooth;
	case LEAK_WITH_BUFFER:
		return work / 2 + (random_below(seed, 5) == 0);
	case TABLE:
		return work > 0.9 * shape;
	case CACHE:
		return fmin(work / full, 1) * between(seed, 0.99, 1.01);
	case DOUBLING_CACHE:
		return capacity(work, full * 0.95);
	case HIGH_WATER:
		return sqrt(fmin(work / full, 1));
	case SAWTOOTH:
		return tooth;
	case CACHE_WITH_CHURN:
		return fmin(work / full, 1) + 0.4 * tooth;
	case SPIKE:
		return work > 0.8 * shape && work < 0.8 * shape + 0.15 ? 60 * (work - 0.8 * shape)
								       : 0;
	case LONG_SPIKE:
		return work < 0.6 + 0.15 * shape ? fmax(work - 0.15 * shape, 0) / 0.6 : 0;
	case TRIMMED_LOG:
		return fmin(8 * work * teeth, 1 + fmod(8 * work * teeth, 1)) / 2;
	case LATE_SAWTOOTH:
		return work < 0.6 ? 0 : 0.6 + 0.4 * fmod(3 * work * teeth, 1);
	case CACHE_WITH_BUFFER:
		return fmin(work / full, 1) / 2 + (random_below(seed, 5) == 0);
	default:
		return between(seed, 0.2, 1);
	}
}

static void put_snapshot(struct prof_sink *text, const struct program *program, double time,
			 bool is_detailed, uint64_t *seed)
{
	double work = (time - program->start) / (program->teardown - program->start);
	double left = time > program->teardown ? (1 - time) / (1 - program->teardown) : 1;
	long sizes[KIND_COUNT], total = 0;
	uint64_t frozen = program->last_seed;

	for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
		double size = size_at(kind, program->shapes[kind], fmin(work, 1),
				      work < 1 ? seed : &frozen);

		total += sizes[kind] = work > 0 ? lround(1e6 * left * size) : 0;
	}
	prof_printf(text,
		    "snapshot=0\ntime=%ld\nmem_heap_B=%ld\nmem_heap_extra_B=0\nmem_stacks_B=0\n"
		    "heap_tree=%s\n",
		    lround(1e6 * time), total, is_detailed ? "detailed" : "empty");
	if (is_detailed)
		prof_printf(text, "n%d: %ld (heap allocation functions)\n", KIND_COUNT, total);
	for (enum kind kind = 0; kind < KIND_COUNT && is_detailed; kind++)
		prof_printf(text, " n0: %ld 0x%x: %s (x.c:1)\n", sizes[kind], kind + 1,
			    names[kind]);
}

/* It has 60 to 100 snapshots, times @density, and one in @rarity is detailed. */
static prof_profile *random_run(uint64_t seed, int density, uint64_t rarity)
{
	struct program program = {.start = between(&seed, 0, 0.05),
				  .teardown = seed % 2 ? 1 : between(&seed, 0.8, 0.99),
				  .last_seed = ~seed};
	int count = density * (int)between(&seed, 60, 100);
	struct prof_sink text = {0};

	for (enum kind kind = 0; kind < KIND_COUNT; kind++)
		program.shapes[kind] = between(&seed, 0, 1);
	prof_put(&text, "desc: (none)\ncmd: x\ntime_unit: i\n");
	put_snapshot(&text, &program, 0, false, &seed);
	for (int i = 0; i < count; i++)
		put_snapshot(&text, &program, (i + between(&seed, 0, 0.9)) / count,
			     i % (int)rarity == (int)rarity - 1, &seed);

	prof_profile *profile = profile_from(prof_sink_text(&text));

	assert_ok(prof_sink_close(&text, NULL));
	return profile;
}

/* Only many samples tell these from their opposites. */
static bool is_subtle(enum kind kind)
{
	return kind == LEAK_WITH_BUFFER || kind == CACHE_WITH_BUFFER || kind == LATE_SAWTOOTH ||
	       kind == LONG_SPIKE;
}

/* Each kind gets the wrong verdict in at most @percent of the runs. */
static void check_verdicts(int density, uint64_t rarity, size_t missed_percent,
			   size_t accused_percent)
{
	prof_options *opts = OPTIONS("growth");
	size_t growing[KIND_COUNT] = {0};
	bool is_right = true;

	for (uint64_t round = 0; round < ROUNDS; round++) {
		prof_profile *profile = random_run(round, density, rarity);
		prof_table *table;

		assert_ok(prof_summarize(&table, profile, opts));
		for (size_t row = 0; row < prof_table_row_count(table); row++) {
			const char *name = prof_table_cell(table, row, "function").as.text;
			prof_value trend = prof_table_cell(table, row, "trend");

			for (enum kind kind = 0; kind < KIND_COUNT && trend.type == PROF_TEXT;
			     kind++)
				growing[kind] += strcmp(name, names[kind]) == 0 &&
						 strcmp(trend.as.text, "growing") == 0;
		}
		prof_table_free(table);
		prof_profile_free(profile);
	}
	prof_options_free(opts);
	for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
		bool leaks = kind < FIRST_INNOCENT;
		size_t wrong = leaks ? ROUNDS - growing[kind] : growing[kind];
		size_t percent = is_subtle(kind) ? SUBTLE_PERCENT
				 : leaks         ? missed_percent
						 : accused_percent;

		if (100 * wrong <= percent * ROUNDS || (is_subtle(kind) && rarity > 1))
			continue;
		print_error("%s: wrong in %zu of %d\n", names[kind], wrong, ROUNDS);
		is_right = false;
	}
	assert_true(is_right);
}

static void snapshots_are_as_many_as_heaptracks(void **state)
{
	(void)state;
	check_verdicts(4, 1, 0, 1);
}

static void every_snapshot_is_detailed(void **state)
{
	(void)state;
	check_verdicts(1, 1, 0, 1);
}

static void one_in_four_is_detailed(void **state)
{
	(void)state;
	check_verdicts(1, 4, 1, 3);
}

/* Of so few samples, a sawtooth's may happen to rise one after another. */
static void one_in_ten_is_detailed(void **state)
{
	(void)state;
	check_verdicts(1, 10, 10, 16);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(snapshots_are_as_many_as_heaptracks),
					   cmocka_unit_test(every_snapshot_is_detailed),
					   cmocka_unit_test(one_in_four_is_detailed),
					   cmocka_unit_test(one_in_ten_is_detailed)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
