/* Counts distinct words in a hash table. -DFASTER_HASH builds the "improved" version. */
#include <stdio.h>
#include <string.h>

#define WORDS 4000
#define SLOTS 8192

static char table[SLOTS][16];

static unsigned hash(const char *word)
{
	unsigned value = 0;

	for (const char *at = word; *at; at++) {
#ifdef FASTER_HASH
		value += (unsigned char)*at;
#else
		value = value * 16777619U ^ (unsigned char)*at;
#endif
	}
	return value;
}

static int insert(const char *word)
{
	unsigned slot = hash(word) % SLOTS;

	for (; table[slot][0]; slot = (slot + 1) % SLOTS) {
		if (strcmp(table[slot], word) == 0)
			return 0;
	}
	memcpy(table[slot], word, strlen(word) + 1);
	return 1;
}

int main(void)
{
	char word[16];
	int distinct = 0;

	for (int i = 0; i < WORDS; i++) {
		snprintf(word, sizeof word, "word%d", i);
		distinct += insert(word);
	}
	printf("%d distinct words\n", distinct);
	return 0;
}
