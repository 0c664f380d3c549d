#include "formats/coverage/section.h"

#include "libprof/debuginfo/stretches.h"
#include "libprof/symbols/demangle.h"

prof_error *prof_section_open(struct prof_section *section, prof_builder *builder)
{
	*section = (struct prof_section){.builder = builder};
	return prof_coverage_begin(&section->events, builder, PROF_COV_CALLS);
}

static prof_error *intern_demangled(prof_builder *builder, struct prof_span symbol,
				    struct prof_section_function *function)
{
	struct prof_arena arena = {0};
	const char *name = prof_demangle(&arena, symbol);
	prof_error *err = name ? prof_intern_name(builder, prof_span_of(name), &function->name)
			       : prof_no_memory();

	prof_arena_clear(&arena);
	return err ? err : prof_intern(builder, symbol, &function->symbol);
}

prof_error *prof_section_add_function(struct prof_section *section, struct prof_span symbol,
				      struct prof_section_function function)
{
	PROF_TRY(prof_is_mangled(symbol)
			 ? intern_demangled(section->builder, symbol, &function)
			 : prof_intern_name(section->builder, symbol, &function.name));
	return PROF_APPEND(&section->functions, function);
}

/*
 * Instances of a template cover the same lines. Those go to the last in this order, so one that was
 * called is put last.
 */
static int called_last(const void *left, const void *right, void *profile)
{
	const struct prof_section_function *a = left, *b = right;

	if (!a->calls != !b->calls)
		return a->calls ? 1 : -1;
	return strcmp(prof_string(profile, b->name), prof_string(profile, a->name));
}

/* With no known end, a function reaches to the next; a lambda gets only its first line. */
static struct prof_extent lines_of(const prof_profile *profile,
				   const struct prof_section_function *function)
{
	uint64_t last = function->last_line;

	if (last < function->first_line)
		last = strstr(prof_string(profile, function->name), "}::operator()")
			       ? function->first_line
			       : UINT32_MAX;
	return (struct prof_extent){function->first_line, last + 1};
}

static prof_error *map_lines(prof_stretches *map, struct prof_section *section)
{
	const prof_profile *profile = section->builder->profile;
	struct prof_section_function *functions = section->functions.at;

	prof_sort(functions, section->functions.count, sizeof *functions, called_last, profile);
	for (prof_id i = 0; i < section->functions.count; i++) {
		if (functions[i].first_line)
			PROF_TRY(PROF_APPEND(
				map, (struct prof_stretch){lines_of(profile, &functions[i]), i}));
	}
	return prof_stretches_flatten(map);
}

static prof_error *find_owners(struct prof_section *section, const prof_stretches *map)
{
	const struct prof_stretch *stretch = NULL;
	prof_id unknown;

	PROF_TRY(prof_intern_name(section->builder, prof_span_of(""), &unknown));
	for (size_t i = 0; i < section->records.count; i++) {
		struct prof_section_record *record = &section->records.at[i];

		if (!stretch || !prof_extent_has(stretch->extent, record->line))
			stretch = prof_stretch_at(map, record->line);
		if (!stretch) {
			record->owner = unknown;
			continue;
		}

		struct prof_section_function *function = &section->functions.at[stretch->owner];

		record->owner = function->name;
		if (record->line == function->first_line && !record->branch)
			function->opening = record;
	}
	return NULL;
}

/* Set every event that a record may count. */
PROF_INLINE void count_hits(struct prof_hits *hits, const struct prof_section_record *record)
{
	bool is_line = !record->branch, is_branch = record->branch && !record->is_unreachable;
	int64_t *of = hits->of;

	of[PROF_COV_LINES] = is_line;
	of[PROF_COV_LINE_COUNT] = is_line ? record->count : 0;
	of[PROF_COV_LINES_RUN] = of[PROF_COV_LINE_COUNT] > 0;
	of[PROF_COV_BRANCH_COUNT] = is_branch ? record->count : 0;
	of[PROF_COV_BRANCHES] = is_line ? record->branches : is_branch;
	of[PROF_COV_BRANCHES_TAKEN] = is_line ? record->taken : of[PROF_COV_BRANCH_COUNT] > 0;
	of[PROF_COV_UNREACHABLE] = record->is_unreachable;
}

static prof_error *intern_function(struct prof_section *section, prof_id name, prof_id *function)
{
	return prof_intern_function(section->builder, name, section->file, PROF_NO_TEXT, function);
}

/* With its first line, since a cell that is added to twice can share no row. */
static prof_error *add_function(struct prof_section *section,
				const struct prof_section_function *function)
{
	struct prof_frame place = {.file = section->file, .line = function->first_line};
	struct prof_hits hits = prof_function_hits(function->calls);

	if (function->symbol != PROF_NO_TEXT)
		PROF_TRY(PROF_APPEND(&section->builder->profile->linkages,
				     (struct prof_linkage){function->name, function->symbol}));
	if (function->opening) {
		count_hits(&hits, function->opening);
		function->opening->owner = PROF_NONE;
	}
	PROF_TRY(intern_function(section, function->name, &place.function));
	return prof_coverage_add(section->builder, &section->events, &place, &hits);
}

static prof_error *add_all(struct prof_section *section)
{
	struct prof_frame place = {.file = section->file};
	struct prof_hits hits = {0};
	prof_id name = PROF_NONE; /* of that place's function */

	for (size_t i = 0; i < section->functions.count; i++)
		PROF_TRY(add_function(section, &section->functions.at[i]));
	for (size_t i = 0; i < section->records.count; i++) {
		const struct prof_section_record *record = &section->records.at[i];

		if (record->owner == PROF_NONE)
			continue;
		if (record->owner != name)
			PROF_TRY(intern_function(section, name = record->owner, &place.function));
		place.line = record->line;
		place.address = record->branch;
		count_hits(&hits, record);
		PROF_TRY(prof_coverage_add(section->builder, &section->events, &place, &hits));
	}
	return NULL;
}

prof_error *prof_section_flush(struct prof_section *section)
{
	prof_stretches map = {0};
	prof_error *err = map_lines(&map, section);

	if (!err && !(err = find_owners(section, &map)))
		err = add_all(section);
	free(map.at);
	section->functions.count = section->records.count = 0;
	return err;
}

void prof_section_close(struct prof_section *section)
{
	free(section->functions.at);
	free(section->records.at);
}
