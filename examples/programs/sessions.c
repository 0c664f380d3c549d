/*
 * A toy server to profile. It keeps a bounded cache, builds one large report half way through, and
 * forgets to free the session of every request.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
	REQUESTS = 4000,
	SESSION_BYTES = 1000,
	CACHE_SLOTS = 1000,
	PAGE_BYTES = 2000,
	REPORT_STARTS = 1600,
	REPORT_ROWS = 1000,
	ROW_BYTES = 6000
};

struct session {
	struct session *older;
	char data[SESSION_BYTES - sizeof(struct session *)];
};

static struct session *sessions;
static char *cache[CACHE_SLOTS], *report[REPORT_ROWS];

static void *xmalloc(size_t size)
{
	void *memory = malloc(size);

	if (!memory)
		abort();
	return memset(memory, 1, size);
}

static unsigned checksum(const char *bytes, size_t size)
{
	unsigned sum = 0;

	for (size_t i = 0; i < size; i++)
		sum = sum * 31 + (unsigned char)bytes[i];
	return sum;
}

static void open_session(void)
{
	struct session *session = xmalloc(sizeof *session);

	session->older = sessions;
	sessions = session;
}

static unsigned cache_page(int request)
{
	char **slot = &cache[request % CACHE_SLOTS];

	free(*slot);
	*slot = xmalloc(PAGE_BYTES);
	return checksum(*slot, PAGE_BYTES);
}

static void add_report_row(int row)
{
	report[row] = xmalloc(ROW_BYTES);
}

static void send_report(void)
{
	for (int row = 0; row < REPORT_ROWS; row++)
		free(report[row]);
}

int main(void)
{
	unsigned sum = 0;

	for (int request = 0; request < REQUESTS; request++) {
		int row = request - REPORT_STARTS;

		open_session();
		sum += cache_page(request);
		if (row >= 0 && row < REPORT_ROWS)
			add_report_row(row);
		if (row == REPORT_ROWS)
			send_report();
	}
	printf("served %d requests, checksum %u\n", REQUESTS, sum);
	return 0;
}
