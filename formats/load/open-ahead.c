/*
 * Files go round a ring: claimed, prepared, taken. Either thread prepares one rather than wait, but
 * only the caller's takes them, and in order. A file that gives any trouble is closed again and
 * left to the caller, so that every message comes as it would without a second thread.
 */
#include "formats/load/open-ahead.h"

#include "formats/load/lookalikes.h"
#include "libprof/base/task.h"

#include <sys/stat.h>

#define SLOTS 8
#define FEWEST_FILES 4

struct slot {
	struct prof_opened_file file;
	bool is_open, is_prepared;
};

struct prof_open_ahead {
	const struct prof_files *files;
	unsigned detail;

	struct prof_worker worker; /* whose lock guards the counts */
	size_t claimed, taken;     /* files, counting from the start */

	struct slot slots[SLOTS];
};

static prof_error *open_and_recognise(struct prof_opened_file *file, const char *path,
				      const prof_options *opts)
{
	PROF_TRY(prof_open_file(&file->in, &file->source, path, opts));
	file->format = prof_recognise_format(prof_input_head(&file->in));
	return NULL;
}

/* Anything else could block, or could not be opened a second time. */
static bool is_regular_file(const char *path)
{
	struct stat status;

	return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Without options, since callbacks must run on the caller's thread. False if it is not open. */
static bool prepare(struct prof_opened_file *file, const char *path, unsigned detail)
{
	if (!is_regular_file(path))
		return false;

	struct prof_input *in = &file->in;
	prof_error *err = open_and_recognise(file, path, NULL);

	if (!err && file->format && file->format->choose_scanner)
		prof_input_scan_early(in,
				      file->format->choose_scanner(detail, prof_input_head(in)));
	if (!err && !in->error)
		return true;
	prof_error_free(err);
	prof_input_close(in);
	return false;
}

static bool can_claim(const struct prof_open_ahead *ahead)
{
	return ahead->claimed < PROF_MIN(ahead->files->list.count, ahead->taken + SLOTS);
}

/* Called with the lock held, which it releases while it works. */
static void prepare_next(struct prof_open_ahead *ahead)
{
	size_t index = ahead->claimed++;
	struct slot *slot = &ahead->slots[index % SLOTS];

	pthread_mutex_unlock(&ahead->worker.lock);
	slot->is_open = prepare(&slot->file, ahead->files->list.at[index].path, ahead->detail);
	pthread_mutex_lock(&ahead->worker.lock);

	slot->is_prepared = true;
	pthread_cond_signal(&ahead->worker.changed);
}

static prof_error *work_ahead(void *data)
{
	struct prof_open_ahead *ahead = data;

	pthread_mutex_lock(&ahead->worker.lock);
	while (!ahead->worker.abandoned && ahead->claimed < ahead->files->list.count) {
		if (can_claim(ahead))
			prepare_next(ahead);
		else
			pthread_cond_wait(&ahead->worker.changed, &ahead->worker.lock);
	}
	pthread_mutex_unlock(&ahead->worker.lock);
	return NULL;
}

/* False if the file is left to the caller. */
static bool take(struct prof_opened_file *file, struct prof_open_ahead *ahead)
{
	pthread_mutex_lock(&ahead->worker.lock);

	struct slot *slot = &ahead->slots[ahead->taken % SLOTS];

	while (!slot->is_prepared) {
		if (can_claim(ahead))
			prepare_next(ahead);
		else
			pthread_cond_wait(&ahead->worker.changed, &ahead->worker.lock);
	}

	bool is_open = slot->is_open;

	*file = slot->file;
	*slot = (struct slot){0};
	/* Waking a thread can cost more than a file takes, so wait until half the ring is free. */
	if (ahead->claimed - ++ahead->taken <= SLOTS / 2)
		pthread_cond_signal(&ahead->worker.changed);
	pthread_mutex_unlock(&ahead->worker.lock);
	return is_open;
}

prof_error *prof_open_next(struct prof_opened_file *file, struct prof_open_ahead *ahead,
			   const char *path, const prof_options *opts)
{
	if (!ahead || !take(file, ahead))
		return open_and_recognise(file, path, opts);
	prof_input_adopt(&file->in, opts);
	return NULL;
}

struct prof_open_ahead *prof_open_ahead_start(const struct prof_files *files, unsigned detail)
{
	struct prof_open_ahead *ahead =
		files->list.count < FEWEST_FILES ? NULL : malloc(sizeof *ahead);

	if (!ahead)
		return NULL;
	*ahead = (struct prof_open_ahead){.files = files, .detail = detail};
	if (prof_worker_start(&ahead->worker, work_ahead, ahead))
		return ahead;
	free(ahead);
	return NULL;
}

void prof_open_ahead_stop(struct prof_open_ahead *ahead)
{
	if (!ahead)
		return;
	prof_worker_stop(&ahead->worker);
	for (size_t i = 0; i < SLOTS; i++)
		prof_input_close(&ahead->slots[i].file.in);
	free(ahead);
}
