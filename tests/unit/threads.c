/* Threads at work on profiles of their own, and on a shared one. CI runs this under Helgrind. */
#include "tests/unit/exercise.h"
#include "tests/unit/samples.h"

#include <pthread.h>
#include <unistd.h>

struct job {
	struct prof_sink content;
	const prof_profile *shared;
	uint64_t hash;
};

static void *work(void *data)
{
	struct job *job = data;
	prof_profile *own;

	job->hash = 0;
	prof_error_free(prof_read_memory(&own, "in", job->content.bytes, job->content.size, NULL));
	for (size_t i = 0; own && i < EXERCISE_COUNT; i++) {
		prof_error_free(run_exercise(&exercises[i], own, hash_output, &job->hash));
		prof_error_free(run_exercise(&exercises[i], job->shared, hash_output, &job->hash));
	}
	prof_profile_free(own);
	return NULL;
}

static void two_threads_get_the_answers_of_one(void **state)
{
	prof_profile *shared = profile_from("main;a 1\nmain;b 2\n");
	struct job jobs[] = {{load_sample(&(struct sample){"massif.out", 0}), shared, 0},
			     {load_sample(&(struct sample){"callgrind.out", 0}), shared, 0}};
	pthread_t threads[PROF_COUNT(jobs)];

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(jobs); i++)
		assert_int_equal(pthread_create(&threads[i], NULL, work, &jobs[i]), 0);
	for (size_t i = 0; i < PROF_COUNT(jobs); i++)
		assert_int_equal(pthread_join(threads[i], NULL), 0);
	for (size_t i = 0; i < PROF_COUNT(jobs); i++) {
		uint64_t together = jobs[i].hash;

		work(&jobs[i]);
		assert_int_not_equal(together, 0);
		assert_int_equal(together, jobs[i].hash);
		free(jobs[i].content.bytes);
	}
	prof_profile_free(shared);
}

/* An input of this size is read ahead on a thread of the library's own. */
static void reading_ahead_loses_nothing_and_stops_at_an_error(void **state)
{
	enum { LINES = 300000 };
	struct prof_sink text = {0};

	(void)state;
	prof_put(&text, "events: A\nfn=f\n");
	for (int i = 1; i <= LINES; i++)
		prof_printf(&text, "100000 %d\n", i);

	prof_profile *profile = profile_from(prof_sink_text(&text));

	assert_int_equal(prof_profile_snapshot_total(profile, 0, 0),
			 (int64_t)LINES * (LINES + 1) / 2);
	prof_profile_free(profile);
	*strstr(text.bytes, " 20000\n") = '?';
	assert_fails(prof_read_memory(&profile, "in", text.bytes, text.size, NULL), PROF_ERR_SYNTAX,
		     "in:20002:");
	free(text.bytes);
}

/* The blocks that were read ahead are freed at the end, so no reader may be left with a line. */
static void the_end_of_the_input_leaves_no_line_behind(void **state)
{
	struct prof_sink text = {0};
	prof_options *opts = OPTIONS("from=gperftools-heap");
	prof_profile *profile;

	(void)state;
	for (int i = 0; i < 200000; i++)
		prof_put(&text, "%warn preamble\n");
	assert_fails(prof_read_memory(&profile, "in", text.bytes, text.size, opts), PROF_ERR_SYNTAX,
		     "in:200000: expected \"heap profile:\"");
	prof_options_free(opts);
	free(text.bytes);
}

enum { FILE_COUNT = 40 };

struct folder {
	char path[32];
	pthread_t caller;
	struct prof_sink warnings;
};

static void note_warning(void *data, prof_severity severity, const char *message)
{
	struct folder *folder = data;

	(void)severity;
	assert_true(pthread_equal(pthread_self(), folder->caller));
	prof_printf(&folder->warnings, "%.4s ", message + strlen(folder->path) + 1);
}

/* The file called @number gets @text, or is removed if that is NULL. */
static void put_file(const struct folder *folder, int number, const char *text)
{
	char path[64];

	snprintf(path, sizeof path, "%s/%d", folder->path, number);
	if (!text) {
		assert_int_equal(unlink(path), 0);
		return;
	}

	FILE *file = fopen(path, "w");

	assert_non_null(file);
	fputs(text, file);
	assert_int_equal(fclose(file), 0);
}

/* So many files are opened and scanned ahead, on a thread of the library's own. */
static void many_files_are_read_as_if_in_turn(void **state)
{
	struct folder folder = {"/tmp/libprof-XXXXXX", .caller = pthread_self()};
	const char *path = mkdtemp(folder.path);
	prof_options *opts = OPTIONS("read-for=summary");
	prof_profile *profile;
	char text[80];

	(void)state;
	assert_non_null(path);
	prof_options_on_message(opts, note_warning, &folder);
	for (int i = 1; i <= FILE_COUNT; i++) {
		snprintf(text, sizeof text, "events: A\nfn=(1)%s\n1 %d\n2 %d\n", i % 10 ? " f" : "",
			 i, i);
		put_file(&folder, i, text);
	}
	assert_ok(prof_read_paths(&profile, &path, 1, opts));
	assert_int_equal(prof_profile_snapshot_total(profile, 0, 0), FILE_COUNT * (FILE_COUNT + 1));
	assert_string_equal(prof_sink_text(&folder.warnings), "10:2 20:2 30:2 40:2 ");
	prof_profile_free(profile);

	/* The later of these faults shows when its file is opened, and so is met first. */
	folder.warnings.size = 0;
	put_file(&folder, 18, "events: A\nfn=f\n1 x\n");
	put_file(&folder, 19, "\x1f\x8b\x08 is no gzip stream, though it starts as one");
	assert_fails(prof_read_paths(&profile, &path, 1, opts), PROF_ERR_SYNTAX, "/18:3:");
	assert_string_equal(prof_sink_text(&folder.warnings), "10:2 ");
	put_file(&folder, 18, "events: A\n");
	assert_fails(prof_read_paths(&profile, &path, 1, opts), PROF_ERR_SYNTAX, "/19:");

	for (int i = 1; i <= FILE_COUNT; i++)
		put_file(&folder, i, NULL);
	assert_int_equal(rmdir(path), 0);
	prof_options_free(opts);
	free(folder.warnings.bytes);
}

/* With so many cells, the report and the pprof writer each use a second thread. */
static void large_outputs_are_whole(void **state)
{
	enum { FUNCTIONS = 600, LINES = 80 };
	struct prof_sink text = {0}, out = {0};
	prof_options *opts = OPTIONS("to=pprof");
	prof_profile *again;

	(void)state;
	prof_put(&text, "events: A B C\nfl=absent.c\n");
	for (int f = 0; f < FUNCTIONS; f++) {
		prof_printf(&text, "fn=main\ncfn=f%d\ncalls=1 1\n1 %d\nfn=f%d\n", f, LINES, f);
		for (int line = 1; line <= LINES; line++)
			prof_printf(&text, "%d 1\n", f * LINES + line);
	}

	prof_profile *profile = profile_from(prof_sink_text(&text));

	assert_ok(prof_write(profile, opts, collect, &out));
	assert_ok(prof_read_memory(&again, "out", out.bytes, out.size, NULL));
	assert_int_equal(prof_profile_snapshot_total(again, 0, 0), FUNCTIONS * LINES);
	out.size = 0;
	assert_ok(prof_draw_report(profile, NULL, NULL, collect, &out));
	assert_non_null(strstr(prof_sink_text(&out), "\"topDown\":[[-1,"));
	assert_non_null(strstr(prof_sink_text(&out), "\"f599\""));
	prof_profile_free(again);
	prof_profile_free(profile);
	prof_options_free(opts);
	free(text.bytes);
	free(out.bytes);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(two_threads_get_the_answers_of_one),
		cmocka_unit_test(reading_ahead_loses_nothing_and_stops_at_an_error),
		cmocka_unit_test(the_end_of_the_input_leaves_no_line_behind),
		cmocka_unit_test(many_files_are_read_as_if_in_turn),
		cmocka_unit_test(large_outputs_are_whole),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
