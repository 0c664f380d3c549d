#include "formats/load/series.h"

#include "formats/load/join.h"
#include "formats/load/run-folder.h"
#include "libprof/analysis/selection/open.h"
#include "libprof/symbols/stripped.h"

/* A shell lists run-10 before run-2. */
static void check_order(const char *const *paths, size_t count, const prof_options *opts)
{
	size_t late = 0;

	for (size_t i = 1; i < count; i++) {
		if (strcmp(paths[i - 1], paths[i]) > 0)
			return;
		if (!late && strverscmp(paths[i - 1], paths[i]) > 0)
			late = i;
	}
	if (late)
		prof_warn(
			opts,
			"%s comes before %s, since a series is in the order given; `ls -dv` lists "
			"names by their numbers",
			paths[late - 1], paths[late]);
}

prof_error *prof_list_points(struct prof_files *points, const char *const *paths, size_t count,
			     const prof_options *opts)
{
	if (count == 1) {
		points->lists_directories = true;
		PROF_TRY(prof_files_add(points, paths, 1));
		if (!prof_is_run_folder(points))
			return NULL;
		points->list.count = 0;
	}
	check_order(paths, count, opts);
	for (size_t i = 0; i < count; i++)
		PROF_TRY(PROF_APPEND(&points->list, (struct prof_file){paths[i], true}));
	return NULL;
}

/* A level is what stands alone in each snapshot, and so a run's costs become one. */
static prof_error *declare_events(prof_builder *builder, const prof_profile *point)
{
	prof_profile *profile = builder->profile;

	for (size_t i = 0; i < point->events.count; i++) {
		const prof_event *event = &point->events.at[i];
		prof_id id;

		PROF_TRY(prof_builder_event(builder, prof_span_of(event->name), event->unit,
					    event->rule == PROF_FLOW ? PROF_LEVEL : event->rule,
					    &id));
		PROF_TRY(prof_intern_text(builder, prof_span_of(event->description),
					  &profile->events.at[id].description));
		if (i == point->default_event && !builder->default_event)
			builder->default_event = profile->events.at[id].name;
	}
	for (size_t i = 0; i < point->definitions.count; i++) {
		const struct prof_definition *definition = &point->definitions.at[i];

		PROF_TRY(prof_builder_define(builder, prof_span_of(definition->name),
					     prof_span_of(definition->formula),
					     prof_span_of(definition->description)));
	}
	return NULL;
}

static void warn_of_missing_events(const struct prof_series *series, const prof_profile *point,
				   const char *path)
{
	const prof_builder *builder = series->builder;

	for (size_t i = 0; builder->earlier_events && i < builder->profile->events.count; i++) {
		const char *name = builder->profile->events.at[i].name;
		bool is_new = i >= builder->earlier_events;

		if (is_new || prof_find_event(point, prof_span_of(name)) == PROF_NONE) {
			prof_warn(series->opts, "%s: %s does not record %s, which is shown as 0",
				  path, is_new ? "an earlier input" : "it", name);
			return;
		}
	}
}

static prof_error *keep_first_text(prof_builder *builder, const char **kept, const char *text)
{
	return **kept ? NULL : prof_intern_text(builder, prof_span_of(text), kept);
}

static prof_error *copy_facts(prof_builder *builder, const prof_profile *point)
{
	prof_profile *profile = builder->profile;

	profile->is_series = true;
	profile->is_series_of_costs |= !prof_is_heap(point);
	profile->is_haskell |= point->is_haskell;
	profile->site_depth = PROF_MAX(profile->site_depth, point->site_depth);
	profile->folded |= point->folded;
	profile->sampling_advice = "pass more inputs";
	for (size_t i = 0; i < point->inputs.count; i++)
		PROF_TRY(prof_builder_add_input(builder, point->inputs.at[i]));
	for (size_t i = 0; i < point->unread.count; i++)
		PROF_TRY(prof_builder_pass_over(builder, point->unread.at[i]));
	PROF_TRY(keep_first_text(builder, &profile->date, point->date));
	PROF_TRY(keep_first_text(builder, &profile->estimate, point->estimate));
	PROF_TRY(keep_first_text(builder, &profile->root_label, point->root_label));
	return keep_first_text(builder, &profile->threshold_label, point->threshold_label);
}

/* A whole run has no time of this kind: its clock started with it. */
static prof_error *note_time(struct prof_series *series, const prof_profile *point)
{
	int64_t taken_at = point->inputs.at->taken_at;
	bool is_first = !series->builder->profile->snapshots.count;
	const char *unit = taken_at ? "seconds" : point->time_unit;

	if (!taken_at && !(prof_has_clock(point) && point->snapshots.count == 1))
		return NULL;
	if (is_first) {
		series->first_taken_at = taken_at;
		PROF_TRY(prof_intern_text(series->builder, prof_span_of(unit), &series->time_unit));
	}
	if (!series->time_unit || strcmp(unit, series->time_unit) != 0 ||
	    !taken_at != !series->first_taken_at)
		return NULL;
	return PROF_APPEND(&series->times,
			   taken_at ? (double)(taken_at - series->first_taken_at) / 1e9
				    : point->snapshots.at->time);
}

static prof_error *begin_point(struct prof_series *series, const struct prof_view *view,
			       const char *path)
{
	prof_builder *builder = series->builder;
	const prof_profile *point = view->profile;
	const struct prof_snapshot *shown = prof_slice_snapshot(view, 0);
	uint32_t input = (uint32_t)builder->profile->inputs.count;
	struct prof_span name = prof_span_of(path);

	name.size -= name.size > 1 && prof_span_ends(name, "/");
	PROF_TRY(copy_facts(builder, point));
	PROF_TRY(prof_builder_set_shape(builder, point->has_stacks));
	PROF_TRY(declare_events(builder, point));
	PROF_TRY(note_time(series, point));
	builder->labels = (struct prof_snapshot){.input = input, .has_no_exit = true};
	PROF_TRY(prof_intern(builder, name, &builder->labels.point));
	PROF_TRY(prof_intern(builder, point->strings.list.at[shown->command],
			     &builder->labels.command));
	PROF_TRY(prof_builder_begin(builder));
	warn_of_missing_events(series, point, path);
	return NULL;
}

/* The other options apply to the series, but a heap is to be at the peak of the event in view. */
static prof_error *open_point(struct prof_view *view, const prof_profile *point,
			      const prof_options *opts)
{
	const char *shown = prof_option_item(opts, PROF_OPT_SHOW, 0);
	prof_options *choice;

	PROF_TRY(prof_options_new(&choice));

	prof_error *err = shown ? prof_options_set(choice, "show", shown) : NULL;

	if (!err)
		err = prof_view_open(view, point, choice, PROF_VIEW_AS_RECORDED);
	prof_options_free(choice);
	return err;
}

static prof_error *check_point(const prof_profile *point, const prof_options *opts)
{
	if (prof_is_coverage(point))
		return prof_fail(PROF_ERR_UNSUITABLE, "coverage makes no --series");
	/* Read again, the costs would pass for a heap's, and be charged to their callers. */
	if (!prof_is_heap(point) && prof_option_is(opts, PROF_OPT_READ_FOR, "convert"))
		return prof_fail(PROF_ERR_UNSUITABLE, "only a --series of heaps can be converted");
	return NULL;
}

static prof_error *compare_addresses(struct prof_series *series, const prof_profile *point)
{
	if (series->has_moved_code)
		return NULL;
	return prof_stripped_code_has_moved(&series->has_moved_code, series->builder->profile,
					    point);
}

prof_error *prof_series_add(struct prof_series *series, const prof_profile *point, const char *path)
{
	struct prof_view view = {0};
	prof_error *err;

	if (!(err = check_point(point, series->opts)) &&
	    !(err = compare_addresses(series, point)) &&
	    !(err = open_point(&view, point, series->opts)) &&
	    !(err = begin_point(series, &view, path)))
		err = prof_join_costs(series->builder, &view);
	prof_view_close(&view);
	return prof_error_locate(err, path, 0);
}

static bool has_own_times(const struct prof_series *series)
{
	const prof_profile *profile = series->builder->profile;
	const double *times = series->times.at;

	if (!times || series->times.count < profile->snapshots.count)
		return false;
	for (size_t i = 1; i < series->times.count; i++) {
		if (times[i] >= times[i - 1])
			continue;
		prof_warn(series->opts,
			  "%s was recorded before %s, but is given after it; so the inputs are "
			  "placed by their order, and not by their times",
			  prof_string(profile, profile->snapshots.at[i].point),
			  prof_string(profile, profile->snapshots.at[i - 1].point));
		return false;
	}
	return *PROF_LAST(&series->times) > times[0];
}

void prof_series_finish(struct prof_series *series)
{
	prof_profile *profile = series->builder->profile;
	bool is_timed = has_own_times(series);

	profile->time_unit = is_timed ? series->time_unit : PROF_BY_POSITION;
	for (size_t i = 0; i < profile->snapshots.count; i++)
		profile->snapshots.at[i].time = is_timed ? series->times.at[i] : (double)i + 1;
	/* Snapshots on Massif's clock are of one process, whichever sites each has. */
	if (is_timed && !series->first_taken_at)
		series->has_moved_code = false;
	if (series->has_moved_code)
		prof_note(series->opts, PROF_STRIPPED_CODE_MOVED);
}

/* As numbers, 095959 and 100000 are far apart. */
static void suggest_for_dumps(const prof_profile *profile, const prof_options *opts)
{
	struct prof_span number = prof_dump_number(profile->inputs.at->path);

	if (strcmp(profile->time_unit, "dumps") == 0 && number.size >= strlen("HHMMSS"))
		prof_note(opts,
			  "taking %.*s for the number of a dump; if it is a date or a time of day, "
			  "use --series",
			  PROF_QUOTE(number));
}

void prof_suggest_series(const prof_profile *profile, const prof_options *opts)
{
	const struct prof_source *inputs = profile->inputs.at;

	if (profile->inputs.count < 2 || profile->is_series)
		return;
	if (prof_is_heap(profile)) {
		suggest_for_dumps(profile, opts);
		return;
	}
	for (size_t i = 1; i < profile->inputs.count; i++) {
		if (!inputs[i - 1].taken_at || inputs[i].taken_at <= inputs[i - 1].taken_at)
			return;
	}
	prof_note(opts,
		  "adding up %zu profiles that were taken one after another; --series puts them on "
		  "one timeline",
		  profile->inputs.count);
}
