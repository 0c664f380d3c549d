#include "formats/export/export.h"
#include "formats/remarks.h"

bool prof_is_plain_description(const char *text)
{
	return !strstr(text, "libprof:");
}

/* Frame and release a remark that was put together in @text. */
static void finish(const struct prof_export *job, const struct prof_remark_style *style,
		   struct prof_sink *text)
{
	for (size_t i = 0; i < text->size; i++) {
		if (text->bytes[i] == style->separator)
			text->bytes[i] = ',';
	}
	prof_put(job->out, style->before);
	prof_put(job->out, PROF_REMARK);
	prof_put_name(job->out, prof_sink_text(text));
	prof_put(job->out, style->after);
	if (!job->out->failure)
		job->out->failure = text->failure;
	free(text->bytes);
}

void prof_put_remark(const struct prof_export *job, const struct prof_remark_style *style,
		     const char *keyword, const char *text)
{
	struct prof_sink remark = {0};

	prof_printf(&remark, "%s%s%s", keyword, text ? " " : "", text ? text : "");
	finish(job, style, &remark);
}

void prof_put_rule_remark(const struct prof_export *job, const struct prof_remark_style *style,
			  prof_id event)
{
	const prof_event *about = &job->profile->events.at[event];
	struct prof_sink remark = {0};

	prof_put(&remark, "event ");
	prof_put_word(&remark, about->name);
	/* Spacetime has accrued over the run, like any other flow. */
	if (job->view.unit_suffix)
		prof_printf(&remark, " %s %s%s", prof_rule_name(PROF_FLOW),
			    *about->unit ? about->unit : "count", job->view.unit_suffix);
	else
		prof_printf(&remark, " %s%s%s", prof_rule_name(about->rule),
			    *about->unit ? " " : "", about->unit);
	finish(job, style, &remark);
}

void prof_put_formula_remark(const struct prof_export *job, const struct prof_remark_style *style,
			     const struct prof_definition *formula)
{
	struct prof_sink remark = {0};

	prof_printf(&remark, "formula %s = %s%s%s", formula->name, formula->formula,
		    *formula->description ? " : " : "", formula->description);
	finish(job, style, &remark);
}

void prof_put_closing_remark(const struct prof_export *job, const struct prof_remark_style *style)
{
	size_t last = job->view.slices.count - 1;

	if (last && prof_export_snapshot(job, last)->closes_file)
		prof_put_remark(job, style, "closing-sample", NULL);
}

void prof_put_cost_remarks(const struct prof_export *job, const struct prof_remark_style *style,
			   bool flows_assumed)
{
	const prof_event *events = job->profile->events.at;
	bool all_plain = flows_assumed;

	/* Remarks declare events, so to keep their order it is all of them or none. */
	for (size_t i = 0; i < job->events.count; i++) {
		const prof_event *event = &events[job->events.at[i]];

		all_plain = all_plain && event->rule == PROF_FLOW && !*event->unit;
	}
	for (size_t i = 0; i < job->events.count && !all_plain; i++)
		prof_put_rule_remark(job, style, job->events.at[i]);
	if (job->view.event != job->events.at[0] || (job->events.count > 1 && !all_plain)) {
		struct prof_sink remark = {0};

		prof_put(&remark, "default ");
		prof_put_word(&remark, events[job->view.event].name);
		finish(job, style, &remark);
	}
	if (job->view.estimate)
		prof_put_remark(job, style, "estimate", job->view.estimate);
	prof_put_closing_remark(job, style);
}
