/* Which sites get a band of their own. */
#include "libprof/analysis/bands/steps.h"

#include <math.h>

#define DEFAULT_TOP 10 /* as many as there are plain colours */
#define DEFAULT_THRESHOLD 1.0

struct choice {
	struct prof_ranked_band *ranked;
	size_t count;
	double threshold; /* as a share */
	double height;    /* what the greatest size of a site is a share of */
};

static int compare_ranks(const void *left, const void *right, void *context)
{
	const struct prof_ranked_band *a = left, *b = right;
	int order = PROF_ORDER(b->rank, a->rank);

	(void)context;
	return order ? order : PROF_ORDER(a->id, b->id);
}

/* Sites are weighed against each other, so that under "focus" they need not rival the total. */
static void rank_sites(struct choice *choice, const struct prof_bands *bands,
		       const struct prof_sites *sites)
{
	double area = 0, at_peak = 0;

	for (size_t i = 0; i < sites->list.count; i++) {
		area += sites->list.at[i].area;
		at_peak += (double)sites->list.at[i].at_peak;
		choice->height = fmax(choice->height, (double)sites->list.at[i].greatest);
	}
	choice->height =
		fmax(choice->height,
		     sites->has_leftover ? at_peak : (double)bands->samples[bands->peak].total);
	for (prof_id i = 0; i < sites->list.count; i++) {
		const struct prof_site *site = &sites->list.at[i];
		/* A flow that is great in one dump only has cost little. */
		double height = prof_bands_are_flows(bands) ? 0 : (double)site->greatest;

		if (!site->greatest)
			continue;
		choice->ranked[choice->count++] = (struct prof_ranked_band){
			i, .rank = fmax(area > 0 ? site->area / area : 0, height / choice->height)};
	}
	prof_sort(choice->ranked, choice->count, sizeof *choice->ranked, compare_ranks, NULL);
}

/* Move the site that stands furthest above its own average at the peak up to second place. */
static void promote_spike(struct choice *choice, const struct prof_sites *sites)
{
	double greatest_rise = choice->threshold * choice->height;
	size_t spike = 0;

	for (size_t i = 0; i < choice->count && sites->duration > 0; i++) {
		const struct prof_site *site = &sites->list.at[choice->ranked[i].id];
		double rise = (double)site->at_peak - site->area / sites->duration;

		if (rise > greatest_rise) {
			greatest_rise = rise;
			spike = i;
		}
	}
	if (spike > 1) {
		struct prof_ranked_band promoted = choice->ranked[spike];

		memmove(choice->ranked + 2, choice->ranked + 1, (spike - 1) * sizeof promoted);
		choice->ranked[1] = promoted;
	}
}

static bool has_tree(const struct prof_bands *bands, prof_id sample)
{
	return sample != PROF_NONE && bands->all_samples.at[sample].traced > 0;
}

/* Whether some sample has bytes that no detailed neighbour can explain. */
static bool has_unexplained(const struct prof_bands *bands)
{
	for (size_t i = 0; i < bands->sample_count; i++) {
		const struct prof_sample *sample = &bands->samples[i];

		if (sample->traced && !has_tree(bands, sample->before) &&
		    !has_tree(bands, sample->after))
			return true;
	}
	return false;
}

static bool needs_other(const struct prof_bands *bands, const struct prof_sites *sites)
{
	for (size_t i = 0; i < sites->list.count; i++) {
		const struct prof_site *site = &sites->list.at[i];

		if (site->band == PROF_NONE && site->has_cost)
			return true;
	}
	return sites->has_leftover || !bands->list.count || has_unexplained(bands);
}

static prof_error *add_chosen(struct prof_bands *bands, struct prof_sites *sites,
			      const struct choice *choice, const prof_options *opts)
{
	size_t top = prof_option_count(opts, PROF_OPT_TOP, DEFAULT_TOP), taken = 0;
	bool counts_all = prof_option_given(opts, PROF_OPT_TOP);
	bool keeps_overhead = !counts_all && !prof_option_given(opts, PROF_OPT_THRESHOLD);

	for (size_t i = 0; i < choice->count; i++) {
		struct prof_site *site = &sites->list.at[choice->ranked[i].id];
		bool counts = counts_all || site->kind == PROF_BAND_CODE;
		bool is_overhead =
			site->kind == PROF_BAND_HEAP_ADMIN || site->kind == PROF_BAND_STACKS;

		if (choice->ranked[i].rank < choice->threshold && !(is_overhead && keeps_overhead))
			continue;
		if (counts && top && taken == top)
			continue;
		taken += counts;
		PROF_TRY(prof_add_band(bands, sites, site));
	}
	bands->other = bands->list.count;
	if (needs_other(bands, sites))
		PROF_TRY(prof_add_band(bands, sites, NULL));
	for (size_t i = 0; i < sites->list.count; i++) {
		if (sites->list.at[i].band == PROF_NONE)
			sites->list.at[i].band = (prof_id)bands->other;
	}
	return NULL;
}

prof_error *prof_choose_bands(struct prof_bands *bands, struct prof_sites *sites,
			      const prof_options *opts)
{
	double usual = prof_option_given(opts, PROF_OPT_TOP) ? 0 : DEFAULT_THRESHOLD;
	struct choice choice = {.threshold =
					prof_option_number(opts, PROF_OPT_THRESHOLD, usual) / 100};
	prof_error *err;

	PROF_TRY(PROF_NEW(&choice.ranked, sites->list.count));
	rank_sites(&choice, bands, sites);
	promote_spike(&choice, sites);
	err = add_chosen(bands, sites, &choice, opts);
	free(choice.ranked);
	return err;
}
