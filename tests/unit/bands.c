#include "tests/unit/support.h"

#include "libprof/analysis/bands/bands.h"
#include "libprof/base/sink.h"

#define MASSIF "desc: (none)\ncmd: x\ntime_unit: i\n"
#define SNAPSHOT(time, heap, extra, tree)                                                          \
	"#-----------\nsnapshot=0\n#-----------\ntime=" #time "\nmem_heap_B=" #heap                \
	"\nmem_heap_extra_B=" #extra "\nmem_stacks_B=0\nheap_tree=" tree "\n"
#define PLAIN(time, heap) SNAPSHOT(time, heap, 0, "empty")
#define SITE(bytes, name) " n0: " #bytes " 0x1: " name "\n"
#define TREE(time, heap, a, b)                                                                     \
	SNAPSHOT(time, heap, 0, "detailed")                                                        \
	"n2: " #heap " (heap allocation functions)\n" SITE(a, "a (x.c:1)") SITE(b, "b (x.c:2)")

#define HP "JOB \"x\"\nDATE \"\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n"
#define SAMPLE(time, bands) "BEGIN_SAMPLE " #time "\n" bands "END_SAMPLE " #time "\n"

#define CALLERS                                                                                    \
	MASSIF SNAPSHOT(0, 70, 0, "detailed") "n2: 70 (heap allocation functions)\n"               \
					      " n2: 60 0x1: a (d/x.c:1)\n"                         \
					      "  n0: 40 0x2: p (d/x.c:5)\n"                        \
					      "  n0: 20 0x3: q (d/y.c:6)\n"                        \
					      " n0: 10 0x4: a (d/y.c:2)\n"

/* "a=1,2 b=3,4 ", from the bottom up. */
static void put_bands(struct prof_sink *text, struct prof_bands *bands)
{
	for (size_t band = 0; band < bands->list.count; band++) {
		prof_put(text, bands->list.at[band].name);
		for (size_t i = 0; i < bands->timeline.count; i++) {
			prof_put_char(text, i ? ',' : '=');
			prof_put_integer(text, prof_bands_at(bands, i)[band]);
		}
		prof_put_char(text, ' ');
	}
}

static void bands_have_their_values(void **state)
{
	static const struct {
		const char *why, *profile, *settings[3], *want;
	} cases[] = {
		{"shares move in step with time",
		 MASSIF TREE(0, 100, 100, 0) PLAIN(1, 100) TREE(4, 100, 0, 100),
		 {"order=name"},
		 "a=100,75,0 b=0,25,100 "},
		{"a steady band stays steady under a growing one",
		 MASSIF TREE(0, 100, 100, 0) PLAIN(1, 200) TREE(2, 300, 100, 200),
		 {NULL},
		 "a=100,100,100 b=0,100,200 "},
		{"a spike that has gone takes nothing from the rest",
		 MASSIF TREE(0, 1000, 100, 900) PLAIN(1, 100) TREE(10, 100, 100, 0),
		 {NULL},
		 "a=100,100,100 b=900,0,0 "},
		{"beyond the detailed snapshots, shares are kept",
		 MASSIF PLAIN(0, 4) TREE(1, 40, 10, 30) PLAIN(2, 400),
		 {NULL},
		 "a=1,10,100 b=3,30,300 "},
		{"what is gained after the last tree goes to what was growing",
		 MASSIF TREE(0, 110, 100, 10) TREE(1, 120, 100, 20) PLAIN(2, 170) PLAIN(3, 60),
		 {NULL},
		 "b=10,20,70,10 a=100,100,100,50 "},
		{"overhead is exact where the heap is not known",
		 MASSIF SNAPSHOT(0, 50, 8, "empty") SNAPSHOT(1, 70, 24, "empty"),
		 {NULL},
		 "OTHER=50,70 heap-admin=8,24 "},
		{"detail outside the window still serves",
		 MASSIF TREE(0, 100, 100, 0) PLAIN(1, 100) TREE(4, 100, 0, 100),
		 {"start=1", "end=2"},
		 "a=75 b=25 "},
		{"bands are chosen inside the window",
		 HP SAMPLE(0, "a 900\nb 1\n") SAMPLE(1, "a 1\nb 5\n") SAMPLE(2, "b 6\n"),
		 {"start=1", "top=1"},
		 "OTHER=1,0 b=5,6 "},
		{"the spike that makes the peak beats larger bands",
		 HP SAMPLE(0, "a 90\nb 80\nc 70\n") SAMPLE(50, "a 90\nb 80\nc 70\ns 20\n")
			 SAMPLE(50.1, "a 90\nb 80\nc 70\n"),
		 {"top=2"},
		 "OTHER=150,150,150 s=0,20,0 a=90,90,90 "},
		{"what is below the threshold goes to OTHER",
		 HP SAMPLE(0, "a 90\nb 6\nc 4\n"),
		 {"threshold=5"},
		 "OTHER=4 b=6 a=90 "},
		{"what is out of focus goes on top",
		 MASSIF TREE(0, 100, 1, 99) PLAIN(1, 200),
		 {"focus=^a$"},
		 "a=1,2 OTHER=99,198 "},
		{"the most variable is on top",
		 HP SAMPLE(0, "a 90\nb 1\n") SAMPLE(1, "a 91\nb 9\n"),
		 {"order=deviation"},
		 "a=90,91 b=1,9 "},
		{"namesakes are told apart", CALLERS, {NULL}, "a (y.c:2)=10 a (x.c:1)=60 "},
		{"by line", CALLERS, {"by=line"}, "d/y.c:2=10 d/x.c:1=60 "},
		{"by folder", CALLERS, {"by=dir"}, "d=70 "},
		{"with callers", CALLERS, {"depth=2"}, "a=10 a <- q=20 a <- p=40 "},
		{"the threads of a dump add up",
		 "events: Ir\npart: 1\nthread: 1\nfn=f\n1 5\n\npart: 2\nthread: 1\nfn=f\n1 7\n\n"
		 "part: 1\nthread: 2\nfn=f\n1 1\nfn=g\n1 2\n",
		 {NULL},
		 "g=2,0 f=6,7 "},
		{"an empty heap", MASSIF PLAIN(0, 0), {NULL}, "OTHER=0 "},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		prof_profile *profile = profile_from(cases[i].profile);
		prof_options *opts = options_from(cases[i].settings);
		struct prof_sink text = {0};
		struct prof_bands bands;

		assert_ok(prof_bands_open(&bands, profile, opts));
		put_bands(&text, &bands);
		if (strcmp(prof_sink_text(&text), cases[i].want) != 0)
			fail_msg("%s: got %s, want %s", cases[i].why, prof_sink_text(&text),
				 cases[i].want);
		assert_ok(prof_sink_close(&text, NULL));
		prof_bands_close(&bands);
		prof_options_free(opts);
		prof_profile_free(profile);
	}
}

static void put_random_snapshot(struct prof_sink *text, uint64_t *seed, int time, uint64_t limit)
{
	unsigned long long sizes[6], heap = 0;
	bool detailed = random_below(seed, 4) == 0;

	for (size_t i = 0; i < PROF_COUNT(sizes); i++)
		heap += sizes[i] = random_below(seed, 3) ? random_bits(seed) % limit : 0;
	prof_printf(text,
		    "snapshot=0\ntime=%d\nmem_heap_B=%llu\nmem_heap_extra_B=%d\nmem_stacks_B=%d\n"
		    "heap_tree=%s\n",
		    time, heap, (int)random_below(seed, 3), (int)random_below(seed, 2),
		    detailed ? "detailed" : "empty");
	if (detailed)
		prof_printf(text, "n6: %llu (heap allocation functions)\n", heap);
	for (size_t i = 0; detailed && i < PROF_COUNT(sizes); i++)
		prof_printf(text, " n0: %llu 0x%zx: f%zu (x.c:1)\n", sizes[i], i + 1, i);
}

static void assert_adds_up(const prof_profile *profile, const prof_options *opts)
{
	struct prof_bands bands;

	assert_ok(prof_bands_open(&bands, profile, opts));
	for (size_t i = 0; i < bands.timeline.count; i++) {
		size_t snapshot =
			prof_sample_slice(&bands.timeline, &bands.timeline.samples[i], 0)->snapshot;
		const int64_t *values = prof_bands_at(&bands, i);
		int64_t sum = 0;

		for (size_t band = 0; band < bands.list.count; band++) {
			assert_true(values[band] >= 0);
			sum += values[band];
		}
		assert_int_equal(sum, prof_profile_snapshot_total(profile, snapshot, 0));
	}
	prof_bands_close(&bands);
}

static void random_bands_add_up_exactly(void **state)
{
	static const char *const settings[][3] = {
		{NULL},
		{"top=2"},
		{"top=0"},
		{"focus=f[12]"},
		{"hide=f3"},
		{"start=3", "end=4"},
		{"top=0", "start=5"},
	};
	static const uint64_t limits[] = {2, 1000, INT64_MAX / 7};

	(void)state;
	for (uint64_t round = 0; round < 150; round++) {
		struct prof_sink text = {0};
		uint64_t seed = round;

		prof_put(&text, MASSIF);
		for (int i = 0; i < 14; i++)
			put_random_snapshot(&text, &seed, i / 2,
					    limits[round % PROF_COUNT(limits)]);

		prof_profile *profile = profile_from(prof_sink_text(&text));

		for (size_t i = 0; i < PROF_COUNT(settings); i++) {
			prof_options *opts = options_from(settings[i]);

			assert_adds_up(profile, opts);
			prof_options_free(opts);
		}
		prof_profile_free(profile);
		assert_ok(prof_sink_close(&text, NULL));
	}
}

/* Every 500th sample is a spike, and at 7,777 one band takes another's place. */
static void reducing_keeps_every_peak(void **state)
{
	struct prof_sink text = {0};
	struct prof_bands bands;
	size_t *kept, count, spikes = 0, swaps = 0;
	uint64_t seed = 1;

	(void)state;
	prof_put(&text, HP);
	for (int i = 0; i < 10000; i++)
		prof_printf(&text, "BEGIN_SAMPLE %d\n%s %d\nEND_SAMPLE %d\n", i,
			    i == 7777 ? "b" : "a",
			    i % 500 == 123 ? 300
			    : i == 7777    ? 150
					   : 100 + (int)random_below(&seed, 100),
			    i);

	prof_profile *profile = profile_from(prof_sink_text(&text));

	assert_ok(prof_bands_open(&bands, profile, NULL));
	assert_ok(prof_bands_reduce(&kept, &count, &bands, 100));
	assert_in_range(count, 200, 205);
	for (size_t i = 0; i < count; i++) {
		spikes += kept[i] % 500 == 123;
		swaps += kept[i] == 7777;
	}
	assert_int_equal(spikes, 20);
	assert_int_equal(swaps, 1);
	free(kept);
	prof_bands_close(&bands);
	prof_profile_free(profile);
	assert_ok(prof_sink_close(&text, NULL));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(bands_have_their_values),
		cmocka_unit_test(random_bands_add_up_exactly),
		cmocka_unit_test(reducing_keeps_every_peak),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
