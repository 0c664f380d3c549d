/* The options that a command line leaves to its surroundings: the output's name, the terminal. */
#ifndef PROFTOOL_SETTLE_H
#define PROFTOOL_SETTLE_H

#include "cmd/command.h"

/* Set "read-for" and the format, then settle_terminal(). */
int settle_options(struct invocation *call);

/* Set "color" and "width" for text that goes to @descriptor; -1 is a file. */
int settle_terminal(prof_options *opts, int descriptor);

/* Whether @descriptor is a terminal that takes escape codes. */
bool can_redraw(int descriptor);

#endif
