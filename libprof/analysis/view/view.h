/*
 * The costs that one report looks at: a profile after the options label, pid, thread, part, start,
 * end, snapshot, spacetime, alloc-fn, no-default-alloc-fns, hide, focus and rename. Analyses work
 * on a view, so that those options mean one thing everywhere. A view borrows the profile's arrays
 * where it can.
 */
#ifndef PROF_ANALYSIS_VIEW_H
#define PROF_ANALYSIS_VIEW_H

#include "libprof/model/profile.h"
#include "libprof/options/options.h"

/* The share of the view's cells and calls that comes from one snapshot. */
struct prof_slice {
	prof_id snapshot;
	struct prof_range cells, calls;
};

struct prof_view {
	const prof_profile
		*profile; /* for events and names; a stand-in, under "label" or "rename" */
	size_t event_count;

	bool has_stacks;
	const struct prof_stack *stacks; /* not always the profile's */
	size_t stack_count;

	/* The slices cover all of these, in order. A key, or a pair of frames, may recur. */
	const prof_id *keys;
	struct prof_cost_rows rows;
	const struct prof_cell_calls *cell_calls; /* as in the profile, or NULL */
	const prof_id *cell_labels;               /* lists of labels, or NULL if no cell has any */
	size_t cell_count;
	const struct prof_call *calls;
	const int64_t *call_costs;
	size_t call_count;
	PROF_ARRAY(struct prof_slice) slices;

	int64_t *totals;   /* the sums of the cells, which is 100%; zeros for a heap's series */
	size_t event;      /* the first of "show" if that is a recorded event, else the default */
	prof_id snapshot;  /* the one that was picked from a heap, or PROF_NONE */
	prof_id label_key; /* the string KEY of the option "by", if that is label:KEY */
	const char *estimate; /* why the costs are estimates, or NULL */
	/* Under "spacetime": what follows each unit, such as " x ms". Otherwise NULL. */
	const char *unit_suffix;

	/* The options "start" and "end". A series has the slices outside it too. */
	struct prof_window {
		double start, end;
		bool is_given;
	} window;

	/* How the costs were chosen. Snapshots are those in the window. */
	struct prof_view_origin {
		const prof_profile *profile;   /* with the recorded names, which patterns go by */
		PROF_ARRAY(prof_id) snapshots; /* of every process that the options leave */
		bool one_of_many;              /* one of those processes was chosen */
		double first_time, last_time;

		size_t snapshot_count, detailed_count; /* of the chosen heap */
		size_t number;                         /* of the picked snapshot in that heap */
		prof_id peak;                          /* its greatest, detailed or not */
		size_t peak_number;
		const char *reason; /* why that snapshot was picked, or NULL if by number */

		/* By rule, where they differ: the events' snapshot, or PROF_NONE for them all. */
		prof_id snapshot_by_rule[PROF_UNION + 1];
		bool mixes_snapshots;
		bool is_picked; /* by the option "snapshot" */

		int time_exponent; /* spacetime's step of time is ten to this power */
		int64_t *whole;    /* the totals before "focus", or NULL */
	} origin;

	/* The arrays above, where they are the view's own. Whoever replaces one frees the old. */
	struct prof_view_storage {
		struct prof_stack *stacks;
		prof_id *keys;
		int64_t *costs;
		struct prof_cell_calls *cell_calls;
		prof_id *cell_labels;
		struct prof_call *calls;
		int64_t *call_costs;
		char *unit_suffix;
		prof_profile *labelled, *renamed;
	} own;
};

/* A view to change while @view stays as it is, and open. Close @copy even if this fails. */
prof_error *prof_view_borrow(struct prof_view *copy, const struct prof_view *view);

void prof_view_close(struct prof_view *view);

static inline const struct prof_snapshot *prof_slice_snapshot(const struct prof_view *view,
							      size_t slice)
{
	return &view->profile->snapshots.at[view->slices.at[slice].snapshot];
}

static inline const int64_t *prof_slice_totals(const struct prof_view *view, size_t slice)
{
	return prof_snapshot_totals(view->profile, view->slices.at[slice].snapshot);
}

/* Every key is below this. */
static inline size_t prof_view_key_count(const struct prof_view *view)
{
	return view->has_stacks ? view->stack_count : view->profile->frames.count;
}

static inline const int64_t *prof_view_costs(const struct prof_view *view, size_t cell)
{
	return prof_cost_row(view->rows, cell, view->event_count);
}

static inline prof_id prof_view_labels(const struct prof_view *view, size_t cell)
{
	return view->cell_labels ? view->cell_labels[cell] : PROF_NO_LABELS;
}

/* The frame that a key's costs are charged to: the innermost, if it is a stack. */
static inline prof_id prof_key_frame(const struct prof_view *view, prof_id key)
{
	return view->has_stacks ? view->stacks[key].frame : key;
}

static inline prof_id prof_view_frame(const struct prof_view *view, size_t cell)
{
	return prof_key_frame(view, view->keys[cell]);
}

static inline prof_id prof_view_function(const struct prof_view *view, size_t cell)
{
	return view->profile->frames.at[prof_view_frame(view, cell)].function;
}

#endif
