/* A table's figures and names as people read them. */
#ifndef PROF_TABLE_WORDING_H
#define PROF_TABLE_WORDING_H

#include "libprof/base/amounts.h"
#include "libprof/base/width.h"
#include "libprof/table/table.h"

/* The columns that text is to fit: the option "width", 100 without it, and SIZE_MAX for 0. */
size_t prof_report_width(const prof_options *opts);

/* An integer or a real in the manner of @look, and "n/a" for anything else. */
struct prof_digits prof_figure(prof_value value, enum prof_look look, const char *unit);

/* @value as a fraction of @whole, or null if either is 0 or it is no number. */
prof_value prof_share_value(prof_value value, double whole);

/* That as a percentage, or "". */
struct prof_digits prof_share_of(prof_value value, double whole);

/*
 * Put @name in at most @width columns and with no control codes, giving up as little as it takes:
 * the folders of a place, template arguments, parameters, then outer scopes, callers and place.
 * Its own name is cut only if that alone is too wide.
 */
void prof_put_short_function(struct prof_sink *sink, const char *name, size_t width);

/* The same, then a NUL, and then the name again in @less. That goes on from the first's work. */
void prof_put_function_twice(struct prof_sink *sink, const char *name, size_t width, size_t less);

/* The widths at which prof_put_short_function() still gives a name whole. */
struct prof_name_needs {
	size_t own;   /* its own name; for a closure, with the function around it */
	size_t clear; /* that, with Rust's type and trait, or the object of an unnamed function */
};

/* This and the next put nothing in @sink, but fail it if memory runs out. */
struct prof_name_needs prof_name_needs(struct prof_sink *sink, const char *name);

/* Where no edge binds: the @usual width, or up to twice that if @name needs it to be clear. */
size_t prof_width_to_know(struct prof_sink *sink, const char *name, size_t usual);

#endif
