/* prof_coverage(): a profile of coverage, copied from one or measured on binaries. */
#include "libprof/analysis/coverage/result.h"
#include "libprof/analysis/selection/open.h"
#include "libprof/model/detail.h"
#include "libprof/model/messages.h"
#include "libprof/options/path-map.h"

#include <libprof/analysis.h>

struct job {
	struct prof_listener listener;
	prof_options *opts; /* a copy, whose messages the result keeps too */
	struct prof_coverage_result result;
	struct prof_view view;
	struct prof_patterns objects;
	prof_id *copied_files, *copied_functions; /* the result's, by those of the profile */
};

prof_error *prof_intern_source(struct prof_coverage_result *result, const char *path,
			       prof_id *string)
{
	char *mapped;

	PROF_TRY(prof_map_path(&mapped, path, result->opts));

	prof_error *err =
		prof_intern_path(result->builder, prof_span_of(mapped ? mapped : path), string);

	free(mapped);
	return err;
}

/* Replace the string *@file of the profile with that of the result. */
static prof_error *copy_file(struct job *job, prof_id *file)
{
	prof_id *copy = &job->copied_files[*file];

	if (*copy == PROF_NONE)
		PROF_TRY(prof_intern_source(&job->result, prof_string(job->view.profile, *file),
					    copy));
	*file = *copy;
	return NULL;
}

/* *@copy stays PROF_NONE if its object is not wanted. */
static prof_error *copy_function(struct job *job, struct prof_function function, prof_id *copy)
{
	const prof_profile *profile = job->view.profile;
	const char *object_name = prof_string(profile, function.object);
	prof_builder *builder = job->result.builder;

	if (job->objects.list.count && !prof_patterns_match(&job->objects, object_name))
		return NULL;
	PROF_TRY(prof_intern(builder, profile->strings.list.at[function.name], &function.name));
	PROF_TRY(prof_intern(builder, prof_span_of(object_name), &function.object));
	PROF_TRY(copy_file(job, &function.file));
	return prof_intern_function(builder, function.name, function.file, function.object, copy);
}

static prof_error *copy_cell(struct job *job, const struct prof_coverage_events *events,
			     size_t cell)
{
	const struct prof_view *view = &job->view;
	struct prof_frame place = view->profile->frames.at[prof_view_frame(view, cell)];
	struct prof_hits hits = prof_hits_from(events, prof_view_costs(view, cell));
	prof_id *function = &job->copied_functions[place.function];

	if (*function == PROF_NONE)
		PROF_TRY(copy_function(job, view->profile->functions.at[place.function], function));
	if (*function == PROF_NONE)
		return NULL;
	place.function = *function;
	PROF_TRY(copy_file(job, &place.file));
	return prof_coverage_add(job->result.builder, &job->result.events, &place, &hits);
}

/* What only writers need. */
static prof_error *copy_remnants(prof_builder *builder, const prof_profile *profile)
{
	for (size_t i = 0; i < profile->linkages.count; i++) {
		struct prof_linkage linkage = profile->linkages.at[i];

		PROF_TRY(prof_intern(builder, profile->strings.list.at[linkage.name],
				     &linkage.name));
		PROF_TRY(prof_intern(builder, profile->strings.list.at[linkage.symbol],
				     &linkage.symbol));
		PROF_TRY(PROF_APPEND(&builder->profile->linkages, linkage));
	}
	for (size_t i = 0; i < profile->unread.count; i++)
		PROF_TRY(prof_builder_pass_over(builder, profile->unread.at[i]));
	return NULL;
}

/* A profile that is coverage already. */
static prof_error *copy_all(struct job *job)
{
	const struct prof_view *view = &job->view;
	struct prof_coverage_events events = prof_coverage_events_of(view->profile);
	prof_builder *builder = job->result.builder;
	enum prof_coverage_event last = PROF_COV_INSTRUCTIONS_RUN;

	if (events.index[PROF_COV_LINES] == PROF_NONE)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "the profile has no event DebugInfo, so it does "
				 "not say which lines have code");
	while (events.index[last] == PROF_NONE)
		last--;
	PROF_TRY(prof_coverage_begin(&job->result.events, builder, last));
	PROF_TRY(prof_new_ids(&job->copied_files, view->profile->strings.list.count));
	PROF_TRY(prof_new_ids(&job->copied_functions, view->profile->functions.count));
	for (size_t cell = 0; cell < view->cell_count; cell++)
		PROF_TRY(copy_cell(job, &events, cell));
	if (job->objects.list.count && !builder->profile->cell_keys.count)
		return prof_fail(
			PROF_ERR_USAGE,
			"--object matches no program or library; choose files with --focus");
	return copy_remnants(builder, view->profile);
}

/* A report on the result may get the same --pid, --thread and --part, so those must match it. */
static prof_error *copy_labels(struct prof_coverage_result *result, const prof_profile *profile)
{
	prof_builder *builder = result->builder;

	for (size_t i = 0; i < profile->inputs.count; i++)
		PROF_TRY(prof_builder_add_input(builder, profile->inputs.at[i]));
	builder->labels = (struct prof_snapshot){
		.pid = (uint32_t)prof_option_count(result->opts, PROF_OPT_PID, 0),
		.thread = (uint32_t)prof_option_count(result->opts, PROF_OPT_THREAD, 0),
		.part = (uint32_t)prof_option_count(result->opts, PROF_OPT_PART, 0)};
	PROF_TRY(prof_intern(builder, prof_span_of(profile->command), &builder->labels.command));
	return prof_intern_text(builder, prof_span_of(profile->estimate),
				&builder->profile->estimate);
}

/* Focus, hide and rename are for reports on the result. Here they would hide that code ran. */
static prof_error *open_view(struct prof_view *view, const prof_profile *profile,
			     const prof_options *opts)
{
	prof_options *unfiltered;

	PROF_TRY(prof_options_copy(&unfiltered, opts));
	prof_option_remove(unfiltered, PROF_OPT_FOCUS);
	prof_option_remove(unfiltered, PROF_OPT_HIDE);
	prof_option_remove(unfiltered, PROF_OPT_RENAME);

	prof_error *err = prof_view_open(view, profile, unfiltered, PROF_VIEW_AS_RECORDED);

	prof_options_free(unfiltered);
	return err;
}

static prof_error *make_coverage(prof_profile **out, struct job *job, const prof_profile *profile)
{
	struct prof_coverage_result *result = &job->result;

	PROF_TRY(prof_require_detail(profile, PROF_FOR_COVERAGE, job->listener.given));
	PROF_TRY(prof_builder_create(&result->builder, PROF_KEEP_ALL));
	job->listener.profile = result->builder->profile;
	PROF_TRY(prof_inherit_messages(job->listener.profile, profile));
	PROF_TRY(prof_listen(&job->listener, &job->opts));
	result->opts = job->opts;
	PROF_TRY(prof_patterns_load(&job->objects, result->opts, PROF_OPT_OBJECT));
	PROF_TRY(prof_patterns_load(&result->focus, result->opts, PROF_OPT_FOCUS));
	PROF_TRY(open_view(&job->view, profile, result->opts));
	PROF_TRY(copy_labels(result, profile));
	PROF_TRY(prof_is_coverage(profile)
			 ? copy_all(job)
			 : prof_measure_binaries(result, &job->view, &job->objects));
	PROF_TRY(prof_builder_finish(out, result->builder));
	if (prof_option_given(result->opts, PROF_OPT_EXCLUSIONS))
		PROF_TRY(prof_coverage_exclude(*out, result->opts));
	return job->listener.lost_one ? prof_no_memory() : prof_coverage_unite(*out);
}

prof_error *prof_coverage(prof_profile **out, const prof_profile *profile, const prof_options *opts)
{
	struct job job = {.listener.given = opts};

	*out = NULL;

	prof_error *err = make_coverage(out, &job, profile);

	if (err) {
		prof_profile_free(*out);
		*out = NULL;
	}
	prof_builder_free(job.result.builder);
	prof_patterns_clear(&job.result.focus);
	prof_patterns_clear(&job.objects);
	prof_view_close(&job.view);
	free(job.copied_files);
	free(job.copied_functions);
	prof_options_free(job.opts);
	return err;
}
