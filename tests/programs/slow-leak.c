/* Loses 4,096 bytes in each of 200 requests, beside a steady table and a greater, passing one. */
#include <stdlib.h>

static void *volatile latest;

static inline __attribute__((always_inline)) void *copy_header(void)
{
	return malloc(4096); /* leaks */
}

static __attribute__((noinline)) void serve(int request)
{
	void *body = latest = malloc(request == 80 ? 2000000 : 20000);

	latest = copy_header();
	free(body);
	free(latest = malloc(100));
}

int main(void)
{
	void *table = latest = malloc(300000);

	for (int request = 0; request < 200; request++)
		serve(request);
	free(table);
	return 0;
}
