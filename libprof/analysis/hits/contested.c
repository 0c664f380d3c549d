#include "libprof/analysis/hits/contested.h"

/* In a file that is longer, lines share a slot, and may seem to contest each other. */
#define LINE_SLOTS ((size_t)1 << 14)

/* Neighbouring cells that are in one file. */
struct file_run {
	prof_id file;
	prof_id first, end;
};

/* What has been seen on a line. */
struct slot {
	uint64_t last_branch;
	prof_id file; /* if it is not the current one, the rest is stale */
	bool has_line_cell, is_contested;
};

struct finder {
	const prof_profile *profile;
	struct prof_coverage_events events;
	PROF_ARRAY(struct file_run) runs;
	struct slot *slots;
};

static const struct prof_frame *frame_of(const prof_profile *profile, prof_id cell)
{
	return &profile->frames.at[profile->cell_keys.at[cell]];
}

static int by_file(const void *left, const void *right, void *unused)
{
	const struct file_run *a = left, *b = right;

	(void)unused;
	return a->file != b->file ? PROF_ORDER(a->file, b->file) : PROF_ORDER(a->first, b->first);
}

static prof_error *list_runs(struct finder *finder)
{
	const prof_profile *profile = finder->profile;

	for (prof_id first = 0, end = 0; first < profile->cell_keys.count; first = end) {
		prof_id file = frame_of(profile, first)->file;

		while (end < profile->cell_keys.count && frame_of(profile, end)->file == file)
			end++;
		PROF_TRY(PROF_APPEND(&finder->runs, (struct file_run){file, first, end}));
	}
	prof_sort(finder->runs.at, finder->runs.count, sizeof *finder->runs.at, by_file, NULL);
	return NULL;
}

static bool counts_any(const struct finder *finder, prof_id cell, enum prof_coverage_event first,
		       enum prof_coverage_event last)
{
	const int64_t *costs = prof_cell_costs(finder->profile, cell);

	for (size_t event = first; event <= last; event++) {
		if (finder->events.index[event] != PROF_NONE && costs[finder->events.index[event]])
			return true;
	}
	return false;
}

/*
 * A line is beyond dispute if it has one cell of its own, and branches whose numbers rise. Bare
 * counts of branches, and instructions, may stand for the same thing as any other cell.
 */
static bool note_cell(struct finder *finder, prof_id cell)
{
	const struct prof_frame *frame = frame_of(finder->profile, cell);
	struct slot *slot = &finder->slots[frame->line % LINE_SLOTS];
	uint64_t branch = frame->address & ~PROF_FALLS_THROUGH;

	if (slot->file != frame->file)
		*slot = (struct slot){.file = frame->file};
	if (branch) {
		slot->is_contested |=
			branch <= slot->last_branch ||
			counts_any(finder, cell, PROF_COV_INSTRUCTIONS, PROF_COV_INSTRUCTIONS_RUN);
		slot->last_branch = branch;
	} else {
		slot->is_contested |=
			slot->has_line_cell ||
			counts_any(finder, cell, PROF_COV_BRANCHES, PROF_COV_BRANCH_COUNT);
		slot->has_line_cell = true;
	}
	return slot->is_contested;
}

/* The runs from @first to @end are all that one file has. */
static prof_error *search_file(prof_cell_list *cells, struct finder *finder,
			       const struct file_run *first, const struct file_run *end)
{
	bool has_any = false;

	for (const struct file_run *run = first; run < end; run++) {
		for (prof_id cell = run->first; cell < run->end; cell++)
			has_any |= note_cell(finder, cell);
	}
	for (const struct file_run *run = first; has_any && run < end; run++) {
		for (prof_id cell = run->first; cell < run->end; cell++) {
			uint32_t line = frame_of(finder->profile, cell)->line;

			if (finder->slots[line % LINE_SLOTS].is_contested)
				PROF_TRY(PROF_APPEND(cells, cell));
		}
	}
	return NULL;
}

prof_error *prof_list_contested(prof_cell_list *cells, const prof_profile *profile)
{
	struct finder finder = {.profile = profile, .events = prof_coverage_events_of(profile)};
	prof_error *err = PROF_NEW(&finder.slots, LINE_SLOTS);

	if (!err)
		err = list_runs(&finder);
	for (size_t first = 0, end = 0; !err && first < finder.runs.count; first = end) {
		const struct file_run *runs = finder.runs.at;

		while (end < finder.runs.count && runs[end].file == runs[first].file)
			end++;
		err = search_file(cells, &finder, runs + first, runs + end);
	}
	free(finder.runs.at);
	free(finder.slots);
	return err;
}
