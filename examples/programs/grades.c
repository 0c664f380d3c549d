/* Turns scores into grades. Each run leaves some lines out, which makes it a subject for coverage.
 */
#include <stdio.h>
#include <stdlib.h>

static char grade(int score)
{
	if (score >= 90)
		return 'A';
	if (score >= 60)
		return score >= 75 ? 'B' : 'C';
	return 'F';
}

static int refuse(const char *text)
{
	fprintf(stderr, "not a score: %s\n", text);
	return 1;
}

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++) {
		char *end;
		long score = strtol(argv[i], &end, 10);

		if (*end || score < 0 || score > 100)
			return refuse(argv[i]);
		printf("%ld: %c\n", score, grade((int)score));
	}
	return 0;
}
