/* Direct and mutual recursion, with call counts that can be worked out by hand. Build with -O0. */

static volatile int work;

/* fib(15) makes 2 x F(16) - 1 = 1,973 calls in all. */
static int fib(int n) /* NOLINT(misc-no-recursion): it is the subject */
{
	return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

static void leaf(void)
{
	for (int i = 0; i < 100; i++)
		work = i;
}

static int is_odd(int n);

/* is_even(100) makes 51 calls to is_even, 50 to is_odd and 50 to leaf. */
static int is_even(int n) /* NOLINT(misc-no-recursion) */
{
	return n == 0 || is_odd(n - 1);
}

static int is_odd(int n) /* NOLINT(misc-no-recursion) */
{
	leaf();
	return n != 0 && is_even(n - 1);
}

int main(void)
{
	return fib(15) == 610 && is_even(100) ? 0 : 1;
}
