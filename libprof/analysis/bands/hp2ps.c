/* The bands that hp2ps would keep, in its order, down to how it breaks ties. */
#include "libprof/analysis/bands/steps.h"

#include "libprof/analysis/bands/aux-file.h"

#include <math.h>

#define DEFAULT_LIMIT 20
#define DEFAULT_THRESHOLD 1.0
#define HASH_BUCKETS 513

/* The sites that are still in the running, from the bottom up. */
struct lineup {
	struct prof_ranked_band *at;
	size_t count;
};

static unsigned bucket_of(const char *name)
{
	uint32_t hash = 0;

	for (; *name; name++)
		hash = (uint32_t)(3 * (int64_t)hash + (signed char)*name);
	return (hash >> 31 ? 0 - hash : hash) % HASH_BUCKETS;
}

static int compare_buckets(const void *left, const void *right, void *context)
{
	const struct prof_ranked_band *a = left, *b = right;

	(void)context;
	return a->rank != b->rank ? PROF_ORDER(a->rank, b->rank) : PROF_ORDER(b->id, a->id);
}

static int compare_names(const void *left, const void *right, void *reversed)
{
	const struct prof_ranked_band *a = left, *b = right;
	int order = strcmp(a->name, b->name);

	if (!order)
		return PROF_ORDER(a->id, b->id);
	return *(const bool *)reversed ? -order : order;
}

/* As hp2ps finds them in its hash table: by bucket, and there the newest first. */
static void line_up(struct lineup *lineup, const prof_profile *profile,
		    const struct prof_sites *sites)
{
	for (prof_id i = 0; i < sites->list.count; i++) {
		prof_id frame = sites->list.at[i].frame;

		if (frame == PROF_NONE)
			continue;

		const char *name = prof_function_name(profile, profile->frames.at[frame].function);

		lineup->at[lineup->count++] = (struct prof_ranked_band){i, bucket_of(name), name};
	}
	prof_sort(lineup->at, lineup->count, sizeof *lineup->at, compare_buckets, NULL);
}

/* Of two positions, either of which may be PROF_NONE, that of the first minimum. */
static prof_id first_minimum(const struct lineup *lineup, prof_id a, prof_id b)
{
	if (a == PROF_NONE || b == PROF_NONE)
		return PROF_MIN(a, b);
	if (lineup->at[a].rank == lineup->at[b].rank)
		return PROF_MIN(a, b);
	return lineup->at[a].rank < lineup->at[b].rank ? a : b;
}

static void replay_from(prof_id *winners, const struct lineup *lineup, size_t position)
{
	for (size_t node = (lineup->count + position) / 2; node; node /= 2)
		winners[node] = first_minimum(lineup, winners[2 * node], winners[2 * node + 1]);
}

/* hp2ps swaps the first minimum into place, again and again. A tournament finds that quickly. */
static prof_error *sort_by_swapping(struct lineup *lineup)
{
	size_t count = lineup->count;
	prof_id *winners;

	PROF_TRY(prof_new_ids(&winners, 2 * count));
	for (prof_id i = 0; i < count; i++) {
		winners[count + i] = i;
		replay_from(winners, lineup, i);
	}
	for (size_t i = 0; i < count; i++) {
		prof_id least = winners[1];
		struct prof_ranked_band displaced = lineup->at[i];

		lineup->at[i] = lineup->at[least];
		lineup->at[least] = displaced;
		winners[count + i] = PROF_NONE;
		replay_from(winners, lineup, i);
		replay_from(winners, lineup, least);
	}
	free(winners);
	return NULL;
}

/* Sort by weight, and discard the lightest while together they stay below @threshold percent. */
static prof_error *discard_traces(struct lineup *lineup, const struct prof_sites *sites,
				  double threshold)
{
	double whole = 0, percent = 0;
	size_t traces = 0;

	for (size_t i = 0; i < lineup->count; i++) {
		lineup->at[i].rank = sites->list.at[lineup->at[i].id].sum;
		whole += lineup->at[i].rank;
	}
	PROF_TRY(sort_by_swapping(lineup));
	for (; traces < lineup->count && whole > 0; traces++) {
		percent += lineup->at[traces].rank * 100 / whole;
		if (percent >= threshold)
			break;
	}
	lineup->count -= traces;
	memmove(lineup->at, lineup->at + traces, lineup->count * sizeof *lineup->at);
	return NULL;
}

/* A sample that does not list a band lowers its mean, but adds nothing to its deviation. */
static prof_error *sort_by_deviation(struct lineup *lineup, const struct prof_bands *bands,
				     const struct prof_sites *sites)
{
	double samples = (double)bands->timeline.count, *squares;

	PROF_TRY(PROF_NEW(&squares, sites->list.count));
	for (size_t i = 0; i < bands->timeline.count; i++) {
		PROF_EACH_CELL(cell, &bands->timeline, &bands->timeline.samples[i]) {
			prof_id site = sites->site_of_key[bands->view.keys[cell]];
			double distance = (double)prof_cell_value(&bands->timeline, cell) -
					  sites->list.at[site].sum / samples;

			squares[site] += distance * distance;
		}
	}
	for (size_t i = 0; i < lineup->count; i++)
		lineup->at[i].rank = sqrt(squares[lineup->at[i].id] / fmax(samples - 1, 1));
	free(squares);
	return sort_by_swapping(lineup);
}

static bool orders_by(const prof_options *opts, const char *order)
{
	return prof_option_is(opts, PROF_OPT_ORDER, order);
}

static prof_error *arrange(struct lineup *lineup, const struct prof_bands *bands,
			   const struct prof_sites *sites, const struct prof_aux *aux,
			   const prof_options *opts)
{
	bool reversed = prof_option_given(opts, PROF_OPT_HP2PS_REVERSE);

	if (bands->timeline.detailed_count < bands->timeline.count)
		return prof_fail(PROF_ERR_UNSUITABLE, "hp2ps needs every snapshot to be detailed");
	if (orders_by(opts, "growth"))
		return prof_fail(PROF_ERR_USAGE, "hp2ps cannot order bands by growth");
	line_up(lineup, bands->view.profile, sites);
	PROF_TRY(discard_traces(lineup, sites,
				prof_option_number(opts, PROF_OPT_THRESHOLD, DEFAULT_THRESHOLD)));
	if (orders_by(opts, "deviation"))
		PROF_TRY(sort_by_deviation(lineup, bands, sites));
	if (orders_by(opts, "name"))
		prof_sort(lineup->at, lineup->count, sizeof *lineup->at, compare_names, &reversed);
	if (!prof_option_given(opts, PROF_OPT_HP2PS_AUX))
		return NULL;
	for (size_t i = 0; i < lineup->count; i++)
		lineup->at[i].rank = prof_aux_find(aux, lineup->at[i].name).order;
	return sort_by_swapping(lineup);
}

/* The lowest become OTHER, so that there are @limit bands with it. */
static prof_error *add_bands(struct prof_bands *bands, struct prof_sites *sites,
			     const struct lineup *lineup, size_t limit)
{
	size_t merged = limit && lineup->count > limit ? lineup->count - limit + 1 : 0;

	if (merged || !lineup->count)
		PROF_TRY(prof_add_band(bands, sites, NULL));
	bands->other = bands->list.count ? 0 : lineup->count;
	for (size_t i = 0; i < lineup->count; i++) {
		struct prof_site *site = &sites->list.at[lineup->at[i].id];

		if (i < merged)
			site->band = 0;
		else
			PROF_TRY(prof_add_band(bands, sites, site));
	}
	return NULL;
}

static void shade_bands(struct prof_bands *bands, const struct prof_aux *aux)
{
	static const double shades[] = {0, 0.2, 0.6, 0.3, 0.9, 0.4, 1, 0.7, 0.5, 0.8};
	size_t next = 0;

	for (size_t i = 0; i < bands->list.count; i++) {
		double saved = prof_aux_find(aux, bands->list.at[i].name).shade;

		bands->list.at[i].shade =
			saved >= 0 ? fmin(saved, 1) : shades[next++ % PROF_COUNT(shades)];
	}
}

/* What is discarded is in no band, nor in the totals and the area. */
static void recount_totals(struct prof_bands *bands, const struct prof_sites *sites)
{
	for (size_t i = 0; i < bands->timeline.count; i++) {
		struct prof_sample *sample = &bands->timeline.samples[i];

		sample->total = 0;
		PROF_EACH_CELL(cell, &bands->timeline, sample) {
			if (sites->list.at[sites->site_of_key[bands->view.keys[cell]]].band !=
			    PROF_NONE)
				sample->total += prof_cell_value(&bands->timeline, cell);
		}
	}
	prof_timeline_add_up(&bands->timeline);
}

prof_error *prof_choose_as_hp2ps(struct prof_bands *bands, struct prof_sites *sites,
				 const prof_options *opts)
{
	struct lineup lineup = {0};
	struct prof_aux aux = {0};
	prof_error *err;

	if ((err = PROF_NEW(&lineup.at, sites->list.count)) ||
	    (err = prof_aux_read(&aux, prof_option_text(opts, PROF_OPT_HP2PS_AUX, ""))) ||
	    (err = arrange(&lineup, bands, sites, &aux, opts)) ||
	    (err = add_bands(bands, sites, &lineup,
			     prof_option_count(opts, PROF_OPT_TOP, DEFAULT_LIMIT))))
		goto done;
	shade_bands(bands, &aux);
	recount_totals(bands, sites);
	bands->least_duration = aux.x_range;
	bands->least_height = aux.y_range;
done:
	prof_aux_clear(&aux);
	free(lineup.at);
	return err;
}
