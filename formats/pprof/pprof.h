/* pprof's profile.proto: the numbers of its fields, and what its reader and writer agree on. */
#ifndef PROF_FORMATS_PPROF_H
#define PROF_FORMATS_PPROF_H

#include "formats/format.h"
#include "formats/pprof/wire.h"

enum {
	PROFILE_SAMPLE_TYPE = 1,
	PROFILE_SAMPLE,
	PROFILE_MAPPING,
	PROFILE_LOCATION,
	PROFILE_FUNCTION,
	PROFILE_STRING,
	PROFILE_DROP_FRAMES,
	PROFILE_KEEP_FRAMES,
	PROFILE_TIME,
	PROFILE_DURATION,
	PROFILE_PERIOD_TYPE,
	PROFILE_PERIOD,
	PROFILE_COMMENT,
	PROFILE_DEFAULT_TYPE,
	PROFILE_DOC_URL,
	PROFILE_FIELDS
};
enum { TYPE_NAME = 1, TYPE_UNIT, TYPE_FIELDS };
enum { SAMPLE_LOCATION = 1, SAMPLE_VALUE, SAMPLE_LABEL };
enum { LABEL_KEY = 1, LABEL_TEXT, LABEL_NUMBER, LABEL_UNIT, LABEL_FIELDS };
enum {
	MAPPING_ID = 1,
	MAPPING_START,
	MAPPING_END,
	MAPPING_OFFSET,
	MAPPING_FILE,
	MAPPING_BUILD_ID,
	MAPPING_HAS_FUNCTIONS,
	MAPPING_HAS_FILES,
	MAPPING_HAS_LINES,
	MAPPING_HAS_INLINED,
	MAPPING_FIELDS
};
enum { LOCATION_ID = 1, LOCATION_MAPPING, LOCATION_ADDRESS, LOCATION_LINE };
enum { LINE_FUNCTION = 1, LINE_NUMBER, LINE_COLUMN, LINE_FIELDS };
enum {
	FUNCTION_ID = 1,
	FUNCTION_NAME,
	FUNCTION_SYMBOL,
	FUNCTION_FILE,
	FUNCTION_START,
	FUNCTION_FIELDS
};

/* pprof's unit for a plain count, which is "" in the model. */
#define PROF_PPROF_COUNT "count"

/* A remark of this format alone. */
#define PROF_PPROF_COMMAND "command"

/* The file does not say how snapshots combine, but Go and tcmalloc name their events alike. */
prof_rule prof_pprof_rule(const char *event);

/* Fields that the model has no place for are kept as descriptions: the label, then the value. */
struct prof_pprof_fact {
	unsigned field;
	enum { PROF_FACT_INTEGER, PROF_FACT_STRING, PROF_FACT_TYPE } kind;
	const char *label;
};

#define PROF_PPROF_FACT_COUNT 7
extern const struct prof_pprof_fact prof_pprof_facts[PROF_PPROF_FACT_COUNT];

prof_error *prof_read_pprof(prof_builder *builder, struct prof_input *in);
prof_error *prof_write_pprof(const prof_profile *profile, const prof_options *opts,
			     struct prof_sink *out);

#endif
