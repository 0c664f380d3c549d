#include "formats/input/input.h"

#include "formats/input/filter.h"
#include "formats/input/read-ahead.h"

#include <inttypes.h>
#include <stdio.h>

/* Small enough to be parsed while it is still in the cache. */
#define BLOCK_SIZE ((size_t)128 << 10)
/* The longest line, and a header around it. */
#define LONGEST_HEAD (PROF_LONGEST_LINE + PROF_HEAD_SIZE)
/* A filter needs room for one whole character. */
#define LEAST_ROOM 4
/*
 * A compressed pprof file in a compressed archive has two layers. There is a limit since some files
 * unpack to themselves.
 */
#define MOST_COMPRESSIONS 3
#define MOST_COMPLAINTS 5
/* Several may be held at this size, with their tokens. A larger input is read ahead instead. */
#define MOST_SCANNED_EARLY ((size_t)1 << 20)

static size_t at_hand(const struct prof_input *in)
{
	return (size_t)(in->filled - in->cursor);
}

/* Move what is unread to the front, and make room for @size more bytes behind it. */
static prof_error *make_room(struct prof_input *in, size_t size)
{
	size_t kept = at_hand(in), needed = kept + size + 1 + PROF_INPUT_PADDING;
	prof_error *err = NULL;

	if (in->cursor != in->buffer)
		memmove(in->buffer, in->cursor, kept);
	if (needed > in->capacity)
		err = prof_array_grow(&in->buffer, &in->capacity, needed, 1);
	in->cursor = in->limit = in->buffer;
	in->filled = in->buffer + kept;
	return err;
}

static void tell_progress(const struct prof_input *in)
{
	prof_progress(in->opts, in->name, prof_stream_bottom(in->stream)->position, in->size);
}

/* Read up to @size more bytes. False at the end, and after an error. */
static bool read_more(struct prof_input *in, size_t size)
{
	if (in->at_end)
		return false;
	in->error = make_room(in, size);
	if (!in->error)
		in->error = in->stream->read(in->stream, in->filled, &size);
	in->at_end = in->error || !size;
	if (in->error)
		return false;
	in->filled += size;
	memset(in->filled, 0, 1 + PROF_INPUT_PADDING);
	tell_progress(in);
	return !in->at_end;
}

static prof_error *fill_head(struct prof_input *in, size_t size)
{
	while (at_hand(in) + LEAST_ROOM <= size && read_more(in, size - at_hand(in)))
		;

	prof_error *err = in->error;

	in->error = NULL;
	return err;
}

static prof_error *read_head(struct prof_input *in)
{
	in->cursor = in->filled;
	in->at_end = false;
	return fill_head(in, PROF_HEAD_SIZE);
}

static prof_error *unwrap(struct prof_input *in)
{
	const struct prof_stream *bare = NULL;

	for (int i = 0; i <= MOST_COMPRESSIONS && in->stream != bare; i++) {
		bare = in->stream;
		PROF_TRY(read_head(in));
		PROF_TRY(prof_stream_decompress(&in->stream, prof_input_head(in)));
	}
	if (in->stream != bare)
		return prof_fail(PROF_ERR_LIMIT, "compressed more than the limit of 3 times over");
	PROF_TRY(prof_stream_to_utf8(&in->stream, prof_input_head(in)));
	return in->stream != bare ? read_head(in) : NULL;
}

prof_error *prof_input_open(struct prof_input *in, const char *name, struct prof_stream *stream,
			    const prof_options *opts)
{
	*in = (struct prof_input){
		.name = name, .opts = opts, .stream = stream, .size = stream->size};
	PROF_TRY(prof_array_grow(&in->buffer, &in->capacity,
				 PROF_HEAD_SIZE + 1 + PROF_INPUT_PADDING, 1));
	in->cursor = in->limit = in->filled = in->buffer;
	PROF_TRY(prof_error_locate(unwrap(in), name, 0));

	struct prof_span head = prof_input_head(in);

	while (prof_span_skip(&head, "\xef\xbb\xbf"))
		in->cursor = in->limit = head.at;
	return NULL;
}

void prof_input_adopt(struct prof_input *in, const prof_options *opts)
{
	in->opts = opts;
	tell_progress(in);
}

void prof_input_close(struct prof_input *in)
{
	prof_read_ahead_stop(in);
	prof_error_free(in->error);
	prof_stream_free(in->stream);
	free(in->buffer);
	free(in->own_tokens.words.at);
	*in = (struct prof_input){0};
}

struct prof_span prof_input_head(const struct prof_input *in)
{
	return prof_span_between(in->cursor, in->filled);
}

bool prof_input_head_can_grow(const struct prof_input *in)
{
	return !in->at_end && at_hand(in) + LEAST_ROOM <= LONGEST_HEAD;
}

prof_error *prof_input_grow_head(struct prof_input *in)
{
	return prof_error_locate(fill_head(in, PROF_MIN(2 * at_hand(in), LONGEST_HEAD)), in->name,
				 0);
}

static bool refuse_next_line(struct prof_input *in, prof_error_kind kind, const char *cause)
{
	in->error = prof_fail(kind, "%s", cause);
	in->error_is_on_next_line = true;
	in->at_end = true;
	in->cursor = in->limit = in->filled;
	return false;
}

/* Offer the lines that end at @last, stopping short of one that holds a zero byte. */
static bool offer_lines(struct prof_input *in, const char *last)
{
	const char *zero = memchr(in->cursor, '\0', (size_t)(last - in->cursor));

	if (zero)
		last = memrchr(in->cursor, '\n', (size_t)(zero - in->cursor));
	if (!last)
		return refuse_next_line(in, PROF_ERR_SYNTAX, "the text is damaged by a zero byte");
	in->limit = last + 1;
	return true;
}

/* The end of the next line, reading on as needed. NULL if it has none, or is too long. */
static const char *find_newline(struct prof_input *in)
{
	size_t searched = 0;

	do {
		const char *end = memchr(in->cursor + searched, '\n', at_hand(in) - searched);

		searched = end ? (size_t)(end - in->cursor) : at_hand(in);
		if (searched > PROF_LONGEST_LINE) {
			refuse_next_line(in, PROF_ERR_LIMIT,
					 "a line is longer than the limit of 16 MiB");
			break;
		}
		if (end)
			return end;
	} while (read_more(in, BLOCK_SIZE));
	return NULL;
}

bool prof_input_gather_lines(struct prof_input *in)
{
	const char *end = find_newline(in);

	if (end)
		return offer_lines(in, memrchr(end, '\n', (size_t)(in->filled - end)));
	/* What a cut archive ends with is only the start of a line. */
	if (in->error || !at_hand(in) || prof_stream_was_cut(in->stream))
		return false;
	in->unterminated = true;
	*in->filled = '\n';
	return offer_lines(in, in->filled++);
}

void prof_input_scan_early(struct prof_input *in, prof_scan_fn *scan)
{
	if (in->size >= MOST_SCANNED_EARLY)
		return;
	prof_input_peek(in, MOST_SCANNED_EARLY);
	if (!prof_input_gather_lines(in))
		return;
	scan(prof_span_between(in->cursor, in->limit), &in->own_tokens);
	in->early_scan = scan;
	in->limit = in->cursor; /* the same lines will be gathered again */
}

static bool gather_and_scan(struct prof_input *in)
{
	if (!prof_input_gather_lines(in))
		return false;
	in->tokens = &in->own_tokens;
	if (in->scan && in->scan != in->early_scan)
		in->scan(prof_span_between(in->cursor, in->limit), &in->own_tokens);
	in->early_scan = NULL;
	return true;
}

bool prof_input_refill(struct prof_input *in)
{
	if (!in->reads_lines)
		prof_read_ahead_start(in);
	in->reads_lines = true;
	return in->ahead ? prof_read_ahead_refill(in) : gather_and_scan(in);
}

bool prof_input_bytes(struct prof_input *in, struct prof_span *bytes)
{
	if (!at_hand(in) && !read_more(in, BLOCK_SIZE))
		return false;
	*bytes = prof_span_between(in->cursor, in->filled);
	in->cursor = in->limit = in->filled;
	return true;
}

size_t prof_input_read(struct prof_input *in, void *into, size_t size)
{
	size_t copied = 0;

	while (copied < size && (at_hand(in) || read_more(in, BLOCK_SIZE))) {
		size_t step = PROF_MIN(size - copied, at_hand(in));

		memcpy((char *)into + copied, in->cursor, step);
		in->limit = in->cursor += step;
		copied += step;
	}
	return copied;
}

struct prof_span prof_input_peek(struct prof_input *in, size_t size)
{
	while (at_hand(in) < size && read_more(in, BLOCK_SIZE))
		;
	return prof_span_between(in->cursor, in->filled);
}

bool prof_input_line_before_bytes(struct prof_input *in, struct prof_span *line)
{
	const char *end = find_newline(in);

	in->limit = end ? end + 1 : in->cursor;
	return end && prof_input_line(in, line);
}

PROF_PRINTF(3, 0)
static prof_error *complain(struct prof_input *in, const char *prefix, const char *format,
			    va_list args)
{
	char cause[512];

	vsnprintf(cause, sizeof cause, format, args);

	prof_error *err = prof_error_locate(prof_fail(PROF_ERR_SYNTAX, "%s%s", prefix, cause),
					    in->name, in->line);

	if (prof_is_strict(in->opts) || err == prof_no_memory())
		return err;
	prof_warn(in->opts, "%s", prof_error_message(err));
	prof_error_free(err);
	return NULL;
}

prof_error *prof_input_cut(struct prof_input *in, const char *format, ...)
{
	va_list args;

	/* An input that stopped at an error is reported as that error, not as cut short. */
	if (in->said_cut || in->error)
		return NULL;
	in->said_cut = true;
	va_start(args, format);
	prof_error *err = complain(in, "cut short: ", format, args);
	va_end(args);
	return err;
}

prof_error *prof_input_flaw(struct prof_input *in, const char *format, ...)
{
	va_list args;

	if (in->error || ++in->complaints > MOST_COMPLAINTS)
		return NULL;
	va_start(args, format);
	prof_error *err = complain(in, "", format, args);
	va_end(args);
	return err;
}

prof_error *prof_input_outcome(struct prof_input *in, prof_error *err)
{
	prof_read_ahead_stop(in);
	if (in->error) {
		prof_error_free(err);
		err = prof_error_locate(in->error, in->name, in->line + in->error_is_on_next_line);
		in->error = NULL;
	}
	if (!err && prof_stream_was_cut(in->stream))
		err = prof_input_cut(in, "the compressed or encoded data ends too soon");
	if (!err && in->complaints > MOST_COMPLAINTS)
		prof_warn(in->opts, "%s: %" PRIu64 " more warnings are not shown", in->name,
			  in->complaints - MOST_COMPLAINTS);
	return prof_error_locate(err, in->name, in->line);
}
