/* Telling the code that asks for memory from the code that only passes the request on. */
#ifndef PROF_SYMBOLS_ROLES_H
#define PROF_SYMBOLS_ROLES_H

#include "libprof/model/profile.h"

/* From the least telling to the most. */
enum prof_role {
	PROF_ROLE_ALLOCATOR = 1,
	PROF_ROLE_STARTUP, /* calls main(), constructors and threads: it stands for no caller */
	PROF_ROLE_UNNAMED_LIBRARY,
	PROF_ROLE_INLINED_LIBRARY,
	PROF_ROLE_LIBRARY,
	PROF_ROLE_USER,
	/* Its file has the name of an inner header: it is library code if library code calls it. */
	PROF_ROLE_DOUBTFUL
};

/* @file and @object are "" where unknown, and may be bare base names. */
enum prof_role prof_role_of(const char *name, const char *file, const char *object);

#endif
