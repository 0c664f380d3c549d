/*
 * Costs over time as a stack of bands, which add up to the total of every sample. A series may be
 * long, so values are not stored: prof_bands_at() works them out for the samples that are wanted.
 */
#ifndef PROF_ANALYSIS_BANDS_H
#define PROF_ANALYSIS_BANDS_H

#include "libprof/analysis/timeline/trend.h"
#include "libprof/analysis/view/view.h"

/* Joins a band's function to its callers, under the option "depth". */
#define PROF_CALLED_FROM " <- "

enum prof_band_kind {
	PROF_BAND_OTHER, /* all that has no band of its own */
	PROF_BAND_HEAP_ADMIN,
	PROF_BAND_STACKS,
	PROF_BAND_UNATTRIBUTED, /* (below threshold), and hidden costs with no caller */
	PROF_BAND_CODE
};

struct prof_band {
	enum prof_band_kind kind;
	const char *name;  /* in full; no two bands share it */
	const char *label; /* the name without what only tells it from another */
	const char *place; /* a few words on where its cost arises, such as "srv.cpp:16"; or "" */
	bool is_path;      /* the label is */
	prof_id frame;     /* its costliest; PROF_NONE for OTHER */
	size_t greatest;   /* the sample in which it is */
	double size;       /* its value there; for a flow, its sum */
	int64_t at_peak;
	double shade; /* under "hp2ps", a grey from 0 (black) to 1 */

	/* Set by prof_measure_bands(). */
	int64_t last; /* in the bands' last sample */
	int64_t most; /* in any detailed sample */
	int64_t sum;  /* over all samples, if the event is a flow */
	struct prof_verdict verdict;
};

/* A heap's snapshot, or the dumps that all threads made at one time. */
struct prof_sample {
	double time;
	int64_t total;
	int64_t traced; /* the part of the total that is neither heap-admin nor stack(s) */
	struct prof_range slices; /* in the bands' list of them */
	/* The nearest detailed samples, or PROF_NONE: both are this one, if it is detailed. */
	prof_id before, after;
};

struct prof_bands {
	struct prof_view view;
	const prof_event *event;
	const char *time_unit;

	PROF_ARRAY(struct prof_band) list; /* from the bottom up; at least one */

	/* Those between the options "start" and "end": at least one. */
	struct prof_sample *samples;
	size_t sample_count, detailed_count;
	size_t peak; /* the sample with the greatest total */
	size_t last; /* the last that is detailed, but for the empty one with which GHC ends */
	int64_t sum; /* of the totals, if the event is a flow */
	double area; /* total x time, by the trapezoid rule; for a flow, the sum of the totals */

	/* Under "hp2ps-aux": the least spans of the two axes. Otherwise 0. */
	double least_duration, least_height;

	/* The rest is the bands' own. Samples outside the window still serve to interpolate. */
	PROF_ARRAY(struct prof_sample) all_samples;
	prof_id *slice_order;
	prof_id *band_of_key; /* PROF_NONE for what hp2ps discards */
	size_t key_count;
	size_t other; /* the band OTHER; list.count if there is none */
	bool measured;
	struct prof_anchor {
		prof_id sample;
		int64_t *values;
	} anchors[2];
	int64_t *values;
	double *weights;
	struct prof_arena arena;
};

/*
 * Takes the options of `graph`. A profile with no timeline is a PROF_ERR_UNSUITABLE. @bands must
 * be closed even if this fails. Zeroed bands can be closed.
 */
prof_error *prof_bands_open(struct prof_bands *bands, const prof_profile *profile,
			    const prof_options *opts);

void prof_bands_close(struct prof_bands *bands);

/* Go through the samples again, for what each band does over time. */
prof_error *prof_measure_bands(struct prof_bands *bands);

/* The value of each band in the sample @index, until the next call. Fastest in order of time. */
const int64_t *prof_bands_at(struct prof_bands *bands, size_t index);

/*
 * The samples that are enough to draw @columns columns of pixels, in order: the lowest and highest
 * of each, the ends of every gap, and the greatest of each band. Release *@out with free().
 */
prof_error *prof_bands_reduce(size_t **out, size_t *count, const struct prof_bands *bands,
			      size_t columns);

/* If not, its total is exact but its bands are estimates. */
static inline bool prof_sample_is_detailed(const struct prof_sample *sample)
{
	return sample->before == sample->after && sample->before != PROF_NONE;
}

/* Whether any snapshot, even outside the window, says where its bytes are. */
static inline bool prof_bands_have_detail(const struct prof_bands *bands)
{
	return bands->samples->before != PROF_NONE || bands->samples->after != PROF_NONE;
}

static inline bool prof_bands_estimate_at(const struct prof_bands *bands, size_t index)
{
	return prof_bands_have_detail(bands) && !prof_sample_is_detailed(&bands->samples[index]);
}

/* Whether the second half of the time has only estimates. */
static inline bool prof_bands_detail_ends_early(const struct prof_bands *bands)
{
	double start = bands->samples->time, end = bands->samples[bands->sample_count - 1].time;

	return prof_bands_estimate_at(bands, bands->sample_count - 1) &&
	       bands->samples[bands->last].time < (start + end) / 2;
}

/* NULL if it has none. */
static inline const char *prof_band_trend(const struct prof_band *band)
{
	return prof_trend_name(band->verdict.trend);
}

/* Whether to point at it as a likely leak. */
static inline bool prof_band_grows(const struct prof_band *band)
{
	return band->kind == PROF_BAND_CODE && band->verdict.trend == PROF_GROWING;
}

static inline bool prof_bands_are_flows(const struct prof_bands *bands)
{
	return bands->event->rule == PROF_FLOW;
}

/* The @index'th of the view's slices that make up @sample. */
static inline const struct prof_slice *
prof_sample_slice(const struct prof_bands *bands, const struct prof_sample *sample, size_t index)
{
	return &bands->view.slices.at[bands->slice_order[sample->slices.first + index]];
}

/* The number that @key was given, which may end in k, M, G or T, or KiB and the like. */
prof_error *prof_option_quantity(double *value, const prof_options *opts, enum prof_key key,
				 bool of_bytes);

#endif
