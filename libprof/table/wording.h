/* Amounts and names as people read them, for tables, captions and pictures alike. */
#ifndef PROF_TABLE_WORDING_H
#define PROF_TABLE_WORDING_H

#include "libprof/base/number.h"
#include "libprof/base/sink.h"

/* "1,234,567"; for the @unit "bytes", "512 B" or "12.9 MiB". Zero is "0". @unit may be NULL. */
struct prof_digits prof_amount(int64_t value, const char *unit);

/* "12.5%" for 0.125. */
struct prof_digits prof_percent(double fraction);

/* The terminal columns that the UTF-8 @text takes. */
size_t prof_text_width(const char *text);

/*
 * Put @name in at most @width columns and with no control codes, giving up as little as it takes:
 * template arguments, then parameters, then outer scopes, then the middle.
 */
void prof_put_short_function(struct prof_sink *sink, const char *name, size_t width);

/* The same for a path, which loses its leading folders first. */
void prof_put_short_path(struct prof_sink *sink, const char *path, size_t width);

#endif
