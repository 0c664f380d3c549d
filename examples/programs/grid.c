/* Sums a grid twice: once in the order that it lies in memory, and once across it. */
#include <stdio.h>

#define SIDE 512

static int grid[SIDE][SIDE];

static void fill(void)
{
	for (int row = 0; row < SIDE; row++) {
		for (int column = 0; column < SIDE; column++)
			grid[row][column] = row * column % 7;
	}
}

static long sum_by_rows(void)
{
	long sum = 0;

	for (int row = 0; row < SIDE; row++) {
		for (int column = 0; column < SIDE; column++)
			sum += grid[row][column];
	}
	return sum;
}

static long sum_by_columns(void)
{
	long sum = 0;

	for (int column = 0; column < SIDE; column++) {
		for (int row = 0; row < SIDE; row++)
			sum += grid[row][column];
	}
	return sum;
}

int main(void)
{
	fill();
	printf("%ld %ld\n", sum_by_rows(), sum_by_columns());
	return 0;
}
