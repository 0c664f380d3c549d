/* Keeps 1 MiB more in each of four rounds, from inlined code. With an argument it spins instead. */
#include <stdlib.h>
#include <time.h>

static void *volatile kept[4];
static volatile unsigned long turns;

static inline __attribute__((always_inline)) void *take_block(void)
{
	return malloc(1 << 20); /* allocates */
}

static __attribute__((noinline)) void grow(int round)
{
	kept[round] = take_block();
}

static inline __attribute__((always_inline)) void turn(void)
{
	for (int i = 0; i < 1000000; i++)
		turns++;
}

static __attribute__((noinline)) void spin(void)
{
	while (clock() < CLOCKS_PER_SEC / 4)
		turn();
}

int main(int argc, char **argv)
{
	(void)argv;
	if (argc > 1)
		spin();
	for (int round = 0; argc == 1 && round < 4; round++)
		grow(round);
	return 0;
}
