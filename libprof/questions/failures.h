/* What a table says of the gates that did not pass. */
#ifndef PROF_QUESTIONS_FAILURES_H
#define PROF_QUESTIONS_FAILURES_H

#include "libprof/analysis/gates/gates.h"
#include "libprof/table/table.h"

/* Give the reasons in the property "failure", if there are any. */
void prof_explain_failures(prof_table *table, const struct prof_gates *gates,
			   const struct prof_metrics *metrics, const prof_options *opts);

#endif
