/* The geometry of band graphs. */
#include "tests/unit/recorder.h"

#include "libprof/model/builder.h"
#include "render/graph/graph.h"

#include <stdio.h>

#define HP_HEADER "JOB \"%s\"\nDATE \"today\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n"
#define LONG_NAME "WMWMWM::a_long_scope::and_another<std::vector<std::string>>::member"

/* Long names that differ only in the middle, a long command, and sizes that keep growing. */
static prof_profile *massif_with(int band_count)
{
	struct prof_sink text = {0};

	prof_put(&text, "desc: (none)\ncmd: ./server");
	prof_put_repeated(&text, 'W', 300);
	prof_put(&text, "\ntime_unit: B\n");
	for (int i = 1; i <= 12; i++) {
		long each = 1234567L * i;

		prof_printf(&text,
			    "snapshot=0\ntime=%lld\nmem_heap_B=%ld\nmem_heap_extra_B=0\n"
			    "mem_stacks_B=0\nheap_tree=%s\n",
			    5000000000LL + 977LL * i, each * band_count,
			    i % 2 ? "detailed" : "empty");
		if (i % 2)
			prof_printf(&text, "n%d: %ld (heap allocation functions)\n", band_count,
				    each * band_count);
		for (int band = 0; i % 2 && band < band_count; band++)
			prof_printf(&text,
				    " n0: %ld 0x%x: " LONG_NAME "_%d_" LONG_NAME "(int) (x.cc:1)\n",
				    each, band + 1, band);
	}

	prof_profile *profile = profile_from(prof_sink_text(&text));

	assert_ok(prof_sink_close(&text, NULL));
	return profile;
}

static void record_graph(struct recording *recording, const prof_profile *profile,
			 const char *const *settings)
{
	prof_options *opts = options_from(settings);
	struct prof_canvas canvas;
	struct prof_band_graph graph;

	assert_ok(prof_canvas_init(&canvas, opts, PROF_GRAPH_WIDTH, PROF_GRAPH_HEIGHT));
	assert_ok(prof_band_graph_open(&graph, profile, opts));
	record_canvas(&canvas, recording);
	prof_band_graph_paint(&graph, &canvas, NULL, NULL);
	assert_ok(prof_canvas_end(&canvas, prof_band_graph_close(&graph, NULL)));
	prof_options_free(opts);
}

/* The key comes first, so a band is the last shape with its tooltip, and its swatch the first. */
static const struct drawn *shape_of(const struct recording *recording, const char *name,
				    bool in_key)
{
	const struct drawn *found = NULL;

	for (size_t i = 0; i < recording->items.count && !(found && in_key); i++) {
		const struct drawn *item = &recording->items.at[i];

		if (item->kind == DRAWN_SHAPE && item->tooltip &&
		    prof_span_starts(prof_span_of(item->tooltip), name))
			found = item;
	}
	if (!found)
		fail_at(__FILE__, __LINE__, "no shape for", name);
	return found;
}

/* A band's label follows its swatch. */
static void assert_key_is_whole(const struct recording *recording, int band_count, const char *why)
{
	struct prof_box band = shape_of(recording, LONG_NAME, false)->box;
	struct prof_strings labels = {0};
	char name[128];
	prof_id id;

	for (int i = 0; i < band_count; i++) {
		snprintf(name, sizeof name, LONG_NAME "_%d_", i);

		const struct drawn *swatch = shape_of(recording, name, true);

		assert_true(band.width > 0 && swatch->box.x > band.x + band.width);
		assert_ok(prof_strings_add(&labels, prof_span_of(swatch[1].text), &id));
		if (id != (prof_id)i)
			fail_msg("%s: two bands are labelled \"%s\"", why, swatch[1].text);
	}
	prof_strings_clear(&labels);
}

static void nothing_overlaps_at_any_size(void **state)
{
	static const char *const sizes[] = {
		"theme=light",
		"size=20x20",
		"size=200x133",
		"size=400x300",
		"size=648x432",
		"size=800x600",
		"size=300x2000",
		"size=3000x200",
		"size=1920x1080",
		"size=16384x16384",
		"hp2ps-layout=one-line-title",
	};
	static const int counts[] = {1, 2, 10, 25, 60};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(counts); i++) {
		prof_profile *profile = massif_with(counts[i]);

		for (size_t j = 0; j < PROF_COUNT(sizes); j++) {
			struct recording recording = {0};
			char why[64];

			snprintf(why, sizeof why, "%d bands, %s", counts[i], sizes[j]);
			record_graph(&recording, profile,
				     (const char *const[]){"top=0", sizes[j], NULL});
			assert_tidy(&recording, why);
			assert_key_is_whole(&recording, counts[i], why);
			recording_clear(&recording);
		}
		prof_profile_free(profile);
	}
}

static void record_hp(struct recording *recording, const char *samples, const char *setting)
{
	struct prof_sink text = {0};

	prof_printf(&text, HP_HEADER "%s", "job", samples);

	prof_profile *profile = profile_from(prof_sink_text(&text));

	record_graph(recording, profile, (const char *const[]){setting, NULL});
	assert_tidy(recording, samples);
	prof_profile_free(profile);
	assert_ok(prof_sink_close(&text, NULL));
}

#define TWO_BANDS                                                                                  \
	"BEGIN_SAMPLE 0\nlow 100\nhigh 300\nEND_SAMPLE 0\n"                                        \
	"BEGIN_SAMPLE 1\nlow 100\nhigh 300\nEND_SAMPLE 1\n"

static void bands_are_stacked_to_scale(void **state)
{
	static const struct {
		const char *setting;
		double ratio;
	} cases[] = {{NULL, 3}, {"y-max=1000", 3}, {"y-max=200", 1}};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		struct recording recording = {0};

		record_hp(&recording, TWO_BANDS, cases[i].setting);

		struct prof_box low = shape_of(&recording, "low", false)->box;
		struct prof_box high = shape_of(&recording, "high", false)->box;

		assert_true(fabs(high.height / low.height - cases[i].ratio) < HAIR);
		assert_true(fabs(high.y + high.height - low.y) < HAIR);
		assert_true(shape_of(&recording, "high", true)->box.y <
			    shape_of(&recording, "low", true)->box.y);
		recording_clear(&recording);
	}
}

static void odd_ranges_still_draw(void **state)
{
	static const char *const cases[] = {
		"BEGIN_SAMPLE 0\nEND_SAMPLE 0\n",
		"BEGIN_SAMPLE 5\na 1\nEND_SAMPLE 5\nBEGIN_SAMPLE 5\na 2\nEND_SAMPLE 5\n",
		"MARK 9\nBEGIN_SAMPLE 1e300\na 9223372036854775807\nEND_SAMPLE 0\n",
		"BEGIN_SAMPLE 0\na 1\nEND_SAMPLE 0\nBEGIN_SAMPLE 1.7e308\na 9\nEND_SAMPLE 0\n",
		"BEGIN_SAMPLE 0\na 1\nEND_SAMPLE 0\nBEGIN_SAMPLE 1e-300\na 9\nEND_SAMPLE 0\n",
		"BEGIN_SAMPLE 1e9 END_SAMPLE 0\nBEGIN_SAMPLE 1000000000.001\na 9\nEND_SAMPLE 0\n",
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		struct recording recording = {0};

		record_hp(&recording, cases[i], NULL);
		recording_clear(&recording);
	}
}

static void colours_follow_names(void **state)
{
	struct recording before = {0}, after = {0};

	(void)state;
	record_hp(&before, TWO_BANDS, NULL);
	record_hp(&after, "BEGIN_SAMPLE 0\nhigh 7\nlow 90\nEND_SAMPLE 0\n", NULL);
	assert_int_equal(shape_of(&before, "low", false)->fill.color,
			 shape_of(&after, "low", false)->fill.color);
	assert_int_equal(shape_of(&before, "high", false)->fill.color,
			 shape_of(&after, "high", false)->fill.color);
	assert_int_not_equal(shape_of(&after, "low", false)->fill.color,
			     shape_of(&after, "high", false)->fill.color);
	recording_clear(&before);
	recording_clear(&after);
}

/* A heap of 1,000 bytes from 1 to 9 s, a curve from 500 up to @greatest, and @count marks. */
static prof_profile *with_overlays(int64_t greatest, int count)
{
	prof_builder *builder;
	prof_profile *profile;
	prof_id event, stack, curve;

	assert_ok(prof_builder_create(&builder, PROF_KEEP_ALL));
	assert_ok(prof_builder_set_shape(builder, true));
	assert_ok(prof_builder_set_time_unit(builder, prof_span_of("seconds")));
	assert_ok(prof_builder_event(builder, prof_span_of("bytes"), "bytes", PROF_LEVEL, &event));
	assert_ok(prof_intern_frames(builder, NULL, 0, &stack));
	assert_ok(prof_builder_curve(builder, "heap size", "bytes", &curve));
	for (int time = 1; time <= 9; time += 8) {
		builder->labels.time = time;
		assert_ok(prof_builder_begin(builder));
		assert_ok(prof_builder_add_one(builder, stack, event, 1000));
		assert_ok(prof_builder_add_point(builder, curve, time, time == 1 ? 500 : greatest));
	}
	for (int i = 0; i < count; i++)
		assert_ok(prof_builder_mark(builder, 10.0 * i / (count - 1),
					    prof_span_of(i % 3 == 2 ? LONG_NAME : "phase")));
	assert_ok(prof_builder_finish(&profile, builder));
	prof_builder_free(builder);
	return profile;
}

static void a_curve_shares_the_scale_of_the_bands_or_leaves_it(void **state)
{
	/* The axis ends 4% above what it reaches. */
	static const struct {
		int64_t greatest;
		const char *words;
		double height, width;
	} cases[] = {{3000, "heap size, up to 2.9 KiB", 2.5, 1},
		     {54500, "heap size, up to 53.2 KiB (off the scale)", 0.54, 0.01}};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		prof_profile *profile = with_overlays(cases[i].greatest, 0);
		struct recording recording = {0};
		struct prof_box line = {0};

		record_graph(&recording, profile, (const char *const[]){NULL});
		for (size_t j = 0; j < recording.items.count; j++) {
			const char *tooltip = recording.items.at[j].tooltip;

			if (tooltip && strcmp(tooltip, cases[i].words) == 0)
				line = recording.items.at[j].box;
		}

		struct prof_box band = shape_of(&recording, "???", false)->box;

		assert_true(fabs(line.height / band.height - cases[i].height) < HAIR);
		assert_true(fabs(line.width / band.width - cases[i].width) < HAIR);
		recording_clear(&recording);
		prof_profile_free(profile);
	}
}

static void the_labels_of_marks_never_overlap(void **state)
{
	static const char *const sizes[] = {NULL, "size=20x20", "size=400x300", "size=3000x200"};
	static const int counts[] = {2, 5, 40, 1000};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(counts) * PROF_COUNT(sizes); i++) {
		const char *size = sizes[i % PROF_COUNT(sizes)];
		int count = counts[i / PROF_COUNT(sizes)], shown = 0;
		prof_profile *profile = with_overlays(3000, count);
		struct recording recording = {0};

		record_graph(&recording, profile, (const char *const[]){size, NULL});
		assert_tidy(&recording, size ? size : "the usual size");
		for (size_t j = 0; j < recording.items.count; j++)
			shown += prof_span_is(prof_span_of(recording.items.at[j].text), "phase");
		if (!size && count <= 5)
			assert_int_equal(shown, count - count / 3);
		recording_clear(&recording);
		prof_profile_free(profile);
	}
}

static void check_part(struct prof_sink *out, const char *part)
{
	if (!strstr(prof_sink_text(out), part))
		fail_msg("no \"%s\" in:\n%s", part, prof_sink_text(out));
}

static void text_and_tables_have_curves_and_marks(void **state)
{
	prof_profile *profile = with_overlays(3000, 2);
	prof_options *text = OPTIONS("format=text"), *csv = OPTIONS("format=csv");
	struct prof_sink out = {0};
	prof_table *table;

	(void)state;
	assert_ok(prof_draw_bands(profile, text, collect, &out));
	check_part(&out, "\n*  heap size, up to 2.9 KiB\n");
	check_part(&out, "\nmark 2, at 10.000 s: phase\n");
	assert_ok(prof_bands(&table, profile, csv));
	assert_ok(prof_table_print(table, csv, collect, &out));
	check_part(&out, "???,heap size,marks");
	check_part(&out, "1,1000,true,1000,500,phase");
	check_part(&out, "9,1000,true,1000,3000,phase");
	assert_ok(prof_sink_close(&out, NULL));
	prof_table_free(table);
	prof_options_free(text);
	prof_options_free(csv);
	prof_profile_free(profile);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(nothing_overlaps_at_any_size),
		cmocka_unit_test(bands_are_stacked_to_scale),
		cmocka_unit_test(odd_ranges_still_draw),
		cmocka_unit_test(colours_follow_names),
		cmocka_unit_test(a_curve_shares_the_scale_of_the_bands_or_leaves_it),
		cmocka_unit_test(the_labels_of_marks_never_overlap),
		cmocka_unit_test(text_and_tables_have_curves_and_marks),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
