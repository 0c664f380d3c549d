#include "tests/unit/reading.h"

#define A "events: A\n"
#define AB "events: A B\n"
#define BY_CALLGRIND "creator: callgrind-3.19.0\n"
#define BY_XDEBUG "creator: xdebug 3.2.0\n"

static void reads_names(void **state)
{
	static const struct reading rows[] = {
		{"ids are defined and then used",
		 A "fl=(7) a.c\nfn=(9) f\n1 2\nfl=(7)\nfn=(9)\n1 3\n", "f@a.c:1=5", NULL},
		{"an id can be huge", A "fn=(4000000000) f\n1 2\nfn=g\nfn=(4000000000)\n1 3\n",
		 "f:1=5", NULL},
		{"an id can be redefined", A "fn=(1) f\n1 2\nfn=(1) g\nfn=(1)\n1 3\n",
		 "f:1=2 g:1=3", NULL},
		{"a jump defines ids too", A "fn=f\njfi=(2) b.c\njump=1 5\n1\nfl=(2)\nfn=g\n5 1\n",
		 "g@b.c:5=1 f:1~>f@b.c:5=1/0", NULL},
		{"a parenthesis alone is no id", A "fn=(below main)\n1 2\n", "(below main):1=2",
		 NULL},
		{"an undefined id is unknown", A "fn=(3)\n1 2\n", "???:1=2", "in:2: the name (3)"},
		{"an empty name is unknown", A "fl=\nfn=\n1 2\n", "???:1=2", NULL},
		{"so is the lack of one", A "1 2\n", "???:1=2", NULL},
		{"paths are normalised", A "fl=./x/../y//a.c\nfn=f\n1 2\n", "f@y/a.c:1=2", NULL},
		{"Latin-1 becomes UTF-8", A "fn=caf\xe9\n1 2\nfn=caf\xc3\xa9\n1 3\n",
		 "caf\xc3\xa9:1=5", NULL},
		{"one name in two objects", A "ob=x\nfn=(1) f\n1 2\nob=y\nfn=(1)\n1 3\n",
		 "x!f:1=2 y!f:1=3", NULL},
		{"mangled contexts are expanded",
		 BY_CALLGRIND A "fn=(4) f\nfn=(7) g\nfn=(9) (4)'2'(7)\n1 2\ntotals: 2\n",
		 "f'2'g:1=2", NULL},
		{"pprof's ordinals are dropped", A "fn=f\ncfn=g [2/3]\ncalls=0 1\n1 2\n",
		 "f:1->g:1x0=2", NULL},
	};

	(void)state;
	check_readings(rows, PROF_COUNT(rows));
}

static void reads_numbers(void **state)
{
	static const struct reading rows[] = {
		{"missing costs are zero", AB "fn=f\n1 2\n2\n", "f:1=2,0 f:2=0,0", NULL},
		{"costs are signed", AB "fn=f\n1 -2 .\n", "f:1=-2,0", NULL},
		{"hexadecimal", A "fn=f\n0x10 0xFf\n", "f:16=255", NULL},
		{"eight digits, and nine", AB "fn=f\n1 12345678 123456789\n",
		 "f:1=12345678,123456789", NULL},
		{"the greatest count", A "fn=f\n1 9223372036854775807\n", "f:1=9223372036854775807",
		 NULL},
		{"blanks of any kind", AB "fn=f\n 1  2\t3 \r\n", "f:1=2,3", NULL},
		{"relative positions",
		 "positions: instr line\n" A "fn=f\n0x20 9 1\n+16 -2 2\n* +12345678 3\n",
		 "f:9#20=1 f:7#30=2 f:12345685#30=3", NULL},
		{"a block position is passed over",
		 "positions: instr bb line\n" A "fn=f\n0x20 0x10 9 1\n", "f:9#20=1", NULL},
		{"a count past 64 bits", A "fn=f\n1 9223372036854775808\n", NULL,
		 "in:3: the number"},
		{"a sum past 64 bits", A "fn=f\n1 9223372036854775807\nfn=g\n1 1\n", NULL,
		 "in:5: a sum"},
		{"too many costs", A "fn=f\n1 2 3\n", NULL, "in:3: there are more costs"},
		{"a letter in a cost", A "fn=f\n1 12k\n", NULL,
		 "in:3: expected a cost, found \"12k\""},
		{"a relative cost", A "fn=f\n1 2\n1 +2\n", NULL, "in:4: expected a cost"},
		{"a bare sign", A "fn=f\n+ 2\n", NULL, "in:3: expected a position"},
		{"a star with digits", A "fn=f\n*3 2\n", NULL, "in:3: expected a position"},
		{"a missing position", "positions: instr line\n" A "fn=f\n7\n", NULL,
		 "in:4: expected a position"},
	};

	(void)state;
	check_readings(rows, PROF_COUNT(rows));
}

static void reads_calls_and_jumps(void **state)
{
	static const struct reading rows[] = {
		{"cob= and cfi= lapse, cfn= stays",
		 A "fl=a\nfn=f\ncob=x\ncfi=b\ncfn=g\ncalls=2 8\n1 5\ncalls=1 8\n2 6\n",
		 "f@a:1->x!g@b:8x2=5 f@a:2->g@a:8x1=6", NULL},
		{"a callee's file is the inlined one",
		 A "fl=a\nfn=f\nfi=h\ncfn=g\ncalls=1 8\n1 5\n", "f@h:1->g@h:8x1=5", NULL},
		{"fn= ends inlining", A "fl=a\nfn=f\nfi=h\n1 1\nfn=g\n2 2\n", "f@h:1=1 g@a:2=2",
		 NULL},
		{"fi= stands in for fl=, and may follow cfn=",
		 A "fi=a\nfn=f\ncfn=g\ncfi=b\ncalls=1 8\n1 5\n", "f@a:1->g@b:8x1=5", NULL},
		{"equal calls add up", A "fn=f\ncfn=g\ncalls=1 8\n1 5\nrcalls=2 8\n1 6\n",
		 "f:1->g:8x3=11", NULL},
		{"a call's origin is the next base",
		 A "fn=f\n10 1\ncfn=g\ncalls=1 +5\n+2 2\n+1 1\n", "f:10=1 f:13=1 f:12->g:15x1=2",
		 NULL},
		{"but not for Callgrind itself",
		 BY_CALLGRIND A "fn=f\n10 1\ncfn=g\ncalls=1 +5\n+2 5\n+1 1\ntotals: 2\n",
		 "f:10=1 f:11=1 f:12->g:15x1=5", NULL},
		{"both spellings of a branch", A "fn=f\njcnd=2/5 9\n1\njcnd=5 2 9\n1\n",
		 "f:1~>f:9=4/10", NULL},
		{"Xdebug's surplus field",
		 BY_XDEBUG A "fn=f\ncfn=g\ncalls=1 0 0\n1 5\nsummary: 9\n", "f:1->gx1=5", NULL},
		{"early Xdebug names no callee's file",
		 "version: 0.9.6\n" A
		 "fl=b\nfn=g\n8 5\nfl=a\nfn={main}\nsummary: 6\n1 1\ncfn=g\ncalls=1 0 0\n2 5\n",
		 "{main}@a:1=1 g@b:8<{main}@a:2=5", NULL},
		{"xtree's chains are stacks",
		 "creator: xtree-1\nevents: curB\nfn=m\n3\ncfn=f\ncalls=0 6\n3 9\nfn=f\n6 "
		 "9\n\nfn=f\n6 1\ntotals: 10\n",
		 "f:6<m:3=9 f:6=1", NULL},
		{"a call without a callee", A "fn=f\ncalls=1 1\n1 5\n", NULL, "in:3: no \"cfn=\""},
		{"a call without its second line", A "fn=f\ncfn=g\ncalls=1 1\nfn=g\n", NULL,
		 "in:5: expected the position"},
	};

	(void)state;
	check_readings(rows, PROF_COUNT(rows));
}

static void reads_parts_and_their_ends(void **state)
{
	static const struct reading rows[] = {
		{"events are matched by name", AB "fn=(1) f\n1 1 2\nevents: C B\nfn=(1)\n1 3 4\n",
		 "f:1=1,2,0 | f:1=0,4,3", NULL},
		{"no costs is valid", "# callgrind format\n" A, "", NULL},
		{"Xdebug's appended runs",
		 "\n==== NEW PROFILING FILE ====\n" BY_XDEBUG A
		 "fn=f\n1 1\nsummary: 7\n\n==== NEW PROFILING FILE ====\n" BY_XDEBUG A
		 "fn=f\n1 2\nsummary: 7\n",
		 "f:1=1 | f:1=2", NULL},
		{"a command of several lines",
		 "cmd: sh -c a\nfn=b\n1 2\n" A "fn=f\n1 3\nsummary: 3\n", "f:1=3", NULL},
		{"Cachegrind forgets the function at fl=",
		 "cmd: x\n" A "fl=a\nfn=f\n1 1\nfl=b\n1 2\nsummary: 3\n", "f@a:1=1 ???@b:1=2",
		 NULL},
		{"no final newline", BY_CALLGRIND A "fn=f\n1 25\ntotals: 25", "f:1=25", NULL},
		{"no totals", BY_CALLGRIND A "fn=f\n1 25\n", "f:1=25", "cut short"},
		{"a cut number is left out", BY_CALLGRIND A "fn=f\n1 25\n2 3", "f:1=25",
		 "in:5: cut short"},
		{"so it is for Cachegrind", "cmd: x\n" A "fn=f\n1 25\n2 3", "f:1=25",
		 "in:5: cut short"},
		{"cut totals", BY_CALLGRIND A "fn=f\n1 25\ntotals: 2", "f:1=25", "cut short"},
		{"wrong totals", A "fn=f\n1 25\ntotals: 30\n", "f:1=25",
		 "add up to 25 A, but the file says 30"},
		{"a cut call", A "fn=f\n1 25\ncfn=g\ncalls=1 1\n", "f:1=25", "cut short"},
		{"no events", "# callgrind format\nfn=f\n1 2\n", NULL,
		 "in:2: the header has no \"events:\""},
		{"an event twice", "events: A A\n", NULL, "in:1: the event \"A\" is listed twice"},
		{"a stray line", A "fn=f\n1 2\nSegmentation fault\n1 3\n", NULL,
		 "in:4: expected a cost, a name"},
	};

	(void)state;
	check_readings(rows, PROF_COUNT(rows));
}

static void ties_recursion_levels(void **state)
{
	static const struct {
		const char *name, *outermost;
	} rows[] = {
		{"f'2", "f"},
		{"f'12'g'main", "f'g'main"},
		{"f'g'main", "f'g'main"},
		{"foldl'", "foldl'"},
		{"Iter<'a>::next'2", "Iter<'a>::next"},
		{"digit<'2'>()", "digit<'2'>()"},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(rows); i++) {
		char text[100];

		snprintf(text, sizeof text, A "fn=%s\n1 1\n", rows[i].name);

		prof_profile *profile = profile_from(text);
		prof_id function = profile->frames.at[profile->cell_keys.at[0]].function;

		assert_string_equal(
			prof_function_name(profile, profile->functions.at[function].outermost),
			rows[i].outermost);
		prof_profile_free(profile);
	}
}

/* Random lines take the fast way; with a tab in them, the same lines take the general one. */
static void both_ways_through_a_line_agree(void **state)
{
	struct prof_sink text = {0}, models[2] = {{0}};
	uint64_t seed = 1;

	(void)state;
	prof_put(&text, "positions: instr line\nevents: A B C D E F G\nfn=f\n");
	for (int line = 0; line < 5000; line++) {
		for (uint64_t field = 0, count = 2 + random_below(&seed, 8); field < count;
		     field++) {
			static const char *const forms[] = {"", "+", "-", "*"};
			const char *form = forms[field < 2 ? random_below(&seed, 4) : 0];

			prof_put(&text, form);
			if (*form != '*')
				prof_put_integer(&text,
						 (int64_t)random_below(
							 &seed, 1U << random_below(&seed, 29)));
			prof_put_char(&text, ' ');
		}
		prof_put_char(&text, '\n');
	}
	for (size_t way = 0; way < 2; way++) {
		prof_profile *profile = profile_from(prof_sink_text(&text));

		assert_true(profile->cell_keys.count > 4000);
		spell_model(&models[way], profile);
		prof_profile_free(profile);
		for (char *at = text.bytes; (at = strstr(at, " \n"));)
			*at = '\t';
	}
	assert_string_equal(prof_sink_text(&models[0]), prof_sink_text(&models[1]));
	free(text.bytes);
	free(models[0].bytes);
	free(models[1].bytes);
}

/* In random order, a function's frames outgrow their list and go into the hash table. */
static void lines_in_any_order_share_their_cells(void **state)
{
	enum { LINES = 1000 };
	int64_t want[LINES + 1] = {0};
	struct prof_sink text = {0};
	uint64_t seed = 2;

	(void)state;
	prof_put(&text, A "fn=f\n");
	for (int i = 0; i < 20 * LINES; i++) {
		size_t line = 1 + random_below(&seed, LINES);

		want[line] += i;
		prof_printf(&text, "%zu %d\n", line, i);
	}

	prof_profile *profile = profile_from(prof_sink_text(&text));

	assert_int_equal(profile->cell_keys.count, LINES);
	for (size_t cell = 0; cell < LINES; cell++)
		assert_int_equal(*prof_cell_costs(profile, cell),
				 want[profile->frames.at[profile->cell_keys.at[cell]].line]);
	prof_profile_free(profile);
	free(text.bytes);
}

/* Past a few dozen, the calls of one function go into a hash table too. */
static void calls_in_any_order_share_their_edges(void **state)
{
	enum { CALLEES = 200, ROUNDS = 3 };
	struct prof_sink text = {0};

	(void)state;
	prof_put(&text, A "fn=f\n");
	for (int i = 0; i < ROUNDS * CALLEES; i++)
		prof_printf(&text, "cfn=g%d\ncalls=1 1\n1 5\n", i * 7 % CALLEES);

	prof_profile *profile = profile_from(prof_sink_text(&text));

	assert_int_equal(profile->calls.count, CALLEES);
	for (size_t call = 0; call < CALLEES; call++) {
		assert_int_equal(profile->calls.at[call].count, ROUNDS);
		assert_int_equal(*prof_call_costs(profile, call), ROUNDS * 5);
	}
	prof_profile_free(profile);
	free(text.bytes);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(reads_names),
		cmocka_unit_test(reads_numbers),
		cmocka_unit_test(reads_calls_and_jumps),
		cmocka_unit_test(reads_parts_and_their_ends),
		cmocka_unit_test(ties_recursion_levels),
		cmocka_unit_test(both_ways_through_a_line_agree),
		cmocka_unit_test(lines_in_any_order_share_their_cells),
		cmocka_unit_test(calls_in_any_order_share_their_edges),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
