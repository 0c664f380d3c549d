/* Names in Callgrind's syntax: "text", "(id) text" and "(id)", and the functions that they make. */
#ifndef PROF_FORMATS_CALLGRIND_NAMES_H
#define PROF_FORMATS_CALLGRIND_NAMES_H

#include "formats/format.h"

enum prof_name_space { PROF_OBJECT_NAMES, PROF_FILE_NAMES, PROF_FUNCTION_NAMES, PROF_NAME_SPACES };

/* The string that each id stands for. Ids are mostly small, but can be any 64-bit number. */
struct prof_id_table {
	PROF_ARRAY(prof_id) small; /* by id */
	struct prof_keys large_ids;
	PROF_ARRAY(prof_id) large; /* by number in large_ids */
};

struct prof_names {
	prof_builder *builder;
	struct prof_input *in;
	struct prof_id_table tables[PROF_NAME_SPACES];
	PROF_ARRAY(prof_id) latest_function; /* by the string of its name */
	struct prof_sink scratch;
	bool uses_ids, are_literal;
	bool expands_contexts; /* "(4)'(7)" refers to other names */
	bool strips_ordinals;  /* pprof's "f [2/3]" is the function f */
};

/* The string that the @value of a "key=" line stands for. */
prof_error *prof_names_resolve(struct prof_names *names, enum prof_name_space space,
			       struct prof_span value, prof_id *string);

/* The function, with f'2 tied to f. */
prof_error *prof_names_function(struct prof_names *names, prof_id name, prof_id file,
				prof_id object, prof_id *function);

/* The function that was last given the name @name, or PROF_NONE. */
static inline prof_id prof_names_latest(const struct prof_names *names, prof_id name)
{
	return name < names->latest_function.count ? names->latest_function.at[name] : PROF_NONE;
}

void prof_names_clear(struct prof_names *names);

#endif
