/* `diff`: a row for each change, and the totals. */
#include "libprof/analysis/diff/changes.h"
#include "libprof/questions/ask.h"
#include "libprof/questions/captions.h"
#include "libprof/questions/columns.h"
#include "libprof/questions/explain.h"
#include "libprof/questions/failures.h"
#include "libprof/questions/labels.h"
#include "libprof/table/wording.h"

#include <libprof/analysis.h>

#include <math.h>

#define ROWS_FOR_PEOPLE 20
#define COLUMNS_A_METRIC 4 /* old, new, change and % */

struct layout {
	struct prof_changes *changes;
	const struct prof_metrics *metrics;
	const prof_options *opts;
	prof_table *table;
	struct prof_labels labels;
	bool for_people;
	size_t figures, words, status, estimated; /* columns */
};

enum { BEFORE, AFTER, DIFFERENCE, GROWTH, PARTS };

static const char *const part_keys[] = {"old", "new", "change", "relative_change"};
static const char *const part_names[] = {"old", "new", "change", "%"};

static prof_value part_of(struct prof_change change, size_t part)
{
	const prof_value parts[] = {change.before, change.after, change.difference, change.growth};

	return parts[part];
}

static enum prof_look look_of(const struct layout *layout, size_t metric, size_t part)
{
	if (part < DIFFERENCE)
		return prof_metric_look(layout->metrics, metric);
	if (part == GROWTH)
		return PROF_LOOK_GROWTH;
	return layout->metrics->all.at[metric].is_rate ? PROF_LOOK_POINTS : PROF_LOOK_CHANGE;
}

/* Programs get every part of every metric. */
static size_t figure_count(const struct layout *layout)
{
	return layout->for_people ? 0 : PARTS * layout->metrics->all.count;
}

/* People get all of the first metric, and the difference in the others. */
static size_t word_count(const struct layout *layout)
{
	return PARTS + layout->metrics->shown.count - 1;
}

static size_t metric_of_word(const struct layout *layout, size_t word)
{
	return layout->metrics->shown.at[word < PARTS ? 0 : word - PARTS + 1];
}

static void add_columns(struct layout *layout)
{
	const struct prof_metrics *metrics = layout->metrics;
	prof_table *table = layout->table;
	struct prof_column column = {.audience = PROF_PROGRAMS};

	layout->labels = (struct prof_labels){.table = table, .by = prof_by_of(layout->opts)};
	prof_labels_add_keys(&layout->labels);
	layout->figures = table->columns.count;
	for (size_t i = 0; i < figure_count(layout); i++) {
		column.group = part_keys[i / metrics->all.count];
		column.key = metrics->all.at[i % metrics->all.count].name;
		prof_table_add_column(table, column);
	}
	layout->words = layout->figures + figure_count(layout);
	for (size_t i = 0; i < word_count(layout); i++) {
		const struct prof_metric *metric = &metrics->all.at[metric_of_word(layout, i)];
		size_t part = i < PARTS ? i : DIFFERENCE;
		bool is_named = part < DIFFERENCE || i >= PARTS;

		prof_table_add_column(
			table, (struct prof_column){
				       .group = part_keys[part],
				       .key = metric->name,
				       .heading = is_named ? prof_table_printf(table, "%s %s",
									       part_names[part],
									       metric->name)
							   : part_names[part],
				       .unit = metric->unit,
				       .look = look_of(layout, metric_of_word(layout, i), part),
				       .audience = PROF_PEOPLE});
	}
	layout->status = prof_table_add_column(
		table, (struct prof_column){.key = "status", .audience = PROF_PROGRAMS});
	layout->estimated =
		prof_table_add_column(table, (struct prof_column){.key = "estimated",
								  .audience = PROF_PROGRAMS,
								  .omitted_if_null = true});
	prof_labels_add_words(&layout->labels);
}

static void set_figures(const struct layout *layout, prof_id row)
{
	size_t count = layout->metrics->all.count;

	for (size_t metric = 0; metric < count && figure_count(layout); metric++) {
		struct prof_change change = prof_change_of(layout->changes, row, metric);

		for (size_t part = 0; part < PARTS; part++)
			prof_table_set(layout->table, layout->figures + part * count + metric,
				       part_of(change, part));
	}
	for (size_t i = 0; i < word_count(layout); i++)
		prof_table_set(
			layout->table, layout->words + i,
			part_of(prof_change_of(layout->changes, row, metric_of_word(layout, i)),
				i < PARTS ? i : DIFFERENCE));
}

static enum prof_emphasis emphasis_of(const struct layout *layout, prof_id row)
{
	double difference = prof_number_of(
		prof_change_of(layout->changes, row, layout->metrics->shown.at[0]).difference);

	if (!(fabs(difference) > 0))
		return PROF_ROW_NORMAL;
	return (difference > 0) == layout->metrics->is_coverage ? PROF_ROW_GOOD : PROF_ROW_BAD;
}

static void mark_lower_bounds(const struct layout *layout, prof_id row)
{
	const struct prof_line_up *line_up = &layout->changes->line_up;
	int64_t ceiling[PROF_MOST_EVENTS];

	for (enum prof_side side = 0; side < PROF_SIDES; side++) {
		if (line_up->sides[side].examples[row] == PROF_NONE)
			continue;
		prof_line_up_ceiling(line_up, side, row, ceiling);
		if (line_up->rows[row].is_merged ||
		    prof_metric_may_be_more(layout->metrics, metric_of_word(layout, 0),
					    prof_line_up_costs(line_up, side, row), ceiling))
			prof_table_mark_lower_bound(
				layout->table, layout->words + (side == PROF_OLD ? BEFORE : AFTER));
	}
}

static void add_row(struct layout *layout, prof_id row)
{
	static const char *const fates[] = {[PROF_SAME] = "same",
					    [PROF_CHANGED] = "changed",
					    [PROF_APPEARED] = "new",
					    [PROF_GONE] = "gone"};
	struct prof_line_up *line_up = &layout->changes->line_up;
	struct prof_match_facts facts = line_up->rows[row];
	struct prof_group group = prof_line_up_label(line_up, row);
	enum prof_fate fate = prof_fate_of(layout->changes, row);

	if (facts.has_many_names)
		group.function = prof_table_text(layout->table, group.function).as.text;
	prof_table_add_row(layout->table,
			   (struct prof_row_style){.emphasis = emphasis_of(layout, row)});
	prof_labels_set(&layout->labels, &group);
	set_figures(layout, row);
	prof_table_set(layout->table, layout->status, prof_text(fates[fate]));
	if (fate == PROF_APPEARED || fate == PROF_GONE)
		prof_table_set(layout->table, layout->words + GROWTH, prof_text(fates[fate]));
	if (facts.is_merged || facts.is_in_cycle)
		mark_lower_bounds(layout, row);
	if (facts.is_merged || facts.is_in_cycle || line_up->inclusive_estimated)
		prof_table_set(layout->table, layout->estimated, prof_boolean(true));
}

static void add_total_row(const struct layout *layout)
{
	const struct prof_ranking *ranking = &layout->changes->ranking;
	size_t left_out = layout->changes->unlisted;

	prof_table_add_row(layout->table, (struct prof_row_style){.audience = PROF_PEOPLE,
								  .emphasis = PROF_ROW_STRONG});
	prof_labels_set_text(&layout->labels, "total");
	set_figures(layout, PROF_TOTALS);
	if (left_out)
		prof_table_footnote(layout->table, "Left out: %s%s.",
				    prof_labels_count(&layout->labels, left_out, "other changed"),
				    ranking->list.count == ranking->most ? "; --top 0 shows all"
									 : "");
	else if (!ranking->list.count)
		prof_table_footnote(layout->table, "Nothing changed in %s.",
				    layout->metrics->all.at[layout->metrics->shown.at[0]].name);
}

/* For people: the totals of the other metrics that changed. */
static void add_other_totals(const struct layout *layout)
{
	const struct prof_metrics *metrics = layout->metrics;
	prof_table *others = prof_table_new_inner(layout->table);

	for (size_t part = 0; part < PARTS; part++)
		prof_table_add_column(others, (struct prof_column){.key = part_names[part],
								   .look = PROF_LOOK_AMOUNT});
	prof_table_add_column(others,
			      (struct prof_column){.key = "other totals", .look = PROF_LOOK_TEXT});
	for (size_t metric = 0; metric < metrics->all.count; metric++) {
		struct prof_change change = prof_change_of(layout->changes, PROF_TOTALS, metric);

		if (metric == metrics->shown.at[0] || !prof_is_changed(change) ||
		    (prof_option_given(layout->opts, PROF_OPT_SHOW) &&
		     !metrics->all.at[metric].is_shown))
			continue;
		prof_table_add_row(others, (struct prof_row_style){0});
		for (size_t part = 0; part < PARTS; part++)
			prof_table_set(
				others, part,
				prof_table_text(others, prof_figure(part_of(change, part),
								    look_of(layout, metric, part),
								    metrics->all.at[metric].unit)
								.text));
		prof_table_set(others, PARTS,
			       prof_table_text(others, metrics->all.at[metric].name));
	}
	prof_table_add_property(layout->table,
				(struct prof_column){.key = "others", .audience = PROF_PEOPLE},
				prof_inner(others));
}

static void explain_marks(const struct layout *layout)
{
	if (layout->table->lower_bounds.count)
		prof_table_footnote(layout->table,
				    "≥: a lower bound, for a function in a cycle or "
				    "with several copies. Its true change may differ.");
	if (layout->changes->may_be_below_threshold)
		prof_table_footnote(layout->table, "What is new or gone may only have been below "
						   "Massif's --threshold on the other side.");
}

static void add_totals(const struct layout *layout)
{
	static const char *const groups[] = {"totals.old", "totals.new", "totals.change",
					     "totals.relative_change"};
	const struct prof_metrics *metrics = layout->metrics;

	for (size_t part = 0; part < PROF_COUNT(groups); part++) {
		for (size_t metric = 0; metric < metrics->all.count; metric++)
			prof_table_add_property(
				layout->table,
				(struct prof_column){.group = groups[part],
						     .key = metrics->all.at[metric].name},
				part_of(prof_change_of(layout->changes, PROF_TOTALS, metric),
					part));
	}
}

static void add_changes(prof_table *table, struct prof_changes *changes, const prof_options *opts)
{
	struct layout layout = {.changes = changes,
				.metrics = &changes->line_up.comparison->metrics,
				.opts = opts,
				.table = table,
				.for_people = prof_for_people(opts)};

	add_totals(&layout);
	add_columns(&layout);
	for (size_t i = 0; i < changes->ranking.list.count; i++)
		add_row(&layout, changes->ranking.list.at[i].row);
	if (layout.for_people)
		add_total_row(&layout);
	add_other_totals(&layout);
	explain_marks(&layout);
}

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
	add_changes(table, changes, opts);
	return NULL;
}

static void apply_gates(prof_table *table, struct prof_gates *gates, struct prof_changes *changes,
			const prof_options *opts)
{
	struct prof_labels labels = {.table = table, .by = prof_by_of(opts)};

	prof_judge_rows(gates, changes, opts);
	for (size_t i = 0; i < gates->list.count; i++) {
		struct prof_gate *gate = &gates->list.at[i];

		if (gate->key == PROF_OPT_FAIL_ROW_GROWTH && gate->rows.failures) {
			struct prof_group row =
				prof_line_up_label(&changes->line_up, gate->rows.worst);

			gate->rows.name = prof_labels_name(&labels, &row);
		}
	}
	prof_explain_failures(table, gates, &changes->line_up.comparison->metrics, opts);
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
				      prof_group_choice_of(opts, ROWS_FOR_PEOPLE))) &&
	    !(err = prof_table_new(&table, "rows")) && !(err = fill_table(table, &changes, opts)))
		apply_gates(table, &gates, &changes, opts);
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
		err = prof_keep_new_names(out, opts, prof_ask_diff(out, &comparison, opts));
	prof_comparison_close(&comparison);
	return err;
}
