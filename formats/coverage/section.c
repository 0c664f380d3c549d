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

static prof_error *add(struct prof_section *section, prof_id name, uint32_t line, uint64_t branch,
		       struct prof_hits hits)
{
	struct prof_frame place = {.file = section->file, .line = line, .address = branch};

	PROF_TRY(prof_intern_function(section->builder, name, section->file, PROF_NO_TEXT,
				      &place.function));
	return prof_coverage_add(section->builder, &section->events, place, &hits);
}

static struct prof_hits hits_of(const struct prof_section_record *record)
{
	if (record->is_unreachable)
		return (struct prof_hits){{[PROF_COV_UNREACHABLE] = 1}};
	if (record->branch)
		return (struct prof_hits){{[PROF_COV_BRANCHES] = 1,
					   [PROF_COV_BRANCHES_TAKEN] = record->count > 0,
					   [PROF_COV_BRANCH_COUNT] = record->count}};

	struct prof_hits hits = prof_line_hits(record->count);

	hits.of[PROF_COV_BRANCHES] = record->branches;
	hits.of[PROF_COV_BRANCHES_TAKEN] = record->taken;
	return hits;
}

static prof_error *add_all(struct prof_section *section, prof_stretches *map)
{
	const prof_profile *profile = section->builder->profile;
	struct prof_section_function *functions = section->functions.at;
	prof_id unknown;

	prof_sort(functions, section->functions.count, sizeof *functions, called_last, profile);
	for (prof_id i = 0; i < section->functions.count; i++) {
		if (functions[i].symbol != PROF_NO_TEXT)
			PROF_TRY(PROF_APPEND(
				&section->builder->profile->linkages,
				(struct prof_linkage){functions[i].name, functions[i].symbol}));
		if (functions[i].first_line)
			PROF_TRY(PROF_APPEND(
				map, (struct prof_stretch){lines_of(profile, &functions[i]), i}));
		PROF_TRY(add(section, functions[i].name, functions[i].first_line, 0,
			     prof_function_hits(functions[i].calls)));
	}
	PROF_TRY(prof_stretches_flatten(map));
	PROF_TRY(prof_intern_name(section->builder, prof_span_of(""), &unknown));
	for (size_t i = 0; i < section->records.count; i++) {
		const struct prof_section_record *record = &section->records.at[i];
		prof_id owner = prof_stretches_find(map, record->line);

		PROF_TRY(add(section, owner == PROF_NONE ? unknown : functions[owner].name,
			     record->line, record->branch, hits_of(record)));
	}
	return NULL;
}

prof_error *prof_section_flush(struct prof_section *section)
{
	prof_stretches map = {0};
	prof_error *err = add_all(section, &map);

	free(map.at);
	section->functions.count = section->records.count = 0;
	return err;
}

void prof_section_close(struct prof_section *section)
{
	free(section->functions.at);
	free(section->records.at);
}
