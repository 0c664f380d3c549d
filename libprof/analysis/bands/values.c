/* The bands of one sample: read from its cells, or estimated from its detailed neighbours. */
#include "libprof/analysis/bands/steps.h"

#include <math.h>

#define MOST_ROUNDS 16

enum cells { ALL_CELLS, TRACED_CELLS, ALWAYS_KNOWN_CELLS };

/* Returns the sum. */
static inline int64_t add_cells(const struct prof_bands *bands, const struct prof_sample *sample,
				enum cells which, int64_t *values)
{
	const struct prof_view *view = &bands->view;
	const struct prof_cell_column cells = prof_cell_column_of(view);
	int64_t sum = 0;

	memset(values, 0, (bands->list.count + 1) * sizeof *values);
	PROF_EACH_CELL(cell, bands, sample) {
		prof_id band = bands->band_of_key[cells.keys[cell]];
		int64_t value = prof_column_value(cells, cell);

		if (band == PROF_NONE ||
		    (which != ALL_CELLS &&
		     prof_is_always_known(view, cell) != (which == ALWAYS_KNOWN_CELLS)))
			continue;
		values[band] += value;
		sum += value;
	}
	return sum;
}

static const int64_t *anchor_at(struct prof_bands *bands, struct prof_anchor *anchor, prof_id index)
{
	const struct prof_sample *sample = &bands->all_samples.at[index];

	if (anchor->sample != index) {
		int64_t found = add_cells(bands, sample, TRACED_CELLS, anchor->values);

		anchor->values[bands->other] += sample->traced - found;
		anchor->sample = index;
	}
	return anchor->values;
}

/* A band's sizes in the two detailed samples around an estimate. */
struct ends {
	const int64_t *before, *after;
	size_t count;
};

/* How much of a @gap the band @i should take: none once it has reached the end that lies that way.
 */
static double say_of(const double *weights, struct ends ends, size_t i, double gap)
{
	double before = (double)ends.before[i], after = (double)ends.after[i];
	bool has_room =
		gap < 0 ? weights[i] > fmin(before, after) : weights[i] < fmax(before, after);

	return has_room ? (after - before) * (after - before) : 0;
}

/* Returns what is left of @gap, or 0 if no band could take any. */
static double spread(double *weights, struct ends ends, double gap)
{
	double whole = 0, left = gap;

	for (size_t i = 0; i < ends.count; i++)
		whole += say_of(weights, ends, i, gap);
	if (whole == 0)
		return 0;
	for (size_t i = 0; i < ends.count; i++) {
		double before = (double)ends.before[i], after = (double)ends.after[i];
		double moved = weights[i] + gap * (say_of(weights, ends, i, gap) / whole);

		moved = fmin(fmax(moved, fmin(before, after)), fmax(before, after));
		left -= moved - weights[i];
		weights[i] = moved;
	}
	return left;
}

/*
 * Weigh the bands so that they come to @wanted, @progress of the way between their ends.
 *
 * Straight lines seldom add up to the total. Scaling them would let a spike at one end take the
 * place of bands that never shrank. So the difference goes first to the bands that changed most,
 * each kept between its two ends, and only what then remains is scaled.
 */
static void estimate(double *weights, struct ends ends, double progress, double wanted)
{
	double gap = wanted;

	for (size_t i = 0; i < ends.count; i++) {
		weights[i] =
			(double)ends.before[i] * (1 - progress) + (double)ends.after[i] * progress;
		gap -= weights[i];
	}
	for (int round = 0; round < MOST_ROUNDS && fabs(gap) >= 0.5; round++)
		gap = spread(weights, ends, gap);
}

/* Share out exactly @amount. Rounding the running sum keeps errors from adding up. */
static void share_out(struct prof_bands *bands, int64_t amount)
{
	double whole = 0, so_far = 0;
	int64_t given = 0;

	for (size_t i = 0; i < bands->list.count; i++)
		whole += bands->weights[i];
	for (size_t i = 0; i < bands->list.count && whole > 0; i++) {
		so_far += bands->weights[i];

		double due = round(so_far / whole * (double)amount);
		int64_t reached = due < (double)amount ? (int64_t)due : amount;

		bands->values[i] += reached - given;
		given = reached;
	}
	bands->values[bands->other] += amount - given;
}

static struct ends ends_at(struct prof_bands *bands, prof_id before, prof_id after)
{
	return (struct ends){anchor_at(bands, &bands->anchors[0], before),
			     anchor_at(bands, &bands->anchors[1], after), bands->list.count};
}

/* After the last detailed sample, what is gained goes to the bands that were growing then. */
static void extrapolate(struct prof_bands *bands, const struct prof_sample *sample)
{
	const struct prof_sample *all = bands->all_samples.at;
	prof_id last = sample->before, earlier = last ? all[last - 1].before : PROF_NONE;
	struct ends ends = ends_at(bands, earlier != PROF_NONE ? earlier : last, last);
	double gain = (double)PROF_MAX(sample->traced - all[last].traced, 0), growth = 0;

	for (size_t i = 0; i < ends.count; i++) {
		bands->weights[i] = (double)PROF_MAX(ends.after[i] - ends.before[i], 0);
		growth += bands->weights[i];
	}
	for (size_t i = 0; i < ends.count; i++)
		bands->weights[i] = (double)ends.after[i] +
				    (growth > 0 ? gain * bands->weights[i] / growth : 0);
}

static void interpolate(struct prof_bands *bands, const struct prof_sample *sample)
{
	prof_id before = sample->before != PROF_NONE ? sample->before : sample->after;
	const struct prof_sample *all = bands->all_samples.at;
	double span = all[sample->after].time - all[before].time;
	double progress = span > 0 ? (sample->time - all[before].time) / span : 0.5;

	estimate(bands->weights, ends_at(bands, before, sample->after), fmin(fmax(progress, 0), 1),
		 (double)sample->traced);
}

const int64_t *prof_bands_at(struct prof_bands *bands, size_t index)
{
	const struct prof_sample *sample = &bands->samples[index];

	if (prof_sample_is_detailed(sample)) {
		int64_t found = add_cells(bands, sample, ALL_CELLS, bands->values);

		bands->values[bands->other] += sample->total - found;
		return bands->values;
	}
	add_cells(bands, sample, ALWAYS_KNOWN_CELLS, bands->values);
	if (sample->after != PROF_NONE)
		interpolate(bands, sample);
	else if (sample->before != PROF_NONE)
		extrapolate(bands, sample);
	share_out(bands, sample->traced); /* with no tree at all, the weights are still zeros */
	return bands->values;
}
