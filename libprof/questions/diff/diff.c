#include "libprof/questions/ask.h"
#include "libprof/questions/captions.h"
#include "libprof/questions/columns.h"
#include "libprof/questions/diff/changes.h"
#include "libprof/questions/explain.h"
#include "libprof/questions/failures.h"
#include "libprof/questions/labels.h"

#include <libprof/analysis.h>

#define ROWS_FOR_PEOPLE 20
#define COLUMNS_A_METRIC 4 /* old, new, change and % */

/* The captions of a side's view go under @lead, and its properties in the JSON object @name. */
static prof_error *explain_side(prof_table *table, const struct prof_compared *side,
				const char *name, const char *lead)
{
	const prof_profile *profile = side->selection->view.profile;
	const char *input = profile->inputs.count ? prof_input_words(table, profile) : "a profile";
	prof_table *own = prof_table_new_inner(table);

	if (*profile->command)
		input = prof_table_printf(table, "%s (%s)", input, profile->command);
	PROF_TRY(prof_caption_line(table, lead, input, side->opts));
	prof_view_explain(&side->selection->view, own);
	for (size_t i = 0; own && i < own->captions.count; i++)
		prof_table_caption(table, "%*s%s", (int)strlen(lead), "", own->captions.at[i]);
	for (size_t i = 0; own && i < own->properties.count; i++) {
		struct prof_property property = own->properties.at[i];

		property.column.group =
			property.column.group
				? prof_table_printf(table, "%s.%s", name, property.column.group)
				: name;
		prof_table_add_property(table, property.column, property.value);
	}
	return NULL;
}

static prof_error *fill_table(prof_table *table, struct prof_changes *changes,
			      const prof_options *opts)
{
	const struct prof_compared *sides = changes->line_up.comparison->sides;

	PROF_TRY(explain_side(table, &sides[PROF_OLD], "old", "Old: "));
	PROF_TRY(explain_side(table, &sides[PROF_NEW], "new", "New: "));
	if (prof_option_given(opts, PROF_OPT_INCLUSIVE))
		prof_table_caption(table, "Costs are inclusive%s",
				   changes->line_up.inclusive_estimated
					   ? ", and estimated from a call graph"
					   : "");
	if (changes->has_estimates)
		prof_table_add_fact(table, "estimated", prof_boolean(true));
	prof_tabulate_changes(table, changes, opts);
	return NULL;
}

prof_error *prof_ask_diff(prof_table **out, struct prof_comparison *comparison,
			  const prof_options *opts)
{
	struct prof_changes changes = {0};
	struct prof_gates gates = {0};
	prof_table *table = NULL;
	prof_error *err;

	if (!(err = prof_fit_columns(&comparison->metrics, comparison->sides[PROF_NEW].totals,
				     COLUMNS_A_METRIC, opts)) &&
	    !(err = prof_gate_comparison(&gates, comparison, opts)) &&
	    !(err = prof_changes_open(&changes, comparison,
				      prof_group_choice_of(opts, ROWS_FOR_PEOPLE), opts)) &&
	    !(err = prof_table_new(&table, "rows")) && !(err = fill_table(table, &changes, opts)))
		prof_explain_failures(table, &gates, &comparison->metrics, opts);
	free(gates.list.at);
	return prof_table_finish(out, table, prof_changes_close(&changes, err));
}

prof_error *prof_diff(prof_table **out, const prof_profile *old_profile,
		      const prof_profile *new_profile, const prof_options *opts)
{
	struct prof_comparison comparison;
	prof_error *err;

	*out = NULL;
	if (!(err = prof_comparison_open(&comparison, old_profile, new_profile, opts)))
		err = prof_ask_diff(out, &comparison, opts);
	prof_comparison_close(&comparison);
	return err;
}
