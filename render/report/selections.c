/* Which selections the page gets, and the parts that each is written in. */
#include "render/report/report.h"

#include "libprof/analysis/calls/coarsen.h"
#include "libprof/analysis/report/moments.h"
#include "libprof/base/task.h"
#include "libprof/table/wording.h"

#define CELLS_WORTH_A_THREAD 10000

/* For the selections that are not essential, before they are compressed. */
#define FURTHER_BYTES 12000000

/* Of each division. Every one takes a pass over the profile. */
#define MOST_GROUPS 32

typedef prof_error *section_fn(struct prof_report *report);

/* Of the selection at hand. @sections ends with NULL. */
static prof_error *write_part(struct prof_report *report, const char *name,
			      section_fn *const *sections)
{
	prof_page_begin_part(&report->out);
	for (; *sections; sections++)
		PROF_TRY((*sections)(report));
	prof_page_end_part(&report->out, name, report->selections.count);
	return NULL;
}

static prof_error *write_with_lines(struct prof_report *report)
{
	return write_part(report, "lines", (section_fn *const[]){prof_report_lines, NULL});
}

static prof_error *write_without_lines(struct prof_report *report)
{
	PROF_TRY(write_part(report, "tables",
			    (section_fn *const[]){prof_report_heading, prof_report_tables,
						  prof_report_folders, prof_report_changes,
						  prof_report_allocations, NULL}));
	return write_part(report, "calls",
			  (section_fn *const[]){prof_report_calls, prof_report_contents, NULL});
}

/* It reads only the sides' views, so it may run beside the section that needs lines. */
static prof_error *coarsen_sides(void *data)
{
	struct prof_report *report = data;

	for (size_t side = 0; side < report->subject.side_count; side++) {
		if (!report->coarse[side].view.profile && prof_can_coarsen(report->views[side]))
			PROF_TRY(prof_selection_open_coarse(&report->coarse[side],
							    report->views[side]));
	}
	return NULL;
}

/* Tables and flame graphs both need a side's graph, and then can share it across threads. */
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

/* @write some parts, and meanwhile @prepare the next. */
static prof_error *write_beside(struct prof_report *report, section_fn *write,
				prof_error *(*prepare)(void *report))
{
	struct prof_task task = {.run = prepare, .data = report};

	if (report->views[PROF_CURRENT]->cell_count >= CELLS_WORTH_A_THREAD)
		prof_task_start(&task);
	return prof_task_finish(&task, write(report));
}

static prof_error *write_parts(struct prof_report *report)
{
	PROF_TRY(write_beside(report, write_with_lines, coarsen_sides));
	for (size_t side = 0; side < report->subject.side_count; side++)
		PROF_TRY(prepare_side(report, side));
	PROF_TRY(write_beside(report, write_without_lines, build_flames));
	return write_part(report, "flames", (section_fn *const[]){prof_report_flames, NULL});
}

/* The one that the subject is turned to. */
static prof_error *write_selection(struct prof_report *report)
{
	const struct prof_view *view = report->views[PROF_CURRENT] = prof_report_view(report);
	struct prof_page_selection written = {
		.snapshot = view->snapshot == PROF_NONE ? PROF_NONE : view->origin.number,
		.is_mixed = view->origin.mixes_snapshots};
	prof_error *err = write_parts(report);

	for (size_t i = 0; i < PROF_COUNT(report->flames); i++)
		prof_flame_clear(&report->flames[i]);
	for (size_t by = 0; by < PROF_PAGE_GROUPINGS; by++) {
		prof_shortlist_clear(&report->tables[by].list);
		free(report->tables[by].places);
		report->tables[by] = (struct prof_page_table){0};
	}
	prof_selection_close(&report->coarse[PROF_CURRENT]);
	return err ? err : PROF_APPEND(&report->selections, written);
}

static prof_error *write_snapshot(struct prof_report *report, size_t number)
{
	struct prof_page_selection first = report->selections.at[0];
	struct prof_selection selection;
	prof_error *err;

	if (number == first.snapshot && !first.is_mixed)
		return NULL;
	if (!(err = prof_selection_open_slice(&selection, &report->timeline.bands.view, number,
					      report->opts)) &&
	    !(err = prof_subject_turn_to(&report->subject, &selection, report->opts)))
		err = write_selection(report);
	prof_selection_close(&selection);
	return err;
}

static prof_error *write_moments(struct prof_report *report, const struct prof_moments *moments)
{
	const struct prof_timeline *timeline = &report->timeline.bands.timeline;
	size_t offset = prof_timeline_offset(timeline), count = 0;

	while (count < moments->essential)
		PROF_TRY(write_snapshot(report, offset + moments->samples.at[count++]));

	size_t most = report->out.written + FURTHER_BYTES;

	while (count < moments->samples.count && report->out.written < most)
		PROF_TRY(write_snapshot(report, offset + moments->samples.at[count++]));
	if (count == timeline->detailed_count)
		return NULL;
	return prof_remark(&report->remarks, PROF_REMARK_OMISSION, "timeline",
			   "Trees and tables are here for %s of the %s detailed snapshots; "
			   "--snapshot makes a report of any other.",
			   prof_amount((int64_t)count, NULL).text,
			   prof_amount((int64_t)timeline->detailed_count, NULL).text);
}

static prof_error *write_snapshots(struct prof_report *report)
{
	const struct prof_page_timeline *timeline = &report->timeline;
	struct prof_moments moments = {0};
	prof_error *err = prof_order_moments(&moments, &timeline->bands.timeline, timeline->kept);

	if (!err)
		err = write_moments(report, &moments);
	free(moments.samples.at);
	return err;
}

static prof_error *write_group(struct prof_report *report, const struct prof_division *division,
			       prof_id group)
{
	struct prof_selection selection = {0};
	prof_options *opts;
	prof_error *err;

	PROF_TRY(prof_options_copy(&opts, report->opts));
	prof_options_on_message(opts, NULL, NULL);
	if (!(err = prof_confine(opts, division, group)) &&
	    !(err = prof_selection_open(&selection, report->profile, opts, 0)) &&
	    !(err = prof_subject_turn_to(&report->subject, &selection, opts)) &&
	    !(err = write_selection(report))) {
		PROF_LAST(&report->selections)->division = division;
		PROF_LAST(&report->selections)->group = group;
	}
	prof_selection_close(&selection);
	prof_options_free(opts);
	return err;
}

/* The costliest groups, while there is room for one more as large as the whole. */
static prof_error *write_groups(struct prof_report *report, const struct prof_division *division,
				size_t size_of_whole, size_t most)
{
	struct prof_ranking order = {.most = MOST_GROUPS};
	prof_error *err = prof_rank_groups(&order, report->first_view, &division->breakdown);

	for (size_t i = 0; !err && i < order.list.count; i++) {
		if (report->out.written + size_of_whole <= most &&
		    prof_can_confine(division, order.list.at[i].row))
			err = write_group(report, division, order.list.at[i].row);
	}
	free(order.list.at);
	return err;
}

static prof_error *write_divisions(struct prof_report *report)
{
	const struct prof_divisions *divisions = &report->divisions;
	size_t size_of_whole = report->out.written;

	PROF_TRY(prof_divisions_open(&report->divisions, report->first_view));
	/* One thread is not to be compared with all of a baseline. */
	for (size_t i = 0; !report->baseline && i < divisions->list.count; i++)
		PROF_TRY(write_groups(report, &divisions->list.at[i], size_of_whole,
				      size_of_whole +
					      FURTHER_BYTES * (i + 1) / divisions->list.count));
	return NULL;
}

prof_error *prof_report_selections(struct prof_report *report)
{
	for (size_t side = 0; side < report->subject.side_count; side++)
		report->views[side] = prof_subject_view(&report->subject, side);
	PROF_TRY(prof_report_open_timeline(report));
	PROF_TRY(prof_report_find_sources(report));
	PROF_TRY(write_selection(report));
	if (report->timeline.kept && !report->timeline.bands.timeline.is_flow)
		return write_snapshots(report);
	return write_divisions(report);
}

void prof_report_selection_list(struct prof_report *report)
{
	struct prof_page_writer *out = &report->out;

	prof_page_key(out, "selections");
	prof_page_open(out, '[');
	for (size_t i = 0; i < report->selections.count; i++) {
		prof_page_open(out, '{');
		prof_page_key(out, "snapshot");
		prof_page_id(out, report->selections.at[i].snapshot);
		prof_page_member(out, "isMixed", prof_boolean(report->selections.at[i].is_mixed));
		prof_page_close(out, '}');
	}
	prof_page_close(out, ']');
}
