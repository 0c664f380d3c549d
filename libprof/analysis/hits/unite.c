/*
 * The builder merges cells of one frame. But a line of a template, an inlined function or a header
 * is in many frames, and two inputs need not even agree on which function it belongs to.
 */
#include "libprof/analysis/hits/contested.h"

/* A cell. Each function that has one on a line is a candidate to own that line. */
struct claim {
	struct prof_frame frame;
	prof_id cell;
	bool ran;
	uint32_t start; /* of the function, if that is in this file and not below; else 0 */
};

struct uniter {
	prof_profile *profile;
	struct prof_coverage_events events;
	prof_cell_list cells;
	struct claim *claims; /* one for each of those */
};

static int64_t cell_cost(const struct uniter *uniter, size_t cell, enum prof_coverage_event event)
{
	prof_id index = uniter->events.index[event];

	return index == PROF_NONE ? 0 : prof_cell_costs(uniter->profile, cell)[index];
}

static int64_t cost(const struct uniter *uniter, const struct claim *claim,
		    enum prof_coverage_event event)
{
	return cell_cost(uniter, claim->cell, event);
}

/* Merge the events @first to @last of @from into @to; or drop them, if that is NULL. */
static void move(const struct uniter *uniter, const struct claim *from, const struct claim *to,
		 enum prof_coverage_event first, enum prof_coverage_event last)
{
	const prof_profile *profile = uniter->profile;

	for (size_t event = first; event <= last && from != to; event++) {
		prof_id index = uniter->events.index[event];

		if (index == PROF_NONE)
			continue;

		int64_t *source = prof_unshared_costs(profile, from->cell) + index;

		if (to) {
			int64_t *target = prof_unshared_costs(profile, to->cell) + index;
			bool is_union = profile->events.at[index].rule == PROF_UNION;

			*target = is_union ? PROF_MAX(*target, *source) : *target + *source;
		}
		*source = 0;
	}
}

static const struct prof_function *function_of(const prof_profile *profile,
					       const struct claim *claim)
{
	return &profile->functions.at[claim->frame.function];
}

static int by_text(const prof_profile *profile, prof_id a, prof_id b)
{
	return a == b ? 0 : strcmp(prof_string(profile, a), prof_string(profile, b));
}

static int by_place(const void *left, const void *right, void *profile)
{
	const struct claim *a = left, *b = right;
	const struct prof_function *f = function_of(profile, a), *g = function_of(profile, b);

	if (a->frame.file != b->frame.file)
		return PROF_ORDER(a->frame.file, b->frame.file);
	if (a->frame.line != b->frame.line)
		return PROF_ORDER(a->frame.line, b->frame.line);
	if (f->object != g->object && a->frame.address && b->frame.address)
		return by_text(profile, f->object, g->object);
	if (a->frame.address != b->frame.address)
		return PROF_ORDER(a->frame.address, b->frame.address);
	return f->name != g->name ? by_text(profile, f->name, g->name)
				  : by_text(profile, f->object, g->object);
}

static prof_error *note_starts(const struct uniter *uniter)
{
	const prof_profile *profile = uniter->profile;
	const struct prof_frame *frames = profile->frames.at;
	prof_id *starts; /* frames, by function */

	PROF_TRY(prof_new_ids(&starts, profile->functions.count));
	for (size_t cell = 0; cell < profile->cell_keys.count; cell++) {
		prof_id frame = profile->cell_keys.at[cell];

		if (cell_cost(uniter, cell, PROF_COV_FUNCTIONS))
			starts[frames[frame].function] = frame;
	}
	for (size_t i = 0; i < uniter->cells.count; i++) {
		struct claim *claim = &uniter->claims[i];
		prof_id start = starts[claim->frame.function];

		if (start != PROF_NONE && frames[start].file == claim->frame.file &&
		    frames[start].line <= claim->frame.line)
			claim->start = frames[start].line;
	}
	free(starts);
	return NULL;
}

static prof_error *list_claims(struct uniter *uniter)
{
	prof_profile *profile = uniter->profile;
	size_t count = uniter->cells.count;

	PROF_TRY(PROF_NEW(&uniter->claims, count));
	for (size_t i = 0; i < count; i++) {
		prof_id cell = uniter->cells.at[i];
		struct claim *claim = &uniter->claims[i];

		PROF_TRY(prof_unshare_row(profile, cell));
		*claim = (struct claim){profile->frames.at[profile->cell_keys.at[cell]], cell,
					false, 0};
		claim->frame.address &= ~PROF_FALLS_THROUGH;
		claim->ran = cost(uniter, claim, PROF_COV_LINES_RUN) > 0;
	}
	prof_sort(uniter->claims, count, sizeof *uniter->claims, by_place, profile);
	return count ? note_starts(uniter) : NULL;
}

/* The line goes to a function that ran it, and of those to the one that starts nearest above. */
static const struct claim *find_owner(const struct uniter *uniter, const struct claim *claim,
				      const struct claim *end)
{
	const struct claim *owner = NULL;

	for (; claim < end; claim++) {
		if (!cost(uniter, claim, PROF_COV_LINES))
			continue;
		if (!owner || (claim->ran != owner->ran ? claim->ran : claim->start > owner->start))
			owner = claim;
	}
	return owner;
}

/* Merge a line's cells that have no address. Returns the one that owns the line, if any. */
static const struct claim *unite_line(const struct uniter *uniter, const struct claim *first,
				      const struct claim *end)
{
	const struct claim *owner = find_owner(uniter, first, end), *same_name = NULL;

	for (const struct claim *claim = first; claim < end; claim++) {
		if (owner)
			move(uniter, claim, owner, PROF_COV_LINES, PROF_COV_BRANCH_COUNT);
		if (!cost(uniter, claim, PROF_COV_FUNCTIONS))
			continue;
		if (!same_name || function_of(uniter->profile, same_name)->name !=
					  function_of(uniter->profile, claim)->name)
			same_name = claim;
		move(uniter, claim, same_name, PROF_COV_FUNCTIONS, PROF_COV_CALLS);
	}
	return owner;
}

/* Numbered branches cannot be matched with a bare count in @owner: keep whichever took more. */
static void unite_branches(const struct uniter *uniter, const struct claim *owner,
			   const struct claim *first, const struct claim *end)
{
	int64_t found = 0, taken = 0;

	for (const struct claim *claim = first, *same = first; claim < end; claim++) {
		if (claim->frame.address != same->frame.address)
			same = claim;
		move(uniter, claim, same, PROF_COV_BRANCHES, PROF_COV_BRANCH_COUNT);
		move(uniter, claim, same, PROF_COV_UNREACHABLE, PROF_COV_UNREACHABLE);
	}
	for (const struct claim *claim = first; claim < end; claim++) {
		found += cost(uniter, claim, PROF_COV_BRANCHES);
		taken += cost(uniter, claim, PROF_COV_BRANCHES_TAKEN);
	}
	if (!owner || !found)
		return;
	if (taken >= cost(uniter, owner, PROF_COV_BRANCHES_TAKEN)) {
		move(uniter, owner, NULL, PROF_COV_BRANCHES, PROF_COV_BRANCH_COUNT);
		return;
	}
	for (const struct claim *claim = first; claim < end; claim++)
		move(uniter, claim, NULL, PROF_COV_BRANCHES, PROF_COV_BRANCH_COUNT);
}

/* The instructions of two binaries cannot be matched. Keep those of the one that ran most. */
static void unite_instructions(const struct uniter *uniter, const struct claim *first,
			       const struct claim *end)
{
	prof_id best = PROF_NONE;
	double best_share = -1;

	for (const struct claim *claim = first; claim < end;) {
		prof_id object = function_of(uniter->profile, claim)->object;
		double found = 0, run = 0;

		for (; claim < end && function_of(uniter->profile, claim)->object == object;
		     claim++) {
			found += (double)cost(uniter, claim, PROF_COV_INSTRUCTIONS);
			run += (double)cost(uniter, claim, PROF_COV_INSTRUCTIONS_RUN);
		}
		if (found > 0 && run / found > best_share) {
			best_share = run / found;
			best = object;
		}
	}
	for (const struct claim *claim = first; claim < end; claim++) {
		if (function_of(uniter->profile, claim)->object != best)
			move(uniter, claim, NULL, PROF_COV_INSTRUCTIONS, PROF_COV_INSTRUCTIONS_RUN);
	}
}

static bool has_empty_row(const prof_profile *profile)
{
	size_t width = profile->events.count;

	for (size_t at = 0; at < profile->cell_costs.count; at += width) {
		if (prof_all_zero(profile->cell_costs.at + at, width))
			return true;
	}
	return false;
}

static void drop_empty_cells(prof_profile *profile)
{
	size_t width = profile->events.count, kept = 0;

	memset(profile->totals.at, 0, width * sizeof *profile->totals.at);
	for (size_t cell = 0; cell < profile->cell_keys.count; cell++) {
		const int64_t *costs = prof_cell_costs(profile, cell);

		if (prof_all_zero(costs, width))
			continue;
		prof_add_costs(profile->totals.at, costs, width);
		if (profile->cell_rows.at)
			profile->cell_rows.at[kept] = profile->cell_rows.at[cell];
		else
			memmove(profile->cell_costs.at + kept * width, costs,
				width * sizeof *costs);
		profile->cell_keys.at[kept++] = profile->cell_keys.at[cell];
	}
	profile->cell_keys.count = kept;
	if (profile->cell_rows.at)
		profile->cell_rows.count = kept;
	else
		profile->cell_costs.count = kept * width;
	profile->snapshots.at[0].cells.count = (uint32_t)kept;
}

static void unite_claims(const struct uniter *uniter)
{
	const struct claim *last = uniter->claims + uniter->cells.count;

	for (const struct claim *first = uniter->claims, *end; first < last; first = end) {
		const struct claim *addressed = first;

		for (end = first; end < last && end->frame.file == first->frame.file &&
				  end->frame.line == first->frame.line;
		     end++)
			addressed += !end->frame.address;
		if (!first->frame.line)
			continue;
		unite_branches(uniter, unite_line(uniter, first, addressed), addressed, end);
		unite_instructions(uniter, addressed, end);
	}
}

prof_error *prof_coverage_unite(prof_profile *profile)
{
	if (!prof_is_coverage(profile) || profile->has_stacks || profile->snapshots.count != 1 ||
	    !profile->snapshots.at[0].detailed)
		return NULL;

	struct uniter uniter = {.profile = profile, .events = prof_coverage_events_of(profile)};
	prof_error *err = prof_list_contested(&uniter.cells, profile);

	if (!err && !(err = list_claims(&uniter))) {
		unite_claims(&uniter);
		if (uniter.cells.count || has_empty_row(profile))
			drop_empty_cells(profile);
	}
	free(uniter.cells.at);
	free(uniter.claims);
	return err;
}
