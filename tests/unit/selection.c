/* A selection that has been asked other questions answers as a new one does. */
#include "libprof/questions/ask.h"
#include "tests/unit/samples.h"

static const struct question {
	prof_error *(*alone)(prof_table **, const prof_profile *, const prof_options *);
	prof_error *(*ask)(prof_table **, struct prof_selection *, const prof_options *);
	const char *settings[4];
} questions[] = {
	{prof_summarize, prof_ask_summary, {"format=json"}},
	{prof_summarize, prof_ask_summary, {"format=json", "by=file", "inclusive"}},
	{prof_tree, prof_ask_tree, {"format=json", "top-down"}},
	{prof_summarize, prof_ask_summary, {"format=json", "inclusive"}},
	{prof_tree, prof_ask_tree, {"format=text", "bottom-up"}},
	{prof_summarize, prof_ask_summary, {"format=json", "by=line", "inclusive"}},
	{prof_tree, prof_ask_tree, {"format=json", "function=main"}},
	{prof_annotate, prof_ask_annotate, {"format=json"}},
	{prof_tree, prof_ask_tree, {"format=dot"}},
	{prof_summarize, prof_ask_summary, {"format=json", "by=file"}},
};

/* The printed answer, or the refusal: of @selection, or if that is NULL, of @profile. */
static struct prof_sink answer(const struct question *question, const prof_profile *profile,
			       struct prof_selection *selection)
{
	prof_options *opts = options_from(question->settings);
	struct prof_sink text = {0};
	prof_table *table;
	prof_error *err = selection ? question->ask(&table, selection, opts)
				    : question->alone(&table, profile, opts);

	if (err)
		prof_printf(&text, "refused: %s", prof_error_message(err));
	else
		assert_ok(prof_table_print(table, opts, collect, &text));
	prof_error_free(err);
	prof_table_free(table);
	prof_options_free(opts);
	return text;
}

/* Every question twice, the second time after all the others. Returns how many had an answer. */
static size_t ask_all(const prof_profile *profile, const char *name)
{
	struct prof_selection selection;
	const struct prof_view *stacks;
	size_t answered = 0;

	assert_ok(prof_selection_open(&selection, profile, NULL, 0));
	for (size_t i = 0; i < 2 * PROF_COUNT(questions); i++) {
		const struct question *question = &questions[i % PROF_COUNT(questions)];
		struct prof_sink alone = answer(question, profile, NULL);
		struct prof_sink shared = answer(question, profile, &selection);

		if (strcmp(prof_sink_text(&alone), prof_sink_text(&shared)) != 0)
			fail_msg("%s, question %zu: got\n%s\nwant\n%s", name, i, shared.bytes,
				 alone.bytes);
		answered += !prof_span_starts(prof_span_of(prof_sink_text(&alone)), "refused");
		free(alone.bytes);
		free(shared.bytes);
		assert_ok(prof_selection_stacks(&stacks, &selection));
	}
	prof_selection_close(&selection);
	return answered;
}

static void answers_do_not_depend_on_earlier_questions(void **state)
{
	(void)state;
	FOR_EACH_SAMPLE(sample) {
		struct prof_sink bytes = load_sample(sample);
		prof_profile *profile;

		assert_ok(prof_read_memory(&profile, sample->name, bytes.bytes, bytes.size, NULL));
		assert_true(ask_all(profile, sample->name) >= PROF_COUNT(questions));
		prof_profile_free(profile);
		free(bytes.bytes);
	}
}

static void parts_are_worked_out_once(void **state)
{
	prof_profile *profile =
		profile_from("events: A\nfn=main\n1 2\ncfn=f\ncalls=3 1\n1 5\nfn=f\n1 5\n");
	const struct prof_breakdown *functions;
	const struct prof_links *links;
	const struct prof_view *stacks;
	struct prof_selection selection;

	(void)state;
	assert_ok(prof_selection_open(&selection, profile, NULL, 0));
	assert_ok(prof_selection_breakdown(&functions, &selection, PROF_BY_FUNCTION, true));

	const int64_t *inclusive = functions->inclusive;
	const prof_id *components = functions->graph->component_of;

	assert_ok(prof_selection_links(&links, &selection));
	assert_ok(prof_selection_stacks(&stacks, &selection));
	assert_ptr_equal(links->functions->inclusive, inclusive);
	assert_ptr_equal(links->functions->graph->component_of, components);
	assert_int_equal(inclusive[0], 2 + 5);

	/* The guess is kept beside the view, which stays exact. */
	assert_true(stacks->has_stacks && stacks->estimate);
	assert_true(!selection.view.has_stacks && !selection.view.estimate);
	prof_selection_close(&selection);
	prof_profile_free(profile);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(answers_do_not_depend_on_earlier_questions),
		cmocka_unit_test(parts_are_worked_out_once),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
