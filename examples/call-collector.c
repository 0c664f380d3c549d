/*
 * A collector for one thread of a program that is built with -finstrument-functions. It counts
 *every call, times it, and writes callgrind.out.calls at exit.
 *
 *	cc -c call-collector.c $(pkg-config --cflags libprof)
 *	cc -finstrument-functions -rdynamic program.c call-collector.o $(pkg-config --libs libprof)
 *	./a.out && callgrind_annotate --tree=caller callgrind.out.calls
 *
 * The names come from dladdr(), which knows no static function: those are shown as addresses.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <libprof/libprof.h>

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define DEEPEST 1024

/* The stack grows down, since libprof wants the innermost frame first. */
static prof_location frames[DEEPEST];
static struct {
	int64_t own_time;
	char address[24];
} calls[DEEPEST];
static size_t top = DEEPEST;
static int64_t latest_time;
static prof_builder *builder;

static void check(prof_error *err)
{
	if (err) {
		fprintf(stderr, "%s\n", prof_error_message(err));
		_Exit(1);
	}
}

static int64_t nanoseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void end_call(void)
{
	calls[top].own_time += nanoseconds() - latest_time;
	check(prof_builder_add_calls(builder, frames + top, DEEPEST - top, 1,
				     &calls[top].own_time));
	top++;
	latest_time = nanoseconds();
}

static int write_to_file(void *file, const void *bytes, size_t size)
{
	return fwrite(bytes, 1, size, file) == size ? 0 : EIO;
}

static void write_profile(void)
{
	FILE *file = fopen("callgrind.out.calls", "w");
	prof_profile *profile;
	prof_options *opts;

	while (top < DEEPEST)
		end_call();
	check(prof_builder_finish(&profile, builder));
	check(prof_options_new(&opts));
	check(prof_options_set(opts, "to", "callgrind"));
	if (file)
		check(prof_write(profile, opts, write_to_file, file));
	if (!file || fclose(file) != 0)
		perror("callgrind.out.calls");
	prof_options_free(opts);
	prof_profile_free(profile);
	prof_builder_free(builder);
}

static void start(void)
{
	check(prof_builder_new(&builder, program_invocation_name, NULL));
	check(prof_builder_add_event(builder, "time", "nanoseconds", PROF_FLOW));
	check(prof_builder_add_snapshot(builder, 0));
	atexit(write_profile);
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl*, readability-*): the compiler's names */
void __cyg_profile_func_enter(void *function, void *site);
void __cyg_profile_func_exit(void *function, void *site);

void __cyg_profile_func_enter(void *function, void *site)
{
	Dl_info symbol = {0};

	(void)site;
	if (!builder)
		start();
	if (top < DEEPEST)
		calls[top].own_time += nanoseconds() - latest_time;
	if (!top--)
		abort();
	dladdr(function, &symbol);
	snprintf(calls[top].address, sizeof calls->address, "%p", function);
	calls[top].own_time = 0;
	frames[top] = (prof_location){.function = symbol.dli_saddr == function ? symbol.dli_sname
									       : calls[top].address,
				      .object = symbol.dli_fname};
	latest_time = nanoseconds();
}

void __cyg_profile_func_exit(void *function, void *site)
{
	(void)function, (void)site;
	end_call();
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl*, readability-*) */
