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

/* A task that works alongside its caller until it is stopped, and what the two wait on. */
struct prof_worker {
	struct prof_task task;
	pthread_mutex_t lock;
	pthread_cond_t changed;
	bool abandoned; /* the work must return once it sees this */
};

/* False if no thread can be had. Then there is nothing to stop. */
bool prof_worker_start(struct prof_worker *worker, prof_error *(*work)(void *data), void *data);

/* Abandon it, and wait for it to return. */
void prof_worker_stop(struct prof_worker *worker);

#endif
