/* JSON, for tables and for whatever else embeds it. */
#ifndef PROF_RENDER_TABLE_JSON_H
#define PROF_RENDER_TABLE_JSON_H

#include "libprof/base/sink.h"
#include "libprof/table/table.h"

enum prof_json_place {
	PROF_JSON_ALONE,
	PROF_JSON_IN_HTML /* inside a <script>: < > & and the line separators are escaped too */
};

/* With its quotes. Bytes that are not UTF-8 are read as Latin-1. */
void prof_put_json_string(struct prof_sink *sink, const char *text, enum prof_json_place place);

/* Any value but a table. */
void prof_put_json_value(struct prof_sink *sink, prof_value value, enum prof_json_place place);

/* The object that `--format json` prints, without the final newline. */
void prof_put_json_table(struct prof_sink *sink, const prof_table *table,
			 enum prof_json_place place);

#endif
