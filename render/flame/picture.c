#include "render/flame/picture.h"

#include "libprof/base/index.h"
#include "libprof/questions/flame.h"
#include "libprof/table/wording.h"
#include "render/flame/layout.h"

#include <libprof/draw.h>

#include <math.h>

#define DEFAULT_WIDTH 1200
#define MARGIN 16
#define TITLE_SIZE 16
#define CAPTION_SIZE 12
#define LEADING 1.45
#define MOST_ROW_HEIGHT 18.0
#define LEAST_ROW_HEIGHT 3.0
#define LEAST_LABEL_SIZE 7
#define LEAST_LABEL_WIDTH 22
#define LABEL_INSET 3
#define LEAST_BOX_WIDTH 0.5
#define MOST_BOXES 50000
#define MOST_LEVELS 500

struct painter {
	struct prof_canvas *canvas;
	const struct prof_subject *subject;
	const char *title;
	bool is_reversed; /* the root is at the top */
	struct prof_flame flame;
	struct prof_flame_box *boxes;
	prof_table *captions;
	struct prof_sink name, scratch;

	struct prof_box plot;
	double row_height;
	size_t levels;
};

static double plot_width(const struct prof_canvas *canvas)
{
	return fmax(canvas->width - 2 * MARGIN, 1);
}

static bool is_wide_enough(const struct painter *painter, size_t node)
{
	return painter->boxes[node].width * plot_width(painter->canvas) >= LEAST_BOX_WIDTH;
}

static double heading_height(size_t caption_count)
{
	return LEADING * (TITLE_SIZE + CAPTION_SIZE * (double)caption_count) + MARGIN / 2.0;
}

/* Settle the canvas's height and the rows', and say what has no room. */
static void arrange(struct painter *painter)
{
	struct prof_canvas *canvas = painter->canvas;
	prof_table *captions = painter->captions;
	double most = canvas->size_given ? canvas->height : prof_canvas_longest_side(canvas);
	bool shows_library = false;

	for (size_t node = 0; node < painter->flame.tree.nodes.count; node++) {
		if (!is_wide_enough(painter, node))
			continue;
		painter->levels =
			PROF_MAX(painter->levels, painter->flame.tree.nodes.at[node].depth + 1);
		shows_library |= prof_flame_in_library(&painter->flame, node);
	}
	if (shows_library)
		prof_table_caption(
			captions, "%s",
			canvas->theme->monochrome
				? "The program is dark, and libraries are pale"
				: "The program is in warm colours, and libraries in cool ones");
	if (prof_has_baseline(painter->subject))
		prof_table_caption(captions, "%s; a box is as wide as the greater of old and new",
				   canvas->theme->monochrome ? "Dark grew and hatched shrank"
							     : "Red grew and blue shrank");
	if (!painter->levels)
		prof_table_caption(captions, "There are no costs to draw");

	double spare = most - 2 * MARGIN - heading_height(captions->captions.count + 1);
	size_t room = (size_t)fmax(spare / LEAST_ROW_HEIGHT, 1);

	if (painter->levels > room || painter->flame.too_deep) {
		painter->levels = PROF_MIN(painter->levels, room);
		prof_table_caption(captions, "Stacks are cut off at %zu levels", painter->levels);
	}

	double top = MARGIN + heading_height(captions->captions.count);
	double levels = fmax((double)painter->levels, 1);

	if (!canvas->size_given)
		canvas->height = floor(fmin(ceil(top + levels * MOST_ROW_HEIGHT + MARGIN), most));
	top = fmin(top, canvas->height - MARGIN - LEAST_ROW_HEIGHT);
	painter->plot =
		(struct prof_box){MARGIN, top, plot_width(canvas), canvas->height - MARGIN - top};
	painter->row_height = fmin(painter->plot.height / levels, MOST_ROW_HEIGHT);
}

static void draw_heading(struct painter *painter)
{
	const struct prof_theme *theme = painter->canvas->theme;
	struct prof_font font = {.size = TITLE_SIZE, .color = theme->text, .bold = true};
	double top = MARGIN;

	for (size_t i = 0; i <= painter->captions->captions.count; i++) {
		const char *text = i ? painter->captions->captions.at[i - 1] : painter->title;

		if (top + LEADING * font.size > painter->plot.y)
			break;
		prof_canvas_text(painter->canvas,
				 (struct prof_point){MARGIN, top + PROF_ASCENT * font.size},
				 prof_canvas_fit(painter->canvas, &painter->scratch, font, text,
						 painter->plot.width, prof_put_text_start),
				 font);
		top += LEADING * font.size;
		font = (struct prof_font){.size = CAPTION_SIZE, .color = theme->faint_text};
	}
}

/* The greater the part of a box's cost that changed, the stronger its colour. */
static struct prof_fill fill_by_change(const struct prof_theme *theme, prof_color plain,
				       struct prof_change of_box)
{
	double now = prof_number_of(of_box.after), old = prof_number_of(of_box.before);
	double change = now - old;

	if (change == 0)
		return prof_solid(plain);

	double strength = sqrt(fmin(fabs(change) / fmax(fabs(now), fabs(old)), 1));

	if (!theme->monochrome)
		return prof_solid(prof_blend(plain, change > 0 ? 0xe8574b : 0x4a8fe7, strength));
	if (change > 0)
		return prof_solid(prof_blend(plain, 0x404040, strength));
	return (struct prof_fill){prof_blend(plain, 0xffffff, strength), PROF_HATCH_RISING};
}

static struct prof_fill fill_of(const struct painter *painter, size_t node)
{
	const struct prof_theme *theme = painter->canvas->theme;
	prof_color plain = prof_blend(theme->background, theme->text, 0.13);

	if (prof_has_baseline(painter->subject))
		return fill_by_change(theme, plain,
				      prof_box_change(&painter->flame, painter->subject, node,
						      painter->subject->width_metric));
	if (!node)
		return prof_solid(plain);

	/* By name, so that a function has one colour in every picture. */
	double shade = prof_hash_text(prof_span_of(prof_flame_name(&painter->flame, node))) /
		       (double)UINT32_MAX;
	bool in_library = prof_flame_in_library(&painter->flame, node);

	if (theme->monochrome)
		return prof_solid(in_library ? prof_blend(0xe2e2e2, 0xf2f2f2, shade)
					     : prof_blend(0x9c9c9c, 0xbcbcbc, shade));

	prof_color color = in_library ? prof_blend(0x8fb3d9, 0xa9d6d2, shade)
				      : prof_blend(0xf7846a, 0xfbd572, shade);

	return prof_solid(prof_blend(color, theme->background, 0.1));
}

static void draw_label(struct painter *painter, size_t node, struct prof_box box, prof_color ground)
{
	struct prof_font font = {.size = floor(box.height * 0.68), .color = prof_ink_on(ground)};

	if (font.size < LEAST_LABEL_SIZE || box.width < LEAST_LABEL_WIDTH)
		return;

	const char *label = prof_canvas_fit(painter->canvas, &painter->scratch, font,
					    prof_flame_label(&painter->name, &painter->flame, node),
					    box.width - 2 * LABEL_INSET, prof_put_short_function);
	struct prof_point at = {box.x + LABEL_INSET,
				box.y + box.height / 2 + PROF_MIDLINE * font.size};

	if (strspn(label, ".") < strlen(label))
		prof_canvas_text(painter->canvas, at, label, font);
}

static void draw_box(struct painter *painter, size_t node)
{
	struct prof_box plot = painter->plot;
	double row = painter->row_height, depth = painter->flame.tree.nodes.at[node].depth;
	double width = painter->boxes[node].width * plot.width;
	struct prof_box box = {.x = plot.x + painter->boxes[node].left * plot.width,
			       .y = painter->is_reversed ? plot.y + depth * row
							 : plot.y + plot.height - (depth + 1) * row,
			       .width = width - fmin(1, width / 4),
			       .height = row - fmin(1, row / 6)};
	struct prof_fill fill = fill_of(painter, node);

	prof_canvas_begin_tooltip(
		painter->canvas,
		prof_flame_tooltip(&painter->scratch, &painter->flame, painter->subject, node));
	prof_canvas_rectangle(painter->canvas, box, fill);
	draw_label(painter, node, box, fill.color);
	prof_canvas_end_tooltip(painter->canvas);
}

static prof_error *draw(struct painter *painter, prof_write_fn *write, void *data)
{
	arrange(painter);
	if (painter->captions->failed)
		return prof_no_memory();
	prof_canvas_begin(painter->canvas, painter->title, write, data);
	draw_heading(painter);
	for (size_t node = 0; node < painter->flame.tree.nodes.count; node++) {
		if (is_wide_enough(painter, node) &&
		    painter->flame.tree.nodes.at[node].depth < painter->levels)
			draw_box(painter, node);
	}
	return prof_canvas_end(painter->canvas, NULL);
}

prof_error *prof_flame_paint(struct prof_canvas *canvas, struct prof_subject *subject,
			     const prof_options *opts, prof_write_fn *write, void *data)
{
	struct painter painter = {
		.canvas = canvas,
		.subject = subject,
		.title = prof_title_of(prof_subject_view(subject, PROF_CURRENT)->profile, opts),
		.is_reversed = prof_option_given(opts, PROF_OPT_REVERSE)};
	struct prof_flame_limits limits = {.nodes = MOST_BOXES,
					   .depth = MOST_LEVELS - 1,
					   .share = LEAST_BOX_WIDTH / plot_width(canvas)};
	prof_error *err;

	if (!(err = prof_subject_expand(subject)) &&
	    !(err = prof_subject_compare_functions(subject)) &&
	    !(err = prof_subject_flame(&painter.flame, subject,
				       painter.is_reversed ? PROF_BOTTOM_UP : PROF_TOP_DOWN,
				       limits)) &&
	    !(err = prof_flame_lay_out(&painter.boxes, &painter.flame, subject)) &&
	    !(err = prof_flame_captions(&painter.captions, &painter.flame, subject)))
		err = draw(&painter, write, data);
	prof_table_free(painter.captions);
	free(painter.boxes);
	prof_flame_clear(&painter.flame);
	return prof_sink_close(&painter.scratch, prof_sink_close(&painter.name, err));
}

static prof_error *check_metric(const struct prof_subject *subject, const prof_options *opts)
{
	const struct prof_metrics *metrics = &subject->metrics;

	if (!prof_option_given(opts, PROF_OPT_SHOW))
		return NULL;
	if (metrics->shown.count > 1)
		return prof_fail(PROF_ERR_USAGE, "--show: a flame graph draws one event");
	if (subject->first_metric != subject->width_metric)
		return prof_fail(PROF_ERR_USAGE,
				 "--show: %s does not add up over calls, so it cannot be a width",
				 metrics->all.at[subject->first_metric].name);
	return NULL;
}

prof_error *prof_draw_flame(const prof_profile *profile, const prof_profile *baseline,
			    const prof_options *opts, prof_write_fn *write, void *data)
{
	struct prof_subject subject;
	struct prof_canvas canvas;
	prof_error *err;

	if (prof_is_coverage(profile))
		return prof_fail(PROF_ERR_UNSUITABLE, "coverage has no calls to draw as a flame "
						      "graph; `proftool report` shows it");
	PROF_TRY(prof_canvas_init(&canvas, opts, DEFAULT_WIDTH, DEFAULT_WIDTH / 2.0));
	if (!(err = prof_subject_open(&subject, profile, baseline, PROF_FOR_FLAME, opts)) &&
	    !(err = check_metric(&subject, opts)))
		err = prof_flame_paint(&canvas, &subject, opts, write, data);
	prof_subject_close(&subject);
	return err;
}
