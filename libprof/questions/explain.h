/* Saying which costs a view holds. */
#ifndef PROF_QUESTIONS_EXPLAIN_H
#define PROF_QUESTIONS_EXPLAIN_H

#include "libprof/analysis/view/view.h"
#include "libprof/table/table.h"

/* Tell people (captions) and programs (properties) which snapshot this is, and of estimates. */
void prof_view_explain(const struct prof_view *view, prof_table *table);

/* The same for a reader who has been told which snapshot it is. */
void prof_view_qualify(const struct prof_view *view, prof_table *table);

#endif
