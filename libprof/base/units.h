/* Units of cost and of time: reading an amount from an option, and the multiples to show it in. */
#ifndef PROF_BASE_UNITS_H
#define PROF_BASE_UNITS_H

#include "libprof/base/text.h"
#include "libprof/base/value.h"

#include <libprof/profile.h>

enum prof_dimension {
	PROF_DIMENSION_COUNT, /* and every unit that is not known */
	PROF_DIMENSION_BYTES,
	PROF_DIMENSION_TIME
};

/* How amounts of a recorded unit are written: times @factor, they are in the first of @suffixes. */
struct prof_scale {
	enum prof_dimension dimension;
	double factor;
	double step;                 /* from each suffix to the next */
	int decimals;                /* of a figure in a table */
	const char *const *suffixes; /* " ms", " s", NULL */
	const char *tail;            /* follows the suffix: " x ms" for "bytes x ms", else "" */
};

/* @unit is an event's or a time axis's, as recorded, or NULL. */
struct prof_scale prof_scale_of(const char *unit);

/*
 * The unit in which to show @event to people, and to read amounts of it: its own, or else the unit
 * of time that its name ends in, as "Time_(10ns)" does. Programs are given only event->unit.
 */
const char *prof_event_unit(const prof_event *event);

/* A time axis's recorded @unit for people: "instructions" for "i", "s" for "seconds". */
const char *prof_time_unit_words(const char *unit);

/*
 * Read @text, such as "5000", "2.5M", "64MiB" or "100ms", as an amount of the recorded @unit. It
 * is an integer wherever the amount is whole and fits. k, M, G and T are powers of 1000. "5%" is
 * 0.05, and is refused if @is_percentage is NULL. @option, such as "start", goes into messages.
 */
prof_error *prof_parse_amount(prof_value *amount, bool *is_percentage, struct prof_span text,
			      const char *unit, const char *option);

#endif
