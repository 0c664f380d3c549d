/* Amounts and names as people read them, for tables, captions and pictures alike. */
#ifndef PROF_TABLE_WORDING_H
#define PROF_TABLE_WORDING_H

#include "libprof/base/number.h"
#include "libprof/base/sink.h"
#include "libprof/table/table.h"

/* The columns that text is to fit: the option "width", 100 without it, and SIZE_MAX for 0. */
size_t prof_report_width(const prof_options *opts);

/*
 * "1,234,567"; for the @unit "bytes", "512 B" or "12.9 MiB"; for "bytes x ms", "1.2 GiB x ms"; for
 * a unit of time, "1.50 s". Zero is "0". @unit may be NULL.
 */
struct prof_digits prof_amount(int64_t value, const char *unit);

/* "12.5%" for 0.125. A little is "<0.1%", and nearly all is "99.9%". */
struct prof_digits prof_percent(double fraction);

/* An integer or a real in the manner of @look, and "n/a" for anything else. */
struct prof_digits prof_figure(prof_value value, enum prof_look look, const char *unit);

/* "" for 1, else "s". */
static inline const char *prof_plural(size_t count)
{
	return count == 1 ? "" : "s";
}

/* The terminal columns that the UTF-8 @text takes. */
size_t prof_text_width(const char *text);
size_t prof_span_width(struct prof_span text);

/*
 * Put @name in at most @width columns and with no control codes, giving up as little as it takes:
 * template arguments, then parameters, then outer scopes, then the middle.
 */
void prof_put_short_function(struct prof_sink *sink, const char *name, size_t width);

/* The same for a path, which loses its leading folders first. A base name gets no ".../". */
void prof_put_short_path(struct prof_sink *sink, const char *path, size_t width);

/* The same for any text, which loses its middle. */
void prof_put_short_text(struct prof_sink *sink, const char *text, size_t width);

/* The same for text that loses its end. */
void prof_put_text_start(struct prof_sink *sink, const char *text, size_t width);

/* The size of the "::h0123456789abcdef" at @at, or 0. */
size_t prof_rust_hash_size(const char *at);

#endif
