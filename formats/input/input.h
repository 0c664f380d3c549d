/*
 * One input as readers see it: decompressed, in UTF-8 if it was UTF-16, without a byte order mark,
 * and read once from front to back, as lines or as bytes.
 */
#ifndef PROF_FORMATS_INPUT_H
#define PROF_FORMATS_INPUT_H

#include "formats/input/stream.h"
#include "libprof/base/array.h"
#include "libprof/options/options.h"

#define PROF_LONGEST_LINE ((size_t)16 << 20)
#define PROF_DEEPEST_NESTING 256

/* This many bytes may be read past the end of the lines at hand, for scanning by words. */
#define PROF_INPUT_PADDING 128

/* What a scanner has made of a block of lines. */
struct prof_tokens {
	PROF_ARRAY(uint64_t) words;
	bool lacks_memory;
};

/*
 * The part of a reader's work that needs nothing but the @lines themselves, and so can be done on
 * another thread. It overwrites @tokens.
 */
typedef void prof_scan_fn(struct prof_span lines, struct prof_tokens *tokens);

struct prof_input {
	const char *name;
	const prof_options *opts;
	/* The latest line's number, which an error is given. Byte readers set it, or leave it 0. */
	uint64_t line;
	/* The lines at hand: each ends in '\n' and has no NUL. Readers may move the cursor. */
	const char *cursor, *limit;
	bool unterminated; /* the latest line is the last, and had no newline: it may be cut */
	prof_error *error; /* why the input ended early; it overrides what the reader returns */

	prof_scan_fn *scan;               /* a reader may set one before it reads lines */
	const struct prof_tokens *tokens; /* what scan() made of the lines at hand */

	/* The rest is the input's own. */
	struct prof_stream *stream;
	char *buffer, *filled;
	size_t capacity;
	struct prof_read_ahead *ahead;
	struct prof_tokens own_tokens;
	prof_scan_fn *early_scan; /* what made the first tokens, before they were asked for */
	uint64_t size, complaints;
	bool at_end, reads_lines, error_is_on_next_line, said_cut;
};

/* Takes over @stream. @in must be closed even if this fails. */
prof_error *prof_input_open(struct prof_input *in, const char *name, struct prof_stream *stream,
			    const prof_options *opts);

void prof_input_close(struct prof_input *in);

/* The first 64 KiB, or all if there is less. Only before anything is read. */
struct prof_span prof_input_head(const struct prof_input *in);

/* The head can be doubled until it would hold the longest line, or the input ends. */
bool prof_input_head_can_grow(const struct prof_input *in);
prof_error *prof_input_grow_head(struct prof_input *in);

/*
 * For the thread that opens a small input on behalf of another: read all of it, which lengthens the
 * head, and @scan its lines. A reader that picks another scanner loses only the time. It may set
 * in->error, sooner than reading would have.
 */
void prof_input_scan_early(struct prof_input *in, prof_scan_fn *scan);

/* Give @opts to an input that was opened without, and tell them how far it has got. */
void prof_input_adopt(struct prof_input *in, const prof_options *opts);

/* Get more lines, once the cursor is at the limit. False at the end. Bytes may not follow lines. */
bool prof_input_refill(struct prof_input *in);

/* prof_input_refill() without the second thread or the scanner. For read-ahead.c. */
bool prof_input_gather_lines(struct prof_input *in);

/* The next line, without trailing blanks, valid until the next call. False and empty at the end. */
static inline bool prof_input_line(struct prof_input *in, struct prof_span *line)
{
	if (in->cursor == in->limit && !prof_input_refill(in)) {
		/* The memory of the line before may be gone. */
		*line = prof_span_of("");
		return false;
	}

	const char *end = memchr(in->cursor, '\n', (size_t)(in->limit - in->cursor));

	*line = prof_span_trim_end(prof_span_between(in->cursor, end));
	in->cursor = end + 1;
	in->line++;
	return true;
}

/* The next bytes, however many are at hand, valid until the next call. False at the end. */
bool prof_input_bytes(struct prof_input *in, struct prof_span *bytes);

/* Copy the next @size bytes, and return how many there were. Lines may be read afterwards. */
size_t prof_input_read(struct prof_input *in, void *into, size_t size);

/* The bytes at hand, which stay unread: at least @size, unless the input ends. Not after lines. */
struct prof_span prof_input_peek(struct prof_input *in, size_t size);

/* A slower prof_input_line() that looks at nothing past the line, so that bytes may follow. */
bool prof_input_line_before_bytes(struct prof_input *in, struct prof_span *line);

/* Say "cut short: ..." as a warning, given once, or as an error under "strict". */
PROF_PRINTF(2, 3) prof_error *prof_input_cut(struct prof_input *in, const char *format, ...);

/*
 * Say that the current line is skipped or mended: a warning for the first few such lines, or an
 * error under "strict".
 */
PROF_PRINTF(2, 3) prof_error *prof_input_flaw(struct prof_input *in, const char *format, ...);

/* Once the reader has returned @err: the outcome for this input, with its place. */
prof_error *prof_input_outcome(struct prof_input *in, prof_error *err);

#endif
