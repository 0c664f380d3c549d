/* One of two files of this name. */
#include "../stats.h"

int left_pad(int size, int width)
{
	if (size >= width)
		return 0;
	return width - size;
}
