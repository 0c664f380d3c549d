/* The shared library. */
#include "stats.h"

int digit_sum(int number)
{
	int sum = 0;

	if (number < 0)
		number = -number;
	while (number) {
		sum += number % 10;
		number /= 10;
	}
	return clamp(sum, 1000);
}

int collatz_steps(int number)
{
	int steps = 0;

	for (; number != 1; steps++) {
		if (number % 2)
			number = 3 * number + 1;
		else
			number /= 2;
	}
	return steps;
}

int never_in_library(int number)
{
	return digit_sum(number) * 2;
}
