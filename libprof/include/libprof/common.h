/* Errors, the version, and the callback that takes all output. */
#ifndef LIBPROF_COMMON_H
#define LIBPROF_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define PROF_LINKAGE extern "C"
#else
#define PROF_LINKAGE extern
#endif

#ifdef __GNUC__
#define PROF_API PROF_LINKAGE __attribute__((visibility("default")))
#else
#define PROF_API PROF_LINKAGE
#endif

/** Why a call failed. */
typedef struct prof_error prof_error;

typedef enum prof_error_kind {
	PROF_ERR_MEMORY = 1,
	PROF_ERR_IO,        /* a file could not be read or written */
	PROF_ERR_SYNTAX,    /* the input is damaged, or is not a profile */
	PROF_ERR_LIMIT,     /* the input passes a limit, such as 64 bits for a sum */
	PROF_ERR_USAGE,     /* an option or an argument is wrong */
	PROF_ERR_UNSUITABLE /* the profile is sound, but cannot answer this question */
} prof_error_kind;

/** What kind of failure @err is. Since: 1.0 */
PROF_API prof_error_kind prof_error_kind_of(const prof_error *err);

/** "FILE:LINE: cause", as far as those are known, with no final newline. Since: 1.0 */
PROF_API const char *prof_error_message(const prof_error *err);

/** Release @err, and its message. Since: 1.0 */
PROF_API void prof_error_free(prof_error *err);

/**
 * Takes the next @size bytes of output, which are valid during the call only. Returns 0, or an
 * errno value to fail the call. A call that fails may have written part of its output.
 */
typedef int prof_write_fn(void *data, const void *bytes, size_t size);

/** The version of the library in use, such as "1.0.0". Since: 1.0 */
PROF_API const char *prof_version(void);

#endif
