/* Reading options inside the library. Every function here accepts NULL for the defaults. */
#ifndef PROF_OPTIONS_OPTIONS_H
#define PROF_OPTIONS_OPTIONS_H

#include "libprof/base/error.h"

#include <libprof/options.h>

enum prof_key {
#define OPTION(id, key, type, argument, help) PROF_OPT_##id,
#include "libprof/options/registry.def"
#undef OPTION
	PROF_OPTION_COUNT
};

/* Values are checked against their type when they are set, so reading them cannot fail. */
bool prof_option_given(const prof_options *opts, enum prof_key key);
const char *prof_option_text(const prof_options *opts, enum prof_key key, const char *fallback);
bool prof_option_is(const prof_options *opts, enum prof_key key, const char *value);
size_t prof_option_count(const prof_options *opts, enum prof_key key, size_t fallback);
double prof_option_number(const prof_options *opts, enum prof_key key, double fallback);

/* The position of a CHOICE among the words of its argument. */
size_t prof_option_choice(const prof_options *opts, enum prof_key key, size_t fallback);

/* The @index'th value of a repeatable key, or NULL past the last. */
const char *prof_option_item(const prof_options *opts, enum prof_key key, size_t index);

/* Whether "format" is text or markdown, for which reports show only what matters most. */
bool prof_for_people(const prof_options *opts);

/* Whether any "fail-" limit is given. */
bool prof_is_gate(const prof_options *opts);

/* Whether cut or skipped input is an error: under "strict", and in a gate. */
bool prof_is_strict(const prof_options *opts);

void prof_option_remove(prof_options *opts, enum prof_key key);

/* Replace the options that choose costs, and "rename", with those of @from. */
prof_error *prof_options_take_choice(prof_options *opts, const prof_options *from);

PROF_PRINTF(2, 3) void prof_note(const prof_options *opts, const char *format, ...);
PROF_PRINTF(2, 3) void prof_warn(const prof_options *opts, const char *format, ...);
void prof_progress(const prof_options *opts, const char *name, uint64_t done, uint64_t size);

#endif
