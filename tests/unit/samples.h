/* One small file of each format and dialect, for tests that hold for every reader. */
#ifndef PROF_TESTS_SAMPLES_H
#define PROF_TESTS_SAMPLES_H

#include "libprof/base/sink.h"
#include "tests/unit/support.h"

#include <stdio.h>

enum {
	BINARY = 1,
	/* The format marks its end, so that every cut that loses a figure can be noticed. */
	HAS_END = 2,
	/* Nothing tells a cut number from a whole one at the end of the file. */
	HIDES_CUT_NUMBERS = 4
};

static const struct sample {
	const char *name;
	unsigned traits;
} samples[] = {
	{"cachegrind.out", HAS_END},
	{"callgrind.out", 0}, /* its first part is a whole file too */
	{"census.eventlog", BINARY | HAS_END},
	{"cobertura.xml", HAS_END},
	{"dhat.json", HAS_END},
	{"early-massif.hp", 0},
	{"exact.prof", HAS_END},
	{"go.goroutines", HAS_END},
	{"go.heap", HAS_END},
	{"go.mutex", 0},
	{"gperftools.cpu", BINARY | HAS_END},
	{"gperftools.heap", HAS_END},
	{"heaptrack.log", HAS_END},
	{"heaptrack.massif", HAS_END},
	{"info-tables.eventlog", BINARY | HAS_END},
	{"json.prof", HAS_END},
	{"jemalloc.heap", HAS_END},
	{"lcov.info", HAS_END},
	{"massif.out", 0},
	{"memcheck.xml", HAS_END},
	{"pprof.pb.gz", BINARY | HAS_END},
	{"rounded.prof", HAS_END},
	{"script.perf", 0},
	{"stacks.folded", HIDES_CUT_NUMBERS},
	{"ticks.eventlog", BINARY | HAS_END},
	{"xdebug.out", HAS_END | HIDES_CUT_NUMBERS},
	{"xtree.kcg", HAS_END},
	{"xtree.ms", 0},
};

#define FOR_EACH_SAMPLE(each)                                                                      \
	for (const struct sample *(each) = samples; (each) < samples + PROF_COUNT(samples);        \
	     (each)++)

/* Release the result with free(bytes). */
static inline struct prof_sink load_sample(const struct sample *sample)
{
	struct prof_sink path = {0}, content = {0};
	const char *fixtures = getenv("FIXTURES");

	prof_printf(&path, "%s/samples/%s", fixtures ? fixtures : "tests/fixtures", sample->name);

	FILE *file = fopen(prof_sink_text(&path), "rb");

	if (!file)
		fail_at(__FILE__, __LINE__, "cannot open", path.bytes);
	for (int c; (c = getc(file)) != EOF;)
		prof_put_char(&content, (char)c);
	fclose(file);
	free(path.bytes);
	return content;
}

#endif
