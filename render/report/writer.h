/*
 * Writing the page's data, whose shape is in page/types.d.ts. Each section adds its members to one
 * JSON object. As with a sink, the first failure of the functions here sticks.
 */
#ifndef PROF_REPORT_WRITER_H
#define PROF_REPORT_WRITER_H

#include "libprof/analysis/metrics/metrics.h"
#include "libprof/analysis/view/grouping.h"
#include "libprof/base/sink.h"

/* The numbers of a name when it is shortened, when it is shortened more, and of its own name. */
struct prof_page_labels {
	prof_id usual, brief, own;
};

struct prof_page_writer {
	struct prof_sink sink;
	bool follows_value; /* so that a comma is due */
	prof_error *error;

	/* Names are written once, at the end, and are referred to by number. */
	struct prof_strings strings;
	struct prof_keys locations, places;
	PROF_ARRAY(struct prof_page_labels) labels; /* of each place */
	struct prof_sink scratch;
};

/* @bracket is one of "[]{}". */
void prof_page_open(struct prof_page_writer *out, char bracket);
void prof_page_close(struct prof_page_writer *out, char bracket);
void prof_page_key(struct prof_page_writer *out, const char *key);

void prof_page_value(struct prof_page_writer *out, prof_value value);
void prof_page_member(struct prof_page_writer *out, const char *key, prof_value value);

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

/* The same for a function of @profile; PROF_NONE is the root of a tree. */
prof_id prof_page_function(struct prof_page_writer *out, const prof_profile *profile,
			   prof_id function);

/* Add the members "places" and "strings". */
void prof_page_names(struct prof_page_writer *out);

/* Release the writer. Returns @err if that is set; otherwise flushes, and returns any failure. */
prof_error *prof_page_end(struct prof_page_writer *out, prof_error *err);

#endif
