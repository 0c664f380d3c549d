/* Cachegrind files: self costs by file, function and line, as strict as cg_annotate needs. */
#include "formats/callgrind/write/blocks.h"
#include "formats/callgrind/write/common.h"
#include "formats/callgrind/write/cost-printer.h"
#include "formats/export/losses.h"
#include "formats/writers.h"

/* No comment may stand in the header. */
static const struct prof_remark_style description = {"desc: ", "\n", '\0'};

struct writer {
	struct prof_export job;
	struct prof_blocks blocks;  /* by file and function name */
	PROF_ARRAY(uint64_t) lines; /* of one block: pairs of a line and a cell */
	struct prof_cost_printer printer;
	int64_t *totals, *sums;
};

static const struct prof_frame *frame_of(const struct writer *w, size_t cell)
{
	return &w->job.profile->frames.at[prof_view_frame(&w->job.view, cell)];
}

/*
 * As in Cachegrind's own files, inlined code is listed under its own file, with the name of the
 * function that it was inlined into.
 */
static prof_error *gather(struct writer *w)
{
	const struct prof_function *functions = w->job.profile->functions.at;

	for (size_t cell = 0; cell < w->job.view.cell_count; cell++) {
		const struct prof_frame *frame = frame_of(w, cell);
		prof_id name = functions[functions[frame->function].outermost].name;

		PROF_TRY(prof_blocks_add(&w->blocks, prof_pair(frame->file, name), cell, cell + 1));
	}
	return NULL;
}

static int compare_lines(const void *a, const void *b, void *context)
{
	(void)context;
	return PROF_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static prof_error *list_lines(struct writer *w, const struct prof_block *block)
{
	const struct prof_item_run *runs = w->blocks.runs.at;
	bool in_order = true;

	w->lines.count = 0;
	for (prof_id run = block->first_run; run != PROF_NONE; run = runs[run].next) {
		for (uint32_t cell = runs[run].first; cell < runs[run].end; cell++) {
			uint64_t line = prof_pair(frame_of(w, cell)->line, cell);

			in_order = in_order && (!w->lines.count || line > *PROF_LAST(&w->lines));
			PROF_TRY(PROF_APPEND(&w->lines, line));
		}
	}
	if (!in_order)
		prof_sort(w->lines.at, w->lines.count, sizeof *w->lines.at, compare_lines, NULL);
	return NULL;
}

/* The costs of the listed cells from @first to before @end, which are of one line. */
static char *store_costs(struct writer *w, char *at, size_t first, size_t end)
{
	const struct prof_view *view = &w->job.view;

	if (end - first == 1)
		return prof_print_cell(&w->printer, at, (uint32_t)w->lines.at[first]);
	memset(w->sums, 0, view->event_count * sizeof *w->sums);
	for (size_t i = first; i < end; i++)
		prof_add_costs(w->sums, prof_view_costs(view, (uint32_t)w->lines.at[i]),
			       view->event_count);
	return prof_print_costs(&w->printer, at, w->sums);
}

static void put_lines(struct writer *w)
{
	struct prof_sink *out = w->job.out;

	for (size_t first = 0, end = 0; first < w->lines.count; first = end) {
		uint64_t line = w->lines.at[first] >> 32;
		char *at = prof_sink_room(out, PROF_COST_LINE_SIZE(&w->job));

		if (!at)
			return;
		while (end < w->lines.count && w->lines.at[end] >> 32 == line)
			end++;
		at = store_costs(w, prof_store_decimal(at, line), first, end);
		prof_sink_keep(out, at);
	}
}

static void put_name_line(struct prof_sink *out, const char *key, const char *name)
{
	prof_put(out, key);
	prof_put_name(out, name);
	prof_put_char(out, '\n');
}

static prof_error *put_blocks(struct writer *w)
{
	const prof_profile *profile = w->job.profile;
	prof_id file = PROF_NONE;

	for (size_t block = 0; block < w->blocks.list.count; block++) {
		uint64_t key = w->blocks.keys.list.at[block];

		if (file != key >> 32) {
			file = (prof_id)(key >> 32);
			put_name_line(w->job.out, "fl=", prof_path_or_unknown(profile, file));
		}
		put_name_line(w->job.out, "fn=", prof_string(profile, (prof_id)key));
		PROF_TRY(list_lines(w, &w->blocks.list.at[block]));
		put_lines(w);
	}
	return NULL;
}

static bool looks_like_id(const char *name)
{
	name = prof_name_as_read(name);
	return name[0] == '(' && prof_is_digit(name[1]);
}

/* Cachegrind has no "(1)" ids, but our reader would take a name that starts so for one. */
static bool has_name_like_id(const struct writer *w)
{
	for (size_t block = 0; block < w->blocks.list.count; block++) {
		uint64_t key = w->blocks.keys.list.at[block];

		if (looks_like_id(prof_string(w->job.profile, (prof_id)(key >> 32))) ||
		    looks_like_id(prof_string(w->job.profile, (prof_id)key)))
			return true;
	}
	return false;
}

static prof_error *put_header(const struct writer *w, struct prof_range slices)
{
	const struct prof_export *job = &w->job;
	const struct prof_snapshot *first = prof_export_snapshot(job, 0);

	/* cg_merge fails on a file with no description. */
	if (!first->descriptions.count)
		prof_put(job->out, "desc: Creator: libprof\n");
	PROF_TRY(prof_put_descriptions(job, slices));
	prof_put_cost_remarks(job, &description, true);
	if (has_name_like_id(w))
		prof_put_remark(job, &description, "literal-names", NULL);
	for (size_t i = 0; i < job->formulas.count; i++)
		prof_put_formula_remark(job, &description, &job->formulas.at[i]);
	put_name_line(job->out, "cmd: ", prof_string(job->profile, first->command));
	prof_put_events_line(job);
	return NULL;
}

static prof_error *write_file(struct writer *w)
{
	struct prof_export *job = &w->job;

	PROF_TRY(prof_export_open(job, false));
	prof_note_losses(&job->view, job->opts,
			 PROF_LOSES_CALLERS | PROF_LOSES_JUMPS | PROF_LOSES_ADDRESSES |
				 PROF_LOSES_OBJECTS | PROF_LOSES_MARKS | PROF_LOSES_PARTS |
				 PROF_LOSES_LONG_NAMES);

	struct prof_range slices = {0, (uint32_t)job->view.slices.count};

	w->printer = (struct prof_cost_printer){
		.job = job, .rows = job->view.rows, .cell_count = job->view.cell_count};
	PROF_TRY(prof_cost_printer_open(&w->printer));
	PROF_TRY(prof_sum_slices(&w->totals, job, slices));
	PROF_TRY(PROF_NEW(&w->sums, job->view.event_count));
	PROF_TRY(gather(w));
	PROF_TRY(put_header(w, slices));
	PROF_TRY(put_blocks(w));
	prof_put_totals_line(job, "summary", w->totals);
	return NULL;
}

prof_error *prof_write_cachegrind(const prof_profile *profile, const prof_options *opts,
				  struct prof_sink *out)
{
	struct writer w = {.job = prof_export_to(out, profile, opts)};
	prof_error *err = write_file(&w);

	prof_export_close(&w.job);
	prof_blocks_clear(&w.blocks);
	free(w.lines.at);
	free(w.printer.cache);
	free(w.totals);
	free(w.sums);
	return err;
}
