/* A call graph in Graphviz's language. */
#ifndef PROF_RENDER_DOT_H
#define PROF_RENDER_DOT_H

#include "libprof/base/sink.h"
#include "libprof/table/table.h"

/* Refuses any @table but one that prof_tree() made for the format "dot". */
prof_error *prof_print_dot(struct prof_sink *sink, const prof_table *table,
			   const prof_options *opts);

#endif
