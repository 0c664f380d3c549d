#include "tests/unit/support.h"

#include "libprof/table/wording.h"
#include "render/canvas/canvas.h"
#include "render/canvas/direction.h"
#include "render/graph/axis.h"

#include <math.h>
#include <pthread.h>

/* Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB. */
static const struct vision {
	const char *name;
	double matrix[3][3];
} visions[] = {
	{"normal vision", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
	{"protanopia", {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}}},
	{"deuteranopia", {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}}},
	{"tritanopia", {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}}},
};

static double dot(const double *a, const double *b)
{
	return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void to_cielab(double *lab, prof_color color, const struct vision *vision)
{
	static const double to_xyz[3][3] = {
		{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}};
	double linear[3], seen[3], f[3];

	for (int i = 0; i < 3; i++) {
		double level = (color >> (16 - 8 * i) & 0xff) / 255.0;

		linear[i] = level < 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
	}
	for (int i = 0; i < 3; i++)
		seen[i] = fmin(fmax(dot(vision->matrix[i], linear), 0), 1);
	for (int i = 0; i < 3; i++)
		f[i] = cbrt(dot(to_xyz[i], seen));
	lab[0] = 116 * f[1] - 16;
	lab[1] = 500 * (f[0] - f[1]);
	lab[2] = 200 * (f[1] - f[2]);
}

/* A distance of about 2 can just be seen. */
static void colours_stay_apart_for_the_colour_blind(void **state)
{
	const struct prof_theme *theme = prof_theme_of(NULL);

	(void)state;
	for (const struct vision *vision = visions; vision < visions + PROF_COUNT(visions);
	     vision++) {
		for (size_t i = 0; i < theme->color_count; i++) {
			for (size_t j = 0; j < i; j++) {
				double a[3], b[3];

				to_cielab(a, theme->colors[i], vision);
				to_cielab(b, theme->colors[j], vision);
				if (hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]) < 15)
					fail_msg("%06x and %06x are alike under %s",
						 theme->colors[i], theme->colors[j], vision->name);
			}
		}
	}
}

static void sixty_fills_differ(void **state)
{
	static const char *const themes[] = {"theme=light", "theme=dark", "theme=print"};

	(void)state;
	for (size_t t = 0; t < PROF_COUNT(themes); t++) {
		prof_options *opts = OPTIONS(themes[t]);

		for (size_t i = 0; i < 60; i++) {
			for (size_t j = 0; j < i; j++) {
				struct prof_fill a = prof_theme_fill(prof_theme_of(opts), i);
				struct prof_fill b = prof_theme_fill(prof_theme_of(opts), j);

				assert_false(a.color == b.color && a.hatch == b.hatch);
			}
		}
		prof_options_free(opts);
	}
}

static void sizes_are_checked(void **state)
{
	static const struct {
		const char *settings[4], *error;
	} cases[] = {
		{{"size=16384x16384"}, NULL},
		{{"size=16385x10"}, "16,384"},
		{{"size=8192x10", "dpi=192", "format=png"}, NULL},
		{{"size=10x8193", "dpi=192", "format=png"}, "16,384"},
		{{"size=10x8193", "dpi=192", "format=pdf"}, NULL},
		{{"size=800"}, "1200x700"},
		{{"size=0x600"}, "1200x700"},
		{{"dpi=0"}, "at least 1"},
		{{"format=pgn"}, "png"},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		prof_options *opts = options_from(cases[i].settings);
		struct prof_canvas canvas;

		if (cases[i].error)
			assert_fails(prof_canvas_init(&canvas, opts, 1, 1), PROF_ERR_USAGE,
				     cases[i].error);
		else
			assert_ok(prof_canvas_init(&canvas, opts, 1, 1));
		prof_options_free(opts);
	}
}

static void text_is_cut_to_fit(void **state)
{
	/* At this size a digit is 64 wide, and a dot 32. */
	static const struct prof_font font = {.size = 100};
	static const struct {
		double width;
		const char *want;
	} cases[] = {{640, "0123456789"}, {639, "012345..."}, {224, "01..."}, {159, ""}, {-5, ""}};
	struct prof_canvas canvas = {.backend = &prof_svg_backend};
	struct prof_sink scratch = {0};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++)
		assert_string_equal(prof_canvas_fit(&canvas, &scratch, font, "0123456789",
						    cases[i].width, prof_put_text_start),
				    cases[i].want);
	assert_ok(prof_sink_close(&scratch, NULL));
}

static void an_svg_allows_each_script_its_width(void **state)
{
	/* From pango-view, at 100 pixels in DejaVu Sans and the fonts of build-aux/packages. */
	static const struct {
		const char *name;
		double regular, bold;
	} cases[] = {
		{"分配内存缓冲区", 700, 700},   {"メモリを確保する", 800, 800},
		{"메모리_할당", 550, 550},      {"הקצאת_זיכרון", 598, 653},
		{"تخصيص_الذاكرة", 676, 779},    {"จัดสรรหน่วยความจำ", 902, 902},
		{"स्मृति_आवंटित_क्षेत्र", 705, 705},  {"🚀👨‍👩‍👧🇯🇵", 375, 375},
		{"выделить_память", 943, 1019}, {"δέσμευση_μνήμης", 899, 1017},
		{"přidělit_paměť", 724, 820},
	};

	(void)state;
	for (size_t i = 0; i < 2 * PROF_COUNT(cases); i++) {
		struct prof_font font = {.size = 100, .bold = i % 2};
		double drawn = font.bold ? cases[i / 2].bold : cases[i / 2].regular;
		double allowed = prof_estimate_width(font, cases[i / 2].name);

		if (allowed < drawn || allowed > 1.6 * drawn)
			fail_msg("%s: %g is allowed for %g", cases[i / 2].name, allowed, drawn);
	}
}

struct job {
	const prof_profile *profile;
	const prof_options *opts;
	struct prof_sink png;
};

static void *draw(void *data)
{
	struct job *job = data;

	return prof_draw_flame(job->profile, NULL, job->opts, collect, &job->png);
}

/* Not in threads.c, since Helgrind cannot see the locks of GLib, cairo and HarfBuzz. */
static void two_threads_draw_the_text_of_one(void **state)
{
	prof_profile *profile = profile_from("main;内存 1\nmain;זיכרון 1\n");
	prof_options *opts = OPTIONS("format=png");
	struct job alone = {profile, .opts = opts}, jobs[] = {alone, alone};
	pthread_t threads[PROF_COUNT(jobs)];

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(jobs); i++)
		assert_int_equal(pthread_create(&threads[i], NULL, draw, &jobs[i]), 0);
	for (size_t i = 0; i < PROF_COUNT(jobs); i++)
		assert_int_equal(pthread_join(threads[i], NULL), 0);
	assert_ok(draw(&alone));
	for (size_t i = 0; i < PROF_COUNT(jobs); i++) {
		assert_int_equal(jobs[i].png.size, alone.png.size);
		assert_memory_equal(jobs[i].png.bytes, alone.png.bytes, alone.png.size);
		free(jobs[i].png.bytes);
	}
	free(alone.png.bytes);
	prof_options_free(opts);
	prof_profile_free(profile);
}

#define HEBREW "\u05d0\u05d1"
#define ARABIC "\u0628\u064e"
#define LRM "\u200e"
#define RLM "\u200f"

static void figures_stay_out_of_right_to_left_names(void **state)
{
	static const struct {
		const char *why, *text, *want;
	} cases[] = {
		{"a name alone is left as it is", HEBREW "(x)", HEBREW "(x)"},
		{"a figure after a name", HEBREW " #3", HEBREW LRM " #3"},
		{"a vowel sign stays on its letter", ARABIC ":12", ARABIC LRM ":12"},
		{"digits that are part of a name", HEBREW "_2 5%", HEBREW "_2" LRM " 5%"},
		{"a number inside a phrase", HEBREW " 2 " HEBREW, HEBREW " 2 " HEBREW},
		{"a Latin word guards the figure", HEBREW ", up to 5", HEBREW ", up to 5"},
		{"so does a new line", HEBREW "\n5", HEBREW "\n5"},
		{"a name that is cut", HEBREW "... #3", HEBREW "..." RLM LRM " #3"},
		{"a name that lost its middle", HEBREW "..." HEBREW, HEBREW "..." HEBREW},
		{"an override", "a\u202e 12\u202c", "a 12"},
	};
	struct prof_sink scratch = {0};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		if (strcmp(prof_settle_direction(&scratch, cases[i].text), cases[i].want) != 0)
			fail_msg("%s", cases[i].why);
	}
	assert_ok(prof_sink_close(&scratch, NULL));
}

static void ticks_are_round(void **state)
{
	static const struct {
		double low, high;
		const char *unit, *want;
	} cases[] = {
		{0, 13476808, "bytes", "0|5 MiB|10 MiB|"},
		{0, 2100, "bytes", "0|0.5 KiB|1.0 KiB|1.5 KiB|2.0 KiB|"},
		{0, 3, "bytes", "0|1 B|2 B|3 B|"},
		{0, 0.51, "seconds", "0|0.2 s|0.4 s|"},
		{0, 900, "ms", "0|200 ms|400 ms|600 ms|800 ms|"},
		{0, 33e6, "i", "0|10 M|20 M|30 M|"},
		{5000100, 5000350, "i", "5,000,100|5,000,200|5,000,300|"},
		{0.5, 3.5, "dumps", "1|2|3|"},
		{0, 9.2e18, "bytes", "0|2 EiB|4 EiB|6 EiB|"},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		struct prof_axis axis = {cases[i].low, cases[i].high, .unit = cases[i].unit};
		struct prof_sink labels = {0};

		prof_axis_divide(&axis, 0.22);
		for (size_t tick = 0; tick < axis.tick_count; tick++)
			prof_printf(&labels, "%s|", prof_axis_label(&axis, tick).text);
		assert_string_equal(prof_sink_text(&labels), cases[i].want);
		assert_ok(prof_sink_close(&labels, NULL));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(colours_stay_apart_for_the_colour_blind),
		cmocka_unit_test(sixty_fills_differ),
		cmocka_unit_test(sizes_are_checked),
		cmocka_unit_test(text_is_cut_to_fit),
		cmocka_unit_test(an_svg_allows_each_script_its_width),
		cmocka_unit_test(two_threads_draw_the_text_of_one),
		cmocka_unit_test(figures_stay_out_of_right_to_left_names),
		cmocka_unit_test(ticks_are_round),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
