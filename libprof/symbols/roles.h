/* Whose code a function is: the user's, a library's, or an allocator's. See docs/charging.md. */
#ifndef PROF_SYMBOLS_ROLES_H
#define PROF_SYMBOLS_ROLES_H

#include <stdbool.h>

/* From the least use to the most, as the name of what holds memory. */
enum prof_role {
	PROF_ROLE_ALLOCATOR = 1,
	PROF_ROLE_STARTUP, /* calls main(), constructors and threads */
	PROF_ROLE_UNNAMED_LIBRARY,
	PROF_ROLE_UNNAMED_SYSTEM_PROGRAM,
	PROF_ROLE_INLINED_LIBRARY,
	PROF_ROLE_STANDARD_LIBRARY,
	PROF_ROLE_LIBC_ENTRY, /* such as fopen(): all that it calls is the C library's too */
	PROF_ROLE_LIBRARY,
	PROF_ROLE_UNNAMED_PROGRAM_LIBRARY, /* a system's program's own, as katepart.so is Kate's */
	PROF_ROLE_SYSTEM_PROGRAM,          /* in /usr/bin or the like, or in a library of its own */
	PROF_ROLE_UNNAMED_USER,
	PROF_ROLE_NAME_ONLY, /* it has neither file nor object to go by */
	PROF_ROLE_USER,
	/* Its file's base name could be anyone's: it is library code if library code calls it. */
	PROF_ROLE_DOUBTFUL
};

/* @file and @object are "" where unknown, and may be bare base names. */
enum prof_role prof_role_of(const char *name, const char *file, const char *object);

static inline bool prof_role_is_users(enum prof_role role)
{
	return role >= PROF_ROLE_UNNAMED_USER;
}

#endif
