/* The formats of prof_table_print(). */
#ifndef PROF_RENDER_TABLE_PRINTERS_H
#define PROF_RENDER_TABLE_PRINTERS_H

#include "libprof/base/sink.h"
#include "libprof/options/options.h"
#include "libprof/table/table.h"

prof_error *prof_print_text(struct prof_sink *sink, const prof_table *table,
			    const prof_options *opts);
prof_error *prof_print_markdown(struct prof_sink *sink, const prof_table *table,
				const prof_options *opts);
prof_error *prof_print_json(struct prof_sink *sink, const prof_table *table,
			    const prof_options *opts);
prof_error *prof_print_csv(struct prof_sink *sink, const prof_table *table,
			   const prof_options *opts);

/* The lines that prof_print_text() would print, but for those between its blocks. */
prof_error *prof_visit_text(const prof_table *table, const prof_options *opts,
			    prof_layout_visitor *visit, void *data);

#endif
