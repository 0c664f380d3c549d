/* Hebrew and Arabic in a line that runs from left to right. */
#ifndef PROF_CANVAS_DIRECTION_H
#define PROF_CANVAS_DIRECTION_H

#include "libprof/base/sink.h"

/*
 * Unicode's rules carry a number off to the left of a right-to-left name that it follows, and leave
 * the "..." of such a name at its beginning. This is @text with invisible marks against both, and
 * without the codes by which a name could turn the rest of its line round. It may be in @scratch.
 */
const char *prof_settle_direction(struct prof_sink *scratch, const char *text);

#endif
