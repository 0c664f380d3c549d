/* The accumulator and the curves, against plain lists that keep every event. */
#include "formats/accumulator/flows.h"
#include "formats/accumulator/levels.h"
#include "tests/unit/reading.h"

#include <math.h>

#define STACKS 40
#define EVENTS 200000
#define MILLISECOND UINT64_C(1000000)

/* Its stacks are numbered from 0, and named f0, f1... */
static prof_builder *builder_with(unsigned detail, size_t event_count, prof_rule rule)
{
	prof_builder *builder;
	char name[32];
	prof_id id;

	assert_ok(prof_builder_create(&builder, detail));
	assert_ok(prof_builder_set_shape(builder, true));
	for (size_t i = 0; i < event_count; i++) {
		snprintf(name, sizeof name, "e%zu", i);
		assert_ok(prof_builder_event(builder, prof_span_of(name), "", rule, &id));
	}
	for (int i = 0; i < STACKS; i++) {
		snprintf(name, sizeof name, "f%d", i);
		assert_ok(prof_intern_location(builder, &(prof_location){.function = name}, &id));
		assert_ok(prof_intern_stack(builder, id, PROF_NONE, &id));
	}
	return builder;
}

static prof_profile *finish(prof_builder *builder)
{
	prof_profile *profile;

	assert_ok(prof_builder_finish(&profile, builder));
	prof_builder_free(builder);
	return profile;
}

static void check_model(prof_profile *profile, const char *model)
{
	struct prof_sink text = {0};

	assert_string_equal(spell_model(&text, profile), model);
	free(text.bytes);
	prof_profile_free(profile);
}

static void add_sample(struct prof_flows *flows, uint64_t time, uint32_t pid, uint32_t thread,
		       prof_id stack, int64_t cost)
{
	prof_id number;

	flows->builder->labels.pid = pid;
	flows->builder->labels.thread = thread;
	assert_ok(prof_flows_thread(flows, &number));
	assert_ok(prof_flows_add(flows, time, number, stack, 0, cost));
}

static prof_profile *finish_flows(struct prof_flows *flows)
{
	prof_builder *builder = flows->builder;

	assert_ok(prof_flows_finish(flows, NULL));
	prof_flows_clear(flows);
	return finish(builder);
}

static void samples_in_any_order_fall_in_their_steps(void **state)
{
	/* A run of 30 s has 300 steps of 100 ms. Its first sample comes 12 s into it. */
	static int64_t wanted[3][300][STACKS];
	const uint64_t start = 757059585000;
	struct prof_flows flows;
	uint64_t seed = 1;

	(void)state;
	assert_ok(prof_flows_open(&flows, builder_with(PROF_KEEP_ALL, 1, PROF_FLOW),
				  PROF_FROM_FIRST_SAMPLE));
	for (int i = 0; i < EVENTS; i++) {
		uint64_t time = i == 0   ? 12000 * MILLISECOND
				: i == 9 ? 0
					 : random_bits(&seed) % (30000 * MILLISECOND);
		uint32_t thread = (uint32_t)random_below(&seed, 3);
		prof_id stack = (prof_id)random_below(&seed, STACKS);

		add_sample(&flows, start + time, 7, thread, stack, i);
		wanted[thread][time / (100 * MILLISECOND)][stack] += i;
	}
	assert_true(flows.ledger.entries.count < EVENTS * 3 / 4);

	prof_profile *profile = finish_flows(&flows);

	assert_true(profile->time_step == 0.1);
	assert_int_equal(profile->snapshots.count, 900);
	for (size_t i = 0; i < profile->snapshots.count; i++) {
		const struct prof_snapshot *snapshot = &profile->snapshots.at[i];
		size_t step = (size_t)(snapshot->time * 10);

		assert_true(fabs(snapshot->time - ((double)step + 0.5) / 10) < 1e-9);
		for (size_t cell = snapshot->cells.first, n = snapshot->cells.count; n--; cell++)
			wanted[snapshot->thread][step][profile->cell_keys.at[cell]] -=
				*prof_cell_costs(profile, cell);
	}
	for (size_t i = 0; i < 900; i++)
		assert_true(prof_all_zero(wanted[i / 300][i % 300], STACKS));
	prof_profile_free(profile);
}

static prof_profile *two_processes(unsigned detail)
{
	struct prof_flows flows;

	assert_ok(prof_flows_open(&flows, builder_with(detail, 1, PROF_FLOW), PROF_FROM_ZERO));
	add_sample(&flows, 0, 2, 1, 0, 1);
	add_sample(&flows, 0, 1, 1, 1, 2);
	add_sample(&flows, 0, 2, 2, 0, 4);
	add_sample(&flows, 19 * MILLISECOND, 2, 1, 0, 8);
	return finish_flows(&flows);
}

static void a_rest_is_empty_and_unwanted_time_is_folded(void **state)
{
	(void)state;
	check_model(two_processes(PROF_KEEP_ALL), "f1=2 | | | f0=1 | | | f0=8 | f0=4 | |");
	check_model(two_processes(0), "f1=2 | f0=13");
}

static void samples_are_poured_into_a_heaps_snapshots(void **state)
{
	static const prof_id stack_of_key[] = {5, 6};
	prof_builder *builder = builder_with(PROF_KEEP_ALL, 1, PROF_FLOW);
	struct prof_flows flows;

	(void)state;
	assert_ok(prof_flows_open(&flows, builder, PROF_FROM_ZERO));
	add_sample(&flows, 1900 * MILLISECOND, 0, 0, 1, 1);
	add_sample(&flows, 300 * MILLISECOND, 0, 0, 0, 2);
	assert_ok(prof_builder_begin(builder));
	assert_ok(prof_flows_pour(&flows, 1, stack_of_key));
	assert_ok(prof_builder_begin(builder));
	assert_ok(prof_flows_pour(&flows, INFINITY, stack_of_key));
	assert_fails(prof_flows_add(&flows, 0, 0, 0, 0, INT64_MAX), PROF_ERR_LIMIT, "a sum");
	assert_fails(prof_flows_add(&flows, UINT64_MAX, 0, 0, 0, 1), PROF_ERR_LIMIT, "292 years");
	prof_flows_clear(&flows);
	check_model(finish(builder), "f5=2 | f6=1");
}

struct change {
	prof_id stack;
	int64_t bytes;
};

/* A random walk, with a spike that lasts one change at each fifth of the way. */
static void make_changes(struct change *changes, size_t count, uint64_t seed)
{
	for (size_t i = 0; i < count; i++) {
		changes[i] = (struct change){(prof_id)random_below(&seed, STACKS),
					     (int64_t)random_below(&seed, 201) - 100};
		if (i % (EVENTS / 5) == 1234)
			changes[i].bytes = 1000000;
		if (i % (EVENTS / 5) == 1235)
			changes[i] = (struct change){changes[i - 1].stack, -1000000};
	}
}

/* The second column counts the changes, which tells where each snapshot was taken. */
static prof_profile *accumulate(const struct change *changes, size_t count, size_t tick_every)
{
	static const prof_id events[] = {0, 1, 2, 3, 4};
	prof_builder *builder = builder_with(PROF_KEEP_ALL, PROF_LEVELS_WIDTH, PROF_LEVEL);
	struct prof_levels levels;
	prof_id row;

	assert_ok(prof_levels_open(&levels));
	for (size_t i = 0; i < count; i++) {
		assert_ok(prof_levels_row(&levels, changes[i].stack, &row));

		int64_t *columns = prof_levels_touch(&levels, row);

		columns[0] += changes[i].bytes;
		columns[1]++;
		if (prof_levels_move(&levels, changes[i].bytes))
			assert_ok(prof_levels_cut(&levels));
		if ((i + 1) % tick_every == 0)
			assert_ok(prof_levels_tick(&levels, (double)(i + 1)));
	}
	assert_ok(prof_levels_finish(&levels, builder, events));
	prof_levels_clear(&levels);
	return finish(builder);
}

static void check_levels(const struct change *changes, size_t count, size_t tick_every)
{
	prof_profile *profile = accumulate(changes, count, tick_every);
	int64_t live[STACKS] = {0}, total = 0, peak = 0;
	size_t done = 0, spikes = 0;
	bool has_peak = true;

	assert_in_range(profile->snapshots.count, PROF_MIN(count, 80), 640);
	for (size_t i = 0; i < profile->snapshots.count; i++) {
		const struct prof_snapshot *snapshot = &profile->snapshots.at[i];
		const int64_t *totals = prof_snapshot_totals(profile, i);

		for (; done < (size_t)totals[1]; done++) {
			live[changes[done].stack] += changes[done].bytes;
			total += changes[done].bytes;
			has_peak = total > peak ? done + 1 == (size_t)totals[1] : has_peak;
			peak = PROF_MAX(peak, total);
		}
		assert_int_equal(totals[0], total);
		assert_true(snapshot->time == (tick_every <= count ? (double)done : 0));
		for (size_t cell = snapshot->cells.first, n = snapshot->cells.count; n--; cell++)
			assert_int_equal(*prof_cell_costs(profile, cell),
					 live[profile->cell_keys.at[cell]]);
		spikes += total > 500000;
	}
	assert_int_equal(done, count);
	assert_true(has_peak);
	assert_int_equal(spikes, count == EVENTS ? 5 : 0);
	prof_profile_free(profile);
}

static void every_snapshot_of_a_heap_is_exact(void **state)
{
	static const size_t counts[] = {0, 10, 1000, EVENTS}, ticks[] = {1, 10, 1000, SIZE_MAX};
	static struct change changes[EVENTS];

	(void)state;
	for (uint64_t seed = 0; seed < 3; seed++) {
		make_changes(changes, EVENTS, seed);
		for (size_t i = 0; i < PROF_COUNT(counts) * PROF_COUNT(ticks); i++)
			check_levels(changes, counts[i / PROF_COUNT(ticks)],
				     ticks[i % PROF_COUNT(ticks)]);
	}
}

static void a_long_curve_keeps_its_ends_and_extremes(void **state)
{
	prof_builder *builder = builder_with(PROF_KEEP_ALL, 1, PROF_LEVEL);
	int64_t least = 0, greatest = 0;
	prof_id id;

	(void)state;
	for (int i = 0; i < EVENTS; i++) {
		int time = (int)(i * INT64_C(7919) % EVENTS);

		assert_ok(prof_builder_curve(builder, "size", "bytes", &id));
		assert_ok(prof_builder_add_point(builder, id, time,
						 time == 777    ? 5000
						 : time == 4242 ? -5000
								: time % 100));
	}

	prof_profile *profile = finish(builder);
	const struct prof_curve *curve = profile->curves.at;

	assert_int_equal(profile->curves.count, 1);
	assert_in_range(curve->points.count, 256, 4096);
	assert_true(curve->points.at->time == 0 && PROF_LAST(&curve->points)->time == EVENTS - 1);
	for (size_t i = 1; i < curve->points.count; i++) {
		assert_true(curve->points.at[i - 1].time < curve->points.at[i].time);
		least = PROF_MIN(least, curve->points.at[i].value);
		greatest = PROF_MAX(greatest, curve->points.at[i].value);
	}
	assert_true(least == -5000 && greatest == 5000);
	prof_profile_free(profile);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(samples_in_any_order_fall_in_their_steps),
		cmocka_unit_test(a_rest_is_empty_and_unwanted_time_is_folded),
		cmocka_unit_test(samples_are_poured_into_a_heaps_snapshots),
		cmocka_unit_test(every_snapshot_of_a_heap_is_exact),
		cmocka_unit_test(a_long_curve_keeps_its_ends_and_extremes),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
