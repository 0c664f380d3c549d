/* A pprof file as it was written, with no reference followed yet: they may all point forwards. */
#ifndef PROF_FORMATS_PPROF_PARSE_H
#define PROF_FORMATS_PPROF_PARSE_H

#include "formats/pprof/pprof.h"
#include "formats/raw-stacks.h"

/* Messages that are found by the id in their first field. */
struct prof_pprof_table {
	struct prof_keys ids;
	PROF_ARRAY(struct prof_span) messages;
};

struct prof_pprof_type {
	uint64_t fields[TYPE_FIELDS];
};

struct prof_pprof_file {
	PROF_ARRAY(struct prof_pprof_type) types;
	struct prof_raw_stacks samples;  /* of location ids */
	struct prof_strings label_lists; /* the labels of a sample, as fields */
	struct prof_pprof_table mappings, locations, functions;
	PROF_ARRAY(struct prof_span) strings; /* each ends in a NUL */
	PROF_ARRAY(uint64_t) comments;
	struct prof_pprof_type period_type;
	uint64_t integers[PROFILE_FIELDS];
	size_t empty_strings; /* each profile has one, as its first */
	bool is_cut;
	struct prof_arena arena;
};

/* @file starts zeroed, and must be cleared even if this fails. */
prof_error *prof_pprof_parse(struct prof_pprof_file *file, struct prof_input *in);

void prof_pprof_clear(struct prof_pprof_file *file);

PROF_NEVER_NULL prof_error *prof_pprof_damaged(const char *what);
PROF_NEVER_NULL prof_error *prof_pprof_joined(void);

#endif
