/*
 * Costs over time as a stack of bands, which add up to the total of every sample. A series may be
 * long, so values are not stored: prof_bands_at() works them out for the samples that are wanted.
 */
#ifndef PROF_ANALYSIS_BANDS_H
#define PROF_ANALYSIS_BANDS_H

#include "libprof/analysis/timeline/estimate.h"
#include "libprof/analysis/timeline/trend.h"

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

/* The part of a curve that lies in the window: at least one point. */
struct prof_band_curve {
	const char *name;
	const struct prof_curve_point *points, *greatest;
	size_t count;
};

struct prof_band_mark {
	double time;
	const char *label; /* or "" */
};

/* It points into itself, so it must stay where it was opened. */
struct prof_bands {
	struct prof_view view;
	struct prof_timeline timeline;
	struct prof_periods periods;
	const prof_event *event;
	const char *unit; /* the event's, for people */

	PROF_ARRAY(struct prof_band) list; /* from the bottom up; at least one */

	/* Those of the shown run, in the window. Curves are in the unit of the bands. */
	PROF_ARRAY(struct prof_band_curve) curves;
	PROF_ARRAY(struct prof_band_mark) marks;
	size_t labelled_mark_count;

	size_t growing_in_other; /* the growing sites for which there was no room */

	/* Under "hp2ps-aux": the least spans of the two axes. Otherwise 0. */
	double least_duration, least_height;

	/* Set by prof_bands_at(), in no order: every other band is 0. Of thousands, most are. */
	prof_id *present;
	size_t present_count;

	/* The rest is the bands' own. */
	prof_id *cell_groups; /* unless they are by place: these stand in for the view's keys */
	size_t key_count;
	prof_id *band_of_key; /* PROF_NONE for what hp2ps discards */
	size_t other;         /* the band OTHER; list.count if there is none */
	bool measured;
	struct prof_estimator estimator;
	int64_t *values;
	bool *is_present;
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

/* The last point of @curve up to @time, or NULL. */
const struct prof_curve_point *prof_curve_at(const struct prof_band_curve *curve, double time);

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

static inline int64_t prof_bands_peak(const struct prof_bands *bands)
{
	return bands->timeline.samples[bands->timeline.peak].total;
}

#endif
