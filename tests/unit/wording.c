#include "libprof/table/wording.h"

#include "tests/unit/support.h"

static void figures_read_well(void **state)
{
	const struct {
		prof_value value;
		enum prof_look look;
		const char *unit, *want;
	} cases[] = {
		{prof_integer(1234567), PROF_LOOK_AMOUNT, NULL, "1,234,567"},
		{prof_integer(INT64_MIN), PROF_LOOK_AMOUNT, "", "-9,223,372,036,854,775,808"},
		{prof_integer(0), PROF_LOOK_AMOUNT, "bytes", "0"},
		{prof_integer(1023), PROF_LOOK_AMOUNT, "bytes", "1023 B"},
		{prof_integer(1048575), PROF_LOOK_AMOUNT, "bytes", "1.0 MiB"},
		{prof_integer(INT64_MAX), PROF_LOOK_AMOUNT, "bytes", "8.0 EiB"},
		{prof_integer(1536), PROF_LOOK_CHANGE, "bytes x ms", "+1.5 KiB x ms"},
		{prof_integer(1500000000), PROF_LOOK_AMOUNT, "nanoseconds", "1.50 s"},
		{prof_integer(5), PROF_LOOK_AMOUNT, "10ns", "50 ns"},
		{prof_integer(1234567), PROF_LOOK_AMOUNT, "10ns", "12.35 ms"},
		{prof_integer(2500), PROF_LOOK_AMOUNT, "microseconds", "2.50 ms"},
		{prof_integer(15), PROF_LOOK_AMOUNT, "milliseconds", "15 ms"},
		{prof_integer(2), PROF_LOOK_AMOUNT, "minutes", "120 s"},
		{prof_integer(-4242), PROF_LOOK_PLAIN, NULL, "-4242"},
		{prof_real(0.0625), PROF_LOOK_AMOUNT, NULL, "0.0625"},
		{prof_real(0.125), PROF_LOOK_PERCENT, NULL, "12.5%"},
		{prof_real(0.99999), PROF_LOOK_PERCENT, NULL, "99.9%"},
		{prof_real(0.00001), PROF_LOOK_PERCENT, NULL, "<0.1%"},
		{prof_real(0.0125), PROF_LOOK_GROWTH, NULL, "+1.25%"},
		{prof_real(-0.0125), PROF_LOOK_POINTS, NULL, "-1.25 pt"},
		{prof_null(), PROF_LOOK_RATE, NULL, "n/a"},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		struct prof_digits got = prof_figure(cases[i].value, cases[i].look, cases[i].unit);

		assert_string_equal(got.text, cases[i].want);
	}
}

#define FLAG "\U0001f1f9\U0001f1ed"
#define FAMILY "\U0001f468\u200d\U0001f469\u200d\U0001f467"
#define KI "\u0915\u093f"
#define PUSH "void std::vector<Box<int>, Alloc<Box<int> > >::push<long>(Box<int> const&, long)"

static const struct {
	void (*shorten)(struct prof_sink *, const char *, size_t);
	const char *name;
	size_t width;
	const char *want;
} names[] = {
	{prof_put_short_function, PUSH, 100, PUSH},
	{prof_put_short_function, PUSH, 55, "std::vector<...>::push<...>(Box<int> const&, long)"},
	{prof_put_short_function, PUSH, 35, "std::vector<...>::push<...>(...)"},
	{prof_put_short_function, PUSH, 14, "vector::push"},
	{prof_put_short_function, "Set<unsigned long>::operator<(Set const&)", 26,
	 "Set<...>::operator<(...)"},
	{prof_put_short_function, "run()::{lambda()#1}::operator()(Point, Point)", 40,
	 "run()::{lambda()#1}::operator()(...)"},
	{prof_put_short_function, "<a::b::Vec<T> as c::Drop>::drop::h0123456789abcdef", 24,
	 "<Vec<T> as Drop>::drop"},
	{prof_put_short_function, "example.org/store/db.(*Table).Scan", 20, "db.(*Table).Scan"},
	{prof_put_short_function, "void std::sort_loop<int*>(int*, int*) [clone .isra.0]'2", 28,
	 "std::sort_loop<...>(...)'2"},
	{prof_put_short_function, "(306)insert/build/main", 15, "(306)insert/..."},
	{prof_put_short_function, "pthread_join@@GLIBC_2.34'2", 20, "pthread_join'2"},
	{prof_put_short_function, "shop::Writer::flush(long)'shop::Store::commit()'main", 26,
	 "Writer::flush'shop::Sto..."},
	{prof_put_short_function, "Row.decode /home/me/storage/row.py:210", 25,
	 "Row.decode row.py:210"},
	{prof_put_short_function, "Row.decode /home/me/storage/row.py:210", 12, "Row.decode"},
	{prof_put_short_function, "decode (json/decoder.py:337)", 25, "decode (decoder.py:337)"},
	{prof_put_short_function, "read_header.constprop.0", 15, "read_header"},
	{prof_put_short_function, "abcdefghijklmnop", 9, "abcdef..."},
	{prof_put_short_function, "abcdefghijklmnopqrstuvwxyz", 21, "abcdefghi...rstuvwxyz"},
	{prof_put_short_function, "a\033[2Jb\xe9", 20, "a [2Jb\xc3\xa9"},
	{prof_put_short_path, "/home/me/net/util.c", 15, ".../net/util.c"},
	{prof_put_short_path, "/home/me/net/util.c", 12, "util.c"},
	{prof_put_short_path, "/home/me/net/util.c", 7, "util.c"},
	{prof_put_short_text, "\u65e5\u672c\u8a9e\u65e5\u672c\u8a9e", 8, "\u65e5...\u8a9e"},
	{prof_put_short_text, FLAG FLAG FLAG FLAG FLAG, 9, FLAG "..." FLAG},
	{prof_put_short_text, FAMILY FAMILY FAMILY FAMILY, 7, FAMILY "..." FAMILY},
	{prof_put_text_start, KI KI KI KI, 6, KI "..."},
	{prof_put_short_text, "e\u0301bcdee\u0301", 5, "e\u0301...e\u0301"},
};

static void graphemes_take_a_terminal_s_columns(void **state)
{
	static const struct {
		const char *why, *text;
		size_t want;
	} cases[] = {
		{"Thai's marks stack", "\u0e17\u0e35\u0e48\u0e19\u0e35\u0e48", 2},
		{"Thai's sara am stands beside", "\u0e19\u0e49\u0e33", 2},
		{"a virama and a vowel above", "\u0928\u092e\u0938\u094d\u0924\u0947", 4},
		{"a spacing vowel", KI, 2},
		{"Hangul in jamo", "\u1112\u1161\u11ab", 2},
		{"an emoji among the symbols", "\u26a1", 2},
		{"a symbol as text", "\u2764", 1},
		{"a symbol as an emoji", "\u2764\ufe0f", 2},
		{"a keycap", "1\ufe0f\u20e3", 2},
		{"a skin tone", "\U0001f44d\U0001f3fd", 2},
		{"a joined sign", "\U0001f3c3\u200d\u2640\ufe0f", 2},
		{"joined people", "a" FAMILY "b", 4},
		{"flags pair off", FLAG FLAG FLAG, 6},
		{"an emoji of Unicode 15", "\U0001fae8", 2},
		{"Latin-1", "caf\xe9", 4},
		{"a surrogate is three bytes of Latin-1", "\xed\xa0\x80", 3},
		{"control codes are spaces", "\u00e9\r\n", 3},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		if (prof_text_width(cases[i].text) != cases[i].want)
			fail_msg("%s: got %zu", cases[i].why, prof_text_width(cases[i].text));
	}
}

static void names_lose_as_little_as_they_must(void **state)
{
	(void)state;
	for (size_t i = 0; i < PROF_COUNT(names); i++) {
		struct prof_sink sink = {0};

		names[i].shorten(&sink, names[i].name, names[i].width);
		assert_string_equal(prof_sink_text(&sink), names[i].want);
		assert_ok(prof_sink_close(&sink, NULL));
	}
}

static void any_name_fits_any_width(void **state)
{
	static const char *const pieces[] = {"<",        ">",      "(", ")", "::", "/",     " ",
					     "operator", "\u65e5", "{", "x", "'",  ".cold", ":1"};
	struct prof_sink name = {0}, sink = {0};
	uint64_t seed = 1;

	(void)state;
	for (size_t round = 0; round < 3000; round++) {
		size_t width = random_below(&seed, 40),
		       size = round < PROF_COUNT(pieces) ? 1000000 : 60;

		for (name.size = 0; name.size < size;)
			prof_put(&name,
				 pieces[size > 60 ? round
						  : random_below(&seed, PROF_COUNT(pieces))]);
		sink.size = 0;
		prof_put_short_function(&sink, prof_sink_text(&name), width);
		assert_true(prof_text_width(prof_sink_text(&sink)) <= width);
		sink.size = 0;
		prof_put_short_path(&sink, prof_sink_text(&name), width);
		assert_true(prof_text_width(prof_sink_text(&sink)) <= width);
	}
	assert_ok(prof_sink_close(&name, prof_sink_close(&sink, NULL)));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(figures_read_well),
		cmocka_unit_test(graphemes_take_a_terminal_s_columns),
		cmocka_unit_test(names_lose_as_little_as_they_must),
		cmocka_unit_test(any_name_fits_any_width),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
