/*
 * The functions of an lcov file, so that both versions of lcov count them rightly.
 *
 * Version 1 cuts a name at its comma, takes one name for one function, and misreads a function's
 * last line. Without that line, version 2 lets a function reach to the next, and refuses the file
 * unless the function ran just if a line in that reach did. But it takes functions that begin on
 * one line for aliases, and asks that of them together. So a function whose reach would mislead is
 * listed on the first line of one that ran. A remark before it keeps its true line and name.
 */
#include "formats/coverage/listing.h"
#include "formats/remarks.h"

#include <inttypes.h>

struct function {
	const struct prof_listed *cell;
	int64_t calls;
	bool is_displaced, is_host; /* those that are displaced go to the line of a host */
};

struct functions {
	PROF_ARRAY(struct function) list; /* by line */
	struct prof_strings names;        /* as written */
	struct prof_sink name;
};

/* Inlining can leave a function's first line without the code that entered it. */
static prof_error *list_functions(struct functions *functions, struct prof_listed_run file,
				  bool is_optimised)
{
	struct prof_keys ran = {0};
	prof_error *err = NULL;
	prof_id id;

	for (const struct prof_listed *cell = file.first; cell < file.end && !err; cell++) {
		if (is_optimised && cell->hits.of[PROF_COV_LINES_RUN])
			err = prof_keys_add(&ran, (uintptr_t)cell->function, &id);
	}
	for (const struct prof_listed *cell = file.first; cell < file.end && !err; cell++) {
		struct function function = {cell, cell->hits.of[PROF_COV_CALLS], false, false};

		if (!function.calls)
			function.calls =
				prof_keys_find(&ran, (uintptr_t)cell->function) != PROF_NONE;
		if (cell->hits.of[PROF_COV_FUNCTIONS])
			err = PROF_APPEND(&functions->list, function);
	}
	prof_keys_clear(&ran);
	return err;
}

/* lcov 2 gives no reach to a lambda whose name it can read, in a file that it knows for C++. */
static bool has_reach(const struct prof_listed *cell)
{
	static const char *const suffixes[] = {".c",   ".h",  ".i",   ".C",  ".H",   ".I",  ".icc",
					       ".cpp", ".cc", ".cxx", ".hh", ".hpp", ".hxx"};

	for (size_t i = 0; i < PROF_COUNT(suffixes) && strstr(cell->symbol, "{lambda("); i++) {
		if (prof_span_ends(prof_span_of(cell->file), suffixes[i]))
			return false;
	}
	return true;
}

/* Some functions that begin on one line, and the lines within their reach. */
struct reach {
	bool is_bounded, was_entered, has_line, has_line_run;
};

/* From the end of the file, since the reach of a displaced function falls to the one before it. */
static void find_displaced(struct functions *functions, struct prof_listed_run file)
{
	struct function *first = functions->list.at, *end = first + functions->list.count;
	struct reach reach = {0};

	for (struct function *group = end; end > first; end = group) {
		uint32_t line = end[-1].cell->line;

		reach.is_bounded = reach.was_entered = false;
		for (; group > first && group[-1].cell->line == line; group--) {
			reach.is_bounded |= has_reach(group[-1].cell);
			reach.was_entered |= group[-1].calls > 0;
		}
		for (; file.end > file.first && file.end[-1].line >= line; file.end--) {
			reach.has_line |= file.end[-1].hits.of[PROF_COV_LINES] > 0;
			reach.has_line_run |= file.end[-1].hits.of[PROF_COV_LINES_RUN] > 0;
		}
		if (line && !reach.is_bounded)
			continue;

		bool is_sound = line && reach.has_line && reach.was_entered == reach.has_line_run;

		for (struct function *function = group; function < end; function++) {
			function->is_displaced = !is_sound;
			function->is_host = is_sound && reach.was_entered;
		}
		if (is_sound)
			reach = (struct reach){0};
	}
}

/* The line for what is displaced before any host: else the first that ran, if any function did. */
static uint32_t first_host_line(const struct functions *functions, struct prof_listed_run file)
{
	bool any_ran = false;

	for (size_t i = 0; i < functions->list.count; i++) {
		if (functions->list.at[i].is_host)
			return functions->list.at[i].cell->line;
		any_ran |= functions->list.at[i].calls && functions->list.at[i].is_displaced;
	}
	for (; file.first < file.end && any_ran; file.first++) {
		if (file.first->hits.of[PROF_COV_LINES_RUN] && file.first->line)
			return file.first->line;
	}
	return 0;
}

/* If none that begins in the file ran, the function that ran its first line is listed as well. */
static prof_error *add_missing_host(struct functions *functions, struct prof_listed_run file)
{
	bool needs_host = false;

	for (size_t i = 0; i < functions->list.count; i++)
		needs_host |= functions->list.at[i].is_displaced;
	if (!needs_host || first_host_line(functions, file))
		return NULL;
	for (; file.first < file.end; file.first++) {
		if (file.first->hits.of[PROF_COV_LINES_RUN] && file.first->line)
			return PROF_APPEND(&functions->list,
					   (struct function){file.first, 1, false, true});
	}
	return NULL;
}

/* Set functions->name to a name that has no comma, and is the first of its kind in the file. */
static prof_error *name_function(struct functions *functions, const struct prof_listed *cell)
{
	struct prof_sink *name = &functions->name;
	size_t known = functions->names.list.count;
	prof_id id;

	name->size = 0;
	prof_put_name(name, cell->symbol);
	for (size_t i = 0; i < name->size; i++) {
		if (name->bytes[i] == ',')
			name->bytes[i] = ';';
	}
	while (!name->failure) {
		PROF_TRY(prof_strings_add(&functions->names, prof_span_of(prof_sink_text(name)),
					  &id));
		if (id >= known)
			return NULL;
		prof_printf(name, "@%" PRIu32, cell->line);
	}
	return prof_no_memory();
}

static prof_error *put_function(struct prof_sink *out, struct functions *functions,
				const struct function *function, uint32_t line)
{
	const struct prof_listed *cell = function->cell;

	PROF_TRY(name_function(functions, cell));

	const char *name = prof_sink_text(&functions->name);

	if (line != cell->line || strcmp(name, cell->symbol) != 0) {
		prof_printf(out, "# " PROF_REMARK "function %" PRIu32 " ", cell->line);
		prof_put_name(out, cell->symbol);
		prof_put_char(out, '\n');
	}
	prof_printf(out, "FN:%" PRIu32 ",%s\nFNDA:%" PRId64 ",%s\n", line, name, function->calls,
		    name);
	return NULL;
}

prof_error *prof_put_lcov_functions(struct prof_sink *out, struct prof_listed_run file,
				    bool is_optimised, bool *is_inconsistent)
{
	struct functions functions = {0};
	prof_error *err = list_functions(&functions, file, is_optimised);
	size_t entered = 0;

	if (functions.list.count)
		find_displaced(&functions, file);
	if (!err && is_optimised)
		err = add_missing_host(&functions, file);

	uint32_t host = first_host_line(&functions, file);

	for (size_t i = 0; i < functions.list.count && !err; i++) {
		const struct function *function = &functions.list.at[i];

		host = function->is_host ? function->cell->line : host;
		*is_inconsistent |= function->is_displaced && !host;
		entered += function->calls > 0;
		err = put_function(out, &functions, function,
				   function->is_displaced && host ? host : function->cell->line);
	}
	if (functions.list.count)
		prof_printf(out, "FNF:%zu\nFNH:%zu\n", functions.list.count, entered);
	free(functions.list.at);
	prof_strings_clear(&functions.names);
	return prof_sink_close(&functions.name, err);
}
