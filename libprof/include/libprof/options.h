/*
 * One bag of options for every call. Its keys are proftool's long flags without the dashes, and a
 * few that have no flag, such as "read-for". prof_option_at() lists them all.
 */
#ifndef LIBPROF_OPTIONS_H
#define LIBPROF_OPTIONS_H

#include <libprof/common.h>

/** A set of options. A call ignores the keys that do not concern it. */
typedef struct prof_options prof_options;

/** Make an empty set, to be released with prof_options_free(). Since: 1.0 */
PROF_API prof_error *prof_options_new(prof_options **out);

/** Release @opts. What was made with them stays valid. Since: 1.0 */
PROF_API void prof_options_free(prof_options *opts);

/**
 * Give @key a value. A key that takes none is switched on with a NULL @value. A repeatable key
 * collects its values; any other keeps the last. An unknown key or a malformed value is a
 * PROF_ERR_USAGE, and changes nothing. Some values, such as formulas and sizes, are checked only
 * by the call that uses them. Since: 1.0
 */
PROF_API prof_error *prof_options_set(prof_options *opts, const char *key, const char *value);

/** Take back all that was given to @key. An unknown key is ignored. Since: 1.1 */
PROF_API void prof_options_unset(prof_options *opts, const char *key);

/** A copy, with the callbacks, to be released with prof_options_free(). Since: 1.1 */
PROF_API prof_error *prof_options_copy(prof_options **out, const prof_options *opts);

/** The last value given to @key: "" if it takes none, NULL if it is not set. Since: 1.0 */
PROF_API const char *prof_options_get(const prof_options *opts, const char *key);

typedef enum prof_severity {
	PROF_NOTE = 1, /* a choice that was made for the caller */
	PROF_WARNING   /* something that may make the figures mislead */
} prof_severity;

/** Receives one line of text, which is valid during the call only. */
typedef void prof_message_fn(void *data, prof_severity severity, const char *message);

/**
 * Send notes and warnings to @fn. NULL, the default, drops them. Threads that share @opts may
 * call @fn at the same time. Since: 1.0
 */
PROF_API void prof_options_on_message(prof_options *opts, prof_message_fn *fn, void *data);

/** Told that @done bytes of the input @name are read, of @size, which is 0 if unknown. */
typedef void prof_progress_fn(void *data, const char *name, uint64_t done, uint64_t size);

/** Report the progress of reading to @fn, as for prof_options_on_message(). Since: 1.0 */
PROF_API void prof_options_on_progress(prof_options *opts, prof_progress_fn *fn, void *data);

/** What a key means, for help texts. It may grow. */
typedef struct prof_option_info {
	const char *key;
	const char *argument; /* "N", "FILE", "a|b|c"; NULL if the key takes no value */
	const char *help;
	bool repeatable;
} prof_option_info;

/** The @index'th known key, or NULL past the last. The result is static. Since: 1.0 */
PROF_API const prof_option_info *prof_option_at(size_t index);

/**
 * The one of @count @names that @typo was most likely meant to be, or NULL if none is close.
 * It lets a front end suggest names as the library's own messages do. Since: 1.0
 */
PROF_API const char *prof_nearest_name(const char *typo, const char *const *names, size_t count);

#endif
