#include "formats/accumulator/flows.h"

#include <math.h>

#define FIRST_WIDTH 1000
#define NANOSECONDS 1e9

/* A step with fewer samples shows chance, not the program, so a short run has fewer steps. */
#define LEAST_SAMPLES_A_STEP 10
#define FEW_STEPS 20

/* A row has 32 bits for its thread, zone and event. */
#define MOST_THREADS 1000000

/* The ledger's step that begins at the origin. Samples may lie on both sides of it. */
#define ORIGIN_STEP PROF_MOST_STEPS
#define STEP_COUNT (2 * PROF_MOST_STEPS + 1)

/* Where a sample lies with respect to the window. */
enum zone { BEFORE, WITHIN, AFTER, ZONES };

struct row {
	prof_id thread, event, key;
	enum zone zone;
};

static uint64_t pack(struct row row)
{
	return prof_pair((row.thread * ZONES + row.zone) * PROF_MOST_EVENTS + row.event, row.key);
}

static struct row row_at(const struct prof_flows *flows, size_t row)
{
	uint64_t packed = flows->rows.list.at[row];
	prof_id high = (prof_id)(packed >> 32), lane = high / PROF_MOST_EVENTS;

	return (struct row){lane / ZONES, high % PROF_MOST_EVENTS, (prof_id)packed, lane % ZONES};
}

static int64_t divide_down(int64_t number, int64_t divisor)
{
	return number / divisor - (number % divisor < 0);
}

prof_error *prof_flows_open(struct prof_flows *flows, prof_builder *builder,
			    enum prof_time_origin origin)
{
	*flows = (struct prof_flows){
		.builder = builder,
		.ledger.width = 1,
		.step_width = FIRST_WIDTH,
		.step = ORIGIN_STEP,
		.has_origin = origin == PROF_FROM_ZERO,
		.keeps_time = builder->profile->kept & PROF_KEEP_PARTS,
	};
	return prof_builder_set_time_unit(builder, prof_span_of("seconds"));
}

prof_error *prof_flows_mind_window(struct prof_flows *flows, const prof_options *opts)
{
	flows->opts = opts;
	return prof_parse_window(&flows->window, flows->builder->profile->time_unit, opts);
}

static enum zone zone_of(const struct prof_flows *flows, int64_t nanoseconds)
{
	if (!flows->window.is_given)
		return WITHIN;

	double time = (double)PROF_MAX(nanoseconds, 0) / NANOSECONDS;

	return time < flows->window.start ? BEFORE : time > flows->window.end ? AFTER : WITHIN;
}

static bool same_thread(const struct prof_snapshot *a, const struct prof_snapshot *b)
{
	return a->pid == b->pid && a->thread == b->thread && a->command == b->command;
}

prof_error *prof_flows_thread(struct prof_flows *flows, prof_id *thread)
{
	const struct prof_snapshot *labels = &flows->builder->labels;
	uint32_t hash = prof_hash_words(prof_pair(labels->pid, labels->thread), labels->command);

	for (struct prof_probe probe = prof_probe(&flows->thread_index, hash);
	     prof_probe_next(&probe, thread);) {
		if (same_thread(&flows->threads.at[*thread], labels))
			return NULL;
	}
	if (flows->threads.count == MOST_THREADS)
		return prof_fail(PROF_ERR_LIMIT, "more than the limit of 1,000,000 threads");
	*thread = (prof_id)flows->threads.count;
	PROF_TRY(PROF_APPEND(&flows->threads, *labels));
	return prof_index_add(&flows->thread_index, hash, *thread);
}

static int64_t steps_spanned(const struct prof_flows *flows, int64_t width)
{
	return divide_down(flows->latest, width) - divide_down(flows->earliest, width) + 1;
}

/* @width is a multiple of the present one. Steps before @first, from the origin, join that. */
static prof_error *widen(struct prof_flows *flows, int64_t width, int64_t first)
{
	prof_id new_steps[STEP_COUNT];

	for (int64_t step = 0; step < STEP_COUNT; step++) {
		int64_t wide = divide_down(step - ORIGIN_STEP, width / flows->step_width);

		new_steps[step] = (prof_id)(PROF_MAX(wide, first) + ORIGIN_STEP);
	}
	flows->step_width = width;
	return prof_ledger_merge(&flows->ledger, new_steps, STEP_COUNT);
}

/* The least of 1, 2, 5, 10, 20... that holds whole steps, and spans the run in @most_steps. */
static int64_t round_width(const struct prof_flows *flows, int64_t most_steps, bool may_be_two)
{
	static const int64_t digits[] = {1, 2, 5};

	for (int64_t power = FIRST_WIDTH;; power *= 10) {
		for (size_t i = 0; i < PROF_COUNT(digits); i++) {
			int64_t width = digits[i] * power;

			if ((digits[i] != 2 || may_be_two) && width % flows->step_width == 0 &&
			    steps_spanned(flows, width) <= most_steps)
				return width;
		}
	}
}

static prof_error *move_to(struct prof_flows *flows, int64_t time)
{
	flows->previous = time;
	flows->time_count++;
	flows->earliest = PROF_MIN(flows->earliest, time);
	flows->latest = PROF_MAX(flows->latest, time);
	/* Steps of 2 could not become steps of 5, so only the last widening may choose them. */
	if (steps_spanned(flows, flows->step_width) > PROF_MOST_STEPS ||
	    prof_ledger_is_due(&flows->ledger))
		PROF_TRY(widen(flows, round_width(flows, PROF_MOST_STEPS, false), -ORIGIN_STEP));
	flows->step = (prof_id)(divide_down(time, flows->step_width) + ORIGIN_STEP);
	return NULL;
}

static prof_error *set_time(struct prof_flows *flows, uint64_t nanoseconds)
{
	if (nanoseconds > INT64_MAX)
		return prof_fail(PROF_ERR_LIMIT, "a time is past the limit of 292 years");
	if (!flows->has_origin)
		flows->origin = (int64_t)nanoseconds;
	flows->has_origin = true;

	int64_t time = (int64_t)nanoseconds - flows->origin;

	return time != flows->previous && flows->keeps_time ? move_to(flows, time) : NULL;
}

prof_error *prof_flows_add(struct prof_flows *flows, uint64_t nanoseconds, prof_id thread,
			   prof_id key, prof_id event, int64_t cost)
{
	prof_id row;

	PROF_TRY(set_time(flows, nanoseconds));
	PROF_TRY(PROF_EXTEND(&flows->totals, (size_t)event + 1, 0));
	if (__builtin_add_overflow(flows->totals.at[event], cost, &flows->totals.at[event]))
		return prof_overflow();
	PROF_TRY(prof_keys_add(
		&flows->rows,
		pack((struct row){thread, event, key, zone_of(flows, flows->previous)}), &row));
	return prof_ledger_add(&flows->ledger, (struct prof_entry){flows->step, row}, &cost);
}

/* The step at which time will begin. Samples that came a little before the first one join it. */
static int64_t first_step(const struct prof_flows *flows, int64_t width)
{
	return flows->earliest / width;
}

static prof_error *settle(struct prof_flows *flows)
{
	uint64_t well_filled = PROF_MIN(flows->time_count / LEAST_SAMPLES_A_STEP, PROF_MOST_STEPS);
	int64_t width = round_width(flows, PROF_MAX((int64_t)well_filled, FEW_STEPS), true);

	if (flows->is_settled)
		return NULL;
	flows->is_settled = true;
	return widen(flows, width, first_step(flows, width));
}

static double middle_of(const struct prof_flows *flows, prof_id step)
{
	int64_t number = (int64_t)step - ORIGIN_STEP - first_step(flows, flows->step_width);

	if (!flows->time_count)
		return 0;
	return ((double)number + 0.5) * (double)flows->step_width / NANOSECONDS;
}

static prof_error *charge(struct prof_flows *flows, size_t entry, const prof_id *stack_of_key)
{
	struct row row = row_at(flows, flows->ledger.entries.at[entry].row);

	return prof_builder_add_one(flows->builder, stack_of_key ? stack_of_key[row.key] : row.key,
				    row.event, *prof_entry_amounts(&flows->ledger, entry));
}

prof_error *prof_flows_pour(struct prof_flows *flows, double seconds, const prof_id *stack_of_key)
{
	const struct prof_ledger *ledger = &flows->ledger;

	PROF_TRY(settle(flows));
	for (; flows->poured < ledger->entries.count &&
	       middle_of(flows, ledger->entries.at[flows->poured].step) <= seconds;
	     flows->poured++)
		PROF_TRY(charge(flows, flows->poured, stack_of_key));
	return NULL;
}

static int compare_threads(const void *left, const void *right, void *threads)
{
	prof_id a = *(const prof_id *)left, b = *(const prof_id *)right;
	const struct prof_snapshot *labels = threads;
	int order = PROF_ORDER(labels[a].pid, labels[b].pid);

	return order ? order : PROF_ORDER(a, b);
}

/* The entries by process, thread and step: the builder folds only neighbours of one process. */
static prof_error *order_entries(prof_id **order, const struct prof_flows *flows)
{
	size_t count = flows->threads.count;
	prof_id *sorted = NULL, *ranks = NULL, *rank_of_row = NULL;
	prof_error *err;

	if ((err = PROF_NEW(&sorted, count)) || (err = PROF_NEW(&ranks, count)) ||
	    (err = PROF_NEW(&rank_of_row, flows->rows.list.count)))
		goto done;
	for (prof_id thread = 0; thread < count; thread++)
		sorted[thread] = thread;
	prof_sort(sorted, count, sizeof *sorted, compare_threads, flows->threads.at);
	for (prof_id rank = 0; rank < count; rank++)
		ranks[sorted[rank]] = rank;
	for (size_t row = 0; row < flows->rows.list.count; row++)
		rank_of_row[row] =
			ranks[row_at(flows, row).thread] * ZONES + row_at(flows, row).zone;
	err = prof_ledger_group(order, &flows->ledger, rank_of_row, count * ZONES);
done:
	free(sorted);
	free(ranks);
	free(rank_of_row);
	return err;
}

static prof_error *begin(struct prof_flows *flows, prof_id thread, double time)
{
	flows->builder->labels = flows->threads.at[thread];
	flows->builder->labels.time = time;
	return prof_builder_begin(flows->builder);
}

/* The middle of @step, or the nearest time to that in @zone. */
static double time_of(const struct prof_flows *flows, prof_id step, enum zone zone)
{
	struct prof_window window = flows->window;
	double time = middle_of(flows, step);

	if (!window.is_given || !flows->time_count)
		return time;
	if (zone == WITHIN)
		return fmin(fmax(time, window.start), window.end);
	return zone == BEFORE ? fmin(time, nextafter(window.start, -INFINITY))
			      : fmax(time, nextafter(window.end, INFINITY));
}

/* An empty snapshot at each end of a rest, from @first to before @end, keeps a graph from bridging
 * it. */
static prof_error *mark_rest(struct prof_flows *flows, prof_id thread, prof_id first, prof_id end)
{
	if (end > first)
		PROF_TRY(begin(flows, thread, middle_of(flows, first)));
	return end > first + 1 ? begin(flows, thread, middle_of(flows, end - 1)) : NULL;
}

/* The snapshots of one thread, whose entries begin at *@at in @order. */
static prof_error *make_snapshots(struct prof_flows *flows, const prof_id *order, size_t *at,
				  const prof_id *stack_of_key)
{
	const struct prof_ledger *ledger = &flows->ledger;
	prof_id thread = row_at(flows, ledger->entries.at[order[*at]].row).thread;
	prof_id next_step = ledger->entries.at->step;
	double open_time = NAN;

	for (; *at < ledger->entries.count; ++*at) {
		struct prof_entry entry = ledger->entries.at[order[*at]];
		struct row row = row_at(flows, entry.row);
		double time = time_of(flows, entry.step, row.zone);

		if (row.thread != thread)
			break;
		if (time != open_time) {
			PROF_TRY(mark_rest(flows, thread, next_step, entry.step));
			PROF_TRY(begin(flows, thread, time));
		}
		open_time = time;
		next_step = entry.step + 1;
		PROF_TRY(charge(flows, order[*at], stack_of_key));
	}
	return mark_rest(flows, thread, next_step, PROF_LAST(&ledger->entries)->step + 1);
}

/* Zones were told from the first sample's time, which has turned out not to be the start. */
static void check_window(struct prof_flows *flows)
{
	if (!flows->window.is_given || first_step(flows, flows->step_width) == 0)
		return;
	flows->window.is_given = false;
	prof_warn(flows->opts,
		  "the samples are not in order of time, so --start and --end are rounded to steps "
		  "of %s s",
		  prof_shortest((double)flows->step_width / NANOSECONDS).text);
}

prof_error *prof_flows_finish(struct prof_flows *flows, const prof_id *stack_of_key)
{
	prof_profile *profile = flows->builder->profile;
	prof_id *order = NULL;
	prof_error *err;

	if (!(err = settle(flows)) && !(err = order_entries(&order, flows)))
		check_window(flows);
	for (size_t at = 0; !err && at < flows->ledger.entries.count;)
		err = make_snapshots(flows, order, &at, stack_of_key);
	if (flows->time_count)
		profile->time_step =
			PROF_MAX(profile->time_step, (double)flows->step_width / NANOSECONDS);
	free(order);
	return err;
}

void prof_flows_clear(struct prof_flows *flows)
{
	prof_ledger_clear(&flows->ledger);
	prof_keys_clear(&flows->rows);
	prof_index_clear(&flows->thread_index);
	free(flows->threads.at);
	free(flows->totals.at);
	*flows = (struct prof_flows){0};
}
