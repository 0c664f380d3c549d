#include "libprof/debuginfo/layout.h"

#include "libprof/debuginfo/contents.h"

#include <gelf.h>

/* The page size of the profiled machine is not recorded. */
#define SMALLEST_PAGE ((uint64_t)4 << 10)
#define LARGEST_PAGE ((uint64_t)64 << 10)

static enum prof_fit fit_in(const GElf_Phdr *segment, uint64_t offset, uint64_t size)
{
	enum prof_fit fit = PROF_FITS_NOT;

	for (uint64_t page = SMALLEST_PAGE; page <= LARGEST_PAGE && page <= segment->p_align;
	     page *= 2) {
		uint64_t start = segment->p_offset / page * page;
		uint64_t end = (segment->p_offset + segment->p_filesz + page - 1) / page * page;

		if (offset == start && size == end - start)
			return PROF_FITS_EXACTLY;
		if (offset >= start && offset <= end && size <= end - offset)
			fit = PROF_FITS_INSIDE;
	}
	return fit;
}

enum prof_fit prof_binary_fit(const struct prof_binary *binary, uint64_t offset, uint64_t size)
{
	enum prof_fit best = PROF_FITS_NOT;
	GElf_Phdr segment;

	for (int i = 0; gelf_getphdr(binary->file.elf, i, &segment); i++) {
		if (segment.p_type == PT_LOAD && segment.p_flags & PF_X)
			best = PROF_MAX(best, fit_in(&segment, offset, size));
	}
	return best;
}
