/* Allocates at every level of a mutual recursion, frees one block, and leaks the rest. */
#include <stdlib.h>

static void *volatile last;

static void odd(int depth);

/* NOLINTNEXTLINE(misc-no-recursion): it is what the profile is to show */
static void even(int depth)
{
	last = malloc(100);
	if (depth > 0)
		odd(depth - 1);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void odd(int depth)
{
	last = malloc(1000);
	even(depth - 1);
}

int main(void)
{
	for (int round = 0; round < 3; round++)
		even(20);
	free(last);
	return 0;
}
