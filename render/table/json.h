/* JSON values, for tables and for whatever else embeds them. */
#ifndef PROF_RENDER_TABLE_JSON_H
#define PROF_RENDER_TABLE_JSON_H

#include "libprof/base/sink.h"
#include "libprof/table/table.h"

enum prof_json_place {
	PROF_JSON_ALONE,
	PROF_JSON_IN_HTML /* inside a <script>: < > & and the line separators are escaped too */
};

/* Any value but a table. Bytes that are not UTF-8 are read as Latin-1. */
void prof_put_json_value(struct prof_sink *sink, prof_value value, enum prof_json_place place);

#endif
