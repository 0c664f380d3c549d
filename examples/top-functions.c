/*
 * Print the costliest functions of any profile, with a ratio of two of its events.
 *
 *	cc top-functions.c $(pkg-config --cflags --libs libprof) -o top-functions
 *	./top-functions cachegrind.out.4242 'D1mr / Dr'
 */
#include <libprof/libprof.h>

#include <stdio.h>

static void warn(void *data, prof_severity severity, const char *message)
{
	(void)data, (void)severity;
	fprintf(stderr, "%s\n", message);
}

static void print_rows(const prof_table *table)
{
	for (size_t row = 0; row < prof_table_row_count(table); row++) {
		prof_value ratio = prof_table_cell(table, row, "self.Ratio");

		/* A division by zero has no value. */
		if (ratio.type == PROF_REAL)
			printf("%10.4f", ratio.as.real);
		else if (ratio.type == PROF_INTEGER)
			printf("%10lld", (long long)ratio.as.integer);
		else
			printf("%10s", "n/a");
		printf("  %s\n", prof_table_cell(table, row, "function").as.text);
	}
}

int main(int argc, char **argv)
{
	prof_options *opts = NULL;
	prof_profile *profile = NULL;
	prof_table *table = NULL;
	char definition[256];
	prof_error *err;

	if (argc != 3 || snprintf(definition, sizeof definition, "Ratio = %s", argv[2]) >=
				 (int)sizeof definition) {
		fputs("usage: top-functions PROFILE 'A / B'\n", stderr);
		return 2;
	}
	if ((err = prof_options_new(&opts)) ||
	    (err = prof_options_set(opts, "derive", definition)) ||
	    (err = prof_options_set(opts, "top", "10")) ||
	    (err = prof_options_set(opts, "read-for", "summary")))
		goto done;
	prof_options_on_message(opts, warn, NULL);
	if ((err = prof_read_paths(&profile, (const char *const *)&argv[1], 1, opts)) ||
	    (err = prof_summarize(&table, profile, opts)))
		goto done;
	print_rows(table);
done:
	if (err)
		fprintf(stderr, "%s\n", prof_error_message(err));

	int status = err != NULL;

	prof_error_free(err);
	prof_table_free(table);
	prof_profile_free(profile);
	prof_options_free(opts);
	return status;
}
