#include "tests/unit/reading.h"

#define MASSIF "desc: (none)\ncmd: x\ntime_unit: i\n"
#define SNAPSHOT(time, heap, extra, tree)                                                          \
	"#-----------\nsnapshot=0\n#-----------\ntime=" #time "\nmem_heap_B=" #heap                \
	"\nmem_heap_extra_B=" #extra "\nmem_stacks_B=0\nheap_tree=" #tree "\n"
#define TREE_OF_9(children)                                                                        \
	SNAPSHOT(1, 9, 0, detailed) "n" #children ": 9 (heap allocation functions) etc.\n"
#define LEAF(label) MASSIF TREE_OF_9(1) " n0: 9 " label "\n"
#define HP "JOB \"x\"\nDATE \"\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n"

static void reads_massif_labels(void **state)
{
	static const struct reading rows[] = {
		{"file and line", LEAF("0x1A: f (a.c:3)"), "f@a.c:3#1a=9", NULL},
		{"an object", LEAF("0x1A: ??? (in /lib/x.so)"), "/lib/x.so!???#1a=9", NULL},
		{"heaptrack's object", LEAF("0x1a: f (/lib/x.so)"), "/lib/x.so!f#1a=9", NULL},
		{"nothing known", LEAF("0x1A: ???"), "???#1a=9", NULL},
		{"a name in parentheses", LEAF("0x1A: (below main) (a.c:3)"),
		 "(below main)@a.c:3#1a=9", NULL},
		{"a name that ends in a group", LEAF("0x1A: f (int)"), "f (int)#1a=9", NULL},
		{"colons and a hash", LEAF("0x1A: a::{lambda()#1}() const (a.c:3)"),
		 "a::{lambda()#1}() const@a.c:3#1a=9", NULL},
		{"parentheses in a path", LEAF("0x1A: f (/x (old)/a.c:3)"), "f@/x (old)/a.c:3#1a=9",
		 NULL},
		{"pruned callers", LEAF("in 2 places, all below massif's threshold (1.00%)"),
		 "(below threshold)#2=9", NULL},
	};

	(void)state;
	check_readings(rows, PROF_COUNT(rows));
}

static void reads_massif_snapshots(void **state)
{
	static const struct reading rows[] = {
		{"children are callers, and a remainder is the node's own",
		 MASSIF TREE_OF_9(1) " n1: 9 f\n  n0: 5 main\n", "f<main=5 f=4", NULL},
		{"no tree is not zero", MASSIF SNAPSHOT(1, 9, 2, empty), "heap-admin=2 total=11",
		 NULL},
		{"xtree's snapshots are events",
		 "desc: xtree.produce_report\ncmd: x\ntime_unit: ms\n" SNAPSHOT(
			 1, 9, 0,
			 detailed) "n1: 9 curB : bytes\n n0: 9 f\n" SNAPSHOT(1, 2, 0,
									     detailed) "n1: 2 "
										       "curBk : "
										       "blocks\n "
										       "n0: 2 f\n",
		 "f=9,2", NULL},
		{"heaptrack's header comes last, and its sums are broken",
		 TREE_OF_9(1) " n0: 0 f\ndesc: heaptrack\ncmd: x\ntime_unit: s\n",
		 "f=0 (below threshold)=9", NULL},
		{"a tree that ends early", MASSIF TREE_OF_9(2) SNAPSHOT(2, 1, 0, empty),
		 "(below threshold)=9 | total=1", "in:13: the heap tree ends before"},
		{"no final newline", MASSIF TREE_OF_9(1) " n0: 9 0x1: f (a.c:3)", "f@a.c:3#1=9",
		 NULL},
		{"a cut label", MASSIF SNAPSHOT(0, 1, 0, empty) TREE_OF_9(1) " n0: 9 0x1: f (a.c:3",
		 "total=1", "cut short"},
		{"a cut size", MASSIF SNAPSHOT(0, 1, 0, empty) "snapshot=1\ntime=2\nmem_heap_B=12",
		 "total=1", "cut short"},
		{"children past their parent", MASSIF TREE_OF_9(2) " n0: 5 f\n n0: 5 g\n", NULL,
		 "in:14: this node holds more"},
		{"a root that is not the heap", MASSIF SNAPSHOT(1, 8, 0, peak) "n0: 9 root\n", NULL,
		 "in:12: the tree holds 9"},
		{"a wrong child count", MASSIF TREE_OF_9(2) " n0: 5 f\n  n0: 4 g\n", NULL,
		 "in:14: this node is indented"},
		{"time that goes back", MASSIF SNAPSHOT(5, 1, 0, empty) SNAPSHOT(4, 1, 0, empty),
		 NULL, "in:15: the time goes back"},
		{"a total past 64 bits", MASSIF SNAPSHOT(1, 9223372036854775807, 1, empty), NULL,
		 "in:10: a sum"},
		{"a missing line", MASSIF "snapshot=0\ntime=1\nmem_stacks_B=0\n", NULL,
		 "in:6: expected \"mem_heap_B=\""},
		{"two files in one", MASSIF SNAPSHOT(1, 1, 0, empty) MASSIF, NULL,
		 "in:13: a second header"},
	};

	(void)state;
	check_readings(rows, PROF_COUNT(rows));
}

static void reads_hp(void **state)
{
	static const struct reading rows[] = {
		{"a band twice adds up", HP "BEGIN_SAMPLE 1.0\na 1\nb\t2\na 4\nEND_SAMPLE 1.0\n",
		 "a=5 b=2", NULL},
		{"the order may change, and one name may start another",
		 HP "BEGIN_SAMPLE 1.0\na 1\nb 2\nEND_SAMPLE 1.0\nBEGIN_SAMPLE 2.0\na 3\nb 4 5\nbb "
		    "6\nb 7\nEND_SAMPLE 2.0\n",
		 "a=1 b=2 | a=3 b 4=5 bb=6 b=7", NULL},
		{"a tab ends a name that has blanks and numbers",
		 HP "BEGIN_SAMPLE 1.0\npass 2 of\t30\nEND_SAMPLE 1.0\n", "pass 2 of=30", NULL},
		{"words on one line",
		 "JOB \"x\" DATE \"\"\nMARK 1.0 BEGIN_SAMPLE 1.0 a 1 b 2 END_SAMPLE 1.0\n",
		 "a=1 b=2", NULL},
		{"no final newline", HP "BEGIN_SAMPLE 1.0\na 1\nEND_SAMPLE 1.0", "a=1", NULL},
		{"a cut sample", HP "BEGIN_SAMPLE 1.0\na 1\nEND_SAMPLE 1.0\nBEGIN_SAMPLE 2.0\na 2",
		 "a=1", "in:9: cut short"},
		{"a fraction", HP "BEGIN_SAMPLE 1.0\na 1.5\n", NULL, "in:6: expected a size"},
		{"a negative size", HP "BEGIN_SAMPLE 1.0\na -1\n", NULL, "in:6: expected a size"},
		{"a sum past 64 bits", HP "BEGIN_SAMPLE 1.0\na 9223372036854775807\nb 1\n", NULL,
		 "in:7: a sum"},
		{"a band outside a sample", HP "a 1\n", NULL, "in:5: expected BEGIN_SAMPLE"},
		{"a sample inside a sample", HP "BEGIN_SAMPLE 1.0\nBEGIN_SAMPLE 2.0\n", NULL,
		 "in:6: BEGIN_SAMPLE inside"},
		{"time that goes back", HP "BEGIN_SAMPLE 2.0\nEND_SAMPLE 2.0\nBEGIN_SAMPLE 1.0\n",
		 NULL, "in:7: the time goes back"},
		{"two files in one", HP HP, NULL, "in:5: a second JOB"},
	};

	(void)state;
	check_readings(rows, PROF_COUNT(rows));
}

static void reads_commands(void **state)
{
	static const struct {
		const char *input, *command;
	} rows[] = {
		{"JOB \"say \"\"hi\"\" now\"\n", "say \"hi\" now"},
		{"JOB \"say \"hi\" now \"\n", "say \"hi\" now"},
		{"JOB \"two\nlines\"\n", "two\nlines"},
		{"desc: (none)\ncmd: a\n\n# b\ntime_unit: i\n", "a\n\n# b"},
		{"creator: callgrind-3.19.0\ncmd:  a\\nb\\\\n\nevents: A\n", "a\nb\\n"},
		{"creator: xdebug 3\ncmd: C:\\new\nevents: A\n", "C:\\new"},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(rows); i++) {
		prof_profile *profile = profile_from(rows[i].input);

		assert_string_equal(profile->command, rows[i].command);
		prof_profile_free(profile);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(reads_massif_labels),
		cmocka_unit_test(reads_massif_snapshots),
		cmocka_unit_test(reads_hp),
		cmocka_unit_test(reads_commands),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
