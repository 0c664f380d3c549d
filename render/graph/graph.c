#include "render/graph/graph.h"

#include "libprof/base/path.h"
#include "libprof/base/suggest.h"
#include "libprof/base/units.h"
#include "libprof/model/detail.h"
#include "libprof/table/wording.h"
#include "render/graph/fills.h"
#include "render/graph/point-names.h"

#include <libprof/draw.h>

#include <float.h>
#include <math.h>

#define HEADROOM 1.04

#define GREATEST_AMOUNT 9e18
#define HP2PS_SHORT_JOB 35 /* bytes, up to which its title has one line */
#define SEPARATOR " \u00b7 "

static prof_error *read_layout(unsigned *changes, const prof_options *opts)
{
	static const char *const names[] = {"no-key", "key-pages", "no-marks", "one-line-title",
					    "two-line-title"};
	const char *name;

	for (size_t item = 0; (name = prof_option_item(opts, PROF_OPT_HP2PS_LAYOUT, item));
	     item++) {
		size_t i = 0;

		while (i < PROF_COUNT(names) && strcmp(name, names[i]) != 0)
			i++;
		if (i == PROF_COUNT(names))
			return prof_unknown_name("hp2ps-layout", name, names, i);
		*changes |= 1U << i;
	}
	return NULL;
}

/* A labelled mark may come before the first snapshot, or after the last. */
static void reach_marks(struct prof_axis *axis, const struct prof_bands *bands)
{
	for (size_t i = 0; i < bands->marks.count; i++) {
		if (*bands->marks.at[i].label) {
			axis->low = fmin(axis->low, bands->marks.at[i].time);
			axis->high = fmax(axis->high, bands->marks.at[i].time);
		}
	}
}

static double tallest_drawn(const struct prof_bands *bands)
{
	double tallest = (double)prof_bands_peak(bands);

	for (size_t i = 0; i < bands->curves.count; i++) {
		double greatest = (double)bands->curves.at[i].greatest->value;

		if (prof_curve_is_in_scale(bands, &bands->curves.at[i]))
			tallest = fmax(tallest, greatest);
	}
	return tallest;
}

static bool is_by_position(const struct prof_bands *bands)
{
	return bands->view.profile->is_series && prof_is_ordinal(bands->timeline.time_unit);
}

static prof_error *set_axes(struct prof_band_graph *graph, const prof_options *opts)
{
	const struct prof_bands *bands = &graph->bands;
	double first = bands->timeline.samples[0].time,
	       last = bands->timeline.samples[bands->timeline.count - 1].time;
	const char *top = prof_option_text(opts, PROF_OPT_Y_MAX, NULL);

	graph->x = (struct prof_axis){first, fmax(last, first + bands->least_duration),
				      .unit = bands->timeline.time_unit};
	graph->as_bars = bands->timeline.is_flow || first == last || is_by_position(bands);
	if (bands->timeline.step > 0) {
		struct prof_window span = prof_span_of_steps(&bands->view, first, last);

		graph->x.low = span.start;
		graph->x.high =
			span.end > span.start ? span.end : span.start + bands->timeline.step;
	} else if (graph->as_bars) {
		double gap =
			last > first ? (last - first) / (double)(bands->timeline.count - 1) : 1;
		double half = fmax(fmin(gap, 1) / 2, fabs(first) * 1e-9);

		graph->x.low = first != 0 ? first - half : 0;
		graph->x.high += half;
	}
	reach_marks(&graph->x, bands);
	if (is_by_position(bands)) {
		graph->x.first_name = first;
		PROF_TRY(prof_name_points(&graph->x.names, &bands->timeline));
	}
	graph->y = (struct prof_axis){
		0, fmax(fmax(tallest_drawn(bands), bands->least_height), 1) * HEADROOM,
		.unit = bands->unit};
	if (top) {
		prof_value amount;

		PROF_TRY(prof_parse_amount(&amount, NULL, prof_span_of(top), bands->unit, "y-max"));
		graph->y.high = prof_number_of(amount);
	}
	return graph->y.high >= 1 ? NULL
				  : prof_fail(PROF_ERR_USAGE, "--y-max: expected at least 1");
}

static const char *title_of(const struct prof_bands *bands)
{
	const prof_profile *profile = bands->view.profile;
	const struct prof_snapshot *snapshot =
		prof_sample_snapshot(&bands->timeline, bands->timeline.samples);

	if (snapshot->command != PROF_NO_TEXT)
		return prof_string(profile, snapshot->command);
	return snapshot->input < profile->inputs.count
		       ? prof_path_base(profile->inputs.at[snapshot->input].path)
		       : "Profile";
}

static void name_time(const char *unit, const char **in_area, const char **on_axis)
{
	static const struct {
		const char *unit, *in_area, *on_axis;
	} units[] = {
		{"i", "instructions", "instructions executed"},
		{"B", "bytes allocated and freed", "bytes allocated and freed"},
		{"ms", "ms", "time"},
		{"s", "seconds", "time"},
		{"seconds", "seconds", "time"},
		{"dumps", "dumps", "dump"},
		{PROF_BY_POSITION, "inputs", "input"},
	};

	*in_area = *on_axis = unit;
	for (size_t i = 0; i < PROF_COUNT(units); i++) {
		if (strcmp(unit, units[i].unit) == 0) {
			*in_area = units[i].in_area;
			*on_axis = units[i].on_axis;
		}
	}
}

static struct prof_digits whole_part(double value, const char *unit)
{
	return value < GREATEST_AMOUNT ? prof_amount((int64_t)value, unit)
				       : prof_shortest(fmin(value, DBL_MAX));
}

/* hp2ps gives every digit. Where they are too many to read, give the mean and the duration. */
static void put_area(struct prof_sink *text, const struct prof_bands *bands, const char *time,
		     bool as_hp2ps)
{
	const char *unit = *bands->unit ? bands->unit : bands->event->name;
	double duration = prof_timeline_duration(&bands->timeline);

	prof_put(text, as_hp2ps ? "" : "area ");
	if (as_hp2ps || bands->timeline.area < 1e9 || duration < 1000 || strcmp(unit, "bytes") != 0)
		prof_printf(text, "%s %s x %s", whole_part(bands->timeline.area, NULL).text, unit,
			    time);
	else
		prof_printf(text, "%s (mean) x %s %s",
			    whole_part(bands->timeline.area / duration, unit).text,
			    whole_part(duration, NULL).text, time);
}

static void put_subtitle(struct prof_sink *text, const struct prof_bands *bands, const char *time,
			 bool as_hp2ps)
{
	const prof_profile *profile = bands->view.profile;
	const prof_event *event = bands->event;

	if (bands->timeline.is_flow) {
		prof_printf(text, "%s per %s" SEPARATOR "%s in all", event->name,
			    bands->timeline.step > 0
				    ? prof_timeline_step_words(&bands->timeline).text
				    : "dump",
			    prof_amount(bands->timeline.sum, bands->unit).text);
	} else if (profile->is_series) {
		prof_printf(text, "%s in each of %zu inputs", event->name, bands->timeline.count);
	} else {
		if (profile->events.count > 1)
			prof_printf(text, "%s" SEPARATOR, event->name);
		put_area(text, bands, time, as_hp2ps);
	}
	if (*profile->date)
		prof_printf(text, SEPARATOR "%s", profile->date);
}

static void put_note(struct prof_sink *text, const struct prof_bands *bands)
{
	if (!prof_timeline_has_detail(&bands->timeline))
		prof_put(text, "No snapshot is detailed: run Massif with --detailed-freq=1.");
	else if (bands->timeline.detailed_count < bands->timeline.count)
		prof_printf(text,
			    "%s of %s snapshots detailed. Elsewhere the bands are interpolated; "
			    "the total is exact.",
			    prof_amount((int64_t)bands->timeline.detailed_count, NULL).text,
			    prof_amount((int64_t)bands->timeline.count, NULL).text);
	else if (bands->view.estimate)
		prof_printf(text, "Estimated: %s.", bands->view.estimate);
}

/* Move the scratch text to the graph's own memory. */
static prof_error *keep(const char **out, struct prof_band_graph *graph)
{
	*out = prof_arena_copy(&graph->arena, prof_span_of(prof_sink_text(&graph->scratch)));
	graph->scratch.size = 0;
	return *out ? NULL : prof_no_memory();
}

static const char *off_the_scale(const struct prof_band_graph *graph, int64_t value)
{
	return (double)value > graph->y.high ? " (off the scale)" : "";
}

static prof_error *name_curves(struct prof_band_graph *graph)
{
	const struct prof_bands *bands = &graph->bands;

	PROF_TRY(PROF_NEW(&graph->curve_words, bands->curves.count));
	for (size_t i = 0; i < bands->curves.count; i++) {
		int64_t greatest = bands->curves.at[i].greatest->value;

		prof_printf(&graph->scratch, "%s, up to %s%s", bands->curves.at[i].name,
			    prof_amount(greatest, bands->unit).text,
			    off_the_scale(graph, greatest));
		PROF_TRY(keep(&graph->curve_words[i], graph));
	}
	return NULL;
}

static prof_error *find_words(struct prof_band_graph *graph, const prof_options *opts)
{
	const struct prof_bands *bands = &graph->bands;
	int64_t peak = prof_bands_peak(bands);
	bool as_hp2ps = prof_option_given(opts, PROF_OPT_HP2PS);
	const char *time;

	name_time(bands->timeline.time_unit, &time, &graph->time_title);
	if (as_hp2ps)
		time = bands->timeline.time_unit;
	prof_put_name(&graph->scratch, prof_option_text(opts, PROF_OPT_TITLE, title_of(bands)));
	PROF_TRY(keep(&graph->title, graph));
	put_subtitle(&graph->scratch, bands, time, as_hp2ps);
	PROF_TRY(keep(&graph->subtitle, graph));
	if (as_hp2ps) { /* scripts search its output for the area */
		put_area(&graph->scratch, bands, time, true);
		prof_put(&graph->scratch, ": ");
	}
	prof_put(&graph->scratch, graph->title);
	PROF_TRY(keep(&graph->document_title, graph));
	prof_printf(&graph->scratch, "peak %s%s", prof_amount(peak, bands->unit).text,
		    off_the_scale(graph, peak));
	PROF_TRY(keep(&graph->peak_label, graph));
	PROF_TRY(name_curves(graph));
	put_note(&graph->scratch, bands);
	return keep(&graph->note, graph);
}

prof_error *prof_band_graph_open(struct prof_band_graph *graph, const prof_profile *profile,
				 const prof_options *opts)
{
	const struct prof_theme *theme = prof_theme_of(opts);

	*graph = (struct prof_band_graph){0};
	PROF_TRY(read_layout(&graph->changes, opts));
	PROF_TRY(prof_bands_open(&graph->bands, profile, opts));
	PROF_TRY(prof_measure_bands(&graph->bands));
	PROF_TRY(prof_band_fills(&graph->fills, &graph->bands, theme));
	if (theme->monochrome && prof_option_given(opts, PROF_OPT_HP2PS))
		prof_shade_fills(graph->fills, &graph->bands);
	PROF_TRY(set_axes(graph, opts));
	PROF_TRY(find_words(graph, opts));
	graph->may_join_title = prof_option_given(opts, PROF_OPT_HP2PS) &&
				!(graph->changes & PROF_TWO_LINE_TITLE) &&
				strlen(graph->title) <= HP2PS_SHORT_JOB;
	return NULL;
}

prof_error *prof_band_graph_close(struct prof_band_graph *graph, prof_error *err)
{
	prof_bands_close(&graph->bands);
	free(graph->fills);
	free(graph->x.names);
	free(graph->curve_words);
	prof_arena_clear(&graph->arena);
	return prof_sink_close(&graph->scratch, err);
}

struct prof_key_figures prof_key_figures(const struct prof_band_graph *graph,
					 const struct prof_band *band)
{
	const struct prof_bands *bands = &graph->bands;
	bool flows = bands->timeline.is_flow;
	int64_t part = flows ? band->sum : band->at_peak;
	int64_t whole = flows ? bands->timeline.sum : prof_bands_peak(bands);

	if (part)
		return (struct prof_key_figures){prof_amount(part, bands->unit),
						 prof_percent((double)part / (double)whole), false};
	if (band->most)
		return (struct prof_key_figures){
			prof_amount(band->most, bands->unit), {"max"}, true};
	return (struct prof_key_figures){{"0"}, {""}, false};
}

const char *prof_key_heading(const struct prof_band_graph *graph)
{
	const struct prof_bands *bands = &graph->bands;

	if (bands->timeline.is_flow)
		return "in all";
	return prof_is_estimated_at(&bands->timeline, bands->timeline.peak) ? "at peak (est.)"
									    : "at peak";
}

static prof_error *print_graph(const prof_profile *profile, const prof_options *opts,
			       struct prof_sink sink)
{
	struct prof_band_graph graph;
	prof_error *err = prof_band_graph_open(&graph, profile, opts);

	if (!err)
		err = prof_band_graph_print(&graph, opts, &sink);
	return prof_sink_close(&sink, prof_band_graph_close(&graph, err));
}

prof_error *prof_draw_bands(const prof_profile *profile, const prof_options *opts,
			    prof_write_fn *write, void *data)
{
	struct prof_canvas canvas;
	struct prof_band_graph graph;
	prof_error *err;

	PROF_TRY(prof_require_detail(profile, PROF_FOR_GRAPH, opts));
	if (prof_option_is(opts, PROF_OPT_FORMAT, "text"))
		return print_graph(profile, opts, prof_sink_to(write, data));
	PROF_TRY(prof_canvas_init(&canvas, opts, PROF_GRAPH_WIDTH, PROF_GRAPH_HEIGHT));
	if ((err = prof_band_graph_open(&graph, profile, opts)))
		return prof_band_graph_close(&graph, err);
	prof_band_graph_paint(&graph, &canvas, write, data);
	return prof_canvas_end(&canvas, prof_band_graph_close(&graph, NULL));
}
