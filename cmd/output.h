/* Output that is whole or absent: a file is written beside its target, and then renamed. */
#ifndef PROFTOOL_OUTPUT_H
#define PROFTOOL_OUTPUT_H

#include "cmd/command.h"

struct output {
	const char *name;
	int descriptor;
	char *target, *temporary; /* NULL when writing directly */
	int failure;              /* an errno value */
};

/*
 * Open @path; NULL and "-" are standard output. Refuses a file that @input or @other_input was
 * read from; either may be NULL. Only one output can be open at a time.
 */
int output_open(struct output *output, const char *path, const prof_profile *input,
		const prof_profile *other_input);

/* A prof_write_fn whose data is a struct output. */
int output_write(void *data, const void *bytes, size_t size);

/* Put the file in place, or discard it if @err, which this takes over, is set. */
int output_close(struct output *output, prof_error *err);

/* Print @table to the command's output. A "failure" in it is reported, with status 3. */
int print_table(const struct invocation *call, const prof_table *table, const prof_profile *input,
		const prof_profile *other_input);

typedef prof_error *ask_fn(prof_table **out, const prof_profile *profile, const prof_options *opts);

int ask_and_print(const struct invocation *call, const prof_profile *profile, ask_fn *ask);

/* All that a command does that reads its inputs, asks one question and prints the answer. */
int run_question(const struct invocation *call, ask_fn *ask);

#endif
