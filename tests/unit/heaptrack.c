#include "formats/input/digits.h"
#include "libprof/base/number.h"
#include "tests/unit/reading.h"

/* Costs are bytes, blocks, allocations, temporary and allocated. The blocks have 16 and 5 bytes. */
#define TABLES "s 1 f\ns 1 g\ni 1a 0 1\ni 2b 0 2\nt 1 0\nt 2 0\n"
#define HEADER "v 10400 3\nX x\nI 1000 1\n"
#define LOG(lines) HEADER TABLES "a 10 1\na 5 2\n" lines "# strings: 2\n"
#define ONE_BLOCK(tables) HEADER tables "a 1 1\n+ 0\n# strings: 0\n"

static void reads_changes(void **state)
{
	static const struct reading rows[] = {
		{"a release right after its allocation is temporary", LOG("+ 0\n- 0\n"),
		 "| f#1a=16,1,1,0,16 | f#1a=0,0,1,1,16", NULL},
		{"but not after another release", LOG("+ 0\n+ 0\n- 0\n- 0\n"),
		 "| f#1a=16,1,1,0,16 | f#1a=32,2,2,0,32 | f#1a=16,1,2,1,32 | f#1a=0,0,2,1,32",
		 NULL},
		{"nor after another allocation", LOG("+ 0\n+ 1\n- 0\n"),
		 "| f#1a=16,1,1,0,16 | f#1a=16,1,1,0,16 g#2b=5,1,1,0,5 | f#1a=0,0,1,0,16 "
		 "g#2b=5,1,1,0,5",
		 NULL},
		{"the clock does not come between them", LOG("+ 1\nc a\n-  0001\n"),
		 "| g#2b=5,1,1,0,5 | g#2b=0,0,1,1,5", NULL},
		{"no closing lines", HEADER TABLES "a 10 1\n+ 0\n", "| f#1a=16,1,1,0,16",
		 "in:11: cut short"},
		{"a cut number", HEADER TABLES "a 10 1\n+ 0\n+ 0", "| f#1a=16,1,1,0,16",
		 "cut short"},
		{"an unknown block", LOG("+ 0\n+ 2\n"), NULL, "in:13: no \"a\" line has defined"},
		{"a second release", LOG("+ 0\n- 0\n- 0\n"), NULL,
		 "in:14: the block 0x0 is released"},
		{"no number", LOG("+ 0g\n"), NULL, "in:12: expected a block's number"},
		{"two numbers", LOG("+ 0 0\n"), NULL, "in:12: expected the end of the line"},
		{"a sum past 64 bits", LOG("a 7fffffffffffffff 1\n+ 2\n- 2\n+ 1\n"), NULL,
		 "in:15: a sum"},
		{"a size past 64 bits", LOG("a 8000000000000000 1\n"), NULL, "in:12: a sum"},
		{"a clock that goes back", LOG("c 14\nc a\n"), NULL, "in:13: the time goes back"},
		{"another line", LOG("what 1\n"), NULL, "in:12: expected a line of heaptrack's"},
	};

	(void)state;
	check_readings(rows, PROF_COUNT(rows));
}

static void reads_headers_and_tables(void **state)
{
	static const struct reading rows[] = {
		{"inlined frames come innermost first",
		 ONE_BLOCK("s 1 o\ns 1 f\ns 1 g\ns 3 a.c\ni 1a 1 2 4 a 3 4 14\nt 1 0\n"),
		 "| o!f@a.c:10#1a<o!g@a.c:20#1a=1,1,1,0,1", NULL},
		{"no name", ONE_BLOCK("s 1 o\ni 1a 1\nt 1 0\n"), "| o!???#1a=1,1,1,0,1", NULL},
		{"no frame", ONE_BLOCK("t 0 0\n"), "| ???=1,1,1,0,1", NULL},
		{"Rust's escapes",
		 ONE_BLOCK("s 2d _$LT$a..B$u20$as$u20$C$GT$::f::h0123456789abcdef\ni 1a 0 1\nt 1 "
			   "0\n"),
		 "| <a::B as C>::f#1a=1,1,1,0,1", NULL},
		{"strings have no length before version 3",
		 "v 10200\ns a b\ni 1a 0 1\nt 1 0\na 1 1\n+ 0\n# strings: 1\n",
		 "| a b#1a=1,1,1,0,1", NULL},
		{"a command of several lines",
		 "v 10400 3\nX python3 -c\ni = 1\nprint(i)\nI 1000 1\na 1 0\n+ 0\n# strings: 0\n",
		 "| ???=1,1,1,0,1", NULL},
		{"a later version", "v 20000 4\nX x\n", NULL, "in:1: this is version 4"},
		{"version 0", "v 10000\nX x\n", NULL, "in:1: this is version 0"},
		{"a raw log", "v 10400 3\nx 2 /x\n", NULL, "in:2: this log is raw"},
		{"two logs", LOG("") HEADER, NULL, "in:13: a second header"},
		{"an unknown string", ONE_BLOCK("i 1a 1\n"), NULL,
		 "in:4: a string's number is 0x1"},
		{"a file with no line", ONE_BLOCK("s 1 f\ni 1a 0 1 1\n"), NULL,
		 "in:5: expected a line"},
		{"an unknown address", ONE_BLOCK("t 1 0\n"), NULL, "in:4: an address's number"},
		{"a trace that calls itself", ONE_BLOCK("t 0 1\n"), NULL, "in:4: a trace's number"},
	};

	(void)state;
	check_readings(rows, PROF_COUNT(rows));
}

/* Each byte in each place, of numbers of each length. */
static void the_quick_way_takes_only_what_the_slow_one_does(void **state)
{
	(void)state;
	for (size_t size = 1; size <= 9; size++) {
		for (size_t trial = 0; trial < 256 * size; trial++) {
			char line[32] = "f09a3e7b1\n+ 12\n";
			const char *cursor = line;
			uint64_t got = 0, want = 0;

			line[size] = '\n';
			line[trial / 256] = (char)trial;

			size_t digits = strspn(line, "0123456789abcdef");
			bool is_plain = digits && digits < 8 && line[digits] == '\n';

			assert_int_equal(take_hex_line(&cursor, &got), is_plain);
			assert_int_equal(cursor - line, is_plain ? digits + 1 : 0);
			if (is_plain && prof_parse_hex((struct prof_span){line, digits}, &want))
				assert_int_equal(got, want);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(reads_changes),
		cmocka_unit_test(reads_headers_and_tables),
		cmocka_unit_test(the_quick_way_takes_only_what_the_slow_one_does),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
