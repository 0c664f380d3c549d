#include "cmd/write-all.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

int write_all(int descriptor, const void *bytes, size_t size)
{
	for (const char *at = bytes; size;) {
		ssize_t written = write(descriptor, at, size);

		if (written >= 0) {
			at += written;
			size -= (size_t)written;
		} else if (errno == EAGAIN) {
			(void)poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
		} else if (errno != EINTR) {
			return errno;
		}
	}
	return 0;
}
