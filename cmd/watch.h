/* Whether any input of a command has changed, by polling the status of files and directories. */
#ifndef PROFTOOL_WATCH_H
#define PROFTOOL_WATCH_H

#include "cmd/command.h"

/* How long to wait between two calls of watch_has_changed(). */
#define WATCH_INTERVAL_MS 250

/* It must stay where it was opened. */
struct watch {
	const struct invocation *call;
	const char *output; /* a file that is no input, wherever it lies: at first, that of -o */
	char *newest[2];    /* the arguments of a call that had none */
	uint64_t state;
};

/*
 * Call this before the inputs are first read. If @call names none, it is given the newest profile
 * here, so that read_inputs() keeps to that one. Refuses what cannot be read twice, such as a pipe;
 * an input need not exist yet. Close @watch even if this fails, and after the last use of @call.
 */
int watch_open(struct watch *watch, struct invocation *call);

/* Since the last call, or since watch_open(). It neither blocks nor prints. */
bool watch_has_changed(struct watch *watch);

void watch_close(struct watch *watch);

#endif
