/* What the profile is, its metrics and its totals. */
#include "render/report/report.h"

#include "libprof/questions/explain.h"
#include "libprof/questions/flame.h"
#include "libprof/table/wording.h"

#define MOST_INPUTS_LISTED 12

static void write_fact(struct prof_page_writer *out, const char *label, const char *text)
{
	if (!*text)
		return;
	prof_page_open(out, '[');
	prof_page_text(out, label);
	prof_page_text(out, text);
	prof_page_close(out, ']');
}

static prof_error *write_inputs(struct prof_report *report, const char *label,
				const prof_profile *profile)
{
	size_t count = profile ? profile->inputs.count : 0;

	for (size_t i = 0; i < count && i <= MOST_INPUTS_LISTED; i++) {
		const struct prof_source *input = &profile->inputs.at[i];
		const char *text =
			i < MOST_INPUTS_LISTED
				? prof_arena_printf(&report->arena, "%s (%s)", input->path,
						    input->format)
				: prof_arena_printf(&report->arena, "and %zu more", count - i);

		if (!text)
			return prof_no_memory();
		write_fact(&report->out, label, text);
	}
	return NULL;
}

static prof_error *write_facts(struct prof_report *report)
{
	static const struct {
		const char *label;
		enum prof_key key;
	} filters[] = {{"Focused on", PROF_OPT_FOCUS},    {"Hidden", PROF_OPT_HIDE},
		       {"Allocators", PROF_OPT_ALLOC_FN}, {"Process", PROF_OPT_PID},
		       {"Thread", PROF_OPT_THREAD},       {"Part", PROF_OPT_PART},
		       {"Label", PROF_OPT_LABEL}};
	struct prof_page_writer *out = &report->out;
	const char *text;

	prof_page_key(out, "facts");
	prof_page_open(out, '[');
	write_fact(out, "Command", report->profile->command);
	write_fact(out, "Date", report->profile->date);
	PROF_TRY(write_inputs(report, "Profile", report->profile));
	PROF_TRY(write_inputs(report, "Baseline", report->baseline));
	for (size_t i = 0; i < PROF_COUNT(filters); i++) {
		for (size_t at = 0; (text = prof_option_item(report->opts, filters[i].key, at));
		     at++)
			write_fact(out, filters[i].label, text);
	}
	prof_page_close(out, ']');
	return NULL;
}

/* Which snapshot @view is of, and whether it is an estimate. */
static prof_error *explain_view(struct prof_report *report, const struct prof_view *view,
				const char *lead)
{
	prof_table *table;

	PROF_TRY(prof_table_new(&table, NULL));
	prof_view_explain(view, table);
	for (size_t i = 0; i < table->captions.count; i++)
		prof_page_text(&report->out,
			       prof_table_printf(table, "%s%s", lead, table->captions.at[i]));

	prof_error *err = prof_table_finish(&table, table, NULL);

	prof_table_free(table);
	return err;
}

static prof_error *write_notes(struct prof_report *report)
{
	prof_page_key(&report->out, "notes");
	prof_page_open(&report->out, '[');
	for (size_t side = 0; side < report->subject.side_count; side++)
		PROF_TRY(explain_view(report, prof_subject_view(&report->subject, side),
				      side == PROF_BASELINE ? "Baseline: " : ""));
	prof_page_close(&report->out, ']');
	return NULL;
}

static void write_metrics(struct prof_report *report)
{
	/* The page has room for more events than a terminal. */
	bool shows_all = !prof_option_given(report->opts, PROF_OPT_SHOW) &&
			 !prof_is_coverage(report->profile);
	struct prof_page_writer *out = &report->out;

	prof_page_key(out, "metrics");
	prof_page_open(out, '[');
	for (size_t i = 0; i < report->metrics.count; i++) {
		const struct prof_metric *metric = prof_report_metric(report, i);

		prof_page_open(out, '{');
		prof_page_member(out, "name", prof_text(metric->name));
		prof_page_key(out, "unit");
		prof_page_text(out, metric->unit);
		prof_page_scale(out, "scale", metric->unit);
		prof_page_key(out, "description");
		prof_page_text(out, metric->description && *metric->description
					    ? metric->description
					    : metric->formula);
		prof_page_member(out, "addsUp", prof_boolean(metric->adds_up));
		prof_page_member(out, "isRate", prof_boolean(metric->is_rate));
		prof_page_member(out, "shown",
				 prof_boolean(metric->is_shown || (shows_all && !metric->formula)));
		prof_page_close(out, '}');
	}
	prof_page_close(out, ']');
	for (size_t i = 0; i < report->metrics.count; i++) {
		if (report->metrics.at[i] == report->subject.first_metric)
			prof_page_member(out, "firstMetric", prof_integer((int64_t)i));
		if (report->metrics.at[i] == report->subject.width_metric)
			prof_page_member(out, "widthMetric", prof_integer((int64_t)i));
	}
}

prof_error *prof_report_overview(struct prof_report *report)
{
	const prof_profile *profile = report->profile;
	struct prof_page_writer *out = &report->out;

	prof_page_member(out, "version", prof_text(prof_version()));
	prof_page_member(out, "title", prof_text(prof_title_of(profile, report->opts)));
	prof_page_member(out, "kind",
			 prof_text(prof_is_coverage(profile) ? "coverage"
				   : prof_is_heap(profile)   ? "heap"
							     : "cost"));
	write_metrics(report);
	prof_page_key(out, "totals");
	prof_report_costs(report, PROF_CURRENT, prof_report_view(report)->totals);
	PROF_TRY(write_facts(report));
	return write_notes(report);
}
