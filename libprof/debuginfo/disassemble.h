/* Instructions, as objdump prints them. */
#ifndef PROF_DEBUGINFO_DISASSEMBLE_H
#define PROF_DEBUGINFO_DISASSEMBLE_H

#include "libprof/base/text.h"
#include "libprof/debuginfo/stretches.h"

/* @text, such as "mov    %rsp,%rbp", is valid during the call. An error ends the listing. */
typedef prof_error *prof_instruction_fn(void *data, uint64_t address, struct prof_span text);

/*
 * Give @visit each instruction that starts in one of @count @extents of the file @path, in order.
 * The extents are link-time addresses, sorted and apart, and each starts at an instruction. If
 * objdump is missing or declines the file, that is a PROF_ERR_UNSUITABLE.
 */
prof_error *prof_disassemble(const char *path, const struct prof_extent *extents, size_t count,
			     prof_instruction_fn *visit, void *data);

#endif
