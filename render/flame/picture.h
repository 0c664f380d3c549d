/* A flame graph on a canvas. */
#ifndef PROF_FLAME_PICTURE_H
#define PROF_FLAME_PICTURE_H

#include "libprof/analysis/flame/subject.h"
#include "render/canvas/canvas.h"

/* Begin, draw and end @canvas, whose height follows the graph unless its size was given. */
prof_error *prof_flame_paint(struct prof_canvas *canvas, struct prof_subject *subject,
			     const prof_options *opts, prof_write_fn *write, void *data);

#endif
