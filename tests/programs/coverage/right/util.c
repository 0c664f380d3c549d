/* The other. */
#include "../stats.h"

#include <string.h>

int right_trim(const char *text)
{
	int size = (int)strlen(text);

	while (size && text[size - 1] == ' ')
		size--;
	if (!size)
		return -1;
	return size;
}
