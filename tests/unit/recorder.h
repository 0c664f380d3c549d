/* A canvas back end that keeps what is drawn, so that tests can assert geometry. */
#ifndef PROF_TESTS_RECORDER_H
#define PROF_TESTS_RECORDER_H

#include "tests/unit/support.h"

#include "libprof/base/arena.h"
#include "libprof/base/array.h"
#include "render/canvas/canvas.h"

#include <math.h>

/* Rounding may move an edge this far. */
#define HAIR 1e-6

struct drawn {
	enum { DRAWN_SHAPE, DRAWN_LINE, DRAWN_TEXT } kind;
	struct prof_box box;
	size_t point_count;
	struct prof_fill fill;
	const char *text, *tooltip; /* or NULL */
};

struct recording {
	PROF_ARRAY(struct drawn) items; /* the first is the background */
	const char *tooltip;
	struct prof_arena arena;
};

static inline void record_item(struct prof_canvas *canvas, struct drawn item)
{
	struct recording *recording = canvas->state;

	item.tooltip = recording->tooltip;
	assert_ok(PROF_APPEND(&recording->items, item));
}

static inline const char *record_copy(struct prof_canvas *canvas, const char *text)
{
	return prof_arena_copy(&((struct recording *)canvas->state)->arena, prof_span_of(text));
}

static inline struct prof_box bounds_of(const struct prof_point *points, size_t count)
{
	struct prof_point low = points[0], high = points[0];

	for (size_t i = 0; i < count; i++) {
		assert_true(isfinite(points[i].x) && isfinite(points[i].y));
		low = (struct prof_point){fmin(low.x, points[i].x), fmin(low.y, points[i].y)};
		high = (struct prof_point){fmax(high.x, points[i].x), fmax(high.y, points[i].y)};
	}
	return (struct prof_box){low.x, low.y, high.x - low.x, high.y - low.y};
}

static inline prof_error *record_begin(struct prof_canvas *canvas, const char *title)
{
	(void)canvas;
	(void)title;
	return NULL;
}

static inline void record_polygon(struct prof_canvas *canvas, const struct prof_point *points,
				  size_t count, struct prof_fill fill)
{
	record_item(canvas,
		    (struct drawn){DRAWN_SHAPE, bounds_of(points, count), count, .fill = fill});
}

static inline void record_line(struct prof_canvas *canvas, const struct prof_point *points,
			       size_t count, struct prof_stroke stroke)
{
	record_item(canvas, (struct drawn){DRAWN_LINE, bounds_of(points, count), count,
					   .fill = prof_solid(stroke.color)});
}

static inline struct prof_box text_box(struct prof_point at, const char *text,
				       struct prof_font font)
{
	double width = prof_estimate_width(font, text);

	return (struct prof_box){at.x - width * prof_share_before(font.align),
				 at.y - font.size * PROF_ASCENT, width,
				 font.size * (PROF_ASCENT + PROF_DESCENT)};
}

static inline void record_text(struct prof_canvas *canvas, struct prof_point at, const char *text,
			       struct prof_font font)
{
	record_item(canvas, (struct drawn){DRAWN_TEXT, text_box(at, text, font),
					   .fill = prof_solid(font.color),
					   .text = record_copy(canvas, text)});
}

static inline void record_tooltip(struct prof_canvas *canvas, const char *text)
{
	((struct recording *)canvas->state)->tooltip = text ? record_copy(canvas, text) : NULL;
}

/* Call this between prof_canvas_init() and prof_canvas_begin(), with a zeroed @recording. */
static inline void record_canvas(struct prof_canvas *canvas, struct recording *recording)
{
	static const struct prof_backend recorder = {.begin = record_begin,
						     .polygon = record_polygon,
						     .line = record_line,
						     .text = record_text,
						     .tooltip = record_tooltip};

	canvas->backend = &recorder;
	canvas->state = recording;
}

static inline void recording_clear(struct recording *recording)
{
	free(recording->items.at);
	prof_arena_clear(&recording->arena);
	*recording = (struct recording){0};
}

static inline bool boxes_overlap(struct prof_box a, struct prof_box b)
{
	return a.x + HAIR < b.x + b.width && b.x + HAIR < a.x + a.width &&
	       a.y + HAIR < b.y + b.height && b.y + HAIR < a.y + a.height;
}

static inline bool box_holds(struct prof_box outer, struct prof_box inner)
{
	return inner.x > outer.x - HAIR && inner.x + inner.width < outer.x + outer.width + HAIR &&
	       inner.y > outer.y - HAIR && inner.y + inner.height < outer.y + outer.height + HAIR;
}

/* Everything lies on the page, and no two texts overlap. */
static inline void assert_tidy(const struct recording *recording, const char *why)
{
	const struct drawn *items = recording->items.at;

	for (size_t i = 1; i < recording->items.count; i++) {
		if (!box_holds(items[0].box, items[i].box))
			fail_msg("%s: %s is off the page", why,
				 items[i].text ? items[i].text : "a shape");
		for (size_t j = 1; items[i].text && j < i; j++) {
			if (items[j].text && boxes_overlap(items[i].box, items[j].box))
				fail_msg("%s: \"%s\" overlaps \"%s\"", why, items[i].text,
					 items[j].text);
		}
	}
}

#endif
