/* A profiled program or library as it is on disk now, with its symbols and debug information. */
#ifndef PROF_DEBUGINFO_BINARY_H
#define PROF_DEBUGINFO_BINARY_H

#include "libprof/base/text.h"
#include "libprof/options/options.h"

#include <libprof/builder.h>

struct prof_binary;

#define PROF_WITHOUT_LIBDW "libprof was configured --without-libdw"

/* If not, none is ever found, and messages give the reason above. */
bool prof_can_read_binaries(void);

/*
 * Open the ELF file that a profile calls @recorded, looking where the options "binary" and
 * "path-map" say, and then at that path. If it @is_main, the profile's one program, a "binary" of
 * another name may stand for it. Finding none is no error: *@out is then NULL. Nor is debug
 * information that cannot be read: see prof_binary_warn().
 */
prof_error *prof_binary_open(struct prof_binary **out, const char *recorded, bool is_main,
			     const prof_options *opts);

/* The same search, for the path alone, or NULL. Release it with free(). */
prof_error *prof_binary_find(char **path, const char *recorded, bool is_main,
			     const prof_options *opts);

/* Warn, once, if something of @binary could not be read so far. */
void prof_binary_warn(struct prof_binary *binary, const prof_options *opts);

void prof_binary_close(struct prof_binary *binary);

/* Where it was found. */
const char *prof_binary_path(const struct prof_binary *binary);

/* In lower-case hex; "" if it has none. */
const char *prof_binary_build_id(const struct prof_binary *binary);

/* The link-time address of the byte at @offset in the file. False if that is never loaded. */
bool prof_binary_address(const struct prof_binary *binary, uint64_t offset, uint64_t *address);

/*
 * The function, file and line at the link-time @address: one frame, after those inlined into it,
 * innermost first; or none. They are valid until the next call, and have no object or address.
 */
prof_error *prof_binary_locate(struct prof_binary *binary, uint64_t address,
			       const prof_location **frames, size_t *count);

#endif
