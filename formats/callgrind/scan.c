#include "formats/callgrind/scan.h"

#include "formats/callgrind/fields.h"
#include "formats/callgrind/plain-line.h"

/* A line's own word, two counts, and as many fields as a plain line can have. */
#define MOST_WORDS (3 + MOST_PLAIN_FIELDS)

struct key {
	char text[sizeof(uint64_t)];
	uint64_t mask; /* of the text within a word */
	uint8_t size, kind;
};

/* By a key's first three bytes. The compiler warns if two keys get one slot. */
#define SLOT(bytes) ((uint32_t)(bytes) * (15457U << 8) >> 26)
#define KEY(a, b, c, text, kind)                                                                   \
	[SLOT((a) | (b) << 8 | (c) << 16)] = {text, ~(UINT64_MAX << 8 * (sizeof(text) - 1)),       \
					      sizeof(text) - 1, kind}

static const struct key keys[64] = {
	KEY('f', 'l', '=', "fl=", FL),       KEY('f', 'i', '=', "fi=", FI),
	KEY('f', 'e', '=', "fe=", FI),       KEY('f', 'n', '=', "fn=", FN),
	KEY('o', 'b', '=', "ob=", OB),       KEY('c', 'o', 'b', "cob=", COB),
	KEY('c', 'f', 'i', "cfi=", CFI),     KEY('c', 'f', 'l', "cfl=", CFI),
	KEY('c', 'f', 'n', "cfn=", CFN),     KEY('j', 'f', 'i', "jfi=", JFI),
	KEY('j', 'f', 'n', "jfn=", JFN),     KEY('f', 'r', 'f', "frfn=", FRFN),
	KEY('c', 'a', 'l', "calls=", CALLS), KEY('r', 'c', 'a', "rcalls=", CALLS),
	KEY('j', 'u', 'm', "jump=", JUMP),   KEY('j', 'c', 'n', "jcnd=", JCND),
	KEY('r', 'e', 'c', "rec=", IGNORED), KEY('b', 'b', '=', "bb=", IGNORED),
	KEY('l', 'n', '=', "ln=", IGNORED),
};

/* The key that @text starts with, or NULL. */
PROF_INLINE const struct key *find_key(const char *text)
{
	uint64_t word = word_at(text);
	const struct key *key = &keys[SLOT(word)];

	return key->size && (word & key->mask) == word_at(key->text) ? key : NULL;
}

static const char *next_line(const char *at)
{
	return strchr(at, '\n') + 1;
}

PROF_INLINE uint8_t form_of(size_t fewest_fields, unsigned relative)
{
	unsigned missing = fewest_fields < MOST_POSITIONS ? ALL_POSITIONS << fewest_fields : 0;

	return (uint8_t)(RELATIVE_FIELDS(relative) | MISSING_FIELDS(missing & ALL_POSITIONS));
}

/* For lines with an address in full, or a count of nine digits. */
PROF_OUT_OF_LINE const char *scan_any_fields(const char *at, struct scanned_line *line,
					     size_t counts)
{
	unsigned relative = 0;
	size_t count = 0;

	for (struct prof_span field; (field = prof_callgrind_field(&at, ' ')).size; count++) {
		uint64_t number = 0;

		/* Any field might be a cost, and those have to fit in 63 bits. */
		if (count == MOST_PLAIN_FIELDS || !prof_callgrind_position(field, &number) ||
		    (is_relative(field) ? count >= MOST_POSITIONS : number > INT64_MAX))
			return next_line(at);
		line->numbers[counts + count] = number;
		relative |= (unsigned)is_relative(field) << count;
	}
	line->count = (uint8_t)(counts + count);
	line->form = form_of(count, relative);
	return at + 1;
}

/* Take "+N", "-N" or "*", with no branch on which: the processor could not predict it. */
PROF_INLINE bool take_difference(const char **cursor, uint64_t *difference)
{
	const char *sign = *cursor;
	struct prof_span digits = leading_digits(sign + 1);
	uint64_t minus = 0 - (uint64_t)(*sign == '-');

	if (!is_plain_position((struct prof_span){sign, 1 + digits.size}))
		return false;
	*difference = ((digits.size ? plain_number(digits) : 0) ^ minus) - minus;
	*cursor = prof_span_end(digits);
	return true;
}

/* Convert the fields at @text, which follow @counts numbers, if it can. Returns the next line. */
PROF_OUT_OF_LINE const char *scan_fields(const char *text, struct scanned_line *line, size_t counts)
{
	uint64_t *fields = line->numbers + counts;
	const char *at = text;
	unsigned relative = 0;
	size_t count = 0;

	while (count < MOST_PLAIN_FIELDS) {
		struct prof_span digits = leading_digits(at);

		if (digits.size) {
			fields[count++] = plain_number(digits);
			at = prof_span_end(digits);
		} else if (count < MOST_POSITIONS && take_difference(&at, &fields[count])) {
			relative |= 1U << count++;
		} else {
			break;
		}
		if (*at != ' ')
			break;
		at++;
	}
	if (*at != '\n')
		return scan_any_fields(text, line, counts);
	line->count = (uint8_t)(counts + count);
	line->form = form_of(count, relative);
	return at + 1;
}

/* Lines that are added up without being converted one by one. */
struct run {
	uint64_t sums[MOST_PLAIN_FIELDS]; /* of digit_bytes(), by field */
	size_t lines, fewest_fields, most_fields;
	unsigned relative;
	bool keeps_line;
	char line; /* with keeps_line: the second field of every line */
};

/* Add the lines at @at that are plain and have two fields or more. Returns the next line. */
PROF_OUT_OF_LINE const char *add_up(const char *at, const char *end, struct run *run)
{
	struct plain_line plain;

	for (; run->lines < MOST_ADDENDS && at < end && starts_position(*at) &&
	       split_plain_line(at, &plain);
	     run->lines++, at = plain.newline + 1) {
		/* The first field is always a position, and is not added up. */
		if (!is_plain_position(take_plain_field(&plain)) || !plain.starts)
			break;

		struct prof_span second = take_plain_field(&plain);
		size_t count = 2;

		if (!is_plain_position(second) || plain.signs & plain.starts)
			break;
		if (run->keeps_line && (second.size != 1 || *second.at != run->line))
			break;
		run->relative |= (unsigned)is_relative(second) << 1;
		run->sums[1] += digit_bytes(second);
		while (plain.starts)
			run->sums[count++] += digit_bytes(take_plain_field(&plain));
		run->fewest_fields = PROF_MIN(run->fewest_fields, count);
		run->most_fields = PROF_MAX(run->most_fields, count);
	}
	return at;
}

/* Callgrind writes "*" for the same source line as before, and "0" each time it knows none. */
static char unchanging_line(const char *at)
{
	while (*at != ' ' && *at != '\n')
		at++;
	if (*at != ' ' || (at[1] != '*' && at[1] != '0'))
		return '\0';
	return at[1];
}

/* Scan one or more lines of costs as one. The sums of @run are all zeros, before and after. */
PROF_INLINE const char *scan_run(const char *at, const char *end, struct scanned_line *line,
				 struct run *run)
{
	run->lines = run->most_fields = run->relative = 0;
	run->fewest_fields = MOST_POSITIONS;
	if (!run->keeps_line || (run->line = unchanging_line(at)))
		at = add_up(at, end, run);
	if (!run->lines)
		return scan_fields(at, line, 0);
	if (run->keeps_line)
		run->sums[1] = 0;
	for (size_t i = 0; i < run->most_fields; i++) {
		line->numbers[i] = sum_of_digit_bytes(run->sums[i]);
		run->sums[i] = 0;
	}
	line->kind = run->keeps_line ? RUN_ON_ONE_LINE : RUN;
	line->lines = (uint8_t)run->lines;
	line->count = (uint8_t)run->most_fields;
	line->form = form_of(run->fewest_fields, run->relative);
	return at;
}

PROF_INLINE const char *scan_value(const char *at, struct scanned_line *line, enum line_kind kind)
{
	line->kind = (uint8_t)kind;
	if (kind < CALLS) {
		const char *id = at + 1;

		if (*at != '(' || !take_number(&id, ')', line->numbers) || *id != '\n')
			return next_line(at);
		line->count = 1;
		return id + 1;
	}
	if (kind == JCND && !take_number(&at, '/', line->numbers))
		return next_line(at);

	size_t counts = kind == JCND ? 2 : 1;

	return take_number(&at, ' ', &line->numbers[counts - 1]) ? scan_fields(at, line, counts)
								 : next_line(at);
}

PROF_INLINE bool take_text(const char **cursor, const char *text)
{
	if (memcmp(*cursor, text, strlen(text)) != 0)
		return false;
	*cursor += strlen(text);
	return true;
}

/* Take the start of a group: two ids in brackets, and the three texts around them. */
PROF_INLINE bool take_ids(const char **cursor, const char *before, const char *between,
			  const char *after, uint64_t *ids)
{
	const char *at = *cursor;

	if (!take_text(&at, before) || !take_number(&at, ')', &ids[0]) ||
	    !take_text(&at, between) || !take_number(&at, ')', &ids[1]) || !take_text(&at, after))
		return false;
	*cursor = at;
	return true;
}

/* Nearly all of an Xdebug file is groups, and telling their lines apart takes twice as long. */
PROF_INLINE bool take_group(const char **cursor, const char *end, struct scanned_line *line)
{
	const char *at = *cursor;
	struct plain_line plain;
	uint64_t *field = line->numbers + GROUP_IDS;
	bool is_record = take_ids(&at, "\nfl=(", "\nfn=(", "\n", line->numbers);

	if (!is_record && !take_ids(&at, "cfl=(", "\ncfn=(", "\ncalls=1 0 0\n", line->numbers))
		return false;
	if (at >= end || !split_plain_line(at, &plain) || plain.signs || !plain.starts)
		return false;
	line->kind = is_record ? RECORD : SINGLE_CALL;
	line->lines = GROUP_LINES;
	while (plain.starts)
		*field++ = plain_number(take_plain_field(&plain));
	line->count = (uint8_t)(field - line->numbers);
	line->form = form_of(line->count - GROUP_IDS, 0);
	*cursor = plain.newline + 1;
	return true;
}

/* Scan from @at for as long as @tokens has room. With a @run, add lines of costs up. */
PROF_INLINE const char *scan_some(struct prof_span text, const char *at, struct prof_tokens *tokens,
				  struct run *run, bool has_groups)
{
	const char *end = prof_span_end(text);
	const uint64_t *last = tokens->words.at + tokens->words.capacity - MOST_WORDS;
	struct scanned_line *line = (void *)(tokens->words.at + tokens->words.count);
	/* A run starts only after costs, since the line after a call or jump must stay apart. */
	bool follows_costs = false;

	while (at < end && (const uint64_t *)line <= last) {
		const struct key *key;

		*line = (struct scanned_line){(uint32_t)(at - text.at), COSTS, NOT_CONVERTED, 1, 0};
		if (has_groups && take_group(&at, end, line)) {
			line = line_after(line);
			continue;
		}
		if (starts_position(*at)) {
			at = run && follows_costs ? scan_run(at, end, line, run)
						  : scan_fields(at, line, 0);
		} else if ((key = find_key(at))) {
			at = scan_value(at + key->size, line, key->kind);
		} else if (prof_is_blank(*at)) {
			at++;
			continue;
		} else {
			line->kind = *at == '\n' ? BLANK : TEXT;
			at = *at == '\n' ? at + 1 : next_line(at);
		}
		follows_costs = line->kind >= COSTS && line->kind <= RUN_ON_ONE_LINE;
		line = line_after(line);
	}
	tokens->words.count = (size_t)((uint64_t *)line - tokens->words.at);
	return at;
}

PROF_INLINE void scan(struct prof_span text, struct prof_tokens *tokens, struct run *run,
		      bool has_groups)
{
	tokens->words.count = 0;
	for (const char *at = text.at; at < prof_span_end(text);
	     at = scan_some(text, at, tokens, run, has_groups)) {
		tokens->lacks_memory = PROF_RESERVE(&tokens->words, MOST_WORDS) != NULL;
		if (tokens->lacks_memory)
			return;
	}
}

void prof_callgrind_scan(struct prof_span lines, struct prof_tokens *tokens)
{
	scan(lines, tokens, NULL, false);
}

void prof_callgrind_scan_xdebug(struct prof_span lines, struct prof_tokens *tokens)
{
	scan(lines, tokens, NULL, true);
}

void prof_callgrind_scan_by_line(struct prof_span lines, struct prof_tokens *tokens)
{
	scan(lines, tokens, &(struct run){.keeps_line = true}, false);
}

void prof_callgrind_scan_by_function(struct prof_span lines, struct prof_tokens *tokens)
{
	scan(lines, tokens, &(struct run){0}, false);
}
