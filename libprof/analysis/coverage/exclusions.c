/* The option "exclusions": lcov's markers in the comments of a source. */
#include "libprof/analysis/hits/events.h"

#include "libprof/source/sources.h"
#include "libprof/source/text.h"

enum { EXCLUDES_ALL = 1, EXCLUDES_BRANCHES = 2 };

static const struct markers {
	const char *line, *start, *stop;
	unsigned char excludes;
} kinds[] = {
	{"LCOV_EXCL_LINE", "LCOV_EXCL_START", "LCOV_EXCL_STOP", EXCLUDES_ALL},
	{"LCOV_EXCL_BR_LINE", "LCOV_EXCL_BR_START", "LCOV_EXCL_BR_STOP", EXCLUDES_BRANCHES},
};

/* Of one source, by the number of a line. */
struct marks {
	unsigned char *at;
	size_t count;
};

/* As in lcov, a region has its first line but not its last. An open one would hide the rest. */
static prof_error *mark_lines(unsigned char *marks, const struct prof_source_text *text,
			      const struct markers *kind, const char *path)
{
	size_t start = 0;

	for (size_t number = 1; number <= text->lines.count; number++) {
		const char *line = text->lines.at[number - 1];
		const char *opens = strstr(line, kind->start), *closes = strstr(line, kind->stop);

		if (closes)
			start = 0;
		if (opens && !start && (!closes || closes < opens))
			start = number;
		if (start || opens || strstr(line, kind->line))
			marks[number] |= kind->excludes;
	}
	if (!start)
		return NULL;
	return prof_error_locate(
		prof_fail(PROF_ERR_SYNTAX, "no %s follows this %s", kind->stop, kind->start), path,
		start);
}

static prof_error *read_marks(struct marks *marks, const char *path)
{
	struct prof_source_text text = {0};
	prof_error *err;

	if ((err = prof_source_text_read(&text, path)) ||
	    (err = PROF_NEW(&marks->at, text.lines.count + 1)))
		goto done;
	marks->count = text.lines.count + 1;
	for (size_t i = 0; i < PROF_COUNT(kinds) && !err; i++)
		err = mark_lines(marks->at, &text, &kinds[i], path);
done:
	prof_source_text_clear(&text);
	return err;
}

static prof_error *read_sources(struct marks *marks, const struct prof_sources *sources,
				const prof_options *opts)
{
	const char *missing = NULL;
	size_t missing_count = 0;

	for (size_t i = 0; i < sources->files.count; i++) {
		const struct prof_source_file *file = &sources->files.at[i];

		if (file->found)
			PROF_TRY(read_marks(&marks[i], file->found));
		else if (!missing_count++)
			missing = prof_string(sources->profile, file->file);
	}
	if (missing_count > 1)
		prof_warn(opts,
			  "cannot find %s and %zu more, so nothing is excluded there; "
			  "--src-root says where they are",
			  missing, missing_count - 1);
	else if (missing)
		prof_warn(
			opts,
			"cannot find %s, so nothing is excluded there; --src-root says where it is",
			missing);
	return NULL;
}

static void clear_cost(prof_profile *profile, size_t cell, prof_id event)
{
	int64_t *cost = &prof_unshared_costs(profile, cell)[event];

	profile->totals.at[event] -= *cost;
	*cost = 0;
}

static prof_error *clear_marked(prof_profile *profile, const struct prof_sources *sources,
				const struct marks *marks)
{
	struct prof_coverage_events events = prof_coverage_events_of(profile);

	for (size_t cell = 0; cell < profile->cell_keys.count; cell++) {
		prof_id frame = profile->cell_keys.at[cell],
			source = prof_source_of(sources, frame);
		uint32_t line = profile->frames.at[frame].line;

		if (source == PROF_NONE || line >= marks[source].count || !marks[source].at[line])
			continue;
		PROF_TRY(prof_unshare_row(profile, cell));
		for (size_t event = 0; event < PROF_COV_EVENT_COUNT; event++) {
			bool is_of_branch =
				event == PROF_COV_UNREACHABLE ||
				(event >= PROF_COV_BRANCHES && event <= PROF_COV_BRANCH_COUNT);

			if (events.index[event] != PROF_NONE &&
			    (is_of_branch || marks[source].at[line] & EXCLUDES_ALL))
				clear_cost(profile, cell, events.index[event]);
		}
	}
	return NULL;
}

prof_error *prof_coverage_exclude(prof_profile *profile, const prof_options *opts)
{
	struct prof_sources sources = {0};
	struct marks *marks = NULL;
	prof_error *err;

	if ((err = prof_sources_find(&sources, profile, opts, PROF_SOURCES_ANYWHERE)) ||
	    (err = PROF_NEW(&marks, sources.files.count)))
		goto done;
	if (marks && !(err = read_sources(marks, &sources, opts)))
		err = clear_marked(profile, &sources, marks);
done:
	for (size_t i = 0; marks && i < sources.files.count; i++)
		free(marks[i].at);
	free(marks);
	prof_sources_clear(&sources);
	return err;
}
