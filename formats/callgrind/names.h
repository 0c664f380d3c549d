/* Names in Callgrind's syntax: "text", "(id) text" and "(id)", and the functions that they make. */
#ifndef PROF_FORMATS_CALLGRIND_NAMES_H
#define PROF_FORMATS_CALLGRIND_NAMES_H

#include "formats/callgrind/scan.h"
#include "formats/format.h"

enum prof_name_space { PROF_OBJECT_NAMES, PROF_FILE_NAMES, PROF_FUNCTION_NAMES, PROF_NAME_SPACES };

/* The string that each id stands for. Ids are mostly small, but can be any 64-bit number. */
struct prof_id_table {
	PROF_ARRAY(prof_id) small; /* by id */
	struct prof_keys large_ids;
	PROF_ARRAY(prof_id) large; /* by number in large_ids */
};

/* What a name stood for when it was last used, which is nearly always what it stands for next. */
struct prof_named_function {
	prof_id id, file, object;
	prof_id folded_frame; /* its one frame if positions are not kept; PROF_NONE until known */
};

struct prof_names {
	prof_builder *builder;
	struct prof_input *in;
	struct prof_id_table tables[PROF_NAME_SPACES];
	PROF_ARRAY(struct prof_named_function) latest; /* by the string of its name */
	struct prof_sink scratch;
	bool uses_ids, are_literal;
	bool expands_contexts; /* "(4)'(7)" refers to other names */
	bool strips_ordinals;  /* pprof's "f [2/3]" is the function f */
};

/* The string that the @value of a "key=" line stands for. */
prof_error *prof_names_resolve(struct prof_names *names, enum prof_name_space space,
			       struct prof_span value, prof_id *string);

/* The string of a small @id, or PROF_NONE. */
static inline prof_id prof_names_small(const struct prof_id_table *table, uint64_t id)
{
	return id < table->small.count ? table->small.at[id] : PROF_NONE;
}

/* The function that was last given the name @name, or NULL. */
static inline struct prof_named_function *prof_names_latest(const struct prof_names *names,
							    prof_id name)
{
	if (name >= names->latest.count || names->latest.at[name].id == PROF_NONE)
		return NULL;
	return &names->latest.at[name];
}

/* For prof_names_function(). */
prof_error *prof_names_bind(struct prof_names *names, prof_id name, prof_id file, prof_id object);

/* The function, with f'2 tied to f. The result is valid until the next call. */
static inline prof_error *prof_names_function(struct prof_names *names, prof_id name, prof_id file,
					      prof_id object, struct prof_named_function **function)
{
	const struct prof_named_function *latest = prof_names_latest(names, name);

	if (!latest || latest->file != file || latest->object != object)
		PROF_TRY(prof_names_bind(names, name, file, object));
	*function = &names->latest.at[name];
	return NULL;
}

/*
 * In a large program, each step from a callee's id to its frame misses the cache. Taking each step
 * for the next few callees at once lets those waits overlap. Returns the line that it got to.
 */
const struct scanned_line *prof_names_fetch_callees(const struct prof_names *names,
						    const struct scanned_line *line,
						    const struct scanned_line *end);

void prof_names_clear(struct prof_names *names);

#endif
