/* The band graph, and the allocation tree of each detailed snapshot. */
#include "render/report/report.h"

#include "libprof/analysis/bands/bands.h"
#include "libprof/base/units.h"
#include "libprof/table/wording.h"
#include "render/graph/fills.h"

#define MOST_SAMPLES 2000
#define REDUCED_COLUMNS 800
#define MOST_MARKS 500

/* For all the trees together, and for one. */
#define TREE_NODES 120000
#define MOST_TREE_NODES 3000
#define MOST_TREE_DEPTH 100

struct timeline {
	struct prof_report *report;
	prof_options *opts;
	struct prof_bands bands;
	bool *kept;    /* by sample */
	size_t chosen; /* the sample that the rest of the report shows */
	size_t nodes_per_tree;
	bool trees_are_cut;
};

static const struct prof_slice *slice_of(const struct timeline *timeline, size_t sample)
{
	return prof_sample_slice(&timeline->bands.timeline,
				 &timeline->bands.timeline.samples[sample], 0);
}

static bool has_tree(const struct timeline *timeline, size_t sample)
{
	const struct prof_bands *bands = &timeline->bands;

	return bands->view.has_stacks && !bands->timeline.is_flow &&
	       prof_sample_is_detailed(&bands->timeline.samples[sample]);
}

static prof_error *choose_samples(struct timeline *timeline)
{
	const struct prof_bands *bands = &timeline->bands;
	size_t *reduced = NULL, reduced_count = 0, kept = 0, trees = 0;
	bool keeps_all = bands->timeline.count <= MOST_SAMPLES;

	PROF_TRY(PROF_NEW(&timeline->kept, bands->timeline.count));
	if (!keeps_all)
		PROF_TRY(prof_bands_reduce(&reduced, &reduced_count, bands, REDUCED_COLUMNS));
	for (size_t i = 0; i < reduced_count; i++)
		timeline->kept[reduced[i]] = true;
	free(reduced);

	timeline->chosen = bands->timeline.peak;
	for (size_t i = 0; i < bands->timeline.count; i++) {
		bool is_chosen = slice_of(timeline, i)->snapshot ==
				 prof_report_view(timeline->report)->snapshot;

		if (is_chosen)
			timeline->chosen = i;
		timeline->kept[i] |= keeps_all || is_chosen || i == bands->timeline.peak ||
				     i == bands->timeline.count - 1;
		kept += timeline->kept[i];
		trees += timeline->kept[i] && has_tree(timeline, i);
	}
	timeline->nodes_per_tree = PROF_MIN(TREE_NODES / PROF_MAX(trees, 1), MOST_TREE_NODES);
	if (kept == bands->timeline.count)
		return NULL;
	return prof_report_fold(
		timeline->report, "timeline",
		"The timeline has %s of the %s snapshots, chosen to keep every peak.",
		prof_amount((int64_t)kept, NULL).text,
		prof_amount((int64_t)bands->timeline.count, NULL).text);
}

/* Only a line of the function's own file: the page knows no other for it. */
static uint32_t line_of(const prof_profile *profile, const struct prof_node *node)
{
	if (node->frame == PROF_NONE)
		return 0;

	const struct prof_frame *frame = &profile->frames.at[node->frame];

	return frame->file == profile->functions.at[node->function].file ? frame->line : 0;
}

static prof_error *write_tree(struct timeline *timeline, size_t sample)
{
	struct prof_page_writer *out = &timeline->report->out;
	struct prof_range cells = slice_of(timeline, sample)->cells;
	struct prof_view view = timeline->bands.view;
	struct prof_tree_source snapshot = {.view = &view};
	size_t nodes = sample == timeline->chosen ? MOST_TREE_NODES : timeline->nodes_per_tree;
	struct prof_flame_limits limits = {.nodes = nodes,
					   .depth = MOST_TREE_DEPTH,
					   .share = 1 / (double)nodes,
					   .frames = true};
	struct prof_flame flame;

	if (cells.count) {
		view.keys += cells.first;
		view.rows = prof_cost_rows_from(view.rows, cells.first, view.event_count);
	}
	view.cell_count = cells.count;

	prof_error *err = prof_flame_build(&flame, &snapshot, 1, PROF_BOTTOM_UP, limits);

	prof_page_open(out, '[');
	for (size_t i = 0; !err && i < flame.tree.nodes.count; i++) {
		const struct prof_node *node = &flame.tree.nodes.at[i];

		prof_report_begin_node(timeline->report, &flame, i);
		prof_page_value(out, prof_integer(prof_node_costs(&flame.tree, PROF_CURRENT,
								  i)[view.event]));
		prof_page_id(out, line_of(view.profile, node));
		prof_page_close(out, ']');
		timeline->trees_are_cut |= node->cut;
	}
	prof_page_close(out, ']');
	prof_flame_clear(&flame);
	return err;
}

static prof_error *write_sample(struct timeline *timeline, size_t index)
{
	struct prof_page_writer *out = &timeline->report->out;
	const struct prof_sample *sample = &timeline->bands.timeline.samples[index];
	const int64_t *values = prof_bands_at(&timeline->bands, index);

	prof_page_open(out, '{');
	prof_page_member(out, "time", prof_real(sample->time));
	prof_page_member(
		out, "snapshot",
		prof_integer((int64_t)(prof_timeline_offset(&timeline->bands.timeline) + index)));
	prof_page_member(out, "total", prof_integer(sample->total));
	prof_page_member(out, "estimated", prof_boolean(!prof_sample_is_detailed(sample)));
	prof_page_key(out, "values");
	prof_page_open(out, '[');
	for (size_t band = 0; band < timeline->bands.list.count; band++)
		prof_page_value(out, prof_integer(values[band]));
	prof_page_close(out, ']');
	if (has_tree(timeline, index)) {
		prof_page_key(out, "tree");
		PROF_TRY(write_tree(timeline, index));
	}
	prof_page_close(out, '}');
	return NULL;
}

static void write_bands(struct prof_page_writer *out, const struct prof_bands *bands)
{
	prof_page_key(out, "bands");
	prof_page_open(out, '[');
	for (size_t i = 0; i < bands->list.count; i++) {
		const struct prof_band *band = &bands->list.at[i];
		prof_id name = prof_page_string(out, prof_span_of(band->name));
		struct prof_page_labels labels =
			prof_page_labels_of(out, band->label, band->is_path);

		prof_page_open(out, '{');
		prof_page_member(out, "name", prof_integer(name));
		prof_page_member(out, "label", prof_integer(labels.usual));
		prof_page_member(out, "brief", prof_integer(labels.brief));
		prof_page_member(out, "own", prof_integer(labels.own));
		prof_page_member(out, "place", prof_text(band->place));
		prof_page_close(out, '}');
	}
	prof_page_close(out, ']');
}

/* Those that `graph` gives the bands. */
static prof_error *write_colours(struct timeline *timeline, const char *theme)
{
	struct prof_page_writer *out = &timeline->report->out;
	struct prof_fill *fills;

	PROF_TRY(prof_options_set(timeline->opts, "theme", theme));
	PROF_TRY(prof_band_fills(&fills, &timeline->bands, prof_theme_of(timeline->opts)));
	prof_page_key(out, theme);
	prof_page_open(out, '[');
	for (size_t i = 0; i < timeline->bands.list.count; i++)
		prof_page_value(out, prof_integer(fills[i].hatch ? prof_hatch_color(fills[i])
								 : fills[i].color));
	prof_page_close(out, ']');
	free(fills);
	return NULL;
}

static prof_error *write_marks(struct prof_report *report)
{
	size_t count = report->profile->marks.count;

	prof_page_key(&report->out, "marks");
	prof_page_open(&report->out, '[');
	for (size_t i = 0; count <= MOST_MARKS && i < count; i++)
		prof_page_value(&report->out, prof_real(report->profile->marks.at[i].time));
	prof_page_close(&report->out, ']');
	if (count <= MOST_MARKS)
		return NULL;
	return prof_report_fold(report, "timeline", "The %s marks are too many to draw.",
				prof_amount((int64_t)count, NULL).text);
}

static prof_error *write_timeline(struct timeline *timeline)
{
	struct prof_page_writer *out = &timeline->report->out;
	const struct prof_bands *bands = &timeline->bands;

	PROF_TRY(choose_samples(timeline));
	if (bands->view.origin.one_of_many && !prof_is_heap(bands->view.profile))
		PROF_TRY(prof_report_fold(timeline->report, "timeline",
					  "Each process has its own clock, so the timeline is of "
					  "the costliest, pid %u.",
					  prof_slice_snapshot(&bands->view, 0)->pid));
	prof_page_key(out, "timeline");
	prof_page_open(out, '{');
	prof_page_member(out, "event", prof_text(bands->event->name));
	prof_page_member(out, "unit", prof_text(bands->unit));
	prof_page_scale(out, "scale", bands->unit);
	prof_page_scale(out, "timeScale", bands->timeline.time_unit);
	prof_page_member(out, "timeUnit",
			 prof_text(prof_time_unit_words(bands->timeline.time_unit)));
	prof_page_member(out, "isFlow", prof_boolean(bands->timeline.is_flow));
	prof_page_member(out, "peak", prof_integer((int64_t)bands->timeline.peak));
	prof_page_member(out, "chosen", prof_integer((int64_t)timeline->chosen));
	write_bands(out, bands);
	PROF_TRY(write_colours(timeline, "light"));
	PROF_TRY(write_colours(timeline, "dark"));
	PROF_TRY(write_marks(timeline->report));
	prof_page_key(out, "samples");
	prof_page_open(out, '[');
	for (size_t i = 0; i < bands->timeline.count; i++) {
		if (timeline->kept[i])
			PROF_TRY(write_sample(timeline, i));
	}
	prof_page_close(out, ']');
	prof_page_close(out, '}');
	if (!timeline->trees_are_cut)
		return NULL;
	return prof_report_fold(timeline->report, "timeline",
				"A snapshot's tree has at most its %s greatest nodes, and none "
				"below %s of it.",
				prof_amount((int64_t)timeline->nodes_per_tree, NULL).text,
				prof_percent(1 / (double)timeline->nodes_per_tree).text);
}

static prof_error *open_bands(struct prof_bands *bands, prof_options *opts,
			      struct prof_report *report)
{
	size_t event = prof_report_view(report)->event;

	prof_options_unset(opts, PROF_OPT_SHOW);
	prof_options_unset(opts, PROF_OPT_SNAPSHOT);
	PROF_TRY(prof_options_set(opts, "show", report->profile->events.at[event].name));
	return prof_bands_open(bands, report->profile, opts);
}

prof_error *prof_report_timeline(struct prof_report *report)
{
	struct timeline timeline = {.report = report};

	if (report->profile->snapshots.count < 2)
		return NULL;
	PROF_TRY(prof_options_copy(&timeline.opts, report->given));
	/* The subject's view has said what there is to say. */
	prof_options_on_message(timeline.opts, NULL, NULL);

	prof_error *err = open_bands(&timeline.bands, timeline.opts, report);

	if (err && prof_error_kind_of(err) == PROF_ERR_UNSUITABLE) {
		prof_error_free(err);
		err = NULL;
	} else if (!err && timeline.bands.timeline.count > 1) {
		err = write_timeline(&timeline);
	}
	free(timeline.kept);
	prof_bands_close(&timeline.bands);
	prof_options_free(timeline.opts);
	return err;
}
