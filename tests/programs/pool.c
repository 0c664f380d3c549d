/* Two users of one pool, which takes a chunk from malloc() for each request. */
#include <stdlib.h>

static void *volatile chunks[2];

static void *pool_get(size_t size)
{
	return malloc(size);
}

static void parse(void)
{
	chunks[0] = pool_get(30000);
}

static void render(void)
{
	chunks[1] = pool_get(50000);
}

int main(void)
{
	parse();
	render();
	return 0;
}
