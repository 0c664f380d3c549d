/* Loses 1,000 + 3 x 200 + 48 bytes, and frees 5,000. With an argument, a child loses 77 more. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void *volatile latest;

static void lose_one(size_t size)
{
	latest = malloc(size);
	latest = NULL;
}

/* The 48 bytes are lost directly, and the rest through them. */
static void lose_table(void)
{
	void **table = calloc(1, 48);

	for (int i = 0; table && i < 3; i++)
		table[i] = malloc(200);
	latest = table;
	latest = NULL;
}

int main(int argc, char **argv)
{
	(void)argv;
	lose_table();
	lose_one(1000);
	free(malloc(5000));
	if (argc > 1 && fork() == 0)
		lose_one(77);
	else
		wait(NULL);
	return 0;
}
