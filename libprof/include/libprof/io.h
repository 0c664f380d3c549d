/*
 * Reading and writing profiles.
 *
 * Format and compression are recognised by content, unless the option "from" names the format.
 * An input that is cut short gives its complete records and a warning, or an error under "strict".
 * Everything is kept, unless "read-for" names the one question that will be asked. Each reader's
 * result is to be released with prof_profile_free().
 */
#ifndef LIBPROF_IO_H
#define LIBPROF_IO_H

#include <libprof/options.h>
#include <libprof/profile.h>

/** A format that the library reads. It may grow. */
typedef struct prof_format_info {
	const char *name;     /* for the options "from" and "to" */
	const char *variants; /* what else is read under this name: "xtree and Xdebug"; or NULL */
	/* An output's name suggests this format if it starts or ends with one of these. */
	const char *prefix;          /* "callgrind."; or NULL */
	const char *const *suffixes; /* ".kcg" and so on, ending in NULL; or NULL */
	bool is_writable;
	bool is_binary;
	bool is_gzipped;      /* when prof_write() writes it */
	bool holds_snapshots; /* prof_write() keeps them apart if "snapshot" is "all" */
} prof_format_info;

/** The @index'th known format, or NULL past the last. The result is static. Since: 1.1 */
PROF_API const prof_format_info *prof_format_at(size_t index);

/**
 * Read and combine @count files. A directory stands for the profiles in it, and "-" for standard
 * input. Since: 1.0
 */
PROF_API prof_error *prof_read_paths(prof_profile **out, const char *const *paths, size_t count,
				     const prof_options *opts);

/** Read @size @bytes, which messages call @name. They are not kept. Since: 1.0 */
PROF_API prof_error *prof_read_memory(prof_profile **out, const char *name, const void *bytes,
				      size_t size, const prof_options *opts);

/**
 * Stores up to *@size bytes in @buffer and sets *@size to their number, which is 0 only at the
 * end. Returns 0, or an errno value to fail the call.
 */
typedef int prof_read_fn(void *data, void *buffer, size_t *size);

/** Read what @read supplies, which messages call @name. Since: 1.0 */
PROF_API prof_error *prof_read_stream(prof_profile **out, const char *name, prof_read_fn *read,
				      void *data, const prof_options *opts);

/**
 * Find the newest profile in @directory that suits the options "read-for" and "from". It is a file,
 * or a directory that `proftool record` made; prof_read_paths() takes either. Release the path
 * with free(). If there is none, that is a PROF_ERR_UNSUITABLE. Since: 1.0
 */
PROF_API prof_error *prof_find_newest(char **out, const char *directory, const prof_options *opts);

/**
 * Write @profile in the format that the option "to" names. What that format cannot hold is
 * reported in notes; if it can hold nothing, that is a PROF_ERR_UNSUITABLE. Since: 1.0
 */
PROF_API prof_error *prof_write(const prof_profile *profile, const prof_options *opts,
				prof_write_fn *write, void *data);

#endif
