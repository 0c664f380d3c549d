/* The names that formulas may use, recorded and derived, and how to work out each one's value. */
#ifndef PROF_ANALYSIS_DICTIONARY_H
#define PROF_ANALYSIS_DICTIONARY_H

#include "libprof/analysis/metrics/formula.h"
#include "libprof/model/profile.h"
#include "libprof/options/options.h"

enum prof_origin { PROF_RECORDED, PROF_FROM_OPTION, PROF_FROM_FILE, PROF_BUILT_IN };

/* How a value changes when costs are added together. */
enum prof_degree { PROF_CONSTANT, PROF_LINEAR, PROF_NONLINEAR };

struct prof_entry {
	const char *name, *unit, *description;
	const char *text; /* the formula begins at offset */
	size_t offset;
	enum prof_origin origin;
	enum prof_degree degree;
	bool is_rate;
	enum { PROF_UNRESOLVED, PROF_RESOLVING, PROF_RESOLVED, PROF_BROKEN } state;
	struct prof_formula formula;
	PROF_ARRAY(prof_id) plan; /* the entries to work out, in order, ending with this one */
};

/* The recorded events come first, in their order; expressions, which have no names, last. */
struct prof_dictionary {
	struct prof_strings names;
	PROF_ARRAY(struct prof_entry) entries;
	PROF_ARRAY(prof_value) values; /* scratch, one for each entry */
	struct prof_arena arena;
};

/* What a dictionary is made from, beside the option "derive". */
struct prof_vocabulary {
	const prof_event *events;
	size_t event_count;
	const struct prof_definition *definitions;
	size_t definition_count;
	const char *unit_suffix; /* or NULL */
};

/*
 * A bad formula in the vocabulary is warned of and left PROF_BROKEN. @dictionary is zeroed before,
 * and must be cleared even if this fails.
 */
prof_error *prof_dictionary_load(struct prof_dictionary *dictionary,
				 const struct prof_vocabulary *vocabulary,
				 const prof_options *opts);

/* The entry of the name or expression at *@offset of @text, a value of the option @key. */
prof_error *prof_dictionary_parse(struct prof_dictionary *dictionary, enum prof_key key,
				  const char *text, size_t *offset, enum prof_grammar grammar,
				  prof_id *entry);

/* @sums has one value for each recorded event. */
prof_value prof_dictionary_value(const struct prof_dictionary *dictionary, prof_id entry,
				 const int64_t *sums);

void prof_dictionary_clear(struct prof_dictionary *dictionary);

#endif
