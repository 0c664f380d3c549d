/* The files that a list of paths stands for, and what their names say. */
#ifndef PROF_FORMATS_FILES_H
#define PROF_FORMATS_FILES_H

#include "formats/format.h"

struct prof_file {
	const char *path;
	bool named; /* by the caller, rather than found in a directory */
};

struct prof_files {
	PROF_ARRAY(struct prof_file) list;
	struct prof_arena arena;
	bool lists_directories; /* prof_files_add_directory() adds those too */
};

/* Add the regular files in @directory, but for hidden ones. */
prof_error *prof_files_add_directory(struct prof_files *files, const char *directory);

/* Add @paths with directories replaced by their files, and sort all as `ls -v` does. */
prof_error *prof_files_add(struct prof_files *files, const char *const *paths, size_t count);

void prof_files_clear(struct prof_files *files);

/* prof_input_open(), with as long a head as it takes to tell the format. */
prof_error *prof_open_stream(struct prof_input *in, const char *name, struct prof_stream *stream,
			     const prof_options *opts);

/* The same for @path, or standard input for "-". @in must be closed even if this fails. */
prof_error *prof_open_file(struct prof_input *in, struct prof_source *source, const char *path,
			   const prof_options *opts);

/* For files that nobody asked for, and that need not be readable: frees any other error. */
prof_error *prof_only_if_out_of_memory(prof_error *err);

/* The 3 of "prog.0003.heap.gz", or of jemalloc's "jeprof.PID.3.i2.heap"; empty if there is none. */
struct prof_span prof_dump_number(const char *path);

/* Whether the paths differ only in that number, and in jemalloc's reason for the dump. */
bool prof_are_one_series(const char *a, const char *b);

/* From "massif.out.PID" and "hp.PID.hp", or a dump's name such as "prog_PID.0003.heap" if
 * @numbered. 0 if unknown. */
uint32_t prof_pid_in_name(const char *path, bool numbered);

#endif
