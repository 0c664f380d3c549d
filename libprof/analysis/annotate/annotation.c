#include "libprof/analysis/annotate/annotation.h"

#include "libprof/base/number.h"
#include "libprof/symbols/label.h"

/* How many files a brief annotation has by default, of those found and of those missing. */
#define USUAL_FOUND 20
#define USUAL_MISSING 5

static prof_error *match_functions(struct prof_annotation *annotation,
				   const struct prof_patterns *patterns)
{
	const prof_profile *profile = annotation->view->profile;
	bool any = false;

	PROF_TRY(PROF_NEW(&annotation->functions, profile->functions.count));
	for (size_t i = PROF_SYNTHETIC_COUNT; i < profile->functions.count; i++) {
		annotation->functions[i] = prof_function_matches_any(
			patterns, prof_function_name(profile, profile->functions.at[i].outermost),
			prof_string(profile, profile->functions.at[i].object));
		any |= annotation->functions[i];
	}
	return any ? NULL
		   : prof_fail(PROF_ERR_USAGE, "--function matches no function; `proftool summary "
					       "--top 0` lists them");
}

static prof_error *sum_sources(struct prof_annotation *annotation)
{
	const struct prof_view *view = annotation->view;
	size_t count = annotation->sources.files.count + 1;

	PROF_TRY(PROF_NEW(&annotation->listed, count));
	PROF_TRY(PROF_NEW(&annotation->source_costs, count * view->event_count));
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		prof_id frame = prof_view_frame(view, cell);

		if (annotation->functions &&
		    !annotation->functions[view->profile->frames.at[frame].function])
			continue;

		prof_id source = prof_source_of(&annotation->sources, frame);

		prof_add_costs(
			prof_source_costs(annotation, PROF_MIN(source, prof_no_source(annotation))),
			prof_view_costs(view, cell), view->event_count);
	}
	return NULL;
}

/* A selected function may have no cost of its own, and still make calls. */
static void flag_sources_of_functions(struct prof_annotation *annotation)
{
	const prof_profile *profile = annotation->view->profile;

	for (prof_id frame = 0; frame < profile->frames.count; frame++) {
		prof_id source;

		if (annotation->functions[profile->frames.at[frame].function] &&
		    (source = prof_source_of(&annotation->sources, frame)) != PROF_NONE)
			annotation->listed[source] = true;
	}
}

static const char *name_of(const struct prof_annotation *annotation, prof_id source)
{
	return prof_string(annotation->view->profile, annotation->sources.files.at[source].file);
}

static prof_error *match_files(struct prof_annotation *annotation,
			       const struct prof_patterns *files)
{
	bool any_matches = !files->list.count;

	if (annotation->functions)
		flag_sources_of_functions(annotation);
	for (prof_id source = 0; source < annotation->sources.files.count; source++) {
		const char *found = annotation->sources.files.at[source].found;
		bool of_functions = annotation->listed[source];
		bool has_costs = !prof_all_zero(prof_source_costs(annotation, source),
						annotation->view->event_count);

		annotation->listed[source] = false;
		if (files->list.count && !prof_patterns_match(files, name_of(annotation, source)) &&
		    !(found && prof_patterns_match(files, found)))
			continue;
		any_matches = true;
		if (annotation->functions ? of_functions : has_costs || files->list.count)
			PROF_TRY(PROF_APPEND(&annotation->chosen, source));
	}
	return any_matches ? NULL
			   : prof_fail(PROF_ERR_USAGE, "--file matches no source file; `proftool "
						       "summary --by file --top 0` lists them");
}

static struct prof_run run_of(const struct prof_annotation *annotation, prof_id source)
{
	return prof_run_of(&annotation->coverage_events, prof_source_costs(annotation, source));
}

static int by_cost(const void *first, const void *second, void *context)
{
	const struct prof_annotation *annotation = context;
	prof_id a = *(const prof_id *)first, b = *(const prof_id *)second;
	int order = annotation->is_coverage && !prof_option_given(annotation->opts, PROF_OPT_SORT)
			    ? PROF_ORDER(run_of(annotation, b).missed_lines,
					 run_of(annotation, a).missed_lines)
			    : prof_metrics_compare(annotation->metrics,
						   prof_source_costs(annotation, a),
						   prof_source_costs(annotation, b));

	if (!order)
		order = strcmp(name_of(annotation, a), name_of(annotation, b));
	return order ? order : PROF_ORDER(a, b);
}

/* A file that was found is measured against @found_costs: the C library may dwarf a short run. */
static bool matters(const struct prof_annotation *annotation, prof_id source,
		    const int64_t *found_costs)
{
	const int64_t *costs = prof_source_costs(annotation, source);
	const int64_t *totals = annotation->view->totals;

	if (annotation->is_selective)
		return true;
	if (prof_option_given(annotation->opts, PROF_OPT_THRESHOLD))
		return prof_metrics_reach(
			annotation->metrics, costs, totals,
			prof_option_number(annotation->opts, PROF_OPT_THRESHOLD, 0));
	if (!annotation->is_brief)
		return true;
	if (annotation->is_coverage)
		return run_of(annotation, source).missed_lines > 0 ||
		       run_of(annotation, source).ran == PROF_RAN_PARTLY;
	return prof_metrics_reach(annotation->metrics, costs,
				  annotation->sources.files.at[source].found ? found_costs : totals,
				  PROF_NEGLIGIBLE);
}

static prof_error *trim(struct prof_annotation *annotation)
{
	const prof_options *opts = annotation->opts;
	size_t top = prof_option_count(opts, PROF_OPT_TOP, 0), kept = 0;
	bool is_usual = annotation->is_brief && !annotation->is_selective &&
			!prof_option_given(opts, PROF_OPT_TOP) &&
			!prof_option_given(opts, PROF_OPT_THRESHOLD);
	size_t found_room = USUAL_FOUND, missing_room = USUAL_MISSING;
	bool lists_missing = !annotation->is_brief || annotation->is_selective ||
			     prof_option_given(opts, PROF_OPT_ASM);
	int64_t *found_costs;

	PROF_TRY(PROF_NEW(&found_costs, annotation->view->event_count));
	for (prof_id source = 0; source < annotation->sources.files.count; source++) {
		if (annotation->sources.files.at[source].found)
			prof_add_costs(found_costs, prof_source_costs(annotation, source),
				       annotation->view->event_count);
	}
	for (size_t i = 0; i < annotation->chosen.count && (!top || kept < top); i++) {
		prof_id source = annotation->chosen.at[i];
		const struct prof_source_file *file = &annotation->sources.files.at[source];
		bool is_near = file->found || file->candidates.count;
		size_t *room = is_near ? &found_room : &missing_room;

		if (!*room || !matters(annotation, source, found_costs))
			continue;
		*room -= is_usual;
		annotation->listed[source] = file->found || lists_missing;
		annotation->chosen.at[kept++] = source;
	}
	annotation->unchosen_count = annotation->chosen.count - kept;
	annotation->chosen.count = kept;
	free(found_costs);
	return NULL;
}

static prof_error *choose_sources(struct prof_annotation *annotation)
{
	struct prof_patterns functions = {0}, files = {0};
	prof_error *err;

	if ((err = prof_patterns_load(&functions, annotation->opts, PROF_OPT_FUNCTION)) ||
	    (err = prof_patterns_load(&files, annotation->opts, PROF_OPT_FILE)) ||
	    (functions.list.count && (err = match_functions(annotation, &functions))) ||
	    (err = sum_sources(annotation)) || (err = match_files(annotation, &files)))
		goto done;
	prof_sort(annotation->chosen.at, annotation->chosen.count, sizeof(prof_id), by_cost,
		  annotation);
	if ((err = trim(annotation)))
		goto done;
	/* Code with no source still has instructions. */
	if (prof_option_given(annotation->opts, PROF_OPT_ASM) && functions.list.count &&
	    !files.list.count &&
	    !prof_all_zero(prof_source_costs(annotation, prof_no_source(annotation)),
			   annotation->view->event_count)) {
		annotation->listed[prof_no_source(annotation)] = true;
		err = PROF_APPEND(&annotation->chosen, prof_no_source(annotation));
	}
done:
	prof_patterns_clear(&functions);
	prof_patterns_clear(&files);
	return err;
}

static void count_missing(struct prof_annotation *annotation)
{
	for (prof_id source = 0; source < annotation->sources.files.count; source++) {
		const struct prof_source_file *file = &annotation->sources.files.at[source];
		int64_t cost = prof_source_costs(annotation, source)[annotation->view->event];

		if (!file->found && !file->candidates.count && !file->is_built_in) {
			annotation->missing_count += cost != 0;
			annotation->missing_cost += cost;
		}
	}
}

prof_error *prof_annotation_open(struct prof_annotation *annotation,
				 struct prof_selection *selection,
				 const struct prof_metrics *metrics, bool is_brief,
				 const prof_options *opts)
{
	const struct prof_view *view = &selection->view;

	*annotation = (struct prof_annotation){
		.opts = opts,
		.is_brief = is_brief,
		.is_coverage = prof_is_coverage(view->profile),
		.coverage_events = prof_coverage_events_of(view->profile),
		.is_selective = prof_option_given(opts, PROF_OPT_FILE) ||
				prof_option_given(opts, PROF_OPT_FUNCTION),
		.view = view,
		.metrics = metrics,
	};
	PROF_TRY(prof_sources_find(&annotation->sources, view->profile, opts,
				   PROF_SOURCES_ANYWHERE));
	if (!annotation->sources.files.count)
		prof_warn(opts, "the profile names no source files; `proftool summary` shows what "
				"it does hold");
	PROF_TRY(choose_sources(annotation));
	count_missing(annotation);

	struct prof_line_choice choice = {.sources = annotation->listed,
					  .functions = annotation->functions};

	PROF_TRY(prof_lines_collect(&annotation->lines, selection, &annotation->sources, choice));
	if (!prof_option_given(opts, PROF_OPT_ASM))
		return NULL;
	return prof_instructions_collect(&annotation->instructions, view, &annotation->sources,
					 choice, opts);
}

void prof_annotation_close(struct prof_annotation *annotation)
{
	prof_instructions_clear(&annotation->instructions);
	prof_lines_clear(&annotation->lines);
	free(annotation->listed);
	free(annotation->chosen.at);
	free(annotation->functions);
	free(annotation->source_costs);
	prof_sources_clear(&annotation->sources);
}
