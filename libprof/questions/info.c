#include "libprof/analysis/metrics/metrics.h"
#include "libprof/base/keys.h"
#include "libprof/model/detail.h"
#include "libprof/questions/captions.h"
#include "libprof/table/wording.h"

#include <libprof/analysis.h>

#define ROWS_FOR_PEOPLE 30
#define MOST_DESCRIPTIONS 8

struct entry {
	prof_id snapshot;
	uint32_t number; /* within its heap, as "snapshot" counts */
};

struct description {
	const prof_profile *profile;
	const prof_options *opts;
	prof_table *table;
	struct prof_metrics metrics;
	PROF_ARRAY(struct entry) entries; /* those that the options choose */
	size_t peak;                      /* among the entries */
	size_t detailed_count, heap_count;
	bool is_heap, has_many_commands;
	int64_t totals[PROF_MOST_EVENTS]; /* in a heap, those at the peak */
	uint32_t *stamps, stamp;          /* for counting functions */
};

static const struct prof_snapshot *snapshot_of(const struct description *about, size_t entry)
{
	return &about->profile->snapshots.at[about->entries.at[entry].snapshot];
}

static const int64_t *totals_of(const struct description *about, size_t entry)
{
	return prof_snapshot_totals(about->profile, about->entries.at[entry].snapshot);
}

static int64_t size_of(const struct description *about, size_t entry)
{
	return totals_of(about, entry)[about->profile->default_event];
}

static bool is_chosen(const struct prof_snapshot *snapshot, const prof_options *opts)
{
	return prof_option_count(opts, PROF_OPT_PID, snapshot->pid) == snapshot->pid &&
	       prof_option_count(opts, PROF_OPT_THREAD, snapshot->thread) == snapshot->thread &&
	       prof_option_count(opts, PROF_OPT_PART, snapshot->part) == snapshot->part;
}

/* Callgrind's last dump has the shortest file name, and so is read first. */
static int in_order_of_dumping(const void *left, const void *right, void *context)
{
	const prof_profile *profile = context;
	prof_id i = ((const struct entry *)left)->snapshot,
		j = ((const struct entry *)right)->snapshot;
	const struct prof_snapshot *a = &profile->snapshots.at[i], *b = &profile->snapshots.at[j];

	if (a->pid != b->pid)
		return PROF_ORDER(a->pid, b->pid);
	return a->part != b->part ? PROF_ORDER(a->part, b->part) : PROF_ORDER(i, j);
}

static prof_error *choose_entries(struct description *about)
{
	const prof_profile *profile = about->profile;
	struct prof_tally heaps = {.width = 1};
	prof_error *err = NULL;
	prof_id heap;

	for (prof_id i = 0; i < profile->snapshots.count && !err; i++) {
		const struct prof_snapshot *snapshot = &profile->snapshots.at[i];

		if (is_chosen(snapshot, about->opts) &&
		    !(err = prof_tally_row(&heaps, about->is_heap ? snapshot->series : 0, &heap)))
			err = PROF_APPEND(&about->entries,
					  (struct entry){i, (uint32_t)heaps.sums.at[heap]++});
	}
	about->heap_count = heaps.keys.list.count;
	prof_tally_clear(&heaps);
	if (!about->is_heap)
		prof_sort(about->entries.at, about->entries.count, sizeof *about->entries.at,
			  in_order_of_dumping, profile);
	if (!err && !about->entries.count)
		return prof_fail(PROF_ERR_USAGE, "no snapshot has that pid, thread or part");
	return err;
}

static prof_error *survey(struct description *about)
{
	const prof_profile *profile = about->profile;
	bool has_costs[PROF_MOST_EVENTS] = {false};

	for (size_t i = 0; i < about->entries.count; i++) {
		if (size_of(about, i) > size_of(about, about->peak))
			about->peak = i;
		about->detailed_count += snapshot_of(about, i)->detailed;
		about->has_many_commands |=
			snapshot_of(about, i)->command != snapshot_of(about, 0)->command;
		for (size_t event = 0; event < profile->events.count; event++)
			has_costs[event] |= totals_of(about, i)[event] != 0;
		if (!about->is_heap)
			prof_add_costs(about->totals, totals_of(about, i), profile->events.count);
	}
	if (about->is_heap && about->entries.count)
		prof_add_costs(about->totals, totals_of(about, about->peak), profile->events.count);

	struct prof_metric_basis basis = {
		.vocabulary = {profile->events.at, profile->events.count, profile->definitions.at,
			       profile->definitions.count, NULL},
		.leading_event = profile->default_event,
		.totals = about->totals,
		.has_costs = has_costs,
		.columns_each = 2,
		.is_coverage = prof_is_coverage(profile),
	};

	return prof_metrics_open_on(&about->metrics, &basis, about->opts);
}

static const char *format_of(const prof_profile *profile)
{
	return profile->inputs.count ? profile->inputs.at[0].format : "";
}

/* Not a description that is empty, or that holds for one dump only. */
static bool is_worth_noting(struct prof_span text)
{
	return !prof_span_ends(text, ":") && !prof_span_is(text, "(none)") &&
	       !prof_span_starts(text, "Trigger:") && !prof_span_starts(text, "Timerange:");
}

static prof_error *add_captions(const struct description *about)
{
	const prof_profile *profile = about->profile;
	const struct prof_snapshot *first = snapshot_of(about, 0);
	prof_table *table = about->table;
	const char *const lines[][2] = {
		{"Input:      ", prof_input_words(table, profile)},
		{"Format:     ", format_of(profile)},
		{"Command:    ",
		 first->command ? prof_string(profile, first->command) : profile->command},
		{"Date:       ", profile->date},
		{"Estimate:   ", profile->estimate},
	};

	for (size_t i = 0; i < PROF_COUNT(lines); i++)
		PROF_TRY(prof_caption_line(table, lines[i][0], lines[i][1], about->opts));
	for (size_t i = 0; i < PROF_MIN(first->descriptions.count, MOST_DESCRIPTIONS); i++) {
		const char *text = prof_string(
			profile, profile->descriptions.at[first->descriptions.first + i]);

		if (is_worth_noting(prof_span_trim(prof_span_of(text))))
			PROF_TRY(prof_caption_line(table, "Note:       ", text, about->opts));
	}
	if (!about->is_heap || about->entries.count == 1)
		return NULL;
	prof_table_caption(table, "Snapshots:  %s, of which %s detailed%s",
			   prof_amount((int64_t)about->entries.count, NULL).text,
			   prof_amount((int64_t)about->detailed_count, NULL).text,
			   about->heap_count > 1
				   ? prof_table_printf(table, ", in %zu heaps", about->heap_count)
				   : "");
	prof_table_caption(table, "Peak:       %s, in snapshot %u",
			   prof_amount(size_of(about, about->peak),
				       profile->events.at[profile->default_event].unit)
				   .text,
			   (unsigned)about->entries.at[about->peak].number);
	return NULL;
}

/* The metrics from @first to before @end, which are all recorded or all derived. */
static void add_events(const struct description *about, const char *key, size_t first, size_t end)
{
	enum { NAME, TOTAL, DEFINITION, DESCRIPTION };
	const struct prof_metrics *metrics = &about->metrics;
	prof_table *events = prof_table_new_inner(about->table);
	bool is_derived = first > 0, at_peak = about->is_heap && about->entries.count > 1;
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
		prof_value total = prof_metric_value(metrics, i, about->totals);

		prof_table_add_row(events, (struct prof_row_style){0});
		prof_table_set(events, NAME, prof_table_text(events, metric->name));
		prof_table_set(events, TOTAL,
			       prof_text(prof_metric_words(metrics, i, events, total)));
		prof_table_set(
			events, DEFINITION,
			prof_table_text(events, is_derived ? metric->formula : metric->unit));
		prof_table_set(events, DESCRIPTION, prof_known_text(metric->description));
	}
	prof_table_add_property(about->table, (struct prof_column){.key = key}, prof_inner(events));
}

/* Those that are charged with costs. */
static int64_t count_functions(struct description *about, const struct prof_snapshot *snapshot)
{
	const prof_profile *profile = about->profile;
	int64_t count = 0;

	about->stamp++;
	for (size_t i = 0; i < snapshot->cells.count; i++) {
		prof_id key = profile->cell_keys.at[snapshot->cells.first + i];
		prof_id frame = profile->has_stacks ? profile->stacks.at[key].frame : key;
		prof_id function =
			profile->functions.at[profile->frames.at[frame].function].outermost;

		count +=
			function >= PROF_SYNTHETIC_COUNT && about->stamps[function] != about->stamp;
		about->stamps[function] = about->stamp;
	}
	return count;
}

enum { NUMBER, TIME, PID, THREAD, PART, DETAILED, FUNCTIONS, FIRST_TOTAL };

static void add_snapshot_columns(const struct description *about, prof_table *table,
				 enum prof_audience audience)
{
	bool for_people = audience == PROF_PEOPLE;
	enum prof_audience of_heaps = about->is_heap ? PROF_EVERYONE : PROF_PROGRAMS;
	const char *time_unit = about->profile->time_unit;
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
			      .audience = about->detailed_count < about->entries.count
						  ? PROF_EVERYONE
						  : PROF_PROGRAMS},
		[FUNCTIONS] = {.key = "functions", .look = PROF_LOOK_AMOUNT},
	};
	struct prof_column text = {
		.key = "trigger", .look = PROF_LOOK_TEXT, .omitted_if_null = for_people};

	for (size_t i = 0; i < PROF_COUNT(columns); i++)
		prof_table_add_column(table, columns[i]);
	prof_metrics_add_columns(&about->metrics, table, "totals", NULL);
	prof_table_add_column(table, text);
	text.key = "command";
	text.audience = about->has_many_commands ? PROF_EVERYONE : PROF_PROGRAMS;
	prof_table_add_column(table, text);
}

static void add_snapshot(struct description *about, prof_table *table, size_t entry,
			 enum prof_audience audience)
{
	const struct prof_snapshot *snapshot = snapshot_of(about, entry);
	size_t trigger = FIRST_TOTAL + about->metrics.all.count;
	bool is_peak = about->is_heap && entry == about->peak;

	prof_table_add_row(table, (struct prof_row_style){.audience = audience,
							  .emphasis = is_peak ? PROF_ROW_STRONG
									      : PROF_ROW_NORMAL});
	if (about->is_heap)
		prof_table_set(table, NUMBER, prof_integer(about->entries.at[entry].number));
	prof_table_set(table, TIME, prof_number(snapshot->time));
	prof_table_set(table, PID, prof_known_integer(snapshot->pid));
	prof_table_set(table, THREAD, prof_known_integer(snapshot->thread));
	prof_table_set(table, PART, prof_known_integer(snapshot->part));
	prof_table_set(table, DETAILED, prof_boolean(snapshot->detailed));
	if (snapshot->detailed)
		prof_table_set(table, FUNCTIONS, prof_integer(count_functions(about, snapshot)));
	prof_metrics_set(&about->metrics, table, FIRST_TOTAL, totals_of(about, entry));
	prof_table_set(table, trigger,
		       prof_known_text(prof_string(about->profile, snapshot->trigger)));
	prof_table_set(table, trigger + 1,
		       prof_known_text(prof_string(about->profile, snapshot->command)));
}

/* The greatest snapshot of each heap. */
static void add_peaks(struct description *about, prof_table *table)
{
	for (size_t i = 0, peak = 0; i < about->entries.count; i++) {
		if (size_of(about, i) > size_of(about, peak))
			peak = i;
		if (i + 1 == about->entries.count ||
		    snapshot_of(about, i + 1)->series != snapshot_of(about, i)->series) {
			add_snapshot(about, table, peak, PROF_PEOPLE);
			peak = i + 1;
		}
	}
	prof_table_footnote(table, "Each heap's peak is shown; --pid lists the snapshots of one.");
}

/* The detailed snapshots at even steps, and the peak. */
static void add_selection(struct description *about, prof_table *table, size_t most)
{
	bool shows_all = most >= about->entries.count;
	size_t step = about->detailed_count ? (about->detailed_count - 1) / most + 1 : 1;
	size_t seen = 0, shown = 0;

	for (size_t i = 0; i < about->entries.count; i++) {
		bool is_due = snapshot_of(about, i)->detailed &&
			      (seen++ % step == 0 || seen == about->detailed_count);

		if (shows_all || is_due || i == about->peak) {
			add_snapshot(about, table, i, PROF_PEOPLE);
			shown++;
		}
	}
	if (shown < about->entries.count)
		prof_table_footnote(table, "%zu of %s snapshots are shown; --top 0 shows all.",
				    shown, prof_amount((int64_t)about->entries.count, NULL).text);
}

/* People get a table of their own, so that it follows the events and can be brief. */
static void add_snapshots(struct description *about)
{
	prof_table *brief = prof_table_new_inner(about->table);
	size_t most = prof_option_count(about->opts, PROF_OPT_TOP, ROWS_FOR_PEOPLE);

	add_snapshot_columns(about, about->table, PROF_PROGRAMS);
	for (size_t i = 0; i < about->entries.count && !prof_for_people(about->opts); i++)
		add_snapshot(about, about->table, i, PROF_PROGRAMS);
	add_snapshot_columns(about, brief, PROF_PEOPLE);
	if (about->heap_count > 1 && about->entries.count > about->heap_count && most)
		add_peaks(about, brief);
	else
		add_selection(about, brief, most ? most : SIZE_MAX);
	prof_table_add_property(about->table,
				(struct prof_column){.key = "brief", .audience = PROF_PEOPLE},
				prof_inner(brief));
}

static void add_properties(const struct description *about)
{
	const prof_profile *profile = about->profile;
	prof_table *table = about->table;

	prof_table_add_fact(table, "format", prof_known_text(format_of(profile)));
	prof_table_add_fact(table, "command", prof_known_text(profile->command));
	prof_table_add_fact(table, "date", prof_known_text(profile->date));
	add_events(about, "events", 0, profile->events.count);
	add_events(about, "derived", profile->events.count, about->metrics.all.count);
	prof_table_add_fact(table, "default_event",
			    prof_text(profile->events.at[profile->default_event].name));
	prof_table_add_fact(table, "peak", prof_integer(size_of(about, about->peak)));
	prof_table_add_fact(table, "time_unit", prof_known_text(profile->time_unit));
	if (*profile->estimate)
		prof_table_add_fact(table, "estimated", prof_boolean(true));
}

prof_error *prof_describe(prof_table **out, const prof_profile *profile, const prof_options *opts)
{
	struct description about = {
		.profile = profile, .opts = opts, .is_heap = prof_is_heap(profile)};
	prof_error *err;

	if ((err = prof_require_detail(profile, PROF_FOR_INFO, opts)) ||
	    (err = choose_entries(&about)) || (err = survey(&about)) ||
	    (err = PROF_NEW(&about.stamps, profile->functions.count)) ||
	    (err = prof_table_new(&about.table, "snapshots")) || (err = add_captions(&about)))
		goto done;
	add_properties(&about);
	add_snapshots(&about);
done:
	free(about.stamps);
	free(about.entries.at);
	prof_metrics_close(&about.metrics);
	return prof_table_finish(out, about.table, err);
}
