#include "render/report/report.h"

#include "libprof/analysis/calls/coarsen.h"
#include "libprof/base/task.h"
#include "libprof/questions/columns.h"
#include "render/report/page.h"

#include <libprof/draw.h>

#define LEAST_ROWS 50
#define CELLS_WORTH_A_THREAD 10000

const char *const prof_page_groupings[] = {"function", "file", "dir", "object"};

void prof_report_costs(struct prof_report *report, size_t side, const int64_t *sums)
{
	prof_page_open(&report->out, '[');
	for (size_t i = 0; i < report->metrics.count; i++)
		prof_page_value(&report->out, sums ? prof_subject_value(&report->subject, side,
									report->metrics.at[i], sums)
						   : prof_null());
	prof_page_close(&report->out, ']');
}

size_t prof_report_room(const struct prof_report *report, size_t kilobytes, size_t cost_rows)
{
	size_t each = PROF_NAME_SIZE + cost_rows * report->metrics.count * PROF_FIGURE_SIZE;

	return PROF_MAX(kilobytes * 1000 / each, LEAST_ROWS);
}

prof_error *prof_report_fold(struct prof_report *report, const char *view, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	struct prof_fold fold = {view, prof_arena_vprintf(&report->arena, format, args)};
	va_end(args);
	return fold.text ? PROF_APPEND(&report->folds, fold) : prof_no_memory();
}

static void keep_warning(struct prof_report *report, const char *message)
{
	prof_id id;
	prof_error *err = prof_strings_add(&report->warnings, prof_span_of(message), &id);

	report->lost_warning |= err != NULL;
	prof_error_free(err);
}

static void keep_and_pass_on(void *data, prof_severity severity, const char *message)
{
	struct prof_report *report = data;

	if (severity == PROF_WARNING) {
		keep_warning(report, message);
		prof_warn(report->given, "%s", message);
	} else {
		prof_note(report->given, "%s", message);
	}
}

static void keep_reading_warnings(struct prof_report *report, const prof_profile *profile)
{
	for (size_t i = 0; profile && i < profile->warnings.count; i++)
		keep_warning(report, profile->warnings.at[i]);
}

static prof_error *open_subject(struct prof_report *report)
{
	struct prof_subject *subject = &report->subject;

	keep_reading_warnings(report, report->profile);
	keep_reading_warnings(report, report->baseline);
	PROF_TRY(prof_options_copy(&report->opts, report->given));
	prof_options_on_message(report->opts, keep_and_pass_on, report);
	PROF_TRY(prof_subject_open(subject, report->profile, report->baseline, PROF_FOR_REPORT,
				   report->opts));
	PROF_TRY(prof_fit_columns(&subject->metrics, prof_report_view(report)->totals, 1,
				  report->opts));
	for (size_t metric = 0; metric < subject->metrics.all.count; metric++) {
		if (prof_is_informative(subject, metric))
			PROF_TRY(PROF_APPEND(&report->metrics, metric));
	}
	return NULL;
}

static void write_remarks(struct prof_report *report)
{
	struct prof_page_writer *out = &report->out;

	prof_page_key(out, "warnings");
	prof_page_open(out, '[');
	for (size_t i = 0; i < report->warnings.list.count; i++)
		prof_page_text(out, report->warnings.list.at[i].at);
	prof_page_close(out, ']');

	prof_page_key(out, "folded");
	prof_page_open(out, '[');
	for (size_t i = 0; i < report->folds.count; i++) {
		prof_page_open(out, '[');
		prof_page_text(out, report->folds.at[i].view);
		prof_page_text(out, report->folds.at[i].text);
		prof_page_close(out, ']');
	}
	prof_page_close(out, ']');
}

/* It reads only the sides' views, so it may run beside the sections that need lines. */
static prof_error *coarsen_sides(void *data)
{
	struct prof_report *report = data;

	for (size_t side = 0; side < report->subject.side_count; side++) {
		const struct prof_view *view = prof_subject_view(&report->subject, side);

		if (prof_can_coarsen(view))
			PROF_TRY(prof_selection_open_coarse(&report->coarse[side], view));
	}
	return NULL;
}

/* The tables and the flame graphs both need a side's graph, and then can share it across threads.
 */
static prof_error *prepare_side(struct prof_report *report, size_t side)
{
	const struct prof_graph *graph;

	if (report->coarse[side].view.profile)
		prof_subject_replace_side(&report->subject, side, &report->coarse[side]);
	if (!prof_subject_view(&report->subject, side)->call_count)
		return NULL;
	return prof_selection_graph(&graph, report->subject.sides[side]);
}

static prof_error *build_flames(void *report)
{
	return prof_report_build_flames(report);
}

static prof_error *write_with_lines(struct prof_report *report)
{
	PROF_TRY(prof_report_overview(report));
	return prof_report_sources(report);
}

static prof_error *write_without_lines(struct prof_report *report)
{
	PROF_TRY(prof_report_tables(report));
	PROF_TRY(prof_report_changes(report));
	return prof_report_timeline(report);
}

/* @write some sections, and meanwhile @prepare the next. */
static prof_error *write_beside(struct prof_report *report,
				prof_error *(*write)(struct prof_report *report),
				prof_error *(*prepare)(void *report))
{
	struct prof_task task = {.run = prepare, .data = report};

	if (report->profile->cell_keys.count >= CELLS_WORTH_A_THREAD)
		prof_task_start(&task);
	return prof_task_finish(&task, write(report));
}

static prof_error *write_page(struct prof_report *report)
{
	struct prof_page_writer *out = &report->out;

	prof_put(&out->sink, (const char *)prof_page_before_data);
	prof_page_open(out, '{');
	PROF_TRY(write_beside(report, write_with_lines, coarsen_sides));
	for (size_t side = 0; side < report->subject.side_count; side++)
		PROF_TRY(prepare_side(report, side));
	PROF_TRY(write_beside(report, write_without_lines, build_flames));
	PROF_TRY(prof_report_flames(report));
	write_remarks(report);
	prof_page_names(out);
	prof_page_close(out, '}');
	prof_put(&out->sink, (const char *)prof_page_after_data);
	return report->lost_warning ? prof_no_memory() : NULL;
}

prof_error *prof_draw_report(const prof_profile *profile, const prof_profile *baseline,
			     const prof_options *opts, prof_write_fn *write, void *data)
{
	struct prof_report report = {.profile = profile,
				     .baseline = baseline,
				     .given = opts,
				     .out.sink = prof_sink_to(write, data)};
	prof_error *err = open_subject(&report);

	if (!err)
		err = write_page(&report);
	for (size_t i = 0; i < PROF_COUNT(report.flames); i++)
		prof_flame_clear(&report.flames[i]);
	for (size_t side = 0; side < PROF_MOST_SIDES; side++)
		prof_selection_close(&report.coarse[side]);
	prof_subject_close(&report.subject);
	prof_options_free(report.opts);
	free(report.metrics.at);
	free(report.folds.at);
	prof_strings_clear(&report.warnings);
	prof_arena_clear(&report.arena);
	return prof_page_end(&report.out, err);
}
