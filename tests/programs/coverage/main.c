/* With an argument it takes another path, so that two runs cover more than one. */
#include "stats.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static jmp_buf escape;
static volatile sig_atomic_t signals;

static void on_signal(int number)
{
	signals += number == SIGUSR1;
}

static void give_up(int code)
{
	longjmp(escape, code);
}

static int triangle(int rows)
{
	int sum = 0;

	for (int row = 1; row <= rows; row++)
		sum += row;
	return sum;
}

static const char *kind(int number)
{
	switch (number % 4) {
	case 0:
		return "none";
	case 1:
		return "one ";
	case 7:
		return "impossible";
	default:
		return "many  ";
	}
}

static int only_with_argument(const char *argument)
{
	return right_trim(argument) + 1;
}

int never_called(int number)
{
	number *= 3;
	return number + 1;
}

int main(int argc, char **argv)
{
	int total = argc > 5 ? triangle(argc) : 0;

	if (argc > 1) {
		printf("%d\n", only_with_argument(argv[1]));
		return 0;
	}
	for (int i = 1; i <= 20; i++) {
		total += digit_sum(i * 37) + collatz_steps(i);
		total += left_pad(right_trim(kind(i)), 4);
		getpid();
	}
	total += triangle(10);
	signal(SIGUSR1, on_signal);
	raise(SIGUSR1);
	if (!setjmp(escape))
		give_up(1);
	printf("%d\n", clamp(total, 5));
	return 0;
}
