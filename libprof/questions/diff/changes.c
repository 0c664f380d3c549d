#include "libprof/questions/diff/changes.h"

#include "libprof/base/ranking.h"
#include "libprof/questions/labels.h"
#include "libprof/table/wording.h"

#include <math.h>

#define ROWS_FOR_PEOPLE 20

/* The costs of a row, or the totals. */
struct pair {
	const int64_t *before, *after;
};

struct report {
	const struct prof_comparison *comparison;
	struct prof_line_up *line_up;
	const struct prof_metrics *metrics;
	const prof_options *opts;
	prof_table *table;
	struct prof_ranking ranking;
	struct prof_labels labels;
	bool for_people, any_new, any_gone;
	size_t candidates;                        /* the rows that there are to show */
	size_t figures, words, status, estimated; /* columns */
};

static struct pair row_of(const struct report *report, prof_id row)
{
	return (struct pair){prof_line_up_costs(report->line_up, PROF_OLD, row),
			     prof_line_up_costs(report->line_up, PROF_NEW, row)};
}

static struct pair totals_of(const struct report *report)
{
	return (struct pair){report->comparison->sides[PROF_OLD].totals,
			     report->comparison->sides[PROF_NEW].totals};
}

static struct prof_change change_of(const struct report *report, size_t metric, struct pair pair)
{
	return prof_change_between(prof_metric_value(report->metrics, metric, pair.before),
				   prof_metric_value(report->metrics, metric, pair.after));
}

static bool is_changed(struct prof_change change)
{
	if (change.difference.type == PROF_NULL)
		return change.before.type != change.after.type;
	return prof_number_of(change.difference) != 0;
}

static int break_tie(const void *context, prof_id a, prof_id b)
{
	const struct report *report = context;
	const struct prof_metrics *metrics = report->metrics;
	int order = 0;

	for (size_t i = 0; i < metrics->sort.count && !order; i++)
		order = prof_compare_sizes(
			change_of(report, metrics->sort.at[i], row_of(report, a)).difference,
			change_of(report, metrics->sort.at[i], row_of(report, b)).difference);
	if (order)
		return order;

	struct prof_group first = prof_line_up_group(report->line_up, a);
	struct prof_group second = prof_line_up_group(report->line_up, b);

	return prof_compare_groups(&first, &second);
}

static bool is_worth_showing(const struct report *report, struct pair pair)
{
	for (size_t i = 0; i < report->metrics->shown.count; i++) {
		if (is_changed(change_of(report, report->metrics->shown.at[i], pair)))
			return true;
	}
	return false;
}

static double size_of(prof_value value)
{
	return fabs(prof_number_of(value));
}

static prof_error *rank_rows(struct report *report)
{
	const struct prof_metrics *metrics = report->metrics;
	struct prof_change total = change_of(report, metrics->measure, totals_of(report));
	double least = prof_option_number(report->opts, PROF_OPT_THRESHOLD, 0) / 100 *
		       fmax(size_of(total.before), size_of(total.after));

	report->ranking =
		(struct prof_ranking){.most = prof_most_rows(report->opts, ROWS_FOR_PEOPLE),
				      .break_tie = break_tie,
				      .context = report};
	for (prof_id row = 0; row < report->line_up->row_count; row++) {
		struct pair pair = row_of(report, row);

		if (report->for_people && !is_worth_showing(report, pair))
			continue;
		report->candidates++;
		if ((prof_metrics_accept(metrics, pair.before) ||
		     prof_metrics_accept(metrics, pair.after)) &&
		    !(size_of(change_of(report, metrics->measure, pair).difference) < least))
			PROF_TRY(prof_ranking_offer(
				&report->ranking, row,
				size_of(change_of(report, metrics->sort.at[0], pair).difference)));
	}
	prof_ranking_settle(&report->ranking);
	return NULL;
}

enum { BEFORE, AFTER, DIFFERENCE, GROWTH, PARTS };

static const char *const part_keys[] = {"old", "new", "change", "relative_change"};
static const char *const part_names[] = {"old", "new", "change", "%"};

static prof_value part_of(struct prof_change change, size_t part)
{
	const prof_value parts[] = {change.before, change.after, change.difference, change.growth};

	return parts[part];
}

static enum prof_look look_of(const struct report *report, size_t metric, size_t part)
{
	if (part < DIFFERENCE)
		return prof_metric_look(report->metrics, metric);
	if (part == GROWTH)
		return PROF_LOOK_GROWTH;
	return report->metrics->all.at[metric].is_rate ? PROF_LOOK_POINTS : PROF_LOOK_CHANGE;
}

/* Programs get every part of every metric. */
static size_t figure_count(const struct report *report)
{
	return report->for_people ? 0 : PARTS * report->metrics->all.count;
}

/* People get all of the first metric, and the difference in the others. */
static size_t word_count(const struct report *report)
{
	return PARTS + report->metrics->shown.count - 1;
}

static size_t metric_of_word(const struct report *report, size_t word)
{
	return report->metrics->shown.at[word < PARTS ? 0 : word - PARTS + 1];
}

static void add_columns(struct report *report)
{
	const struct prof_metrics *metrics = report->metrics;
	prof_table *table = report->table;
	struct prof_column column = {.audience = PROF_PROGRAMS};

	report->labels = (struct prof_labels){.table = table, .by = prof_by_of(report->opts)};
	prof_labels_add_keys(&report->labels);
	report->figures = table->columns.count;
	for (size_t i = 0; i < figure_count(report); i++) {
		column.group = part_keys[i / metrics->all.count];
		column.key = metrics->all.at[i % metrics->all.count].name;
		prof_table_add_column(table, column);
	}
	report->words = report->figures + figure_count(report);
	for (size_t i = 0; i < word_count(report); i++) {
		const struct prof_metric *metric = &metrics->all.at[metric_of_word(report, i)];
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
				       .look = look_of(report, metric_of_word(report, i), part),
				       .audience = PROF_PEOPLE});
	}
	report->status = prof_table_add_column(
		table, (struct prof_column){.key = "status", .audience = PROF_PROGRAMS});
	report->estimated = prof_table_add_column(
		table, (struct prof_column){.key = "estimated", .omitted_if_null = true});
	prof_labels_add_words(&report->labels);
}

static void set_figures(const struct report *report, struct pair pair)
{
	size_t count = report->metrics->all.count;

	for (size_t metric = 0; metric < count && figure_count(report); metric++) {
		struct prof_change change = change_of(report, metric, pair);

		for (size_t part = 0; part < PARTS; part++)
			prof_table_set(report->table, report->figures + part * count + metric,
				       part_of(change, part));
	}
	for (size_t i = 0; i < word_count(report); i++)
		prof_table_set(report->table, report->words + i,
			       part_of(change_of(report, metric_of_word(report, i), pair),
				       i < PARTS ? i : DIFFERENCE));
}

static enum prof_emphasis emphasis_of(const struct report *report, struct pair pair)
{
	double difference =
		prof_number_of(change_of(report, report->metrics->shown.at[0], pair).difference);

	if (!(fabs(difference) > 0))
		return PROF_ROW_NORMAL;
	return (difference > 0) == report->metrics->is_coverage ? PROF_ROW_GOOD : PROF_ROW_BAD;
}

static void add_row(struct report *report, prof_id row)
{
	struct prof_row_facts facts = report->line_up->rows[row];
	size_t width = report->comparison->events.count;
	struct pair pair = row_of(report, row);
	struct prof_group group = prof_line_up_label(report->line_up, row);
	bool was_there = !prof_all_zero(pair.before, width);
	bool is_there = !prof_all_zero(pair.after, width);
	bool is_same = memcmp(pair.before, pair.after, width * sizeof(int64_t)) == 0;
	prof_value status = prof_text(is_same      ? "same"
				      : !was_there ? "new"
				      : is_there   ? "changed"
						   : "gone");

	if (facts.has_many_names)
		group.function = prof_table_text(report->table, group.function).as.text;
	prof_table_add_row(report->table,
			   (struct prof_row_style){.emphasis = emphasis_of(report, pair)});
	prof_labels_set(&report->labels, &group);
	set_figures(report, pair);
	prof_table_set(report->table, report->status, status);
	report->any_new |= is_there && !was_there;
	report->any_gone |= was_there && !is_there;
	if (was_there != is_there)
		prof_table_set(report->table, report->words + GROWTH, status);
	if (facts.is_merged || facts.is_in_cycle ||
	    (report->line_up->inclusive_estimated && !report->for_people))
		prof_table_set(report->table, report->estimated, prof_boolean(true));
}

static void add_total_row(const struct report *report)
{
	size_t left_out = report->candidates - report->ranking.list.count;

	prof_table_add_row(report->table, (struct prof_row_style){.audience = PROF_PEOPLE,
								  .emphasis = PROF_ROW_STRONG});
	prof_labels_set_text(&report->labels, "total");
	set_figures(report, totals_of(report));
	if (left_out)
		prof_table_footnote(report->table, "Left out: %s%s.",
				    prof_labels_count(&report->labels, left_out, "other changed"),
				    report->ranking.list.count == report->ranking.most
					    ? "; --top 0 shows all"
					    : "");
	else if (!report->candidates)
		prof_table_footnote(report->table, "Nothing changed in %s.",
				    report->metrics->all.at[report->metrics->shown.at[0]].name);
}

/* For people: the totals of the other metrics that changed. */
static void add_other_totals(const struct report *report)
{
	const struct prof_metrics *metrics = report->metrics;
	prof_table *others = prof_table_new_inner(report->table);

	for (size_t part = 0; part < PARTS; part++)
		prof_table_add_column(others, (struct prof_column){.key = part_names[part],
								   .look = PROF_LOOK_AMOUNT});
	prof_table_add_column(others,
			      (struct prof_column){.key = "other totals", .look = PROF_LOOK_TEXT});
	for (size_t metric = 0; metric < metrics->all.count; metric++) {
		struct prof_change change = change_of(report, metric, totals_of(report));

		if (metric == metrics->shown.at[0] || !is_changed(change) ||
		    (prof_option_given(report->opts, PROF_OPT_SHOW) &&
		     !metrics->all.at[metric].is_shown))
			continue;
		prof_table_add_row(others, (struct prof_row_style){0});
		for (size_t part = 0; part < PARTS; part++)
			prof_table_set(
				others, part,
				prof_table_text(others, prof_figure(part_of(change, part),
								    look_of(report, metric, part),
								    metrics->all.at[metric].unit)
								.text));
		prof_table_set(others, PARTS,
			       prof_table_text(others, metrics->all.at[metric].name));
	}
	prof_table_add_property(report->table,
				(struct prof_column){.key = "others", .audience = PROF_PEOPLE},
				prof_inner(others));
}

/* Massif leaves small sites out of a snapshot, which is not to say that they hold nothing. */
static bool hides_small_sites(const struct prof_lined_side *side)
{
	for (prof_id group = 0; side->groups.by == PROF_BY_FUNCTION && group < side->groups.count;
	     group++) {
		if (prof_group_function(&side->groups, group) == PROF_BELOW_THRESHOLD)
			return true;
	}
	return false;
}

static void explain_marks(const struct report *report)
{
	const struct prof_lined_side *sides = report->line_up->sides;

	if (prof_table_shows(report->table, report->estimated, PROF_PEOPLE))
		prof_table_footnote(report->table, "Estimated: a lower bound, for a function that "
						   "is in a cycle or has several copies.");
	if ((report->any_new && hides_small_sites(&sides[PROF_OLD])) ||
	    (report->any_gone && hides_small_sites(&sides[PROF_NEW])))
		prof_table_footnote(report->table, "What is new or gone may only have been below "
						   "Massif's --threshold on the other side.");
}

static void add_totals(const struct report *report)
{
	static const char *const groups[] = {"totals.old", "totals.new", "totals.change",
					     "totals.relative_change"};
	const struct prof_metrics *metrics = report->metrics;

	for (size_t part = 0; part < PROF_COUNT(groups); part++) {
		for (size_t metric = 0; metric < metrics->all.count; metric++)
			prof_table_add_property(
				report->table,
				(struct prof_column){.group = groups[part],
						     .key = metrics->all.at[metric].name},
				part_of(change_of(report, metric, totals_of(report)), part));
	}
}

prof_error *prof_tabulate_changes(prof_table *table, struct prof_line_up *line_up,
				  const prof_options *opts)
{
	struct report report = {.comparison = line_up->comparison,
				.line_up = line_up,
				.metrics = &line_up->comparison->metrics,
				.opts = opts,
				.table = table,
				.for_people = prof_for_people(opts)};
	prof_error *err;

	if ((err = rank_rows(&report)))
		goto done;
	add_totals(&report);
	add_columns(&report);
	for (size_t i = 0; i < report.ranking.list.count; i++)
		add_row(&report, report.ranking.list.at[i].row);
	if (report.for_people)
		add_total_row(&report);
	add_other_totals(&report);
	explain_marks(&report);
done:
	free(report.ranking.list.at);
	return err;
}
