/* Sorts a ledger and then searches it the slow way, while a second thread audits a copy. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ENTRIES 1000000

static unsigned entries[ENTRIES], copy[ENTRIES];

static int compare(const void *a, const void *b)
{
	unsigned left = *(const unsigned *)a, right = *(const unsigned *)b;

	return (left > right) - (left < right);
}

__attribute__((noinline)) static size_t position_of(unsigned amount)
{
	size_t at = 0;

	while (at < ENTRIES && entries[at] < amount)
		at++;
	return at;
}

__attribute__((noinline)) static unsigned checksum(unsigned sum)
{
	for (size_t i = 0; i < ENTRIES; i++)
		sum = sum * 31 + (sum >> 7) + copy[i];
	return sum;
}

static void *audit(void *result)
{
	pthread_setname_np(pthread_self(), "auditor");
	for (int round = 0; round < 150; round++)
		*(unsigned *)result = checksum(*(unsigned *)result);
	return NULL;
}

int main(void)
{
	pthread_t auditor;
	unsigned sum = 0;
	size_t found = 0;

	for (unsigned i = 0; i < ENTRIES; i++)
		entries[i] = i * 2654435761U;
	memcpy(copy, entries, sizeof copy);
	pthread_create(&auditor, NULL, audit, &sum);
	qsort(entries, ENTRIES, sizeof *entries, compare);
	for (size_t i = 0; i < 1500; i++)
		found += position_of(copy[i]);
	pthread_join(auditor, NULL);
	printf("%zu %u\n", found, sum);
	return 0;
}
