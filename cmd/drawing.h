/* What `flame` and `report` share: a file made from the inputs, and perhaps from a baseline. */
#ifndef PROFTOOL_DRAWING_H
#define PROFTOOL_DRAWING_H

#include "cmd/command.h"

/* The own flags of a command that uses run_drawing(). */
extern const struct flag_text baseline_flags[];

typedef prof_error *draw_fn(const prof_profile *profile, const prof_profile *baseline,
			    const prof_options *opts, prof_write_fn *write, void *data);

/* Without -o, the file is named after the input, with @infix before its suffix. */
int run_drawing(const struct invocation *call, draw_fn *draw, const char *infix);

#endif
