/*
 * Writing the page's data, whose shape is in page/types.d.ts. It comes in parts, which the page
 * reads when it needs them. Each is a JSON object, to which sections add their members. As with a
 * sink, the first failure of the functions here sticks.
 */
#ifndef PROF_REPORT_WRITER_H
#define PROF_REPORT_WRITER_H

#include "libprof/analysis/metrics/metrics.h"
#include "libprof/analysis/view/grouping.h"
#include "libprof/base/sink.h"
#include "render/report/packing.h"

/* The numbers of a name as people see it: whole, shortened, shortened more, and without scopes. */
struct prof_page_labels {
	prof_id whole, usual, brief, own;
};

struct prof_page_writer {
	struct prof_sink page;
	struct prof_packer packer; /* has the latest part, which is not on the page yet */
	struct prof_sink sink;     /* collects the part at hand */
	size_t written;            /* the bytes of JSON in the parts before it */
	bool follows_value;        /* so that a comma is due */
	prof_error *error;

	/* Names are written once, at the end, and are referred to by number. */
	struct prof_strings strings;
	struct prof_keys locations, places;
	PROF_ARRAY(struct prof_page_labels) labels; /* of each place */
	struct prof_sink scratch;
};

void prof_page_begin_part(struct prof_page_writer *out);

/* The page finds the part by its @name, and the @number that follows unless it is PROF_NONE. */
void prof_page_end_part(struct prof_page_writer *out, const char *name, size_t number);

/* Put the last part on the page. */
void prof_page_flush(struct prof_page_writer *out);

/* @bracket is one of "[]{}". */
void prof_page_open(struct prof_page_writer *out, char bracket);
void prof_page_close(struct prof_page_writer *out, char bracket);
void prof_page_key(struct prof_page_writer *out, const char *key);

void prof_page_value(struct prof_page_writer *out, prof_value value);
void prof_page_member(struct prof_page_writer *out, const char *key, prof_value value);

/* With every digit, which a ratio does without. */
void prof_page_time(struct prof_page_writer *out, double time);

/* NULL is taken as "". */
void prof_page_text(struct prof_page_writer *out, const char *text);

/* The member @key: the multiples in which to show amounts of @unit. */
void prof_page_scale(struct prof_page_writer *out, const char *key, const char *unit);

/* A count or an index, where PROF_NONE is -1. */
void prof_page_id(struct prof_page_writer *out, size_t id);

/* The number of a string, which is cut if it is absurdly long. */
prof_id prof_page_string(struct prof_page_writer *out, struct prof_span text);

struct prof_page_labels prof_page_labels_of(struct prof_page_writer *out, const char *name,
					    bool is_path);

/* What @group is called in a grouping @by function, file, directory or object. */
const char *prof_group_name(enum prof_by by, struct prof_group group);

/* The number of the function, file, directory or object that @group names. */
prof_id prof_page_place(struct prof_page_writer *out, enum prof_by by, struct prof_group group);

/* Write a list of the place of @frame's file, or -1 if it has none, and its line. */
void prof_page_spot(struct prof_page_writer *out, const prof_profile *profile, prof_id frame);

/* As prof_page_place(), for a function of @profile; PROF_NONE is the root of a tree. */
prof_id prof_page_function(struct prof_page_writer *out, const prof_profile *profile,
			   prof_id function);

/* Add the members "places" and "strings". */
void prof_page_names(struct prof_page_writer *out);

/* Release the writer. Returns @err if that is set; otherwise flushes, and returns any failure. */
prof_error *prof_page_end(struct prof_page_writer *out, prof_error *err);

#endif
