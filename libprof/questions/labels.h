/* The columns that say what a row is, under each choice of "by". */
#ifndef PROF_QUESTIONS_LABELS_H
#define PROF_QUESTIONS_LABELS_H

#include "libprof/analysis/view/group-order.h"
#include "libprof/options/options.h"
#include "libprof/table/table.h"

/* Programs get names before the figures, and people after. Set the table and by. */
struct prof_labels {
	prof_table *table;
	enum prof_by by;
	size_t keys, words; /* the first column of each kind */
	size_t name;        /* the column for what a process or thread is called */
};

void prof_labels_add_keys(struct prof_labels *labels);
void prof_labels_add_words(struct prof_labels *labels);

/* Label the latest row. The dir and name are copied, and the rest is borrowed. */
void prof_labels_set(const struct prof_labels *labels, const struct prof_group *group);

/* Label the latest row, which stands for several groups, such as "total". */
void prof_labels_set_text(const struct prof_labels *labels, const char *text);

/* A row as a sentence names it: "parse", "util.c:12", "thread 2". The text is the table's. */
const char *prof_labels_name(const struct prof_labels *labels, const struct prof_group *group);

/* A function as people are shown it. The text is @name, or belongs to @table. */
const char *prof_function_label(prof_table *table, const char *name, const char *object);

/* "3 more functions", with @adjective in the middle. */
const char *prof_labels_count(const struct prof_labels *labels, size_t count,
			      const char *adjective);

/* How many rows the options "top", "threshold" and "format" allow, or SIZE_MAX. */
size_t prof_most_rows(const prof_options *opts, size_t for_people);

/* The same, with the rest of what the options say of a table's rows. */
struct prof_group_choice prof_group_choice_of(const prof_options *opts, size_t for_people);

#endif
