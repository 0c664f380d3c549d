/* Work for the second core. It must not call the user's callbacks. */
#ifndef PROF_BASE_TASK_H
#define PROF_BASE_TASK_H

#include "libprof/base/error.h"

#include <locale.h>
#include <pthread.h>
#include <stdbool.h>

/* Set the first two, and the rest to zeros. */
struct prof_task {
	prof_error *(*run)(void *data);
	void *data;

	pthread_t thread;
	locale_t locale; /* the caller's, on which regular expressions depend */
	bool has_thread;
	prof_error *error;
};

/* Start it on a thread of its own. False if none can be had. */
bool prof_task_start(struct prof_task *task);

/* Wait for it, or run it now if it was not started and @err is NULL. Returns the first error. */
prof_error *prof_task_finish(struct prof_task *task, prof_error *err);

#endif
