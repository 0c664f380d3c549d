/* In place of all that reads ELF and DWARF: no binary is ever found. */
#include "libprof/debuginfo/allocator.h"
#include "libprof/debuginfo/layout.h"
#include "libprof/debuginfo/sighting.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter) */

bool prof_can_read_binaries(void)
{
	return false;
}

prof_error *prof_binary_open(struct prof_binary **out, const char *recorded, bool is_main,
			     const prof_options *opts)
{
	*out = NULL;
	return NULL;
}

prof_error *prof_binary_find(char **path, const char *recorded, bool is_main,
			     const prof_options *opts)
{
	*path = NULL;
	return prof_fail(PROF_ERR_UNSUITABLE, "cannot read %s: " PROF_WITHOUT_LIBDW, recorded);
}

void prof_binary_close(struct prof_binary *binary)
{
}

prof_error *prof_find_allocator(enum prof_allocator *allocator, const char *name,
				const struct prof_source *input, const prof_options *opts)
{
	*allocator = PROF_ALLOCATOR_UNKNOWN;
	return NULL;
}

/* The rest take an open binary, and are here only for the linker. */

void prof_binary_warn(struct prof_binary *binary, const prof_options *opts)
{
	__builtin_trap();
}

const char *prof_binary_path(const struct prof_binary *binary)
{
	__builtin_trap();
}

const char *prof_binary_build_id(const struct prof_binary *binary)
{
	__builtin_trap();
}

bool prof_binary_address(const struct prof_binary *binary, uint64_t offset, uint64_t *address)
{
	__builtin_trap();
}

prof_error *prof_binary_locate(struct prof_binary *binary, uint64_t address,
			       const prof_location **frames, size_t *count)
{
	__builtin_trap();
}

enum prof_fit prof_binary_fit(const struct prof_binary *binary, uint64_t offset, uint64_t size)
{
	__builtin_trap();
}

bool prof_binary_has_lines(const struct prof_binary *binary)
{
	__builtin_trap();
}

prof_error *prof_binary_find_sighting(struct prof_binary *binary, struct prof_sighting sighting,
				      bool may_search, uint64_t *linked)
{
	__builtin_trap();
}

prof_error *prof_binary_brief_name(struct prof_binary *binary, uint64_t linked,
				   struct prof_span *name)
{
	__builtin_trap();
}

prof_error *prof_binary_has_function(struct prof_binary *binary, const char *function, bool *has)
{
	__builtin_trap();
}

/* NOLINTEND(misc-unused-parameters, readability-non-const-parameter) */
