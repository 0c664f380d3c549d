/* On seeded heaps, every command takes the same figures from the timeline, in any format. */
#include "tests/unit/support.h"

#include "libprof/base/value.h"

#include <math.h>
#include <stdio.h>

#define SITES 4
#define MOST_SAMPLES 24
#define LONGEST_RUN (9L * MOST_SAMPLES)
#define ROUNDS 120

/* The truth. Each site is called from two places. */
struct heap {
	bool is_hp; /* then all samples are detailed, and an empty one closes the file */
	size_t count;
	int times[MOST_SAMPLES];
	bool detailed[MOST_SAMPLES];
	long sizes[MOST_SAMPLES][SITES];
	size_t first, last; /* of the window */
};

/* What the commands say of each site. */
struct figures {
	int64_t values[MOST_SAMPLES + 1][SITES];
	int64_t spacetime[SITES];
	char trends[SITES][16];
};

static struct heap random_heap(uint64_t seed)
{
	struct heap heap = {.is_hp = seed % 3 == 0};
	bool is_sparse = seed % 3 == 1;

	heap.count = 6 + random_below(&seed, MOST_SAMPLES - 6);
	for (size_t i = 0; i < heap.count; i++) {
		heap.times[i] = i ? heap.times[i - 1] + 1 + (int)random_below(&seed, 9) : 0;
		heap.detailed[i] = !is_sparse || i == 2 || i == 3 || !random_below(&seed, 3);
		heap.sizes[i][0] = 50000;
		heap.sizes[i][1] = 1000L * heap.times[i] + 2;
		heap.sizes[i][2] = random_below(&seed, 4) ? 2 : 900000;
		heap.sizes[i][3] = 2 + (long)random_below(&seed, 70000);
	}
	heap.first = random_below(&seed, 3);
	heap.last = heap.count - 1 - random_below(&seed, 3);
	return heap;
}

static void put_snapshot(struct prof_sink *text, const struct heap *heap, size_t index)
{
	const long *sizes = heap->sizes[index];
	long total = sizes[0] + sizes[1] + sizes[2] + sizes[3];

	prof_printf(text,
		    "snapshot=%zu\ntime=%d\nmem_heap_B=%ld\nmem_heap_extra_B=0\nmem_stacks_B=0\n"
		    "heap_tree=%s\n",
		    index, heap->times[index], total, heap->detailed[index] ? "detailed" : "empty");
	if (heap->detailed[index])
		prof_printf(text, "n%d: %ld (heap allocation functions)\n", SITES, total);
	for (int i = 0; i < SITES && heap->detailed[index]; i++)
		prof_printf(text,
			    " n2: %ld 0x%d: f%d (x.c:1)\n  n0: %ld 0x10: p (x.c:2)\n"
			    "  n0: %ld 0x11: q (x.c:3)\n",
			    sizes[i], i + 1, i, sizes[i] - sizes[i] / 3, sizes[i] / 3);
}

static void put_sample(struct prof_sink *text, int time, const long *sizes)
{
	prof_printf(text, "BEGIN_SAMPLE %d\n", time);
	for (int i = 0; sizes && i < SITES; i++)
		prof_printf(text, "f%d\t%ld\n", i, sizes[i]);
	prof_printf(text, "END_SAMPLE %d\n", time);
}

static prof_profile *profile_of(const struct heap *heap)
{
	struct prof_sink text = {0};

	prof_put(&text, heap->is_hp
				? "JOB \"x\"\nDATE \"\"\nSAMPLE_UNIT \"ms\"\nVALUE_UNIT \"bytes\"\n"
				: "desc: (none)\ncmd: x\ntime_unit: ms\n");
	for (size_t i = 0; i < heap->count; i++) {
		if (heap->is_hp)
			put_sample(&text, heap->times[i], heap->sizes[i]);
		else
			put_snapshot(&text, heap, i);
	}
	if (heap->is_hp)
		put_sample(&text, heap->times[heap->count - 1] + 1, NULL);

	prof_profile *profile = profile_from(prof_sink_text(&text));

	assert_ok(prof_sink_close(&text, NULL));
	return profile;
}

static prof_profile *converted(const prof_profile *profile, prof_options *opts)
{
	struct prof_sink text = {0};

	assert_ok(prof_write(profile, opts, collect, &text));

	prof_profile *copy = profile_from(prof_sink_text(&text));

	assert_ok(prof_sink_close(&text, NULL));
	prof_options_free(opts);
	return copy;
}

static prof_options *in_window(const struct heap *heap, prof_options *opts)
{
	char time[16];

	snprintf(time, sizeof time, "%d", heap->times[heap->first]);
	if (heap->first)
		assert_ok(prof_options_set(opts, "start", time));
	snprintf(time, sizeof time, "%dms", heap->times[heap->last]);
	if (heap->last < heap->count - 1)
		assert_ok(prof_options_set(opts, "end", time));
	return opts;
}

typedef prof_error *question_fn(prof_table **, const prof_profile *, const prof_options *);

static prof_table *ask(question_fn *question, const prof_profile *profile, prof_options *opts)
{
	prof_table *table;

	assert_ok(question(&table, profile, opts));
	prof_options_free(opts);
	return table;
}

/* Null if the site has no row. */
static prof_value of_site(const prof_table *table, const char *names, int site, const char *column)
{
	for (size_t row = 0; row < prof_table_row_count(table); row++) {
		const char *name = prof_table_cell(table, row, names).as.text;

		if (name[0] == 'f' && name[1] == '0' + site)
			return prof_table_cell(table, row, column);
	}
	return prof_null();
}

static int64_t whole(prof_value value)
{
	return value.type == PROF_INTEGER ? value.as.integer : 0;
}

static double item(prof_value list, size_t index)
{
	return list.type == PROF_TABLE ? prof_number_of(prof_table_cell(list.as.table, index, ""))
				       : 0;
}

static const char *word(prof_value trend)
{
	return trend.type == PROF_TEXT ? trend.as.text : "none";
}

static void check_spacetime(struct figures *figures, const struct heap *heap,
			    const prof_profile *profile, const prof_table *graph)
{
	prof_table *table = ask(prof_summarize, profile, in_window(heap, OPTIONS("spacetime")));
	prof_value times = prof_table_property(graph, "times");

	for (int site = 0; site < SITES; site++) {
		prof_value values = of_site(graph, "name", site, "values");
		double area = 0;

		for (size_t i = 0; i < prof_table_row_count(times.as.table); i++) {
			figures->values[i][site] = (int64_t)item(values, i);
			if (i)
				area += (item(times, i) - item(times, i - 1)) *
					(item(values, i) + item(values, i - 1)) / 2;
		}
		figures->spacetime[site] = whole(of_site(table, "function", site, "self.bytes"));
		/* The area of each of its two stacks is rounded. */
		assert_true(fabs(area - (double)figures->spacetime[site]) <= 2);
	}
	assert_true(fabs(prof_table_property(graph, "area").as.real -
			 (double)whole(prof_table_property(table, "totals.bytes"))) <= 0.5);
	prof_table_free(table);
}

static void check_last(struct figures *figures, const struct heap *heap,
		       const prof_profile *profile, const prof_table *graph)
{
	prof_table *last = ask(prof_summarize, profile, in_window(heap, OPTIONS("snapshot=last")));
	prof_table *growth = ask(prof_summarize, profile, in_window(heap, OPTIONS("growth")));
	size_t index = heap->last;

	while (!heap->detailed[index])
		index--;
	for (int site = 0; site < SITES; site++) {
		prof_value trend = of_site(graph, "name", site, "trend");
		long size = heap->sizes[index][site];

		assert_int_equal(whole(of_site(last, "function", site, "self.bytes")), size);
		assert_int_equal(whole(of_site(growth, "function", site, "self.bytes")), size);
		assert_int_equal(whole(of_site(graph, "name", site, "last")), size);
		if (of_site(graph, "name", site, "name").type == PROF_TEXT)
			assert_string_equal(word(of_site(growth, "function", site, "trend")),
					    word(trend));
		snprintf(figures->trends[site], sizeof figures->trends[site], "%s", word(trend));
	}
	prof_table_free(last);
	prof_table_free(growth);
}

static void check_peak(const struct heap *heap, const prof_profile *profile,
		       const prof_table *graph)
{
	prof_table *table = ask(prof_summarize, profile, in_window(heap, OPTIONS("top=0")));
	long peak = 0, detailed_peak = 0;

	for (size_t i = heap->first; i <= heap->last; i++) {
		const long *sizes = heap->sizes[i];
		long total = sizes[0] + sizes[1] + sizes[2] + sizes[3];

		peak = total > peak ? total : peak;
		detailed_peak = heap->detailed[i] && total > detailed_peak ? total : detailed_peak;
	}
	assert_int_equal(whole(prof_table_property(graph, "peak")), peak);
	assert_int_equal(whole(prof_table_property(table, "totals.bytes")), detailed_peak);
	prof_table_free(table);
}

/* The page holds the values of each sample, in the order of the bands. */
static void check_report(const struct heap *heap, const prof_profile *profile,
			 const prof_table *graph)
{
	prof_options *opts = in_window(heap, OPTIONS("top=0", "no-source"));
	struct prof_sink page = {0};

	assert_ok(prof_draw_report(profile, NULL, opts, collect, &page));

	char *at = strstr(prof_sink_text(&page), "\"samples\":[");

	for (size_t i = 0; i <= heap->last - heap->first; i++) {
		assert_non_null(at = strstr(at, "\"values\":["));
		at = strchr(at, '[');
		for (size_t band = 0; band < prof_table_row_count(graph); band++)
			assert_int_equal(strtol(at + 1, &at, 10),
					 item(prof_table_cell(graph, band, "values"), i));
	}
	assert_ok(prof_sink_close(&page, NULL));
	prof_options_free(opts);
}

/* Takes over @profile. */
static struct figures check_commands(const struct heap *heap, prof_profile *profile)
{
	prof_table *graph = ask(prof_bands, profile, in_window(heap, OPTIONS("top=0")));
	struct figures figures = {0};

	check_spacetime(&figures, heap, profile, graph);
	check_last(&figures, heap, profile, graph);
	check_peak(heap, profile, graph);
	check_report(heap, profile, graph);
	prof_table_free(graph);
	prof_profile_free(profile);
	return figures;
}

/* A writer may reorder the sites, and an estimate is then rounded the other way. */
static void assert_alike(const struct figures *a, const struct figures *b, bool with_trends)
{
	for (int site = 0; site < SITES; site++) {
		for (size_t i = 0; i <= MOST_SAMPLES; i++)
			assert_true(llabs(a->values[i][site] - b->values[i][site]) <= 1);
		assert_true(llabs(a->spacetime[site] - b->spacetime[site]) <= LONGEST_RUN);
		if (with_trends)
			assert_string_equal(a->trends[site], b->trends[site]);
	}
}

static void commands_agree_before_and_after_conversion(void **state)
{
	(void)state;
	for (uint64_t seed = 0; seed < ROUNDS; seed++) {
		struct heap heap = random_heap(seed);
		prof_profile *profile = profile_of(&heap);
		prof_profile *massif = converted(profile, OPTIONS("to=massif"));
		prof_profile *hp = converted(profile, OPTIONS("to=hp"));
		prof_profile *callgrind =
			converted(profile, OPTIONS("to=callgrind", "snapshot=all"));
		bool is_whole = !memchr(heap.detailed, false, heap.count);
		struct figures want = check_commands(&heap, profile);
		struct figures got = check_commands(&heap, massif);

		assert_alike(&got, &want, true);
		/* Estimates become samples of the .hp file. */
		for (size_t i = heap.first; i <= heap.last; i++) {
			for (int site = 0; site < SITES; site++)
				heap.sizes[i][site] = (long)want.values[i - heap.first][site];
			heap.detailed[i] = true;
		}
		got = check_commands(&heap, hp);
		assert_alike(&got, &want, is_whole);

		prof_table *last =
			ask(prof_summarize, callgrind, in_window(&heap, OPTIONS("snapshot=last")));

		for (int site = 0; site < SITES && is_whole; site++)
			assert_int_equal(whole(of_site(last, "function", site, "self.bytes")),
					 heap.sizes[heap.last][site]);
		prof_table_free(last);
		prof_profile_free(callgrind);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(commands_agree_before_and_after_conversion)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
