#include "libprof/questions/overlays.h"

#include "libprof/base/amounts.h"
#include "libprof/base/sink.h"

static prof_value list_points(prof_table *table, const struct prof_band_curve *curve, bool as_times)
{
	prof_table *list = prof_table_new_inner(table);

	prof_table_add_key(list, "");
	for (const struct prof_curve_point *point = curve->points;
	     point < curve->points + curve->count; point++) {
		prof_table_add_row(list, (struct prof_row_style){0});
		prof_table_set(list, 0,
			       as_times ? prof_real(point->time) : prof_integer(point->value));
	}
	return prof_inner(list);
}

static void add_curves(prof_table *table, const struct prof_bands *bands)
{
	prof_table *list = prof_table_new_inner(table);
	size_t name = prof_table_add_key(list, "name"), peak = prof_table_add_key(list, "peak");
	size_t times = prof_table_add_key(list, "times"),
	       values = prof_table_add_key(list, "values");

	for (size_t i = 0; i < bands->curves.count; i++) {
		const struct prof_band_curve *curve = &bands->curves.at[i];

		prof_table_add_row(list, (struct prof_row_style){0});
		prof_table_set(list, name, prof_text(curve->name));
		prof_table_set(list, peak, prof_integer(curve->greatest->value));
		prof_table_set(list, times, list_points(table, curve, true));
		prof_table_set(list, values, list_points(table, curve, false));
		prof_table_caption(table, "%s up to %s", curve->name,
				   prof_amount(curve->greatest->value, bands->unit).text);
	}
	prof_table_add_fact(table, "curves", prof_inner(list));
}

static void add_marks(prof_table *table, const struct prof_bands *bands)
{
	prof_table *list = prof_table_new_inner(table);
	size_t time = prof_table_add_key(list, "time"), label = prof_table_add_key(list, "label");

	for (size_t i = 0; i < bands->marks.count; i++) {
		const struct prof_band_mark *mark = &bands->marks.at[i];

		prof_table_add_row(list, (struct prof_row_style){0});
		prof_table_set(list, time, prof_real(mark->time));
		prof_table_set(list, label, *mark->label ? prof_text(mark->label) : prof_null());
	}
	prof_table_add_fact(table, "marks", prof_inner(list));
}

void prof_add_overlays(prof_table *table, const struct prof_bands *bands)
{
	if (bands->curves.count)
		add_curves(table, bands);
	if (bands->marks.count)
		add_marks(table, bands);
}

struct prof_overlay_columns prof_add_overlay_columns(prof_table *table,
						     const struct prof_bands *bands)
{
	struct prof_overlay_columns columns = {.first = table->columns.count};

	for (size_t i = 0; i < bands->curves.count; i++)
		prof_table_add_key(table, bands->curves.at[i].name);
	if (bands->labelled_mark_count)
		prof_table_add_key(table, "marks");
	return columns;
}

prof_error *prof_set_overlay_cells(prof_table *table, const struct prof_bands *bands,
				   struct prof_overlay_columns *columns, size_t index)
{
	double time = bands->timeline.samples[index].time;
	bool is_last = index + 1 == bands->timeline.count;
	struct prof_sink labels = {0};

	for (size_t i = 0; i < bands->curves.count; i++) {
		const struct prof_curve_point *point = prof_curve_at(&bands->curves.at[i], time);

		if (point)
			prof_table_set(table, columns->first + i, prof_integer(point->value));
	}
	for (; columns->next_mark < bands->marks.count; columns->next_mark++) {
		const struct prof_band_mark *mark = &bands->marks.at[columns->next_mark];

		if (mark->time > time && !is_last)
			break;
		if (*mark->label)
			prof_printf(&labels, "%s%s", labels.size ? "; " : "", mark->label);
	}
	if (labels.size)
		prof_table_set(table, columns->first + bands->curves.count,
			       prof_table_text(table, prof_sink_text(&labels)));
	return prof_sink_close(&labels, NULL);
}
