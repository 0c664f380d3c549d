#ifndef PROFTOOL_WRITE_ALL_H
#define PROFTOOL_WRITE_ALL_H

#include <stddef.h>

/* Write all @size @bytes, waiting for room even in a non-blocking pipe. Returns an errno value. */
int write_all(int descriptor, const void *bytes, size_t size);

#endif
