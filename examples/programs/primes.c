/* Counts primes the slow way, in a parent and in its forked child. */
#include <stdbool.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_prime(unsigned number)
{
	for (unsigned divisor = 2; divisor < number; divisor++) {
		if (number % divisor == 0)
			return false;
	}
	return true;
}

static unsigned digit_sum(unsigned number)
{
	unsigned sum = 0;

	for (; number; number /= 10)
		sum += number % 10;
	return sum;
}

static void survey(unsigned first, unsigned last)
{
	unsigned primes = 0, digits = 0;

	for (unsigned number = first; number <= last; number++) {
		primes += is_prime(number);
		digits += digit_sum(number);
	}
	printf("%u to %u: %u primes, digits add up to %u\n", first, last, primes, digits);
}

int main(void)
{
	if (fork() == 0) {
		survey(2, 3000);
		return 0;
	}
	survey(3001, 6000);
	wait(NULL);
	return 0;
}
