/* Making errors. Messages are cleaned of control codes, since they quote the input. */
#ifndef PROF_BASE_ERROR_H
#define PROF_BASE_ERROR_H

#include <libprof/common.h>

#include <stdarg.h>

#define PROF_PRINTF(string, first) __attribute__((format(printf, string, first)))
#define PROF_NEVER_NULL __attribute__((returns_nonnull))
/* For the few functions of a reader's inner loop, where the compiler's caution costs a third. */
#define PROF_INLINE static inline __attribute__((always_inline))
/* For what such a loop calls, where inlining would leave too few registers. */
#define PROF_OUT_OF_LINE static __attribute__((noinline))
#define PROF_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Pass an error up. Only for functions that own nothing yet; the others `goto done`. */
#define PROF_TRY(call)                                                                             \
	do {                                                                                       \
		prof_error *tried_ = (call);                                                       \
		if (tried_)                                                                        \
			return tried_;                                                             \
	} while (0)

/* Needs no memory itself. */
PROF_NEVER_NULL prof_error *prof_no_memory(void);

PROF_NEVER_NULL PROF_PRINTF(2, 3) prof_error *prof_fail(prof_error_kind kind, const char *format,
							...);
PROF_NEVER_NULL PROF_PRINTF(2, 0) prof_error *prof_vfail(prof_error_kind kind, const char *format,
							 va_list args);

/* "@subject: No such file or directory" */
PROF_NEVER_NULL prof_error *prof_fail_errno(int number, const char *subject);

/*
 * Put "@file:@line: " before the message, or "@file: " if @line is 0. Takes over @err. NULL, and
 * an error that has its place already, pass through.
 */
prof_error *prof_error_locate(prof_error *err, const char *file, uint64_t line);

#endif
