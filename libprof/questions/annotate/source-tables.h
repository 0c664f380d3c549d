/* The tables of one source. In each, @text is empty if the source could not be read. */
#ifndef PROF_QUESTIONS_SOURCE_TABLES_H
#define PROF_QUESTIONS_SOURCE_TABLES_H

#include "libprof/analysis/annotate/excerpt.h"
#include "libprof/questions/columns.h"

/* listing.c: for people. NULL if it has no rows. */
prof_table *prof_list_source(struct prof_annotation *annotation, prof_table *parent, prof_id source,
			     const struct prof_source_text *text);

/* records.c: for programs. */
prof_table *prof_record_lines(struct prof_annotation *annotation, prof_table *parent,
			      prof_id source, const struct prof_source_text *text);
prof_table *prof_record_calls(const struct prof_annotation *annotation, prof_table *parent,
			      prof_id source);
prof_table *prof_record_jumps(const struct prof_annotation *annotation, prof_table *parent,
			      prof_id source);
prof_table *prof_record_instructions(const struct prof_annotation *annotation, prof_table *parent,
				     prof_id source);

#endif
