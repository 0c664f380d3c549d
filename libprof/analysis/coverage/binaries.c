/* Which binaries to measure, and what to say when that cannot be done. */
#include "libprof/analysis/coverage/measure.h"
#include "libprof/base/path.h"
#include "libprof/model/machine-code.h"
#include "libprof/symbols/system-paths.h"

#define HOW_TO_RECORD                                                                              \
	"record with `proftool record --tool coverage`, or with `valgrind --tool=callgrind "       \
	"--dump-instr=yes --skip-plt=no`"
#define SEE_WHAT_RAN "`proftool summary --by object` lists what ran"

struct job {
	struct prof_coverage_result *result;
	const struct prof_view *view;
	const struct prof_patterns *objects;
	prof_sample_list samples;
	PROF_ARRAY(struct prof_covered) binaries;
	size_t programs;                   /* binaries that are not libraries */
	PROF_ARRAY(const char *) stripped; /* binaries without debug information */
};

static prof_error *choose_binaries(struct job *job)
{
	const prof_profile *profile = job->view->profile;
	const struct prof_code_sample *samples = job->samples.at;

	for (size_t first = 0, next = 0; first < job->samples.count; first = next) {
		const char *name = prof_string(profile, samples[first].object);

		while (next < job->samples.count && samples[next].object == samples[first].object)
			next++;
		if (job->objects->list.count ? !prof_patterns_match(job->objects, name)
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
	if (job->objects->list.count)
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
	return prof_is_library_name(name) && job->binaries.count > 1 && !job->objects->list.count &&
	       !prof_is_strict(job->result->opts);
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
	prof_warn(job->result->opts, "%s is left out: %s", covered->name,
		  prof_error_message(covered->binary->flaw));
	return NULL;
}

static prof_error *measure_binary(struct job *job, struct prof_covered *covered)
{
	const prof_options *opts = job->result->opts;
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
	PROF_TRY(prof_measure(job->result, covered));
	if (prof_is_damage(covered->binary->flaw))
		return take_flaw(covered->binary);
	prof_binary_warn(covered->binary, opts);
	return NULL;
}

static prof_error *report_stripped(const struct job *job)
{
	const prof_options *opts = job->result->opts;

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
	const prof_profile *profile = job->view->profile;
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
	PROF_TRY(prof_list_samples(&job->samples, job->view, executed));
	PROF_TRY(choose_binaries(job));
	PROF_TRY(prof_coverage_begin(&job->result->events, job->result->builder,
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
	if (!job->result->builder->profile->cell_keys.count)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "only the system's code has debug information: build yours with "
				 "-g, and record again");
	return NULL;
}

prof_error *prof_measure_binaries(struct prof_coverage_result *result, const struct prof_view *view,
				  const struct prof_patterns *objects)
{
	struct job job = {result, view, .objects = objects};
	prof_error *err = measure_all(&job);

	free(job.samples.at);
	free(job.binaries.at);
	free(job.stripped.at);
	return err;
}
