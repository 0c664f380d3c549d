/* UTF-16, which is what PowerShell's redirection makes of a profile. */
#include "formats/input/filter.h"

#include <errno.h>
#include <iconv.h>

#define UNITS_INSPECTED 8

struct recoder {
	struct prof_filter filter;
	iconv_t conversion;
};

/* Whether @head starts with ASCII in which each character has its zero byte at @zero. */
static bool is_widened_ascii(struct prof_span head, size_t zero)
{
	for (size_t unit = 0; unit < UNITS_INSPECTED; unit++) {
		if (head.size < 2 * unit + 2 || head.at[2 * unit + zero] ||
		    (signed char)head.at[2 * unit + !zero] < '\t')
			return false;
	}
	return true;
}

static const char *encoding_of(struct prof_span head)
{
	if (prof_span_starts(head, "\xff\xfe") || is_widened_ascii(head, 1))
		return "UTF-16LE";
	if (prof_span_starts(head, "\xfe\xff") || is_widened_ascii(head, 0))
		return "UTF-16BE";
	return NULL;
}

static prof_error *step(struct prof_filter *filter, char *into, size_t *size)
{
	char *from = (char *)filter->pending.at;
	size_t left = filter->pending.size, room = *size;
	size_t status = iconv(((struct recoder *)filter)->conversion, &from, &left, &into, &room);

	*size -= room;
	if (status == (size_t)-1 && errno == EILSEQ && !*size)
		return prof_fail(PROF_ERR_SYNTAX, "the UTF-16 text holds half of a surrogate pair");
	prof_filter_leave(filter, left);
	filter->in_the_middle = left > 0;
	return NULL;
}

static void release(struct prof_stream *stream)
{
	iconv_close(((struct recoder *)stream)->conversion);
}

prof_error *prof_stream_to_utf8(struct prof_stream **stream, struct prof_span head)
{
	const char *encoding = encoding_of(head);

	if (!encoding)
		return NULL;
	PROF_TRY(prof_filter_push(stream, sizeof(struct recoder), head));

	struct recoder *recoder = (struct recoder *)*stream;

	recoder->conversion = iconv_open("UTF-8", encoding);
	if ((intptr_t)recoder->conversion == -1)
		return prof_fail_errno(errno, "cannot convert from UTF-16");
	recoder->filter.step = step;
	recoder->filter.stream.release = release;
	return NULL;
}
