#include "formats/coverage/listing.h"

#include "formats/export/losses.h"
#include "libprof/analysis/selection/open.h"
#include "libprof/base/path.h"

static int by_folder(const char *left, const char *right)
{
	struct prof_span a = prof_path_directory(left), b = prof_path_directory(right);
	int order = memcmp(a.at, b.at, PROF_MIN(a.size, b.size));

	return order ? order : PROF_ORDER(a.size, b.size);
}

/* lcov 2 matches branches by their place in their block, whatever their flags. */
static int by_branch(uint64_t left, uint64_t right)
{
	struct prof_lcov_branch a = prof_branch_at(left), b = prof_branch_at(right);
	int order = PROF_ORDER(prof_pair(a.block, a.index), prof_pair(b.block, b.index));

	return left && right && order ? order : PROF_ORDER(left, right);
}

static int in_source_order(const void *left, const void *right, void *unused)
{
	const struct prof_listed *a = left, *b = right;

	(void)unused;
	if (a->file != b->file) {
		int order = by_folder(a->file, b->file);

		return order ? order : strcmp(a->file, b->file);
	}
	if (a->line != b->line)
		return PROF_ORDER(a->line, b->line);
	return a->branch != b->branch ? by_branch(a->branch, b->branch)
				      : strcmp(a->function, b->function);
}

static prof_error *write_view(const struct prof_view *view, const prof_options *opts,
			      struct prof_sink *out, prof_listing_fn *write)
{
	const prof_profile *profile = view->profile;
	struct prof_coverage_events events = prof_coverage_events_of(profile);
	PROF_ARRAY(struct prof_listed) list = {0};
	prof_id *symbols; /* by name */

	PROF_TRY(prof_new_ids(&symbols, profile->strings.list.count));
	for (size_t i = 0; i < profile->linkages.count; i++)
		symbols[profile->linkages.at[i].name] = profile->linkages.at[i].symbol;

	prof_error *err = PROF_RESERVE(&list, 1);

	for (size_t cell = 0; !err && cell < view->cell_count; cell++) {
		const struct prof_frame *frame = &profile->frames.at[prof_view_frame(view, cell)];
		prof_id name = profile->functions.at[frame->function].name;
		struct prof_listed listed = {
			prof_string(profile, frame->file),
			prof_string(profile, name),
			prof_string(profile, symbols[name] != PROF_NONE ? symbols[name] : name),
			frame->line,
			frame->address,
			prof_hits_from(&events, prof_view_costs(view, cell))};

		if (listed.hits.of[PROF_COV_LINES] > 1 ||
		    (listed.hits.of[PROF_COV_LINES] && !*listed.file))
			err = prof_fail(PROF_ERR_UNSUITABLE,
					"the profile has lost its files or its line numbers");
		else if (!listed.hits.of[PROF_COV_INSTRUCTIONS])
			err = PROF_APPEND(&list, listed);
	}
	if (!err) {
		prof_sort(list.at, list.count, sizeof *list.at, in_source_order, NULL);
		prof_note_losses(view, opts, PROF_LOSES_FORMULAS);
		err = write(out, (struct prof_listed_run){list.at, list.at + list.count}, profile,
			    opts);
	}
	free(symbols);
	free(list.at);
	return err;
}

prof_error *prof_write_listing(const prof_profile *profile, const prof_options *opts,
			       struct prof_sink *out, prof_listing_fn *write)
{
	struct prof_view view;

	if (prof_coverage_events_of(profile).index[PROF_COV_LINES] == PROF_NONE)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "%s lists the lines that never ran too, which a profile does not "
				 "know; `proftool coverage --format %s` works them out for a "
				 "Callgrind profile",
				 prof_option_text(opts, PROF_OPT_TO, ""),
				 prof_option_text(opts, PROF_OPT_TO, ""));

	prof_error *err = prof_view_open(&view, profile, opts, PROF_VIEW_AS_RECORDED);

	if (!err)
		err = write_view(&view, opts, out, write);
	prof_view_close(&view);
	return err;
}

static bool belong_together(const struct prof_listed *a, const struct prof_listed *b,
			    enum prof_listed_level level)
{
	if (a->file != b->file)
		return level == PROF_LISTED_FOLDER && by_folder(a->file, b->file) == 0;
	return level != PROF_LISTED_LINE || a->line == b->line;
}

bool prof_listed_next(struct prof_listed_run *rest, enum prof_listed_level level,
		      struct prof_listed_run *run)
{
	run->first = rest->first;
	while (rest->first < rest->end && belong_together(run->first, rest->first, level))
		rest->first++;
	run->end = rest->first;
	return run->first < run->end;
}

struct prof_hits prof_listed_sum(struct prof_listed_run run)
{
	struct prof_hits sum = {0};

	for (; run.first < run.end; run.first++)
		prof_add_costs(sum.of, run.first->hits.of, PROF_COV_EVENT_COUNT);
	return sum;
}
