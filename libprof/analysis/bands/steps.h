/* The steps of prof_bands_open(). */
#ifndef PROF_ANALYSIS_BANDS_STEPS_H
#define PROF_ANALYSIS_BANDS_STEPS_H

#include "libprof/analysis/bands/bands.h"
#include "libprof/analysis/view/grouping.h"

/* The frames followed for "depth". Without a bound, a deep tree would take quadratic time. */
#define PROF_MOST_LEVELS 100

/* What may become a band: a group, called from as many others as the option "depth" asks. */
struct prof_site {
	enum prof_band_kind kind;
	prof_id group;  /* the outermost; for a synthetic site, its frame */
	prof_id callee; /* the site that has one caller less, or PROF_NONE */
	prof_id band;   /* once they are chosen */
	bool has_cost;  /* in the window, or in a sample that it is interpolated from */

	/* In the window. */
	prof_id frame; /* the innermost of its costliest cell; PROF_NONE if it has no cell */
	int64_t costliest_cell;
	int64_t greatest, at_peak;
	prof_id greatest_sample;
	double sum, area;
	struct prof_verdict verdict;

	/* While the cells of one sample are added up. */
	bool is_open;
	int64_t open_value;
};

struct prof_sites {
	struct prof_grouping grouping;
	size_t depth;
	struct prof_keys paths;
	PROF_ARRAY(struct prof_site) list;
	PROF_ARRAY(struct prof_history) histories; /* by site */
	PROF_ARRAY(prof_id) open;                  /* the sites of one sample */
	prof_id *site_of_key;
	double duration;   /* that the areas cover */
	bool has_leftover; /* some total is more than its sites can account for */
};

/* A site or a band that is to be sorted. */
struct prof_ranked_band {
	prof_id id;
	double rank;
	const char *name;
};

/* The cells of a view in its event. A loop that stores sums keeps this copy in registers. */
struct prof_cell_column {
	const prof_id *keys;
	struct prof_cost_rows rows;
	size_t width, event;
};

static inline struct prof_cell_column prof_cell_column_of(const struct prof_bands *bands)
{
	const struct prof_view *view = &bands->view;

	return (struct prof_cell_column){bands->cell_groups ? bands->cell_groups : view->keys,
					 view->rows, view->event_count, view->event};
}

static inline int64_t prof_column_value(struct prof_cell_column cells, size_t cell)
{
	return prof_cost_row(cells.rows, cell, cells.width)[cells.event];
}

/* sites.c */

/* @sites must be cleared even if this fails. */
prof_error *prof_find_sites(struct prof_sites *sites, struct prof_bands *bands,
			    const prof_options *opts);

void prof_sites_clear(struct prof_sites *sites);

/* names.c */

/* Put a band for @site, or OTHER if that is NULL, on top of those that there are. */
prof_error *prof_add_band(struct prof_bands *bands, const struct prof_sites *sites,
			  struct prof_site *site);

prof_error *prof_make_names_distinct(struct prof_bands *bands);

/* choose.c and hp2ps.c: add the bands, and give each site its own or OTHER. */

prof_error *prof_choose_bands(struct prof_bands *bands, struct prof_sites *sites,
			      const prof_options *opts);
prof_error *prof_choose_as_hp2ps(struct prof_bands *bands, struct prof_sites *sites,
				 const prof_options *opts);

/* overlays.c */

prof_error *prof_find_overlays(struct prof_bands *bands);

/* order.c */

prof_error *prof_order_bands(struct prof_bands *bands, const prof_options *opts);

#endif
