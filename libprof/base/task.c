#include "libprof/base/task.h"

#include <signal.h>

static void *run(void *data)
{
	struct prof_task *task = data;

	uselocale(task->locale);
	task->error = task->run(task->data);
	return NULL;
}

/* The host program's signals must go to its own threads. */
bool prof_task_start(struct prof_task *task)
{
	sigset_t all, usual;

	task->locale = uselocale(NULL);
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &usual);
	task->has_thread = pthread_create(&task->thread, NULL, run, task) == 0;
	pthread_sigmask(SIG_SETMASK, &usual, NULL);
	return task->has_thread;
}

prof_error *prof_task_finish(struct prof_task *task, prof_error *err)
{
	if (!task->has_thread)
		return err ? err : task->run(task->data);
	pthread_join(task->thread, NULL);
	task->has_thread = false;
	if (!err)
		return task->error;
	prof_error_free(task->error);
	return err;
}

bool prof_worker_start(struct prof_worker *worker, prof_error *(*work)(void *data), void *data)
{
	*worker = (struct prof_worker){.task = {.run = work, .data = data},
				       .lock = PTHREAD_MUTEX_INITIALIZER,
				       .changed = PTHREAD_COND_INITIALIZER};
	return prof_task_start(&worker->task);
}

void prof_worker_stop(struct prof_worker *worker)
{
	pthread_mutex_lock(&worker->lock);
	worker->abandoned = true;
	pthread_cond_signal(&worker->changed);
	pthread_mutex_unlock(&worker->lock);
	prof_error_free(prof_task_finish(&worker->task, NULL));
	pthread_cond_destroy(&worker->changed);
	pthread_mutex_destroy(&worker->lock);
}
