#include "tests/unit/recorder.h"

#include "libprof/analysis/flame/flame.h"
#include "render/flame/picture.h"

#define SHOP "main 10\nmain;parse 20\nmain;render 30\nmain;render;parse 40\n"

static void paint(struct recording *recording, const char *text, const char *old_text,
		  prof_options *opts)
{
	prof_profile *profile = profile_from(text);
	prof_profile *baseline = old_text ? profile_from(old_text) : NULL;
	struct prof_subject subject;
	struct prof_canvas canvas;

	*recording = (struct recording){0};
	assert_ok(prof_subject_open(&subject, profile, baseline, PROF_FOR_FLAME, opts));
	assert_ok(prof_canvas_init(&canvas, opts, 1200, 600));
	record_canvas(&canvas, recording);
	assert_ok(prof_flame_paint(&canvas, &subject, opts, NULL, NULL));
	prof_subject_close(&subject);
	prof_profile_free(baseline);
	prof_profile_free(profile);
	prof_options_free(opts);
}

static bool is_box(const struct drawn *item)
{
	return item->kind == DRAWN_SHAPE && item->tooltip;
}

static const struct drawn *box_with(const struct recording *recording, const char *tooltip)
{
	for (size_t i = 0; i < recording->items.count; i++) {
		const struct drawn *item = &recording->items.at[i];

		if (is_box(item) && strncmp(item->tooltip, tooltip, strlen(tooltip)) == 0)
			return item;
	}
	fail_at(__FILE__, __LINE__, "no box", tooltip);
}

static void boxes_lie_where_their_costs_say(void **state)
{
	/* Left and width are in percent, and the level counts upwards from the root. */
	static const struct {
		const char *profile, *baseline, *option, *tooltip;
		double left, width, level;
	} cases[] = {
		{SHOP, NULL, NULL, "main\nsamples: 100 (100.0%)", 0, 100, 1},
		{SHOP, NULL, NULL, "render\nsamples: 70 (70.0%)", 0, 70, 2},
		{SHOP, NULL, NULL, "parse\nsamples: 20 (20.0%)", 70, 20, 2},
		{SHOP, NULL, NULL, "parse\nsamples: 40 (40.0%)", 0, 40, 3},
		{SHOP, NULL, "reverse", "parse\nsamples: 60", 0, 60, -1},
		{SHOP, NULL, "reverse", "render\nsamples: 30", 60, 30, -1},
		{SHOP, NULL, "reverse", "main\nsamples: 20", 40, 20, -2},
		{SHOP, NULL, "hide=render", "parse\nsamples: 60", 0, 60, 2},
		{"a 60\nb 10\n", "a 20\nb 15\nc 25\n", NULL,
		 "a\nsamples: 60, was 20 (+40, +200.0%)", 0, 60, 1},
		{"a 60\nb 10\n", "a 20\nb 15\nc 25\n", NULL, "c\nsamples: 0, was 25", 60, 25, 1},
		{"a 60\nb 10\n", "a 20\nb 15\nc 25\n", NULL, "b\nsamples: 10, was 15", 85, 15, 1},
		{"events: Ir\nfn=up\n1 25\nfn=down\n1 -75\n", NULL, NULL, "up\nIr: 25", 75, 25, 1},
	};
	struct recording recording;

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		paint(&recording, cases[i].profile, cases[i].baseline, OPTIONS(cases[i].option));

		struct prof_box root = box_with(&recording, "all\n")->box;
		struct prof_box box = box_with(&recording, cases[i].tooltip)->box;
		double percent = (root.width + 1) / 100; /* each box leaves a gap of a pixel */
		double left = (box.x - root.x) / percent, width = (box.width + 1) / percent;
		double level = (root.y - box.y) / (root.height + 1);

		if (fabs(left - cases[i].left) > HAIR || fabs(width - cases[i].width) > HAIR ||
		    fabs(level - cases[i].level) > HAIR)
			fail_msg("%s: left %g, width %g, level %g", cases[i].tooltip, left, width,
				 level);
		recording_clear(&recording);
	}
}

static void growth_is_red_and_saving_blue(void **state)
{
	struct recording recording;

	(void)state;
	paint(&recording, "grew 60\nshrank 10\n", "grew 20\nshrank 30\n", NULL);

	prof_color grew = box_with(&recording, "grew")->fill.color;
	prof_color shrank = box_with(&recording, "shrank")->fill.color;

	assert_true(grew >> 16 > (grew & 0xff) + 64);
	assert_true((shrank & 0xff) > (shrank >> 16) + 64);
	recording_clear(&recording);
}

static void put_random_stacks(struct prof_sink *sink, uint64_t *seed, size_t most_depth)
{
	for (int stack = 0; stack < 20; stack++) {
		prof_put(sink, "main");
		for (size_t depth = random_below(seed, most_depth); depth--;)
			prof_printf(sink, ";space::function_%d<std::vector<int>>(WWWW const&)",
				    (int)random_below(seed, 3));
		prof_printf(sink, " %d\n", 1 << random_below(seed, 10));
	}
}

static void assert_boxes_apart_around_their_labels(const struct recording *recording)
{
	const struct drawn *items = recording->items.at;

	for (size_t i = 1; i < recording->items.count; i++) {
		if (items[i].text && items[i].tooltip)
			assert_true(box_holds(items[i - 1].box, items[i].box));
		for (size_t j = 1; is_box(&items[i]) && j < i; j++)
			assert_false(boxes_overlap(items[i].box, items[j].box));
	}
}

static void nothing_overlaps_or_leaves_the_page(void **state)
{
	static const char *const settings[] = {"theme=dark", "reverse", "size=200x200",
					       "size=640x480", "size=3000x240"};
	struct recording recording;
	uint64_t seed = 1;

	(void)state;
	for (size_t i = 0; i < 4 * PROF_COUNT(settings); i++) {
		const char *setting = settings[i % PROF_COUNT(settings)];
		struct prof_sink stacks = {0}, old = {0};

		put_random_stacks(&stacks, &seed, i < 2 * PROF_COUNT(settings) ? 8 : 90);
		put_random_stacks(&old, &seed, 8);
		paint(&recording, prof_sink_text(&stacks), i % 2 ? prof_sink_text(&old) : NULL,
		      OPTIONS(setting));
		assert_tidy(&recording, setting);
		assert_boxes_apart_around_their_labels(&recording);
		recording_clear(&recording);
		assert_ok(prof_sink_close(&stacks, prof_sink_close(&old, NULL)));
	}
}

static void pruning_keeps_costs_and_marks_the_cuts(void **state)
{
	static const struct {
		struct prof_flame_limits limits;
		const char *nodes; /* their costs, with a '+' where children were left out */
	} cases[] = {
		{{.nodes = 9, .depth = 9, .share = 0}, "100 100 20 70 40 "},
		{{.nodes = 4, .depth = 9, .share = 0}, "100 100+ 70 40 "},
		{{.nodes = 9, .depth = 2, .share = 0}, "100 100 20 70+ "},
		{{.nodes = 9, .depth = 9, .share = 0.5}, "100 100+ 70+ "},
		{{.nodes = 1, .depth = 9, .share = 0}, "100+ "},
	};
	prof_profile *profile = profile_from(SHOP);
	struct prof_subject subject;

	(void)state;
	assert_ok(prof_subject_open(&subject, profile, NULL, PROF_FOR_FLAME, NULL));
	assert_ok(prof_subject_expand(&subject));
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		struct prof_sink got = {0};
		struct prof_flame flame;

		assert_ok(prof_subject_flame(&flame, &subject, PROF_TOP_DOWN, cases[i].limits));
		for (size_t node = 0; node < flame.tree.nodes.count; node++) {
			prof_put_integer(&got, *prof_node_costs(&flame.tree, PROF_CURRENT, node));
			prof_put(&got, flame.tree.nodes.at[node].cut ? "+ " : " ");
		}
		assert_string_equal(prof_sink_text(&got), cases[i].nodes);
		assert_ok(prof_sink_close(&got, NULL));
		prof_flame_clear(&flame);
	}
	prof_subject_close(&subject);
	prof_profile_free(profile);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(boxes_lie_where_their_costs_say),
		cmocka_unit_test(growth_is_red_and_saving_blue),
		cmocka_unit_test(nothing_overlaps_or_leaves_the_page),
		cmocka_unit_test(pruning_keeps_costs_and_marks_the_cuts),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
