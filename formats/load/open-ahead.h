/* Opening, recognising and scanning the next files on a second thread, while one is being read. */
#ifndef PROF_FORMATS_OPEN_AHEAD_H
#define PROF_FORMATS_OPEN_AHEAD_H

#include "formats/load/files.h"

struct prof_opened_file {
	struct prof_input in;
	struct prof_source source;
	const struct prof_format *format; /* as recognised, or NULL */
};

struct prof_open_ahead;

/*
 * Begin on @files, which must stay as they are, for a profile that keeps @detail. NULL if they are
 * few, or no thread can be had; the other two accept that.
 */
struct prof_open_ahead *prof_open_ahead_start(const struct prof_files *files, unsigned detail);

/* Open @path, which is the next of those files. @file->in must be closed even if this fails. */
prof_error *prof_open_next(struct prof_opened_file *file, struct prof_open_ahead *ahead,
			   const char *path, const prof_options *opts);

void prof_open_ahead_stop(struct prof_open_ahead *ahead);

#endif
