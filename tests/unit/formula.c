#include "libprof/analysis/metrics/formula.h"

#include "libprof/base/sink.h"
#include "tests/unit/support.h"

static prof_error *evaluate(prof_value *out, const char *text, enum prof_grammar grammar)
{
	static const char *const known[] = {"Miss", "Refs", "Time_(10ns)", "Big"};
	const prof_value values[] = {prof_integer(2), prof_integer(8), prof_integer(50),
				     prof_integer(INT64_MAX)};
	struct prof_strings names = {0};
	struct prof_formula formula = {0};
	size_t offset = 0;
	prof_id id;

	for (size_t i = 0; i < PROF_COUNT(known); i++)
		assert_ok(prof_strings_add(&names, prof_span_of(known[i]), &id));

	prof_error *err = prof_formula_parse(&formula, text, &offset, grammar, &names);

	*out = err ? prof_null() : prof_formula_run(&formula, values);
	free(formula.steps.at);
	prof_strings_clear(&names);
	return err;
}

static void formulas_evaluate(void **state)
{
	const struct {
		const char *text;
		prof_value want;
	} cases[] = {
		{"Miss / Refs", prof_real(0.25)},
		{"Refs - Miss - 1", prof_integer(5)},
		{"Miss + Refs * 2", prof_integer(18)},
		{"-(Miss + Refs) * -2", prof_integer(20)},
		{"Refs + 10 Miss", prof_integer(28)},
		{"0.5 Refs + 2(Miss+1) + 1e2", prof_real(110)},
		{"min(Refs, 5, Miss) + max(Refs, 1) + abs(Miss - Refs)", prof_integer(16)},
		{"'Time_(10ns)' + \"Miss\" + Time_(10ns)*2", prof_integer(152)},
		{"Big - 1", prof_integer(INT64_MAX - 1)},
		{"Big * 2", prof_real(0x1p64)},
		{"max(1, Miss / (Refs - 8))", prof_null()},
		{"Refs > 8", prof_integer(0)},
		{"Big - 1 < Big", prof_integer(1)},
	};
	prof_value got;

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		assert_ok(
			evaluate(&got, cases[i].text,
				 strpbrk(cases[i].text, "<>") ? PROF_CONDITION : PROF_EXPRESSION));
		if (got.type != cases[i].want.type || prof_compare_numbers(got, cases[i].want))
			fail_msg("%s: got %g", cases[i].text, prof_number_of(got));
	}
}

static void mistakes_are_pointed_at(void **state)
{
	static const char *const cases[][2] = {
		{"", "at column 1"},
		{"Miss +", "at column 7"},
		{"(Miss", "expected \")\" at column 6"},
		{"Miss)", "closes nothing at column 5"},
		{"Miss Refs", "at column 6"},
		{"min(Miss)", "second argument at column 9"},
		{"1 + 'Miss", "never closed at column 5"},
		{"Mis", "did you mean \"Miss\"? Known: Miss, Refs"},
	};
	prof_value got;

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++)
		assert_fails(evaluate(&got, cases[i][0], PROF_EXPRESSION), PROF_ERR_USAGE,
			     cases[i][1]);
}

/* Each level holds as many operands as one can. */
static prof_error *evaluate_nested(prof_value *out, size_t depth)
{
	struct prof_sink text = {0};

	for (size_t i = 0; i < depth; i++)
		prof_put(&text, "1 + 1 * 1 max(0, ");
	prof_put(&text, "Miss");
	prof_put_repeated(&text, ')', depth);
	return prof_sink_close(&text, evaluate(out, prof_sink_text(&text), PROF_EXPRESSION));
}

static void nesting_has_a_limit(void **state)
{
	prof_value got;

	(void)state;
	assert_ok(evaluate_nested(&got, 256));
	assert_int_equal(got.as.integer, 258);
	assert_fails(evaluate_nested(&got, 257), PROF_ERR_USAGE, "limit of 256");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(formulas_evaluate),
		cmocka_unit_test(mistakes_are_pointed_at),
		cmocka_unit_test(nesting_has_a_limit),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
