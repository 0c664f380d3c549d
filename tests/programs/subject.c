/* A program to record. Its argument says how it is to behave. */
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void *volatile kept;
static volatile unsigned long sum;

static void before_fork(void)
{
	kept = malloc(1000);
	for (int i = 0; i < 1000; i++)
		sum++;
}

static void in_child(void)
{
	kept = malloc(50000);
}

static int forks(void)
{
	before_fork();
	if (fork() == 0)
		in_child();
	else
		wait(NULL);
	return 0;
}

static int fails_to_exec(const char *way)
{
	char *arguments[] = {"/no/such/program", NULL};
	pid_t child;

	before_fork();
	if (strcmp(way, "posix_spawn") == 0) {
		posix_spawn(&child, *arguments, NULL, NULL, arguments, NULL);
	} else if (strcmp(way, "posix_spawnp") == 0) {
		posix_spawnp(&child, *arguments, NULL, NULL, arguments, NULL);
	} else if (vfork() == 0) { /* NOLINT: it is what is being tested */
		execv(*arguments, arguments);
		_exit(127);
	}
	wait(NULL);
	return 0;
}

static void step(void)
{
	sum++;
}

/* Takes a step for each line of input, and answers it. */
static int steps(void)
{
	for (int c; (c = getchar()) != EOF;) {
		if (c != '\n')
			continue;
		step();
		puts("stepped");
		fflush(stdout);
	}
	return 0;
}

static void leave(int number)
{
	_exit(number + 40);
}

static int waits(void)
{
	signal(SIGUSR1, leave);
	kept = malloc(7000);
	puts("ready");
	fflush(stdout);
	sleep(60);
	return 1;
}

int main(int argc, char **argv)
{
	const char *mode = argc > 1 ? argv[1] : "";

	if (strcmp(mode, "forks") == 0)
		return forks();
	if (strcmp(mode, "vfork") == 0 || strstr(mode, "spawn"))
		return fails_to_exec(mode);
	if (strcmp(mode, "steps") == 0)
		return steps();
	if (strcmp(mode, "waits") == 0)
		return waits();
	if (strcmp(mode, "aborts") == 0)
		abort();
	before_fork();
	return chdir("/") == 0 ? 0 : 1;
}
