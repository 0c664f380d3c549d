/* Which sites get a band of their own. */
#include "libprof/analysis/bands/steps.h"

#include "libprof/base/ranking.h"

#include <math.h>

#define DEFAULT_TOP 10  /* as many as there are plain colours */
#define MOST_GROWING 20 /* beside those; more would leave no band readable */
#define DEFAULT_THRESHOLD 1.0

struct choice {
	struct prof_ranking ranking;
	double threshold; /* as a share */
	double height;    /* what the greatest size of a site is a share of */
};

/* Sites are weighed against each other, so that under "focus" they need not rival the total. */
static prof_error *rank_sites(struct choice *choice, const struct prof_bands *bands,
			      const struct prof_sites *sites)
{
	double area = 0, at_peak = 0;

	for (size_t i = 0; i < sites->list.count; i++) {
		area += sites->list.at[i].area;
		at_peak += (double)sites->list.at[i].at_peak;
		choice->height = fmax(choice->height, (double)sites->list.at[i].greatest);
	}
	choice->height = fmax(choice->height,
			      sites->has_leftover ? at_peak : (double)prof_bands_peak(bands));
	for (prof_id i = 0; i < sites->list.count; i++) {
		const struct prof_site *site = &sites->list.at[i];
		/* A flow that is great in one dump only has cost little. */
		double height = bands->timeline.is_flow ? 0 : (double)site->greatest;

		if (site->greatest)
			PROF_TRY(prof_ranking_offer(
				&choice->ranking, i,
				fmax(area > 0 ? site->area / area : 0, height / choice->height)));
	}
	prof_ranking_settle(&choice->ranking);
	return NULL;
}

/* Move the site that stands furthest above its own average at the peak up to second place. */
static void promote_spike(struct choice *choice, const struct prof_sites *sites)
{
	double greatest_rise = choice->threshold * choice->height;
	size_t spike = 0;

	for (size_t i = 0; i < choice->ranking.list.count && sites->duration > 0; i++) {
		const struct prof_site *site = &sites->list.at[choice->ranking.list.at[i].row];
		double rise = (double)site->at_peak - site->area / sites->duration;

		if (rise > greatest_rise) {
			greatest_rise = rise;
			spike = i;
		}
	}
	if (spike > 1) {
		struct prof_ranked promoted = choice->ranking.list.at[spike];

		memmove(choice->ranking.list.at + 2, choice->ranking.list.at + 1,
			(spike - 1) * sizeof promoted);
		choice->ranking.list.at[1] = promoted;
	}
}

static bool needs_other(const struct prof_bands *bands, const struct prof_sites *sites)
{
	for (size_t i = 0; i < sites->list.count; i++) {
		const struct prof_site *site = &sites->list.at[i];

		if (site->band == PROF_NONE && site->has_cost)
			return true;
	}
	return sites->has_leftover || !bands->list.count ||
	       prof_has_unexplained_bytes(&bands->timeline);
}

/* The @most sites that grow most get a band, however small they are beside a spike. */
static prof_error *add_growing(struct prof_bands *bands, struct prof_sites *sites, size_t most)
{
	struct prof_ranking growing = {.most = most};
	prof_error *err = NULL;

	for (prof_id i = 0; i < sites->list.count && !err; i++) {
		const struct prof_site *site = &sites->list.at[i];

		if (site->verdict.trend == PROF_GROWING && site->band == PROF_NONE)
			err = prof_ranking_offer(&growing, i, site->verdict.growth);
	}
	prof_ranking_settle(&growing);
	for (size_t i = 0; i < growing.list.count && !err; i++)
		err = prof_add_band(bands, sites, &sites->list.at[growing.list.at[i].row]);
	free(growing.list.at);
	return err;
}

static prof_error *add_ranked(struct prof_bands *bands, struct prof_sites *sites,
			      const struct choice *choice, const prof_options *opts)
{
	size_t top = prof_option_count(opts, PROF_OPT_TOP, DEFAULT_TOP), taken = bands->list.count;
	bool counts_all = prof_option_given(opts, PROF_OPT_TOP);
	bool keeps_overhead = !counts_all && !prof_option_given(opts, PROF_OPT_THRESHOLD);

	for (size_t i = 0; i < choice->ranking.list.count; i++) {
		struct prof_ranked ranked = choice->ranking.list.at[i];
		struct prof_site *site = &sites->list.at[ranked.row];
		bool counts = counts_all || site->kind == PROF_BAND_CODE;
		bool is_overhead =
			site->kind == PROF_BAND_HEAP_ADMIN || site->kind == PROF_BAND_STACKS;

		if (site->band != PROF_NONE || (counts && top && taken == top) ||
		    (ranked.score < choice->threshold && !(is_overhead && keeps_overhead)))
			continue;
		taken += counts;
		PROF_TRY(prof_add_band(bands, sites, site));
	}
	return NULL;
}

/* OTHER is no better a name for a lone site than its own. */
static prof_error *add_lone_site(struct prof_bands *bands, struct prof_sites *sites)
{
	struct prof_site *lone = NULL;

	for (size_t i = 0; i < sites->list.count; i++) {
		struct prof_site *site = &sites->list.at[i];

		if (site->band != PROF_NONE || !site->has_cost)
			continue;
		if (lone || site->frame == PROF_NONE)
			return NULL;
		lone = site;
	}
	if (!lone || sites->has_leftover || prof_has_unexplained_bytes(&bands->timeline))
		return NULL;
	return prof_add_band(bands, sites, lone);
}

static prof_error *add_chosen(struct prof_bands *bands, struct prof_sites *sites,
			      const struct choice *choice, const prof_options *opts)
{
	size_t top = prof_option_count(opts, PROF_OPT_TOP, 0);

	if (prof_option_given(opts, PROF_OPT_TOP))
		PROF_TRY(add_growing(bands, sites, top ? top : SIZE_MAX));
	PROF_TRY(add_ranked(bands, sites, choice, opts));
	if (!prof_option_given(opts, PROF_OPT_TOP))
		PROF_TRY(add_growing(bands, sites, MOST_GROWING));
	if (!prof_option_given(opts, PROF_OPT_TOP) && !prof_option_given(opts, PROF_OPT_THRESHOLD))
		PROF_TRY(add_lone_site(bands, sites));
	bands->other = bands->list.count;
	if (needs_other(bands, sites))
		PROF_TRY(prof_add_band(bands, sites, NULL));
	for (size_t i = 0; i < sites->list.count; i++) {
		if (sites->list.at[i].band != PROF_NONE)
			continue;
		sites->list.at[i].band = (prof_id)bands->other;
		bands->growing_in_other += sites->list.at[i].verdict.trend == PROF_GROWING;
	}
	return NULL;
}

prof_error *prof_choose_bands(struct prof_bands *bands, struct prof_sites *sites,
			      const prof_options *opts)
{
	double usual = prof_option_given(opts, PROF_OPT_TOP) ? 0 : DEFAULT_THRESHOLD;
	struct choice choice = {
		.ranking.most = SIZE_MAX,
		.threshold = prof_option_number(opts, PROF_OPT_THRESHOLD, usual) / 100,
	};
	prof_error *err = rank_sites(&choice, bands, sites);

	if (!err) {
		promote_spike(&choice, sites);
		err = add_chosen(bands, sites, &choice, opts);
	}
	free(choice.ranking.list.at);
	return err;
}
