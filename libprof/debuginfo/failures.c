#include "libprof/debuginfo/failures.h"

#include <errno.h>
#include <sys/mman.h>

/* malloc may grow by 1 MiB at a time, and libdw reads a line table with 200 KiB of stack. */
#define MARGIN ((size_t)2 << 20)

prof_error *prof_require_headroom(uint64_t size)
{
	if (size > SIZE_MAX - MARGIN)
		return prof_no_memory();

	/* Not malloc, whose spare memory is of no use to the stack. No page is touched. */
	void *trial = mmap(NULL, (size_t)size + MARGIN, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

	if (trial == MAP_FAILED)
		return prof_no_memory();
	munmap(trial, (size_t)size + MARGIN);
	errno = 0;
	return NULL;
}

prof_error *prof_unreadable(const char *part)
{
	if (errno == ENOMEM)
		return prof_no_memory();
	return prof_fail(PROF_ERR_SYNTAX, "%s is damaged", part);
}
