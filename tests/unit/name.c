#include "libprof/symbols/name.h"

#include "tests/unit/support.h"

/* Parse @text, check that its parts lie end to end, and put them with a '|' after each but one. */
static void put_parts(struct prof_sink *out, const char *text)
{
	struct prof_name name = prof_name_parse(text);
	const struct prof_span parts[] = {name.prefix,   name.scope, name.own,     name.arguments,
					  name.suffixes, name.level, name.callers, name.place};
	const char *at = text;

	out->size = 0;
	for (size_t i = 0; i < PROF_COUNT(parts); i++) {
		assert_ptr_equal(parts[i].at, at);
		assert_true(parts[i].size <= strlen(at));
		prof_put(out, i ? "|" : "");
		prof_put_span(out, parts[i]);
		at += parts[i].size;
	}
	assert_string_equal(at, "");
}

static void names_divide_into_their_parts(void **state)
{
	/* prefix|scope|own|arguments|suffixes|level|callers|place */
	static const char *const cases[] = {
		"||main|||||",
		"|||||||",
		"void |std::vector<int>::|push<long>|(long) const| [clone .isra.0]|'2|'f()'main|",
		"std::string const& |(anonymous namespace)::|get<int>|()||||",
		"decltype(auto) |std::|visit<F>|(F&&)||||",
		"enable_if<(1<2), int>::type ||f<1>|()||||",
		"virtual thunk to |A::|~A|()||||",
		"|A::|operator std::string|() const||||",
		"|A::|operator<|(A const&)||'2||",
		"|A::|operator/|(int)||||",
		"||operator new[]|(unsigned long)||||",
		"|run() const::{lambda()#1}::|operator()|(int)||||",
		"|pool::|grow::<Global>|||||",
		"|f()::'lambda'(int)::|operator()|(int)||||",
		"||get<'2'>|()||||",
		"||parse||.constprop.0.cold||'main|",
		"||pthread_join||@@GLIBC_2.34|'2||",
		"||malloc@plt|||||",
		"||(below main)||||'0x1ab70|",
		"|<&'a T as core::fmt::Debug>::|fmt||::h0123456789abcdef.llvm.42|||",
		"|example.org/store/|db.(*Table).Scan|||||",
		"||pkg.part|||||",
		"||pkg.cold.func1|||||",
		"||foldl'|||||",
		"|App\\Models\\|User->save|||||",
		"||decode||||| (json/decoder.py:337)",
		"||Row.decode||||| /home/my files/row.py:210",
		"||<module>||||| bzrlib.lockdir:453",
		"|ns::|f|(int)|||| (in /lib/libx.so)",
	};
	struct prof_sink text = {0}, got = {0};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		text.size = 0;
		for (struct prof_span rest = prof_span_of(cases[i]); rest.size;)
			prof_put_span(&text, prof_span_field(&rest, '|'));
		put_parts(&got, prof_sink_text(&text));
		assert_string_equal(prof_sink_text(&got), cases[i]);
	}
	assert_ok(prof_sink_close(&text, prof_sink_close(&got, NULL)));
}

static void any_text_is_the_sum_of_its_parts(void **state)
{
	static const char *const pieces[] = {"<",        ">",         "(", ")",  ":",  "/",
					     " ",        "x",         "'", "'2", "@@", ".cold",
					     "operator", " [clone .", "]", ":7"};
	struct prof_sink text = {0}, got = {0};
	uint64_t seed = 1;

	(void)state;
	for (size_t round = 0; round < 20000; round++) {
		text.size = 0;
		for (size_t count = random_below(&seed, 12); count; count--)
			prof_put(&text, pieces[random_below(&seed, PROF_COUNT(pieces))]);
		put_parts(&got, prof_sink_text(&text));
	}
	assert_ok(prof_sink_close(&text, prof_sink_close(&got, NULL)));
}

static void suffixes_go_from_callers_too(void **state)
{
	const char *name = "f.isra.0'2'g() [clone .cold]'h::h0123456789abcdef";
	struct prof_sink scratch = {0};

	(void)state;
	assert_string_equal(prof_name_without(&scratch, name, PROF_SUFFIX_CLONE),
			    "f'2'g()'h::h0123456789abcdef");
	assert_string_equal(prof_name_without(&scratch, name, PROF_SUFFIX_CLONE | PROF_SUFFIX_HASH),
			    "f'2'g()'h");
	assert_ptr_equal(prof_name_without(&scratch, name, PROF_SUFFIX_VERSION), name);
	assert_ok(prof_sink_close(&scratch, NULL));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(names_divide_into_their_parts),
		cmocka_unit_test(any_text_is_the_sum_of_its_parts),
		cmocka_unit_test(suffixes_go_from_callers_too),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
