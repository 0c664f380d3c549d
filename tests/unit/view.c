/* The public view: its questions, its walks, and what a collector can build for them. */
#include "libprof/base/array.h"
#include "tests/unit/samples.h"

#include <errno.h>
#include <inttypes.h>

/* main calls f from two lines; f has code from a header, and calls itself. */
static const char graph[] = "events: Ir Dr\n"
			    "fl=a.c\nfn=main\n1 10\n"
			    "cfn=f\ncalls=2 5\n2 60 6\ncfn=f\ncalls=1 5\n3 30 3\n"
			    "fn=f\n5 50 9\nfi=b.h\n7 40\nfe=a.c\ncfn=f\ncalls=4 5\n6 70\n";

static void put_costs(struct prof_sink *text, const int64_t *costs)
{
	if (costs)
		prof_printf(text, "=%" PRId64, *costs);
}

static void put_groups(struct prof_sink *text, const prof_call_group *const *groups, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		prof_printf(text, "[%s:%" PRIu32 " x%" PRId64, groups[i]->place.function,
			    groups[i]->place.line, groups[i]->calls);
		put_costs(text, groups[i]->inclusive);
		prof_put(text, "]");
	}
	prof_put(text, " ");
}

static int put_function(void *text, const prof_function_info *info)
{
	prof_printf(text, "%zu:%s=%" PRId64 "/%" PRId64 "x%" PRId64 " ", info->index,
		    info->function.function, *info->self, *info->inclusive, info->calls);
	return 0;
}

static int put_call(void *text, const prof_call_info *call)
{
	prof_printf(text, "%s>%s x%" PRId64, call->caller.function, call->callee.function,
		    call->calls);
	put_costs(text, call->inclusive);
	put_groups(text, call->sites, call->site_count);
	return 0;
}

static int put_line(void *text, const prof_line_info *line)
{
	prof_printf(text, "%s:%" PRIu32 "%s", line->place.file, line->place.line,
		    line->ran ? line->ran : "");
	put_costs(text, line->self);
	put_groups(text, line->callees, line->callee_count);
	return 0;
}

static int put_stack(void *text, const prof_stack_info *stack)
{
	for (size_t i = 0; i < stack->depth; i++)
		prof_printf(text, "%s%s", i ? "<" : "", stack->frames[i].function);
	put_costs(text, stack->costs);
	prof_put(text, stack->is_estimated ? "? " : " ");
	return 0;
}

static int put_layout(void *text, const prof_layout_line *line)
{
	static const char *const kinds[] = {"", "title", "caption", "headings", "row", "footnote"};

	prof_printf(text, "%s%s:%s\n", kinds[line->kind],
		    line->emphasis == PROF_ROW_STRONG ? "!" : "", line->text);
	return 0;
}

#define assert_walk(want, walk, ...)                                                               \
	do {                                                                                       \
		struct prof_sink text = {0};                                                       \
		assert_ok(walk(__VA_ARGS__, &text));                                               \
		assert_string_equal(prof_sink_text(&text), want);                                  \
		free(text.bytes);                                                                  \
	} while (0)

static void walks_a_call_graph(void **state)
{
	const prof_location f = {"f", "a.c", NULL, 0, 0}, inlined = {"f", "b.h", NULL, 7, 0};
	const prof_location absent = {.function = "g"}, header = {.file = "b.h"};
	prof_profile *profile = profile_from(graph);
	prof_view *view;

	(void)state;
	assert_ok(prof_view_new(&view, profile, NULL));
	assert_walk("0:main=10/100x0 1:f=90/90x7 ", prof_view_each_function, view, NULL,
		    put_function);
	assert_walk("1:f=90/90x7 ", prof_view_each_function, view, &inlined, put_function);
	assert_walk("", prof_view_each_function, view, &absent, put_function);
	assert_walk("main>f x3=90[main:2 x2=60][main:3 x1=30] f>f x4[f:6 x4] ", prof_view_each_call,
		    view, &f, put_call);
	assert_walk("", prof_view_each_call, view, &absent, put_call);
	assert_walk("a.c:5=50 a.c:6=0[f:0 x4] b.h:7=40 ", prof_view_each_line, view, &f, put_line);
	assert_walk("b.h:7=40 ", prof_view_each_line, view, &header, put_line);
	assert_walk("", prof_view_each_line, view, &absent, put_line);
	assert_fails(prof_view_each_instruction(view, &f, NULL, NULL), PROF_ERR_UNSUITABLE,
		     "--dump-instr");
	prof_view_free(view);
	prof_profile_free(profile);
}

static void evaluates_formulas(void **state)
{
	prof_profile *profile = profile_from(graph);
	prof_options *opts = OPTIONS("derive=Twice = 2 * Ir");
	const prof_evaluation *result;
	prof_view *view;

	(void)state;
	assert_ok(prof_view_new(&view, profile, opts));
	prof_options_free(opts);
	assert_ok(prof_view_evaluate(&result, view, "Twice", (int64_t[]){600, 0}));
	assert_walk("1,200", prof_print_figure, result->value, result->notation, result->unit,
		    collect);
	assert_walk("600.0%", prof_print_figure, result->share, PROF_AS_SHARE, NULL, collect);
	assert_ok(prof_view_evaluate(&result, view, "Dr / Ir", NULL));
	assert_true(result->value.as.real == 0.09 && !result->adds_up);
	assert_int_equal(result->share.type, PROF_NULL);
	assert_ok(prof_view_evaluate(&result, view, "Ir / Dr", (int64_t[]){1, 0}));
	assert_int_equal(result->value.type, PROF_NULL);
	assert_fails(prof_view_evaluate(&result, view, "Dx", NULL), PROF_ERR_USAGE, "Dx");
	assert_fails(prof_view_evaluate(&result, view, "Ir, Dr", NULL), PROF_ERR_USAGE,
		     "one event");
	prof_view_free(view);
	prof_profile_free(profile);
}

static void asks_with_its_own_choice_of_costs(void **state)
{
	prof_profile *profile = profile_from(graph);
	prof_options *chosen = OPTIONS("hide=^f$"),
		     *asked = OPTIONS("focus=nothing", "format=text"), *copy;
	struct prof_sink text = {0};
	prof_table *table;
	prof_view *view;

	(void)state;
	assert_ok(prof_view_new(&view, profile, chosen));
	assert_ok(prof_options_copy(&copy, asked));
	prof_options_unset(asked, "format");
	assert_null(prof_options_get(asked, "format"));
	assert_ok(prof_options_set(copy, "show", "Ir"));
	assert_ok(prof_view_summarize(&table, view, copy));
	assert_ok(prof_table_lay_out(table, (size_t[]){1, 0}, 2, copy, put_layout, &text));
	assert_string_equal(prof_sink_text(&text), "headings!: Ir       %    cum.  function  file\n"
						   "row!:100  100.0%          total\n"
						   "row:100  100.0%  100.0%  main      a.c\n");
	assert_fails(prof_table_lay_out(table, (size_t[]){2}, 1, copy, put_layout, &text),
		     PROF_ERR_USAGE, "no row 2");
	free(text.bytes);
	prof_table_free(table);
	prof_view_free(view);
	prof_options_free(copy);
	prof_options_free(asked);
	prof_options_free(chosen);
	prof_profile_free(profile);
}

static void prints_figures(void **state)
{
	static const struct {
		prof_value value;
		prof_notation notation;
		const char *unit, *want;
	} cases[] = {
		{{PROF_INTEGER, .as.integer = -1234567}, PROF_AS_AMOUNT, NULL, "-1,234,567"},
		{{PROF_INTEGER, .as.integer = 3 << 19}, PROF_AS_AMOUNT, "bytes", "1.5 MiB"},
		{{PROF_REAL, .as.real = 0.125}, PROF_AS_SHARE, NULL, "12.5%"},
		{{PROF_REAL, .as.real = 0.0025}, PROF_AS_RATE, NULL, "0.25%"},
		{{PROF_TEXT, .as.text = "1"}, PROF_AS_AMOUNT, "bytes", "n/a"},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++)
		assert_walk(cases[i].want, prof_print_figure, cases[i].value, cases[i].notation,
			    cases[i].unit, collect);
	assert_fails(prof_print_figure(cases->value, (prof_notation)9, NULL, collect, NULL),
		     PROF_ERR_USAGE, "notation");
}

static int refuse_line(void *visits, const prof_layout_line *line)
{
	++*(int *)visits;
	return line->kind == PROF_LAYOUT_HEADINGS ? ENOSPC : 0;
}

static void lays_out_notes_by_their_kind(void **state)
{
	prof_profile *profile = profile_from("cmd: ./app\nevents: Ir\nfn=a\n1 30\nfn=b\n1 10\n");
	prof_options *opts = OPTIONS("format=text", "focus=a", "color=always");
	prof_table *table;
	int visits = 0;

	(void)state;
	assert_ok(prof_summarize(&table, profile, opts));
	assert_walk("title:Profile of ./app\ncaption:In focus: 30 of 40 (75.0% of all Ir)\n",
		    prof_table_lay_out, table, NULL, 0, opts, put_layout);
	assert_fails(prof_table_lay_out(table, (size_t[]){0}, 1, opts, refuse_line, &visits),
		     PROF_ERR_IO, strerror(ENOSPC));
	assert_int_equal(visits, 3);
	prof_table_free(table);
	prof_options_free(opts);
	prof_profile_free(profile);
}

static int refuse(void *data, const prof_function_info *function)
{
	(void)function;
	++*(int *)data;
	return ENOSPC;
}

static void a_visitor_can_end_a_walk(void **state)
{
	prof_profile *profile = profile_from(graph);
	prof_view *view;
	int visits = 0;

	(void)state;
	assert_ok(prof_view_new(&view, profile, NULL));
	assert_fails(prof_view_each_function(view, NULL, refuse, &visits), PROF_ERR_IO,
		     strerror(ENOSPC));
	assert_int_equal(visits, 1);
	prof_view_free(view);
	prof_profile_free(profile);
}

struct sums {
	int64_t functions, stacks;
	PROF_ARRAY(const char *) names;
};

static int add_function(void *data, const prof_function_info *info)
{
	struct sums *sums = data;

	assert_int_equal(info->index, sums->names.count);
	assert_ok(PROF_APPEND(&sums->names, info->function.function));
	sums->functions += *info->self;
	return 0;
}

static int add_stack(void *data, const prof_stack_info *stack)
{
	struct sums *sums = data;

	for (size_t i = 0; i < stack->depth; i++) {
		assert_true(stack->functions[i] < sums->names.count);
		assert_string_equal(sums->names.at[stack->functions[i]], stack->frames[i].function);
	}
	sums->stacks += *stack->costs;
	return 0;
}

static void functions_and_stacks_add_up_in_every_format(void **state)
{
	(void)state;
	FOR_EACH_SAMPLE(sample) {
		struct prof_sink content = load_sample(sample);
		struct sums sums = {0};
		const prof_evaluation *total;
		prof_profile *profile;
		prof_view *view;

		assert_ok(prof_read_memory(&profile, "in", content.bytes, content.size, NULL));
		assert_ok(prof_view_new(&view, profile, NULL));
		assert_ok(prof_view_each_function(view, NULL, add_function, &sums));
		assert_ok(prof_view_each_stack(view, add_stack, &sums));
		assert_ok(prof_view_evaluate(&total, view, prof_profile_event(profile, 0)->name,
					     NULL));
		assert_int_equal(sums.functions, total->value.as.integer);
		assert_int_equal(sums.stacks, total->value.as.integer);
		prof_view_free(view);
		prof_profile_free(profile);
		free(sums.names.at);
		free(content.bytes);
	}
}

static prof_profile *collect_calls(void)
{
	const prof_location frames[] = {{"leaf", "a.c", NULL, 9, 0}, {"main", "a.c", NULL, 2, 0}};
	prof_builder *builder;
	prof_profile *profile;

	assert_ok(prof_builder_new(&builder, "app", "ms"));
	assert_ok(prof_builder_add_event(builder, "Ticks", NULL, PROF_FLOW));
	assert_ok(prof_builder_add_snapshot(builder, 0));
	assert_ok(prof_builder_set_label(builder, "phase", "load"));
	assert_ok(prof_builder_set_label(builder, "user", "ann"));
	assert_ok(prof_builder_add_calls(builder, frames, 2, 3, (int64_t[]){30}));
	assert_ok(prof_builder_set_label(builder, "phase", "save"));
	assert_ok(prof_builder_add_calls(builder, frames, 2, 4, (int64_t[]){12}));
	assert_ok(prof_builder_set_label(builder, "user", NULL));
	assert_ok(prof_builder_add_stack(builder, frames + 1, 1, (int64_t[]){5}));
	assert_fails(prof_builder_add_calls(builder, frames, 2, -1, (int64_t[]){1}), PROF_ERR_USAGE,
		     "negative");
	assert_ok(prof_builder_finish(&profile, builder));
	prof_builder_free(builder);
	return profile;
}

static void check_calls(const prof_profile *profile, const char *label, const char *want)
{
	prof_options *opts = OPTIONS(label);
	prof_view *view;

	assert_ok(prof_view_new(&view, profile, opts));
	assert_walk(want, prof_view_each_call, view, NULL, put_call);
	prof_view_free(view);
	prof_options_free(opts);
}

static void a_collector_counts_calls_and_sets_labels(void **state)
{
	prof_profile *profile = collect_calls(), *back;
	prof_options *opts = OPTIONS("to=callgrind");
	struct prof_sink file = {0};
	prof_view *view;

	(void)state;
	check_calls(profile, NULL, "main>leaf x7=42[main:2 x7=42] ");
	check_calls(profile, "label=phase=save", "main>leaf x4=12[main:2 x4=12] ");
	assert_ok(prof_write(profile, opts, collect, &file));
	back = profile_from(prof_sink_text(&file));
	check_calls(back, NULL, "main>leaf x7=42[main:2 x7=42] ");
	assert_ok(prof_options_set(opts, "label", "user=ann"));
	assert_ok(prof_view_new(&view, profile, opts));
	assert_walk("leaf<main=30 leaf<main=12 ", prof_view_each_stack, view, put_stack);
	prof_view_free(view);
	prof_profile_free(back);
	prof_profile_free(profile);
	prof_options_free(opts);
	free(file.bytes);
}

static void a_collector_marks_times(void **state)
{
	prof_builder *builder;
	prof_profile *profile;
	prof_table *table;

	(void)state;
	assert_ok(prof_builder_new(&builder, NULL, "ms"));
	assert_ok(prof_builder_add_event(builder, "bytes", "bytes", PROF_LEVEL));
	assert_ok(prof_builder_add_mark(builder, 1.5, "reload"));
	assert_fails(prof_builder_add_mark(builder, -1, NULL), PROF_ERR_USAGE, "negative");
	for (int time = 0; time < 3; time++) {
		assert_ok(prof_builder_add_snapshot(builder, time));
		assert_ok(prof_builder_add_stack(builder, NULL, 0, (int64_t[]){8}));
	}
	assert_fails(prof_builder_add_calls(builder, NULL, 0, 1, (int64_t[]){1}), PROF_ERR_USAGE,
		     "flows");
	assert_ok(prof_builder_finish(&profile, builder));
	assert_ok(prof_bands(&table, profile, NULL));

	const prof_table *marks = prof_table_property(table, "marks").as.table;

	assert_int_equal(prof_table_row_count(marks), 1);
	assert_true(prof_table_cell(marks, 0, "time").as.real == 1.5);
	assert_string_equal(prof_table_cell(marks, 0, "label").as.text, "reload");
	prof_table_free(table);
	prof_profile_free(profile);
	prof_builder_free(builder);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(walks_a_call_graph),
		cmocka_unit_test(evaluates_formulas),
		cmocka_unit_test(prints_figures),
		cmocka_unit_test(lays_out_notes_by_their_kind),
		cmocka_unit_test(asks_with_its_own_choice_of_costs),
		cmocka_unit_test(a_visitor_can_end_a_walk),
		cmocka_unit_test(functions_and_stacks_add_up_in_every_format),
		cmocka_unit_test(a_collector_counts_calls_and_sets_labels),
		cmocka_unit_test(a_collector_marks_times),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
