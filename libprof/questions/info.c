#include "libprof/analysis/info/label-values.h"
#include "libprof/model/detail.h"
#include "libprof/questions/captions.h"
#include "libprof/questions/columns.h"
#include "libprof/table/wording.h"

#include <libprof/analysis.h>

#define ROWS_FOR_PEOPLE 30
#define MOST_DESCRIPTIONS 8
#define VALUES_FOR_PEOPLE 10

static const char *format_of(const prof_profile *profile)
{
	return profile->inputs.count ? profile->inputs.at[0].format : "";
}

/* False for a "desc:" line that is empty, or that holds for one dump only. */
static bool is_worth_noting(struct prof_span text)
{
	return !prof_span_ends(text, ":") && !prof_span_is(text, "(none)") &&
	       !prof_span_starts(text, "Trigger:") && !prof_span_starts(text, "Timerange:");
}

static prof_error *add_captions(const struct prof_inventory *inventory, prof_table *table,
				const prof_options *opts)
{
	const prof_profile *profile = inventory->profile;
	const struct prof_snapshot *first = prof_inventory_at(inventory, 0);
	const char *const lines[][2] = {
		{"Input:      ", prof_input_words(table, profile)},
		{"Format:     ", format_of(profile)},
		{"Command:    ",
		 first->command ? prof_string(profile, first->command) : profile->command},
		{"Date:       ", profile->date},
		{"Estimate:   ", profile->estimate},
	};

	for (size_t i = 0; i < PROF_COUNT(lines); i++)
		PROF_TRY(prof_caption_line(table, lines[i][0], lines[i][1], opts));
	for (size_t i = 0; i < PROF_MIN(first->descriptions.count, MOST_DESCRIPTIONS); i++) {
		const char *text = prof_string(
			profile, profile->descriptions.at[first->descriptions.first + i]);

		if (is_worth_noting(prof_span_trim(prof_span_of(text))))
			PROF_TRY(prof_caption_line(table, "Note:       ", text, opts));
	}
	if (!inventory->is_heap || inventory->list.count == 1)
		return NULL;
	prof_table_caption(table, "Snapshots:  %s, of which %s detailed%s",
			   prof_amount((int64_t)inventory->list.count, NULL).text,
			   prof_amount((int64_t)inventory->detailed_count, NULL).text,
			   inventory->heap_count > 1 ? prof_table_printf(table, ", in %zu heaps",
									 inventory->heap_count)
						     : "");
	prof_table_caption(table, "Peak:       %s, in snapshot %u",
			   prof_amount(prof_inventory_size(inventory, inventory->peak),
				       inventory->metrics.all.at[profile->default_event].unit)
				   .text,
			   (unsigned)inventory->list.at[inventory->peak].number);
	return NULL;
}

/* The metrics from @first to before @end, which are all recorded or all derived. */
static void add_events(const struct prof_inventory *inventory, prof_table *table, const char *key,
		       size_t first, size_t end)
{
	enum { NAME, TOTAL, DEFINITION, DESCRIPTION };
	const struct prof_metrics *metrics = &inventory->metrics;
	prof_table *events = prof_table_new_inner(table);
	bool is_derived = first > 0, at_peak = inventory->is_heap && inventory->list.count > 1;
	const struct prof_column columns[] = {
		[NAME] = {.key = "name",
			  .heading = is_derived ? "derived" : "event",
			  .look = PROF_LOOK_TEXT},
		[TOTAL] = {.key = at_peak ? "at peak" : "total",
			   .look = PROF_LOOK_AMOUNT,
			   .audience = PROF_PEOPLE},
		[DEFINITION] = {.key = is_derived ? "formula" : "unit", .look = PROF_LOOK_TEXT},
		[DESCRIPTION] = {.key = "description",
				 .look = PROF_LOOK_TEXT,
				 .omitted_if_null = true},
	};

	for (size_t i = 0; i < PROF_COUNT(columns); i++)
		prof_table_add_column(events, columns[i]);
	for (size_t i = first; i < end; i++) {
		const struct prof_metric *metric = &metrics->all.at[i];
		prof_value total = prof_metric_value(metrics, i, inventory->totals);

		prof_table_add_row(events, (struct prof_row_style){0});
		prof_table_set(events, NAME, prof_table_text(events, metric->name));
		prof_table_set(events, TOTAL,
			       prof_text(prof_metric_words(metrics, i, events, total)));
		prof_table_set(events, DEFINITION,
			       prof_table_text(events,
					       is_derived ? metric->formula
							  : inventory->profile->events.at[i].unit));
		prof_table_set(events, DESCRIPTION, prof_known_text(metric->description));
	}
	prof_table_add_property(table, (struct prof_column){.key = key}, prof_inner(events));
}

static void add_label_rows(prof_table *rows, const struct prof_label_value *values, size_t count,
			   size_t most)
{
	enum { KEY, VALUE, TOTAL };

	for (size_t i = 0, rank = 0; i < count; i++) {
		rank = i && values[i].key == values[i - 1].key ? rank + 1 : 1;
		if (rank <= most) {
			prof_table_add_row(rows, (struct prof_row_style){0});
			prof_table_set(rows, KEY, prof_text(values[i].key));
			prof_table_set(rows, VALUE, prof_text(values[i].value));
			prof_table_set(rows, TOTAL, prof_integer(values[i].total));
		} else if (i + 1 == count || values[i + 1].key != values[i].key) {
			prof_table_add_row(rows,
					   (struct prof_row_style){.emphasis = PROF_ROW_FAINT});
			prof_table_set(rows, KEY, prof_text(values[i].key));
			prof_table_set(
				rows, VALUE,
				prof_text(prof_table_printf(rows, "(%zu more)", rank - most)));
		}
	}
}

static prof_error *add_labels(const struct prof_inventory *inventory, prof_table *table,
			      const prof_options *opts)
{
	const struct prof_metric *metric =
		&inventory->metrics.all.at[inventory->profile->default_event];
	bool is_brief = prof_for_people(opts) && prof_option_count(opts, PROF_OPT_TOP, 1);
	const struct prof_column columns[] = {
		{.key = "key", .heading = "label", .look = PROF_LOOK_TEXT},
		{.key = "value", .look = PROF_LOOK_TEXT},
		{.key = "total",
		 .heading = metric->name,
		 .unit = metric->unit,
		 .look = PROF_LOOK_AMOUNT},
	};
	struct prof_label_value *values;
	size_t count;

	PROF_TRY(prof_list_label_values(&values, &count, inventory));

	prof_table *rows = prof_table_new_inner(table);

	for (size_t i = 0; i < PROF_COUNT(columns); i++)
		prof_table_add_column(rows, columns[i]);
	add_label_rows(rows, values, count, is_brief ? VALUES_FOR_PEOPLE : SIZE_MAX);
	prof_table_add_property(table, (struct prof_column){.key = "labels"}, prof_inner(rows));
	free(values);
	return NULL;
}

enum { NUMBER, TIME, PID, THREAD, PART, DETAILED, FUNCTIONS, FIRST_TOTAL };

static void add_snapshot_columns(const struct prof_inventory *inventory, prof_table *table,
				 enum prof_audience audience)
{
	bool for_people = audience == PROF_PEOPLE;
	enum prof_audience of_heaps = inventory->is_heap ? PROF_EVERYONE : PROF_PROGRAMS;
	const char *time_unit = inventory->profile->time_unit;
	const struct prof_column columns[] = {
		[NUMBER] = {.key = "number", .heading = "snapshot", .audience = of_heaps},
		[TIME] = {.key = "time",
			  .heading = *time_unit ? prof_table_printf(table, "time (%s)", time_unit)
						: NULL,
			  .look = PROF_LOOK_AMOUNT,
			  .audience = of_heaps},
		[PID] = {.key = "pid", .omitted_if_null = for_people},
		[THREAD] = {.key = "thread", .omitted_if_null = for_people},
		[PART] = {.key = "part", .omitted_if_null = for_people},
		[DETAILED] = {.key = "detailed",
			      .audience = inventory->detailed_count < inventory->list.count
						  ? PROF_EVERYONE
						  : PROF_PROGRAMS},
		[FUNCTIONS] = {.key = "functions", .look = PROF_LOOK_AMOUNT},
	};
	struct prof_column text = {
		.key = "trigger", .look = PROF_LOOK_TEXT, .omitted_if_null = for_people};

	for (size_t i = 0; i < PROF_COUNT(columns); i++)
		prof_table_add_column(table, columns[i]);
	prof_metrics_add_columns(&inventory->metrics, table, "totals", NULL);
	prof_table_add_column(table, text);
	text.key = "command";
	text.audience = inventory->has_many_commands ? PROF_EVERYONE : PROF_PROGRAMS;
	prof_table_add_column(table, text);
	if (inventory->profile->is_series)
		prof_table_add_column(table,
				      (struct prof_column){.key = "input", .look = PROF_LOOK_TEXT});
}

static void add_snapshot(struct prof_inventory *inventory, prof_table *table, size_t entry,
			 enum prof_audience audience)
{
	const struct prof_snapshot *snapshot = prof_inventory_at(inventory, entry);
	size_t trigger = FIRST_TOTAL + inventory->metrics.all.count;
	bool is_peak = inventory->is_heap && entry == inventory->peak;

	prof_table_add_row(table, (struct prof_row_style){.audience = audience,
							  .emphasis = is_peak ? PROF_ROW_STRONG
									      : PROF_ROW_NORMAL});
	if (inventory->is_heap)
		prof_table_set(table, NUMBER, prof_integer(inventory->list.at[entry].number));
	prof_table_set(table, TIME, prof_number(snapshot->time));
	prof_table_set(table, PID, prof_known_integer(snapshot->pid));
	prof_table_set(table, THREAD, prof_known_integer(snapshot->thread));
	prof_table_set(table, PART, prof_known_integer(snapshot->part));
	prof_table_set(table, DETAILED, prof_boolean(snapshot->detailed));
	if (snapshot->detailed)
		prof_table_set(table, FUNCTIONS,
			       prof_integer(prof_count_functions(inventory, snapshot)));
	prof_metrics_set(&inventory->metrics, table, FIRST_TOTAL,
			 prof_inventory_totals(inventory, entry));
	if (inventory->profile->is_series)
		prof_table_set(table, trigger + 2,
			       prof_text(prof_string(inventory->profile, snapshot->point)));
	prof_table_set(table, trigger,
		       prof_known_text(prof_string(inventory->profile, snapshot->trigger)));
	prof_table_set(table, trigger + 1,
		       prof_known_text(prof_string(inventory->profile, snapshot->command)));
}

static void add_peaks(struct prof_inventory *inventory, prof_table *table)
{
	for (size_t i = 0; i < inventory->list.count; i++) {
		if (inventory->list.at[i].is_heap_peak)
			add_snapshot(inventory, table, i, PROF_PEOPLE);
	}
	prof_table_footnote(table, "Each heap's peak is shown; --pid lists the snapshots of one.");
}

/* The detailed snapshots at even steps, and the peak. */
static void add_sample(struct prof_inventory *inventory, prof_table *table, size_t most)
{
	bool shows_all = most >= inventory->list.count;
	size_t step = inventory->detailed_count ? (inventory->detailed_count - 1) / most + 1 : 1;
	size_t seen = 0, shown = 0;

	for (size_t i = 0; i < inventory->list.count; i++) {
		bool is_due = prof_inventory_at(inventory, i)->detailed &&
			      (seen++ % step == 0 || seen == inventory->detailed_count);

		if (shows_all || is_due || i == inventory->peak) {
			add_snapshot(inventory, table, i, PROF_PEOPLE);
			shown++;
		}
	}
	if (shown < inventory->list.count)
		prof_table_footnote(table, "%zu of %s snapshots are shown; --top 0 shows all.",
				    shown, prof_amount((int64_t)inventory->list.count, NULL).text);
}

/* People get a table of their own, so that it follows the events and can be brief. */
static void add_snapshots(struct prof_inventory *inventory, prof_table *table,
			  const prof_options *opts)
{
	prof_table *brief = prof_table_new_inner(table);
	size_t most = prof_option_count(opts, PROF_OPT_TOP, ROWS_FOR_PEOPLE);

	add_snapshot_columns(inventory, table, PROF_PROGRAMS);
	for (size_t i = 0; i < inventory->list.count && !prof_for_people(opts); i++)
		add_snapshot(inventory, table, i, PROF_PROGRAMS);
	add_snapshot_columns(inventory, brief, PROF_PEOPLE);
	if (inventory->heap_count > 1 && inventory->list.count > inventory->heap_count && most)
		add_peaks(inventory, brief);
	else
		add_sample(inventory, brief, most ? most : SIZE_MAX);
	prof_table_add_property(table,
				(struct prof_column){.key = "brief", .audience = PROF_PEOPLE},
				prof_inner(brief));
}

static void add_properties(const struct prof_inventory *inventory, prof_table *table)
{
	const prof_profile *profile = inventory->profile;

	prof_table_add_fact(table, "format", prof_known_text(format_of(profile)));
	prof_table_add_fact(table, "command", prof_known_text(profile->command));
	prof_table_add_fact(table, "date", prof_known_text(profile->date));
	add_events(inventory, table, "events", 0, profile->events.count);
	add_events(inventory, table, "derived", profile->events.count,
		   inventory->metrics.all.count);
	prof_table_add_fact(table, "default_event",
			    prof_text(profile->events.at[profile->default_event].name));
	prof_table_add_fact(table, "peak",
			    prof_integer(prof_inventory_size(inventory, inventory->peak)));
	prof_table_add_fact(table, "time_unit", prof_known_text(profile->time_unit));
	if (*profile->estimate)
		prof_table_add_fact(table, "estimated", prof_boolean(true));
}

prof_error *prof_describe(prof_table **out, const prof_profile *profile, const prof_options *opts)
{
	struct prof_inventory inventory = {0};
	prof_table *table = NULL;
	prof_error *err;

	if ((err = prof_require_detail(profile, PROF_FOR_INFO, opts)) ||
	    (err = prof_inventory_open(&inventory, profile, opts)) ||
	    (err = prof_fit_columns(&inventory.metrics, inventory.totals, 2, opts)) ||
	    (err = prof_table_new(&table, "snapshots")) ||
	    (err = add_captions(&inventory, table, opts)))
		goto done;
	add_properties(&inventory, table);
	if (prof_has_labels(profile) && (err = add_labels(&inventory, table, opts)))
		goto done;
	add_snapshots(&inventory, table, opts);
done:
	prof_inventory_close(&inventory);
	return prof_table_finish(out, table, err);
}
