/* Reading, decompressing and scanning lines on a second thread, while the first one parses. */
#ifndef PROF_FORMATS_READ_AHEAD_H
#define PROF_FORMATS_READ_AHEAD_H

#include "formats/input/input.h"

/* Sets in->ahead, if the input is large and a thread can be had. Its stream is then lent out. */
void prof_read_ahead_start(struct prof_input *in);

/* What prof_input_refill() does meanwhile. At the end it stops by itself. */
bool prof_read_ahead_refill(struct prof_input *in);

/* Give the stream back, if it is lent out. Nothing more can be read. */
void prof_read_ahead_stop(struct prof_input *in);

#endif
