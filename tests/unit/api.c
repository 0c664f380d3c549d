/* The public builder and readers, used as a program outside the library would use them. */
#include "tests/unit/reading.h"

#include <errno.h>

static const prof_location stack[] = {{.function = "grow", .file = "a.c", .line = 3},
				      {.function = "main", .object = "prog", .address = 0x10}};

static prof_builder *builder_of(prof_rule rule)
{
	prof_builder *builder;

	assert_ok(prof_builder_new(&builder, "prog", "ms"));
	assert_ok(prof_builder_add_event(builder, "bytes", "bytes", rule));
	return builder;
}

static void builds_snapshots_of_stacks(void **state)
{
	prof_builder *builder = builder_of(PROF_LEVEL);
	struct prof_sink text = {0};
	prof_profile *profile;

	(void)state;
	assert_ok(prof_builder_add_snapshot(builder, 1));
	assert_ok(prof_builder_add_stack(builder, stack, 2, (int64_t[]){5}));
	assert_ok(prof_builder_add_stack(builder, stack, 2, (int64_t[]){6}));
	assert_ok(prof_builder_add_snapshot(builder, 2.5));
	assert_ok(prof_builder_add_stack(builder, NULL, 0, (int64_t[]){7}));
	assert_ok(prof_builder_finish(&profile, builder));
	prof_builder_free(builder);

	assert_string_equal(spell_model(&text, profile), "grow@a.c:3<prog!main#10=11 | ???=7");
	assert_string_equal(prof_profile_event(profile, 0)->unit, "bytes");
	assert_null(prof_profile_event(profile, 1));
	assert_int_equal(prof_profile_snapshot_count(profile), 2);
	assert_true(prof_profile_snapshot_time(profile, 1) == 2.5);
	assert_int_equal(prof_profile_snapshot_total(profile, 0, 0), 11);
	assert_int_equal(prof_profile_snapshot_total(profile, 2, 0), 0);
	prof_profile_free(profile);
	free(text.bytes);
}

static void only_flows_overflow_across_snapshots(void **state)
{
	(void)state;
	for (prof_rule rule = PROF_FLOW; rule <= PROF_LEVEL; rule++) {
		prof_builder *builder = builder_of(rule);
		int64_t most = INT64_MAX;

		assert_ok(prof_builder_add_snapshot(builder, 0));
		assert_ok(prof_builder_add_stack(builder, stack, 1, &most));
		assert_ok(prof_builder_add_snapshot(builder, 1));
		if (rule == PROF_LEVEL)
			assert_ok(prof_builder_add_stack(builder, stack, 1, &most));
		assert_fails(prof_builder_add_stack(builder, stack, 2, (int64_t[]){1}),
			     PROF_ERR_LIMIT, "64 bits");
		prof_builder_free(builder);
	}
}

static void refuses_steps_out_of_order(void **state)
{
	prof_builder *builder = builder_of(PROF_FLOW);

	(void)state;
	assert_fails(prof_builder_add_event(builder, "bytes", NULL, PROF_FLOW), PROF_ERR_USAGE,
		     "exists");
	assert_fails(prof_builder_add_event(builder, "a b", NULL, PROF_FLOW), PROF_ERR_USAGE,
		     "blanks");
	assert_fails(prof_builder_add_stack(builder, stack, 1, (int64_t[]){1}), PROF_ERR_USAGE,
		     "snapshot");
	assert_ok(prof_builder_add_snapshot(builder, 2));
	assert_fails(prof_builder_add_snapshot(builder, 1), PROF_ERR_USAGE, "time");
	assert_fails(prof_builder_add_event(builder, "late", NULL, PROF_FLOW), PROF_ERR_USAGE,
		     "before");
	prof_builder_free(builder);
}

/* One byte at a time, and then an error if the text ends in '!'. */
static int trickle(void *data, void *buffer, size_t *size)
{
	const char **text = data;

	*size = **text != '\0';
	if (**text == '!')
		return EIO;
	memcpy(buffer, *text, *size);
	*text += *size;
	return 0;
}

static void reads_from_a_callback(void **state)
{
	const char *whole = "events: A\nfn=f\n1 20\n2 22\n", *failing = "events: A\nfn=f\n!";
	prof_profile *profile;

	(void)state;
	assert_ok(prof_read_stream(&profile, "socket", trickle, &whole, NULL));
	assert_int_equal(prof_profile_snapshot_total(profile, 0, 0), 42);
	assert_string_equal(prof_profile_input(profile, 0), "socket");
	prof_profile_free(profile);
	assert_fails(prof_read_stream(&profile, "socket", trickle, &failing, NULL), PROF_ERR_IO,
		     "socket: cannot read");
	assert_null(profile);
}

static void folds_what_will_not_be_asked_for(void **state)
{
	static const char input[] = "events: A\nfn=f\n1 20\n2 20\npart: 2\nfn=f\n3 2\n";
	prof_options *opts = OPTIONS("read-for=summary", "to=callgrind");
	struct prof_sink text = {0};
	prof_profile *profile;

	(void)state;
	assert_ok(prof_read_memory(&profile, "in", input, sizeof input - 1, opts));
	assert_string_equal(spell_model(&text, profile), "f=42");
	assert_fails(prof_write(profile, opts, NULL, NULL), PROF_ERR_USAGE, "without the detail");
	prof_profile_free(profile);
	prof_options_free(opts);
	free(text.bytes);
}

static void tables_have_only_the_columns_of_json(void **state)
{
	static const char input[] = "events: A\nfn=f\n1 42\n";
	static const char *const columns[] = {"function", "file",   "object",
					      "share",    "self.A", "cumulative"};
	prof_profile *profile;
	prof_table *table;

	(void)state;
	assert_ok(prof_read_memory(&profile, "in", input, sizeof input - 1, NULL));
	assert_ok(prof_summarize(&table, profile, NULL));
	for (size_t i = 0; i < PROF_COUNT(columns); i++)
		assert_string_equal(prof_table_column(table, i), columns[i]);
	assert_null(prof_table_column(table, PROF_COUNT(columns)));
	assert_int_equal(prof_table_cell(table, 0, "self.A").as.integer, 42);
	assert_int_equal(prof_table_cell(table, 0, "label").type, PROF_NULL);
	prof_table_free(table);
	prof_profile_free(profile);
}

static int keep_bytes(void *data, const void *bytes, size_t size)
{
	prof_put_span(data, (struct prof_span){bytes, size});
	return 0;
}

/* A format that cannot hold this profile says so, which is not bad usage. */
static void lists_the_formats_as_they_behave(void **state)
{
	static const char input[] = "main;grow 5\n";
	const prof_format_info *format;
	prof_profile *profile;
	prof_options *opts;
	size_t count = 0;

	(void)state;
	assert_ok(prof_read_memory(&profile, "in", input, sizeof input - 1, NULL));
	assert_ok(prof_options_new(&opts));
	for (; (format = prof_format_at(count)); count++) {
		struct prof_sink file = {0};

		assert_ok(prof_options_set(opts, "to", format->name));

		prof_error *err = prof_write(profile, opts, keep_bytes, &file);

		assert_int_equal(format->is_writable,
				 !err || prof_error_kind_of(err) != PROF_ERR_USAGE);
		assert_int_equal(format->is_writable, format->suffixes != NULL);
		if (!err) {
			assert_int_equal(format->is_binary,
					 memchr(file.bytes, 0, file.size) != NULL);
			assert_int_equal(format->is_gzipped,
					 memcmp(file.bytes, "\x1f\x8b", 2) == 0);
		}
		prof_error_free(err);
		free(file.bytes);
	}
	assert_true(count >= 12); /* those of release 1.0 */
	prof_options_free(opts);
	prof_profile_free(profile);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(builds_snapshots_of_stacks),
		cmocka_unit_test(only_flows_overflow_across_snapshots),
		cmocka_unit_test(refuses_steps_out_of_order),
		cmocka_unit_test(reads_from_a_callback),
		cmocka_unit_test(folds_what_will_not_be_asked_for),
		cmocka_unit_test(lists_the_formats_as_they_behave),
		cmocka_unit_test(tables_have_only_the_columns_of_json),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
