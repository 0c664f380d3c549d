/* A row for every band that the timeline could have, with its verdict and its sparkline. */
#include "render/report/report.h"

#include "libprof/analysis/bands/sparklines.h"
#include "libprof/base/amounts.h"
#include "libprof/questions/trends.h"

#include <math.h>

/* Each is looked at in every sample, so a long series has room for fewer. */
#define MOST_SITES 20000
#define LEAST_SITES 200
#define MOST_VALUES 100000000

#define SPARKLINE_HEIGHT 35

/* The one of the @drawn bands that holds @band. */
static size_t drawn_band_of(const struct prof_bands *drawn, const struct prof_band *band)
{
	for (size_t i = 0; i < drawn->list.count; i++) {
		if (drawn->list.at[i].frame == band->frame &&
		    strcmp(drawn->list.at[i].label, band->label) == 0)
			return i;
	}
	return drawn->other < drawn->list.count ? drawn->other : PROF_NONE;
}

/* A digit in base 36 for each point. */
static void write_sparkline(struct prof_page_writer *out, const int64_t *values, size_t count)
{
	char digits[PROF_SPARKLINE_POINTS + 1] = "";
	int64_t greatest = 1;

	for (size_t i = 0; i < count; i++)
		greatest = PROF_MAX(greatest, values[i]);
	for (size_t i = 0; i < count; i++)
		digits[i] = "0123456789abcdefghijklmnopqrstuvwxyz"[lround(
			(double)values[i] / (double)greatest * SPARKLINE_HEIGHT)];
	prof_page_member(out, "sparkline", prof_text(digits));
}

static void write_site(struct prof_report *report, const struct prof_bands *bands, size_t index,
		       const struct prof_sparklines *lines)
{
	const struct prof_band *band = &bands->list.at[index];
	struct prof_page_writer *out = &report->out;

	prof_page_open(out, '{');
	prof_report_band(report, bands, index);
	prof_page_key(out, "band");
	prof_page_id(out, drawn_band_of(&report->timeline.bands, band));
	prof_page_member(out, "trend", prof_text(prof_verdict_words(band->verdict)));
	prof_page_member(out, "grows", prof_boolean(prof_band_grows(band)));
	prof_page_member(out, "growth", prof_number(band->verdict.growth));
	prof_page_member(out, "most", prof_integer(band->most));
	prof_page_member(out, "last", prof_integer(band->last));
	prof_page_member(out, "sum", prof_integer(band->sum));
	prof_page_key(out, "greatest");
	prof_page_id(out, prof_timeline_offset(&bands->timeline) + band->greatest);
	write_sparkline(out, lines->values[index], lines->count);
	prof_page_close(out, '}');
}

static prof_error *write_advice(struct prof_page_writer *out, const struct prof_bands *bands)
{
	struct prof_verdicts verdicts = {0};
	prof_table *table;

	PROF_TRY(prof_table_new(&table, NULL));
	for (size_t i = 0; i < bands->list.count; i++)
		prof_verdicts_add(&verdicts, bands->list.at[i].verdict);
	if (!bands->timeline.is_flow && bands->timeline.detailed_count < 2)
		prof_table_footnote(table, "A trend takes at least 2 detailed snapshots: %s.",
				    prof_how_to_sample(&bands->timeline));
	else if (!bands->timeline.is_flow)
		prof_explain_growth(table, verdicts, &bands->periods);
	prof_page_key(out, "advice");
	prof_page_open(out, '[');
	for (size_t i = 0; i < table->footnotes.count; i++)
		prof_page_text(out, table->footnotes.at[i]);
	prof_page_close(out, ']');

	prof_error *err = prof_table_finish(&table, table, NULL);

	prof_table_free(table);
	return err;
}

static prof_error *write_sites(struct prof_report *report, struct prof_bands *bands)
{
	struct prof_page_writer *out = &report->out;
	struct prof_sparklines lines;

	PROF_TRY(prof_measure_bands(bands));
	PROF_TRY(prof_find_sparklines(&lines, bands));
	prof_page_key(out, "sites");
	prof_page_open(out, '{');
	prof_page_key(out, "times");
	prof_page_open(out, '[');
	for (size_t i = 0; i < lines.count; i++)
		prof_page_time(out, lines.times[i]);
	prof_page_close(out, ']');
	prof_page_key(out, "rows");
	prof_page_open(out, '[');
	for (size_t i = bands->list.count; i--;)
		write_site(report, bands, i, &lines);
	prof_page_close(out, ']');
	free(lines.values);
	PROF_TRY(write_advice(out, bands));
	prof_page_close(out, '}');
	return NULL;
}

prof_error *prof_report_sites(struct prof_report *report)
{
	struct prof_page_timeline *timeline = &report->timeline;
	struct prof_bands all;

	if (!timeline->kept)
		return NULL;
	if (timeline->bands.other == timeline->bands.list.count)
		return write_sites(report, &timeline->bands);

	size_t room = PROF_MAX(MOST_VALUES / timeline->bands.timeline.count, LEAST_SITES);

	prof_option_remove(timeline->opts, PROF_OPT_THRESHOLD);
	PROF_TRY(prof_options_set(timeline->opts, "top",
				  prof_shortest((double)PROF_MIN(room, MOST_SITES)).text));

	prof_error *err = prof_bands_open(&all, report->profile, timeline->opts);

	if (!err)
		err = write_sites(report, &all);
	prof_bands_close(&all);
	return err;
}
