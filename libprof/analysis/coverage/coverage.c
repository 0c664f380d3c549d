/* prof_coverage(): which binaries to measure, and what to say when that cannot be done. */
#include "libprof/analysis/coverage/measure.h"
#include "libprof/analysis/selection/open.h"
#include "libprof/model/detail.h"
#include "libprof/model/machine-code.h"
#include "libprof/model/messages.h"
#include "libprof/symbols/system-paths.h"

#include <libprof/analysis.h>

#define HOW_TO_RECORD                                                                              \
	"record with `proftool record --tool coverage`, or with `valgrind --tool=callgrind "       \
	"--dump-instr=yes --skip-plt=no`"
#define SEE_WHAT_RAN "`proftool summary --by object` lists what ran"

struct job {
	struct prof_listener listener;
	prof_options *opts; /* a copy, whose messages the result keeps too */
	struct prof_coverage_result result;
	struct prof_view view;
	struct prof_patterns objects;
	prof_id *copied_files, *copied_functions; /* the result's, by those of the profile */
	prof_sample_list samples;
	PROF_ARRAY(struct prof_covered) binaries;
	size_t programs;                   /* binaries that are not libraries */
	PROF_ARRAY(const char *) stripped; /* binaries without debug information */
};

static prof_error *choose_binaries(struct job *job)
{
	const prof_profile *profile = job->view.profile;
	const struct prof_code_sample *samples = job->samples.at;

	for (size_t first = 0, next = 0; first < job->samples.count; first = next) {
		const char *name = prof_string(profile, samples[first].object);

		while (next < job->samples.count && samples[next].object == samples[first].object)
			next++;
		if (job->objects.list.count ? !prof_patterns_match(&job->objects, name)
					    : prof_is_system_binary(name))
			continue;

		struct prof_covered covered = {profile, name,
					       .samples = {samples + first, next - first}};

		job->programs += !prof_is_library_name(name);
		PROF_TRY(PROF_APPEND(&job->binaries, covered));
	}
	if (job->binaries.count)
		return NULL;
	if (!job->samples.count)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "the profile has no code of any program or library in it");
	if (job->objects.list.count)
		return prof_fail(PROF_ERR_USAGE,
				 "--object matches no program or library; " SEE_WHAT_RAN);
	return prof_fail(PROF_ERR_UNSUITABLE,
			 "only the system's code ran. Choose from it with --object, or if a script "
			 "started your program, record with --trace-children=yes; " SEE_WHAT_RAN);
}

static void warn_if_newer(const struct prof_covered *covered, const prof_options *opts)
{
	const prof_profile *profile = covered->profile;
	const struct prof_elf_file *file = &covered->binary->file;

	for (size_t i = 0; i < profile->inputs.count; i++) {
		if (!profile->inputs.at[i].is_file ||
		    profile->inputs.at[i].modified >= file->modified)
			return;
	}
	/* A binary from elsewhere is a copy, and a copy is always newer. */
	if (profile->inputs.count && strcmp(file->path, covered->name) == 0)
		prof_warn(opts,
			  "%s is newer than the profile, though what ran is still at the same "
			  "addresses and lines; record again if it has changed",
			  covered->name);
}

/* Someone else's library should not stop a report, unless the report is a gate. */
static bool may_leave_out(const struct job *job, const char *name)
{
	return prof_is_library_name(name) && job->binaries.count > 1 && !job->objects.list.count &&
	       !prof_is_strict(job->result.opts);
}

static prof_error *take_flaw(struct prof_binary *binary)
{
	prof_error *flaw = binary->flaw;

	binary->flaw = NULL;
	return flaw;
}

static prof_error *leave_out(const struct job *job, const struct prof_covered *covered)
{
	if (!may_leave_out(job, covered->name))
		return take_flaw(covered->binary);
	prof_warn(job->result.opts, "%s is left out: %s", covered->name,
		  prof_error_message(covered->binary->flaw));
	return NULL;
}

static prof_error *measure_binary(struct job *job, struct prof_covered *covered)
{
	const prof_options *opts = job->result.opts;
	bool is_main = job->programs == 1 && !prof_is_library_name(covered->name);

	PROF_TRY(prof_binary_open(&covered->binary, covered->name, is_main, opts));
	if (!covered->binary)
		return prof_fail(
			PROF_ERR_UNSUITABLE,
			"%s is gone, or is not an ELF file. Say where it is now with --binary "
			"or --path-map, or choose other binaries with --object",
			covered->name);
	if (!covered->binary->unit_map.count)
		return covered->binary->flaw ? leave_out(job, covered)
					     : PROF_APPEND(&job->stripped, covered->name);
	PROF_TRY(prof_covered_read(covered, opts));
	if (prof_is_damage(covered->binary->flaw))
		return leave_out(job, covered);
	PROF_TRY(prof_covered_verify(covered));
	warn_if_newer(covered, opts);
	PROF_TRY(prof_measure(&job->result, covered));
	if (prof_is_damage(covered->binary->flaw))
		return take_flaw(covered->binary);
	prof_binary_warn(covered->binary, opts);
	return NULL;
}

static prof_error *report_stripped(const struct job *job)
{
	const prof_options *opts = job->result.opts;

	for (size_t i = 0; i < job->stripped.count; i++) {
		const char *name = job->stripped.at[i];

		if (job->stripped.count == job->binaries.count || !may_leave_out(job, name))
			return prof_fail(
				PROF_ERR_UNSUITABLE,
				"%s has no debug information. Build it with -g and record again, "
				"name an unstripped copy with --binary, or choose other binaries "
				"with --object",
				name);
		prof_warn(opts,
			  "%s has no debug information, so it is left out; build it with -g "
			  "to cover it",
			  name);
	}
	return NULL;
}

static prof_error *measure_all(struct job *job)
{
	const prof_profile *profile = job->view.profile;
	prof_id executed = prof_find_event(profile, prof_span_of("Ir"));

	if (!prof_is_of_machine_code(profile))
		return prof_fail(
			PROF_ERR_UNSUITABLE,
			"coverage needs a Callgrind profile of machine code; for other code, "
			"pass the lcov or Cobertura file that its own coverage tool writes");
	if (executed == PROF_NONE || profile->has_stacks)
		return prof_fail(
			PROF_ERR_UNSUITABLE,
			"coverage needs a Callgrind profile, lcov or Cobertura: " HOW_TO_RECORD);
	if (!profile->has_addresses)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "the profile does not say which instructions ran: " HOW_TO_RECORD);
	PROF_TRY(prof_list_samples(&job->samples, &job->view, executed));
	PROF_TRY(choose_binaries(job));
	PROF_TRY(prof_coverage_begin(&job->result.events, job->result.builder,
				     PROF_COV_INSTRUCTIONS_RUN));
	for (size_t i = 0; i < job->binaries.count; i++) {
		struct prof_covered *covered = &job->binaries.at[i];
		prof_error *err = measure_binary(job, covered);

		prof_binary_close(covered->binary);
		free(covered->instructions.at);
		if (err)
			return err;
	}
	PROF_TRY(report_stripped(job));
	if (!job->result.builder->profile->cell_keys.count)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "only the system's code has debug information: build yours with "
				 "-g, and record again");
	return NULL;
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
	PROF_TRY(prof_is_coverage(profile) ? copy_all(job) : measure_all(job));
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
	free(job.samples.at);
	free(job.binaries.at);
	free(job.stripped.at);
	return err;
}
