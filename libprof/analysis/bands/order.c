/* The option "order": how the bands are stacked. */
#include "libprof/analysis/bands/steps.h"

#include <math.h>

/* The mean of a band's first @count samples, and the sum of their squared distances from it. */
struct spread {
	double count, mean, squares;
};

/* Welford's method, for @count samples of one @value. */
static void add_samples(struct spread *spread, double count, double value)
{
	double distance = value - spread->mean;

	if (count == 0)
		return;
	spread->count += count;
	spread->mean += distance * count / spread->count;
	spread->squares += distance * count * (value - spread->mean);
}

static prof_error *rank_by_deviation(struct prof_ranked_band *ranked, struct prof_bands *bands)
{
	struct spread *spreads;

	PROF_TRY(PROF_NEW(&spreads, bands->list.count));
	for (size_t index = 0; index < bands->timeline.count; index++) {
		const int64_t *values = prof_bands_at(bands, index);

		for (size_t i = 0; i < bands->present_count; i++) {
			prof_id band = bands->present[i];

			add_samples(&spreads[band], (double)index - spreads[band].count, 0);
			add_samples(&spreads[band], 1, (double)values[band]);
		}
	}
	for (size_t i = 0; i < bands->list.count; i++) {
		add_samples(&spreads[i], (double)bands->timeline.count - spreads[i].count, 0);
		ranked[i].rank = spreads[i].squares;
	}
	free(spreads);
	return NULL;
}

static prof_error *rank_bands(struct prof_ranked_band *ranked, struct prof_bands *bands,
			      const prof_options *opts)
{
	enum { SIZE, NAME, DEVIATION, GROWTH };
	size_t order = prof_option_choice(opts, PROF_OPT_ORDER, SIZE);

	if (order == GROWTH)
		PROF_TRY(prof_measure_bands(bands));
	for (prof_id i = 0; i < bands->list.count; i++) {
		const struct prof_band *band = &bands->list.at[i];

		ranked[i] = (struct prof_ranked_band){i, .name = band->name};
		if (order == GROWTH)
			ranked[i].rank = band->verdict.growth;
		else if (order == SIZE) /* overhead lies beneath the program's own */
			ranked[i].rank =
				band->kind == PROF_BAND_CODE ? band->size : -(double)band->kind;
	}
	if (order == DEVIATION)
		PROF_TRY(rank_by_deviation(ranked, bands));

	/* Under "focus" OTHER may dwarf the rest, which are then best read against the axis. */
	if (bands->other < bands->list.count)
		ranked[bands->other].rank =
			prof_option_given(opts, PROF_OPT_FOCUS) ? INFINITY : -INFINITY;
	return NULL;
}

static int compare_ranks(const void *left, const void *right, void *context)
{
	const struct prof_ranked_band *a = left, *b = right;

	(void)context;
	return a->rank != b->rank ? PROF_ORDER(a->rank, b->rank) : strcmp(a->name, b->name);
}

static prof_error *restack(struct prof_bands *bands, const struct prof_ranked_band *ranked)
{
	size_t count = bands->list.count;
	struct prof_band *stacked = NULL;
	prof_id *position;
	prof_error *err;

	if ((err = PROF_NEW(&position, count + 1)) || (err = PROF_NEW(&stacked, count)))
		goto done;
	position[count] = (prof_id)count;
	for (prof_id i = 0; i < count; i++) {
		position[ranked[i].id] = i;
		stacked[i] = bands->list.at[ranked[i].id];
	}
	memcpy(bands->list.at, stacked, count * sizeof *stacked);
	for (size_t key = 0; key < bands->key_count; key++) {
		if (bands->band_of_key[key] != PROF_NONE)
			bands->band_of_key[key] = position[bands->band_of_key[key]];
	}
	bands->other = position[bands->other];
done:
	free(position);
	free(stacked);
	return err;
}

prof_error *prof_order_bands(struct prof_bands *bands, const prof_options *opts)
{
	struct prof_ranked_band *ranked;
	prof_error *err;

	PROF_TRY(PROF_NEW(&ranked, bands->list.count));
	if (!(err = rank_bands(ranked, bands, opts))) {
		prof_sort(ranked, bands->list.count, sizeof *ranked, compare_ranks, NULL);
		err = restack(bands, ranked);
	}
	free(ranked);
	return err;
}
