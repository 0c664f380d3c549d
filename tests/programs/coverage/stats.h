#ifndef STATS_H
#define STATS_H

#ifdef __cplusplus
extern "C" {
#endif

int digit_sum(int number);
int collatz_steps(int number);
int left_pad(int size, int width);
int right_trim(const char *text);

#ifdef __cplusplus
}
#endif

/* Compiled into the program and into the library, each of which runs a different part. */
static inline int clamp(int value, int most)
{
	if (value > most)
		return most;
	return value;
}

#endif
