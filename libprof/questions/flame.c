#include "libprof/questions/flame.h"

#include "libprof/base/path.h"
#include "libprof/questions/explain.h"
#include "libprof/symbols/label.h"
#include "libprof/table/wording.h"

#include <math.h>

#define TOOLTIP_WIDTH 1000

const char *prof_title_of(const prof_profile *profile, const prof_options *opts)
{
	const char *name = profile->inputs.count ? prof_path_base(profile->inputs.at[0].path) : "";

	return prof_option_text(opts, PROF_OPT_TITLE, *profile->command ? profile->command : name);
}

static struct prof_digits amount_of(const struct prof_subject *subject, prof_value cost)
{
	const char *unit = subject->metrics.all.at[subject->width_metric].unit;

	if (cost.type == PROF_INTEGER)
		return prof_amount(cost.as.integer,
				   subject->stacks[PROF_CURRENT]->unit_suffix ? NULL : unit);
	return prof_fixed(prof_number_of(cost), 1);
}

static void put_change(struct prof_sink *sink, const struct prof_subject *subject, prof_value old,
		       prof_value now)
{
	prof_value change = prof_change_between(old, now).difference;
	double size = prof_number_of(change), before = fabs(prof_number_of(old));
	struct prof_digits share = prof_percent(before > 0 ? size / before : 0);

	if (size == 0)
		prof_put(sink, ", as before");
	else if (before == 0)
		prof_put(sink, ", all new");
	else
		prof_printf(sink, ", was %s (%s%s, %s%s)", amount_of(subject, old).text,
			    size > 0 ? "+" : "", amount_of(subject, change).text,
			    prof_is_digit(*share.text) ? "+" : "", share.text);
}

/* "Ir: 1,200 (12.0%)", or "Ir: 1,200, was 1,000 (+200, +20.0%)". */
static void put_cost(struct prof_sink *sink, const struct prof_flame *flame,
		     const struct prof_subject *subject, size_t node)
{
	prof_value cost = prof_flame_cost(flame, subject, PROF_CURRENT, node);
	double total = prof_number_of(prof_flame_cost(flame, subject, PROF_CURRENT, 0));

	prof_printf(sink, "%s: %s", subject->metrics.all.at[subject->width_metric].name,
		    amount_of(subject, cost).text);
	if (!prof_has_baseline(subject)) {
		if (node && total != 0)
			prof_printf(sink, " (%s)", prof_percent(prof_number_of(cost) / total).text);
		return;
	}

	struct prof_change change = prof_box_change(flame, subject, node, subject->width_metric);

	if (prof_box_is_of_function(flame, subject, node))
		prof_printf(sink, "\nIn all its calls: %s", amount_of(subject, change.after).text);
	put_change(sink, subject, change.before, change.after);
}

prof_error *prof_flame_captions(prof_table **out, const struct prof_flame *flame,
				const struct prof_subject *subject)
{
	const struct prof_view *view = subject->stacks[PROF_CURRENT];
	const char *estimate = prof_subject_estimate(subject);
	struct prof_sink total = {0};
	prof_table *table;

	*out = NULL;
	PROF_TRY(prof_table_new(&table, NULL));
	put_cost(&total, flame, subject, 0);
	prof_table_caption(table, "Total %s", prof_sink_text(&total));
	prof_view_explain(view, table);
	if (estimate && !view->estimate)
		prof_table_caption(table, "The baseline is an estimate: %s", estimate);
	return prof_table_finish(out, table, prof_sink_close(&total, NULL));
}

const char *prof_flame_name(const struct prof_flame *flame, size_t node)
{
	prof_id function = flame->tree.nodes.at[node].function;

	return node ? prof_function_name(prof_flame_profile(flame, node), function) : "all";
}

const char *prof_flame_label(struct prof_sink *scratch, const struct prof_flame *flame, size_t node)
{
	const prof_profile *profile = prof_flame_profile(flame, node);
	prof_id function = flame->tree.nodes.at[node].function;

	scratch->size = 0;
	prof_put_label(scratch, prof_flame_name(flame, node),
		       node ? prof_string(profile, profile->functions.at[function].object) : "");
	return prof_sink_text(scratch);
}

const char *prof_flame_tooltip(struct prof_sink *scratch, const struct prof_flame *flame,
			       const struct prof_subject *subject, size_t node)
{
	const prof_profile *profile = prof_flame_profile(flame, node);
	struct prof_sink label = {0};

	scratch->size = 0;
	prof_put_short_function(scratch, prof_flame_label(&label, flame, node), TOOLTIP_WIDTH);
	if (!scratch->failure)
		scratch->failure = label.failure;
	free(label.bytes);
	if (node) {
		const struct prof_function *function =
			&profile->functions.at[flame->tree.nodes.at[node].function];
		prof_id place = function->file != PROF_NO_TEXT ? function->file : function->object;

		if (place != PROF_NO_TEXT)
			prof_put_char(scratch, '\n');
		prof_put_short_path(scratch, prof_string(profile, place), TOOLTIP_WIDTH);
	}
	prof_put_char(scratch, '\n');
	put_cost(scratch, flame, subject, node);
	return prof_sink_text(scratch);
}
