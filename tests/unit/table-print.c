#include "libprof/base/sink.h"
#include "libprof/table/table.h"
#include "tests/unit/support.h"

static prof_table *sample_table(void)
{
	static const char *const names[] = {"=f<T>(a, \"b\")", "x|y\033\xe9"};
	prof_table *table;

	assert_ok(prof_table_new(&table, "rows"));
	prof_table_caption(table, "A *title*");
	prof_table_add_property(table, (struct prof_column){.group = "totals.old", .key = "N"},
				prof_integer(INT64_MAX));
	prof_table_add_property(table, (struct prof_column){.group = "totals.new", .key = "N"},
				prof_null());
	prof_table_add_column(table, (struct prof_column){.group = "self",
							  .key = "N",
							  .look = PROF_LOOK_AMOUNT,
							  .whole = 4000});
	prof_table_add_column(
		table, (struct prof_column){.group = "self", .key = "R", .look = PROF_LOOK_AMOUNT});
	prof_table_add_column(table,
			      (struct prof_column){.key = "name", .look = PROF_LOOK_FUNCTION});
	prof_table_add_column(table,
			      (struct prof_column){.key = "lines", .audience = PROF_PROGRAMS});
	for (size_t i = 0; i < PROF_COUNT(names); i++) {
		prof_table *lines = prof_table_new_inner(table);

		prof_table_add_column(lines, (struct prof_column){.key = "line"});
		for (int64_t line = 7; line < 9 && !i; line++) {
			prof_table_add_row(lines, (struct prof_row_style){0});
			prof_table_set(lines, 0, prof_integer(line));
		}
		prof_table_add_row(table, (struct prof_row_style){0});
		prof_table_set(table, 0, prof_integer(i ? 1000 : 3000));
		prof_table_set(table, 1, i ? prof_null() : prof_real(0.25));
		prof_table_set(table, 2, prof_text(names[i]));
		prof_table_set(table, 3, prof_inner(lines));
	}
	return table;
}

static void each_format_keeps_names_as_text(void **state)
{
	static const char *const cases[][2] = {
		{"format=text", "A *title*\n\n"
				"    N      %       R  name\n"
				"3,000  75.0%  0.2500  =f<T>(a, \"b\")\n"
				"1,000  25.0%     n/a  x|y \u00e9\n"},
		{"format=markdown", "A \\*title\\*\n\n"
				    "| N | R | name |\n"
				    "| ---: | ---: | --- |\n"
				    "| 3,000 (75.0%) | 0.2500 | `=f<T>(a, \"b\")` |\n"
				    "| 1,000 (25.0%) | n/a | x\\|y \u00e9 |\n"},
		{"format=csv", "self.N,self.R,name,line\n"
			       "3000,0.25,\"'=f<T>(a, \"\"b\"\")\",7\n"
			       "3000,0.25,\"'=f<T>(a, \"\"b\"\")\",8\n"
			       "1000,,x|y \u00e9,\n"},
		{"width=100", /* no format is JSON, as it is to a question */
		 "{\n  \"schema\": 1,\n"
		 "  \"totals\": {\"old\": {\"N\": 9223372036854775807}, \"new\": {\"N\": null}},\n"
		 "  \"rows\": [\n"
		 "    {\"self\": {\"N\": 3000, \"R\": 0.25}, \"name\": \"=f<T>(a, \\\"b\\\")\", "
		 "\"lines\": [\n      {\"line\": 7},\n      {\"line\": 8}\n    ]},\n"
		 "    {\"self\": {\"N\": 1000, \"R\": null}, \"name\": \"x|y\\u001b\u00e9\", "
		 "\"lines\": []}\n  ]\n}\n"},
	};
	prof_table *table = sample_table();

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		prof_options *opts = OPTIONS(cases[i][0]);
		struct prof_sink text = {0};

		assert_ok(prof_table_print(table, opts, collect, &text));
		assert_string_equal(prof_sink_text(&text), cases[i][1]);
		assert_ok(prof_sink_close(&text, NULL));
		prof_options_free(opts);
	}
	prof_table_free(table);
}

/* The guides take 30 columns and the name 14, which leaves the width less 46 for the path. */
static void a_path_gives_way_to_a_deep_tree(void **state)
{
	static const char *const cases[][2] = {
		{"width=65", "parse_the_rest  a/rather/long/way.c\n"},
		{"width=62", "parse_the_rest  .../long/way.c\n"},
		{"width=45", "parse_the_rest\n\nNo room for the place; give a greater --width.\n"},
	};
	prof_table *table;

	(void)state;
	assert_ok(prof_table_new(&table, "rows"));
	prof_table_add_column(
		table,
		(struct prof_column){.key = "name", .look = PROF_LOOK_FUNCTION, .indented = true});
	prof_table_add_column(table, (struct prof_column){.key = "place", .look = PROF_LOOK_PATH});
	prof_table_add_row(table,
			   (struct prof_row_style){.prefix = "|  |  |  |  |  |  |  |  |  +- "});
	prof_table_set(table, 0, prof_text("parse_the_rest"));
	prof_table_set(table, 1, prof_text("a/rather/long/way.c"));
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		prof_options *opts = OPTIONS("format=text", cases[i][0]);
		struct prof_sink text = {0};

		assert_ok(prof_table_print(table, opts, collect, &text));
		assert_string_equal(strstr(prof_sink_text(&text), "+- ") + 3, cases[i][1]);
		assert_ok(prof_sink_close(&text, NULL));
		prof_options_free(opts);
	}
	prof_table_free(table);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_format_keeps_names_as_text),
		cmocka_unit_test(a_path_gives_way_to_a_deep_tree),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
