#ifndef PROFTOOL_BASE_NAME_H
#define PROFTOOL_BASE_NAME_H

#include <string.h>

/* What follows the last slash. Outside glibc, basename() may write to @path, or point elsewhere. */
static inline const char *base_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

#endif
