/*
 * A master and two forked workers, which wait until they are told to go. Worker N takes one request
 * for each byte of the pipe "requests.N", and adds a line to "replies" when it has served it:
 *
 *	r	keep 1,000 bytes in remember(), and use 50,000 for a moment in render()
 *	x	execute /bin/true in a child
 *	q	exit
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void *kept[10000];
static int kept_count;

static void remember(void)
{
	kept[kept_count++] = malloc(1000);
}

static void render(void)
{
	char *page = malloc(50000);

	for (int i = 0; i < 5000; i++)
		page[i] = ' ';
	free(page);
}

static void execute(void)
{
	if (fork() == 0)
		_exit(execl("/bin/true", "true", (char *)NULL));
	wait(NULL);
}

static void append(const char *name, int number)
{
	int file = open(name, O_WRONLY | O_CREAT | O_APPEND, 0666);
	char line[16];

	if (write(file, line, (size_t)sprintf(line, "%d\n", number)) < 0)
		exit(1);
	close(file);
}

static void work(const char *pipe_name, const char *pid_name)
{
	int requests = open(pipe_name, O_RDWR);
	char request;

	append(pid_name, getpid());
	while (read(requests, &request, 1) == 1 && request != 'q') {
		if (request == 'r') {
			render();
			remember();
		} else if (request == 'x') {
			execute();
		}
		append("replies", kept_count);
	}
	exit(0);
}

int main(void)
{
	if (fork() == 0)
		work("requests.1", "pid.1");
	if (fork() == 0)
		work("requests.2", "pid.2");
	append("pid.0", getpid());
	while (wait(NULL) > 0)
		continue;
	return 0;
}
