/* For both readers: the records of one source file, held until its functions are known. */
#ifndef PROF_FORMATS_COVERAGE_SECTION_H
#define PROF_FORMATS_COVERAGE_SECTION_H

#include "libprof/analysis/hits/events.h"

struct prof_section_function {
	prof_id name;
	prof_id symbol;                 /* if the name was demangled; else PROF_NO_TEXT */
	uint32_t first_line, last_line; /* 0 where unknown */
	int64_t calls;
	struct prof_section_record *opening; /* the section's own: that of its first line */
};

/* A line, or one of its branches. */
struct prof_section_record {
	uint32_t line;
	prof_id owner;   /* the section's own: the name of its function */
	uint64_t branch; /* its number; 0 for the line itself */
	bool is_unreachable;
	int64_t count;
	int64_t branches, taken; /* of a line whose branches are not listed one by one */
};

struct prof_section {
	prof_builder *builder;
	struct prof_coverage_events events;
	prof_id file;
	PROF_ARRAY(struct prof_section_function) functions;
	PROF_ARRAY(struct prof_section_record) records;
};

/* Declares the events. @section must be closed even if this fails. */
prof_error *prof_section_open(struct prof_section *section, prof_builder *builder);

/* Add a function, demangling its @symbol. */
prof_error *prof_section_add_function(struct prof_section *section, struct prof_span symbol,
				      struct prof_section_function function);

/* Give each record to the innermost function around it, and make room for the next file. */
prof_error *prof_section_flush(struct prof_section *section);

void prof_section_close(struct prof_section *section);

#endif
