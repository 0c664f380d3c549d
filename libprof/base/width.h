/* The columns that text takes on a terminal, and cutting text to fit them. */
#ifndef PROF_BASE_WIDTH_H
#define PROF_BASE_WIDTH_H

#include "libprof/base/sink.h"

/*
 * Take what a reader sees as one character, such as a letter with its marks or a flag, off @rest,
 * which is not empty. Returns its columns. A control code counts as the space that stands for it.
 */
size_t prof_grapheme_next(struct prof_span *rest);

size_t prof_text_width(const char *text);
size_t prof_span_width(struct prof_span text);

/* Put @text in at most @width columns and with no control codes, giving up its middle. */
void prof_put_short_text(struct prof_sink *sink, const char *text, size_t width);
void prof_put_short_span(struct prof_sink *sink, struct prof_span text, size_t width);

/* The same, giving up its end. */
void prof_put_text_start(struct prof_sink *sink, const char *text, size_t width);
void prof_put_span_start(struct prof_sink *sink, struct prof_span text, size_t width);

/*
 * The same for a path, which loses its leading folders first, then a library's version. A base name
 * gets no ".../".
 */
void prof_put_short_path(struct prof_sink *sink, const char *path, size_t width);

/* The same, where @ending is the end of @path that tells it from others: "net/.../util.c". */
void prof_put_distinct_path(struct prof_sink *sink, const char *path, const char *ending,
			    size_t width);

/* The same for such an ending alone. */
void prof_put_path_ending(struct prof_sink *sink, const char *ending, size_t width);

/* The whole graphemes at the start of @text that lie within its first @size bytes. */
struct prof_span prof_whole_graphemes(struct prof_span text, size_t size);

#endif
