/* A call graph in Graphviz's language. */
#ifndef PROF_RENDER_DOT_H
#define PROF_RENDER_DOT_H

#include "libprof/base/sink.h"
#include "libprof/table/table.h"

/* Refuses any @table but one that prof_tree() made for the format "dot". */
prof_error *prof_print_dot(const prof_table *table, struct prof_sink *sink);

#endif
