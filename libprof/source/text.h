/* The lines of a source file. */
#ifndef PROF_SOURCE_TEXT_H
#define PROF_SOURCE_TEXT_H

#include "libprof/base/array.h"

#include <time.h>

struct prof_source_text {
	PROF_ARRAY(const char *) lines; /* UTF-8, without their ends; line N is at N - 1 */
	time_t modified;
	char *bytes;
};

/*
 * A file that cannot be read, is not regular or is absurdly large is a PROF_ERR_IO. @text must be
 * cleared even if this fails.
 */
prof_error *prof_source_text_read(struct prof_source_text *text, const char *path);

void prof_source_text_clear(struct prof_source_text *text);

#endif
