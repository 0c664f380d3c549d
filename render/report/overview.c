/* What the profile is. */
#include "render/report/report.h"

#include "libprof/questions/flame.h"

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
	struct prof_sink text = {0};

	for (size_t i = 0; i < count && i <= MOST_INPUTS_LISTED; i++) {
		const struct prof_source *input = &profile->inputs.at[i];

		text.size = 0;
		if (i < MOST_INPUTS_LISTED)
			prof_printf(&text, "%s (%s)", input->path, input->format);
		else
			prof_printf(&text, "and %zu more", count - i);
		write_fact(&report->out, label, prof_sink_text(&text));
	}
	return prof_sink_close(&text, NULL);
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

prof_error *prof_report_overview(struct prof_report *report)
{
	const prof_profile *profile = report->profile;
	struct prof_page_writer *out = &report->out;

	prof_page_member(out, "version", prof_text(prof_version()));
	prof_page_member(out, "title", prof_text(prof_title_of(profile, report->opts)));
	prof_page_member(out, "kind",
			 prof_text(prof_is_coverage(profile)    ? "coverage"
				   : prof_is_of_memory(profile) ? "heap"
								: "cost"));
	prof_page_member(out, "hasFlames", prof_boolean(report->has_flames));
	return write_facts(report);
}
