#include "libprof/questions/columns.h"

#include "libprof/table/wording.h"

#define MOST_NAMED 12
#define ROOM_FOR_NAMES 46 /* of a report's width */
#define LEAST_ROOM_FOR_NAMES 34
#define SHARE_WIDTH 8

enum prof_look prof_metric_look(const struct prof_metrics *metrics, size_t metric)
{
	if (!metrics->all.at[metric].is_rate)
		return PROF_LOOK_AMOUNT;
	return metrics->is_coverage ? PROF_LOOK_PERCENT : PROF_LOOK_RATE;
}

const char *prof_metric_words(const struct prof_metrics *metrics, size_t metric, prof_table *table,
			      prof_value value)
{
	return prof_table_printf(
		table, "%s",
		prof_figure(value, prof_metric_look(metrics, metric), metrics->all.at[metric].unit)
			.text);
}

static bool is_left_out(const struct prof_metric *metric)
{
	return metric->is_suggested && !metric->is_shown;
}

static bool has_share(const struct prof_metrics *metrics, size_t metric)
{
	size_t place = 0;

	while (place < metrics->shown.count && metrics->shown.at[place] != metric)
		place++;
	return metrics->all.at[metric].adds_up && !metrics->is_coverage &&
	       place < metrics->columns.with_shares;
}

struct fitting {
	struct prof_metrics *metrics;
	const int64_t *totals;
	size_t columns_each, width;
	size_t room; /* what is left of the width */
};

static size_t width_of(const struct fitting *fitting, size_t metric)
{
	const struct prof_metrics *metrics = fitting->metrics;
	const struct prof_metric *about = &metrics->all.at[metric];
	struct prof_digits total = prof_figure(prof_metric_value(metrics, metric, fitting->totals),
					       prof_metric_look(metrics, metric), about->unit);
	size_t figure = PROF_MAX(strlen(total.text), prof_text_width(about->name)) + 2;

	return (figure + (has_share(metrics, metric) ? SHARE_WIDTH : 0)) * fitting->columns_each;
}

static void measure_room(struct fitting *fitting, size_t for_names)
{
	size_t taken = for_names;

	for (size_t i = 0; i < fitting->metrics->shown.count; i++)
		taken += width_of(fitting, fitting->metrics->shown.at[i]);
	fitting->room = fitting->width - PROF_MIN(fitting->width, taken);
}

/* One that does not fit uses up the room, so that no lesser metric is shown in its place. */
static prof_error *show_if_it_fits(struct fitting *fitting, size_t metric)
{
	if (!is_left_out(&fitting->metrics->all.at[metric]))
		return NULL;

	size_t width = width_of(fitting, metric), room = fitting->room;

	fitting->room -= PROF_MIN(room, width);
	return width <= room ? prof_metrics_show(fitting->metrics, metric) : NULL;
}

static prof_error *show_events(struct fitting *fitting, const char *const *names, size_t for_names)
{
	measure_room(fitting, for_names);
	for (; *names; names++) {
		size_t metric = prof_metrics_find(fitting->metrics, *names);

		if (metric != SIZE_MAX && !fitting->metrics->all.at[metric].formula)
			PROF_TRY(show_if_it_fits(fitting, metric));
	}
	return NULL;
}

prof_error *prof_fit_columns(struct prof_metrics *metrics, const int64_t *totals,
			     size_t columns_each, const prof_options *opts)
{
	/* A leak report is read for its kinds, so names give way to those. */
	static const char *const leaks[] = {"definite", "indirect", "possible", "reachable", "DB",
					    "IB",       "PB",       "RB",       NULL};
	/* These say more than the events that their tools list first. */
	static const char *const misses[] = {"D1mr", "DLmr", "Bcm", "D1mw", "DLmw", "I1mr", NULL};
	struct fitting fitting = {metrics, totals, columns_each, .width = prof_report_width(opts)};
	size_t needed = 0;

	metrics->columns.in_shown_order =
		prof_for_people(opts) || !prof_option_given(opts, PROF_OPT_FORMAT);
	metrics->columns.with_shares = SIZE_MAX;
	measure_room(&fitting, ROOM_FOR_NAMES);
	for (size_t i = 0; i < metrics->all.count; i++) {
		if (metrics->all.at[i].formula)
			PROF_TRY(show_if_it_fits(&fitting, i));
		else if (is_left_out(&metrics->all.at[i]))
			needed += width_of(&fitting, i);
	}
	/* If the events do not all fit with their shares, more fit without. */
	if (needed > fitting.room)
		metrics->columns.with_shares = metrics->shown.count;
	PROF_TRY(show_events(&fitting, leaks, LEAST_ROOM_FOR_NAMES));
	PROF_TRY(show_events(&fitting, misses, ROOM_FOR_NAMES));
	measure_room(&fitting, ROOM_FOR_NAMES);
	for (size_t i = 0; i < metrics->all.count && !metrics->all.at[i].formula; i++)
		PROF_TRY(show_if_it_fits(&fitting, i));
	return NULL;
}

static struct prof_column column_of(const struct prof_metrics *metrics, size_t metric,
				    const char *group)
{
	const struct prof_metric *about = &metrics->all.at[metric];

	return (struct prof_column){.group = group,
				    .key = about->name,
				    .unit = about->unit,
				    .look = prof_metric_look(metrics, metric),
				    .audience = about->is_shown ? PROF_EVERYONE : PROF_PROGRAMS};
}

/* People get the shown metrics in their order; for programs the order never varies. */
static size_t leading_count(const struct prof_metrics *metrics)
{
	return metrics->columns.in_shown_order ? metrics->shown.count : 0;
}

static bool leads(const struct prof_metrics *metrics, size_t metric)
{
	return metrics->columns.in_shown_order && metrics->all.at[metric].is_shown;
}

static void add_column(const struct prof_metrics *metrics, size_t metric, prof_table *table,
		       const char *group, const char *lead, const int64_t *totals)
{
	struct prof_column column = column_of(metrics, metric, group);

	if (totals && has_share(metrics, metric)) {
		prof_value total = prof_metric_value(metrics, metric, totals);

		column.whole = total.type == PROF_NULL ? 0 : prof_number_of(total);
	}
	if (*lead)
		column.heading = prof_table_printf(table, "%s%s", lead, column.key);
	prof_table_add_column(table, column);
}

size_t prof_metrics_add_headed_columns(const struct prof_metrics *metrics, prof_table *table,
				       const char *group, const char *lead, const int64_t *totals)
{
	size_t first = table ? table->columns.count : 0;

	for (size_t i = 0; i < leading_count(metrics); i++)
		add_column(metrics, metrics->shown.at[i], table, group, lead, totals);
	for (size_t i = 0; i < metrics->all.count; i++) {
		if (!leads(metrics, i))
			add_column(metrics, i, table, group, lead, totals);
	}
	return first;
}

size_t prof_metrics_add_columns(const struct prof_metrics *metrics, prof_table *table,
				const char *group, const int64_t *totals)
{
	const char *lead = group && strcmp(group, "inclusive") == 0 ? "incl. " : "";

	return prof_metrics_add_headed_columns(metrics, table, group, lead, totals);
}

bool prof_metric_may_be_more(const struct prof_metrics *metrics, size_t metric, const int64_t *sums,
			     const int64_t *ceiling)
{
	return ceiling != sums && metrics->all.at[metric].adds_up &&
	       prof_metric_number(metrics, metric, ceiling) >
		       prof_metric_number(metrics, metric, sums);
}

static void set_metric(const struct prof_metrics *metrics, size_t metric, prof_table *table,
		       size_t column, const int64_t *sums, const int64_t *ceiling)
{
	prof_table_set(table, column, prof_metric_value(metrics, metric, sums));
	if (prof_metric_may_be_more(metrics, metric, sums, ceiling))
		prof_table_mark_lower_bound(table, column);
}

void prof_metrics_set_bounded(const struct prof_metrics *metrics, prof_table *table,
			      size_t first_column, const int64_t *sums, const int64_t *ceiling)
{
	size_t column = first_column;

	for (size_t i = 0; i < leading_count(metrics); i++)
		set_metric(metrics, metrics->shown.at[i], table, column++, sums, ceiling);
	for (size_t i = 0; i < metrics->all.count; i++) {
		if (!leads(metrics, i))
			set_metric(metrics, i, table, column++, sums, ceiling);
	}
}

void prof_metrics_set(const struct prof_metrics *metrics, prof_table *table, size_t first_column,
		      const int64_t *sums)
{
	prof_metrics_set_bounded(metrics, table, first_column, sums, sums);
}

void prof_metrics_add_properties(const struct prof_metrics *metrics, prof_table *table,
				 const char *group, const int64_t *sums)
{
	for (size_t i = 0; i < metrics->all.count; i++)
		prof_table_add_property(table, column_of(metrics, i, group),
					prof_metric_value(metrics, i, sums));
}

void prof_metrics_explain(const struct prof_metrics *metrics, prof_table *table)
{
	const char *names = "";
	size_t count = 0;

	for (size_t i = 0; i < metrics->all.count; i++) {
		if (is_left_out(&metrics->all.at[i]) && count++ < MOST_NAMED)
			names = prof_table_printf(table, "%s%s%s", names, count > 1 ? ", " : "",
						  metrics->all.at[i].name);
	}
	if (count > MOST_NAMED)
		names = prof_table_printf(table, "%s and %zu more", names, count - MOST_NAMED);
	if (count)
		prof_table_footnote(table, "No room for %s; choose events with --show.", names);
}
