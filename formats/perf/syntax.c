#include "formats/perf/syntax.h"

#include "libprof/base/number.h"
#include "libprof/symbols/words.h"

#define NANOSECONDS 1000000000

/* The columns that perf gives to a field, with the blank before it. */
#define PERIOD_WIDTH 11
#define ADDRESS_WIDTH 17

#define RECORD_PREFIX "PERF_RECORD_"
#define INLINED " (inlined)"
#define EVENT_MODIFIERS "ukhIGHpPSDWebR"
#define MODES "KUHGgMESp"

/* A word of a line, and the columns that it takes with the blanks before it. */
struct word {
	struct prof_span text;
	size_t width;
};

PROF_INLINE struct word take_first(struct prof_span *rest)
{
	const char *start = rest->at, *first = start, *end = prof_span_end(*rest);

	while (first < end && prof_is_blank(*first))
		first++;

	const char *after = first;

	while (after < end && !prof_is_blank(*after))
		after++;
	*rest = prof_span_between(after, end);
	return (struct word){prof_span_between(first, after), (size_t)(after - start)};
}

/* @rest has no blanks at its end, before and after. */
static struct word take_last(struct prof_span *rest)
{
	const char *end = prof_span_end(*rest), *first = end;

	while (first > rest->at && !prof_is_blank(first[-1]))
		first--;
	*rest = prof_span_trim_end(prof_span_between(rest->at, first));
	return (struct word){prof_span_between(first, end), (size_t)(end - prof_span_end(*rest))};
}

static size_t count_digits(struct prof_span text)
{
	size_t count = 0;

	while (count < text.size && prof_is_digit(text.at[count]))
		count++;
	return count;
}

static bool is_number(struct prof_span text)
{
	return text.size && count_digits(text) == text.size;
}

static bool has_only(struct prof_span text, const char *letters)
{
	for (size_t i = 0; i < text.size; i++) {
		if (!strchr(letters, text.at[i]))
			return false;
	}
	return true;
}

static bool is_address(struct prof_span text)
{
	return prof_parse_hex(text, &(uint64_t){0}) && !prof_span_starts(text, "0x");
}

/* "757.059585:" */
static bool is_time(struct prof_span text)
{
	size_t whole = count_digits(text);

	return whole && whole + 2 < text.size && text.at[whole] == '.' &&
	       is_number(prof_span_between(text.at + whole + 1, prof_span_end(text) - 1)) &&
	       prof_span_ends(text, ":");
}

/* "[001]", or "[-01]" */
static bool is_cpu(struct prof_span text)
{
	if (!prof_span_skip(&text, "[") || !prof_span_ends(text, "]"))
		return false;
	text.size--;
	prof_span_skip(&text, "-");
	return is_number(text);
}

/* A task that has exited is -1. */
static bool parse_id(struct prof_span text, uint32_t *id)
{
	uint64_t number = 0;

	if (!prof_span_is(text, "-1") && (!prof_parse_u64(text, &number) || number > UINT32_MAX))
		return false;
	*id = (uint32_t)number;
	return true;
}

/* The "U" of -F +misc, or the "2026-12-29" or "08:38:58.169104" of +tod. */
static bool is_mode_or_date(struct prof_span text)
{
	return (text.size && has_only(text, MODES)) ||
	       (text.size > 7 && text.at[4] == '-' && text.at[7] == '-') ||
	       (text.size > 5 && text.at[2] == ':' && text.at[5] == ':');
}

/* "COMMAND [PID/]TID [[CPU]]", from the right, since a command may hold anything. */
static bool parse_task(struct prof_span text, struct prof_perf_header *header)
{
	struct prof_span ids = take_last(&text).text;

	while (is_mode_or_date(ids))
		ids = take_last(&text).text;
	if (is_cpu(ids))
		ids = take_last(&text).text;
	header->pid = 0;
	header->command = prof_span_trim(text);
	if (memchr(ids.at, '/', ids.size) && !parse_id(prof_span_field(&ids, '/'), &header->pid))
		return false;
	return parse_id(ids, &header->thread);
}

/* With no time between them, only its width tells a period from a thread after "worker 1". */
static bool parse_task_and_period(struct prof_span text, struct prof_perf_header *header)
{
	struct prof_span task = text;
	struct word last = take_last(&task);

	if (last.width < PERIOD_WIDTH || !is_number(last.text) || !parse_task(task, header))
		return parse_task(text, header);
	header->period = last.text;
	return true;
}

/* A tracepoint's fields may come before the frame, and so may the address of a page fault. */
static struct prof_span take_frame(struct prof_span *text)
{
	const char *start = NULL, *end = prof_span_end(*text);

	for (struct prof_span rest = *text; rest.size;) {
		struct word word = take_first(&rest);

		if (word.width >= ADDRESS_WIDTH && is_address(word.text))
			start = word.text.at;
	}
	if (!start)
		return prof_span_between(end, end);
	*text = prof_span_trim_end(prof_span_between(text->at, start));
	return prof_span_between(start, end);
}

/* "[PERIOD] [EVENT:] [FIELDS] [FRAME]" */
static void parse_tail(struct prof_span text, struct prof_perf_header *header)
{
	struct prof_span rest = text;
	struct word word = take_first(&rest);
	struct prof_span later = rest;
	struct word next = take_first(&later);

	if (is_number(word.text) &&
	    (word.width < ADDRESS_WIDTH || prof_span_ends(next.text, ":"))) {
		header->period = word.text;
		text = rest;
		rest = later;
		word = next;
	}
	if (prof_span_starts(word.text, RECORD_PREFIX)) {
		header->record = prof_span_trim(text);
		return;
	}
	if (prof_span_ends(word.text, ":")) {
		header->event = (struct prof_span){word.text.at, word.text.size - 1};
		text = rest;
	}
	header->frame = take_frame(&text);
	/* Text that was pasted may have lost its widths. */
	rest = text;
	if (!header->frame.size && prof_span_ends(text, ")") && is_address(take_first(&rest).text))
		header->frame = prof_span_trim(text);
}

static bool parse_around_time(struct prof_span line, struct prof_perf_header *header)
{
	for (struct prof_span rest = line; rest.size;) {
		struct prof_span task = prof_span_between(line.at, rest.at);
		struct prof_span word = take_first(&rest).text;

		if (!is_time(word) || !parse_task(task, header))
			continue;
		header->time = (struct prof_span){word.at, word.size - 1};
		parse_tail(rest, header);
		return true;
	}
	return false;
}

static bool parse_around_event(struct prof_span line, struct prof_perf_header *header)
{
	for (struct prof_span rest = line; rest.size;) {
		struct prof_span task = prof_span_between(line.at, rest.at);
		struct prof_span word = take_first(&rest).text;

		if ((!prof_span_ends(word, ":") && !prof_span_starts(word, RECORD_PREFIX)) ||
		    !parse_task_and_period(task, header))
			continue;
		parse_tail(prof_span_between(word.at, prof_span_end(line)), header);
		return true;
	}
	return false;
}

struct prof_span prof_perf_without_machine_state(struct prof_span line)
{
	static const char *const fields[] = {" ABI:", " ilen: ", " insn: "};

	if (prof_span_ends(line, ":") || prof_span_ends(line, ")"))
		return line;
	for (size_t i = 0; i < PROF_COUNT(fields); i++) {
		const char *field = prof_span_find(line, fields[i]);

		if (field)
			line = prof_span_trim_end(prof_span_between(line.at, field));
	}
	return line;
}

bool prof_perf_parse_header(struct prof_span line, struct prof_perf_header *header)
{
	struct prof_span none = {line.at, 0};

	*header = (struct prof_perf_header){none, 0, 0, none, none, none, none, none};
	if (prof_span_starts(line, RECORD_PREFIX)) {
		header->record = line;
		return true;
	}
	if (parse_around_time(line, header) || parse_around_event(line, header))
		return true;
	header->frame = take_frame(&line);
	return parse_task_and_period(line, header);
}

bool prof_perf_parse_time(struct prof_span time, uint64_t *nanoseconds)
{
	uint64_t seconds, fraction = 0, weight = NANOSECONDS;

	if (!prof_parse_u64(prof_span_field(&time, '.'), &seconds) ||
	    seconds >= INT64_MAX / NANOSECONDS)
		return false;
	for (size_t i = 0; i < time.size && (weight /= 10); i++)
		fraction += weight * (uint64_t)(time.at[i] - '0');
	*nanoseconds = seconds * NANOSECONDS + fraction;
	return true;
}

static bool is_sampling_term(struct prof_span term)
{
	return prof_is_listed(prof_span_field(&term, '='),
			      "period freq time call-graph stack-size max-stack nr inherit "
			      "no-inherit overwrite no-overwrite ");
}

/* "page-faults/period=20/" is page-faults, but "cpu/event=0x3c/" must stay as it is. */
static void put_event_with_terms(struct prof_sink *name, struct prof_span source,
				 struct prof_span terms)
{
	struct prof_span only = source;
	size_t count = 0;

	for (struct prof_span rest = terms; rest.size;) {
		struct prof_span term = prof_span_field(&rest, ',');

		if (!is_sampling_term(term)) {
			only = term;
			count++;
		}
	}
	if (count <= 1 && !memchr(only.at, '=', only.size))
		prof_put_span(name, only);
	else
		prof_put_span(name, prof_span_between(source.at, prof_span_end(terms) + 1));
}

void prof_perf_put_event(struct prof_sink *name, struct prof_span event)
{
	const char *end = prof_span_end(event), *colon = memrchr(event.at, ':', event.size);
	const char *open = memchr(event.at, '/', event.size);
	const char *close = memrchr(event.at, '/', event.size);

	if (open != close)
		put_event_with_terms(name, prof_span_between(event.at, open),
				     prof_span_between(open + 1, close));
	else if (colon && has_only(prof_span_between(colon + 1, end), EVENT_MODIFIERS))
		prof_put_span(name, prof_span_between(event.at, colon));
	else
		prof_put_span(name, event);
}

static struct prof_span known(struct prof_span name)
{
	return prof_span_is(name, "[unknown]") ? (struct prof_span){name.at, 0} : name;
}

/* Take "+0x17" off the end of @text. */
static bool take_offset(struct prof_span *text, uint64_t *offset)
{
	const char *plus = memrchr(text->at, '+', text->size);

	if (!plus)
		return false;

	struct prof_span number = prof_span_between(plus + 1, prof_span_end(*text));

	if (!prof_span_starts(number, "0x") || !prof_parse_hex(number, offset))
		return false;
	*text = prof_span_between(text->at, plus);
	return true;
}

/* Take " (OBJECT)" off the end of @text. Both it and the name before it may hold brackets. */
static bool take_object(struct prof_span *text, struct prof_span *object)
{
	size_t depth = 0, at = text->size;

	if (!prof_span_ends(*text, ")"))
		return false;
	do {
		at--;
		depth += text->at[at] == ')';
		depth -= text->at[at] == '(';
	} while (depth && at);
	if (depth || !at || text->at[at - 1] != ' ')
		return false;
	*object = prof_span_between(text->at + at + 1, prof_span_end(*text) - 1);
	text->size = at;
	return true;
}

/* Without -g, -F +phys_addr, +brstack and others print after the object. */
static struct prof_span through_object(struct prof_span text)
{
	struct prof_span head = text, rest, object;

	if (prof_span_ends(text, ")"))
		return text;
	while (head.size && !prof_span_ends(head, ") "))
		head.size--;
	rest = head = prof_span_trim_end(head);
	return take_object(&rest, &object) && strchr("/[", *object.at) ? head : text;
}

bool prof_perf_parse_frame(struct prof_span line, struct prof_perf_frame *frame)
{
	*frame = (struct prof_perf_frame){.object = {line.at, 0}};
	if (!prof_parse_hex(take_first(&line).text, &frame->address))
		return false;
	line = through_object(line);
	frame->is_whole = take_object(&line, &frame->object);
	frame->is_inlined = prof_span_is(frame->object, "inlined");
	/* -F +dsoff */
	take_offset(&frame->object, &(uint64_t){0});
	frame->object = frame->is_inlined ? (struct prof_span){line.at, 0} : known(frame->object);
	line = prof_span_trim(line);
	frame->has_offset = take_offset(&line, &frame->offset);
	frame->function = known(line);
	return true;
}

bool prof_perf_parse_source(struct prof_span line, struct prof_perf_source *source)
{
	uint64_t number;

	*source = (struct prof_perf_source){.file = {line.at, 0}};
	if (!prof_span_skip(&line, "  ") || prof_span_starts(line, " "))
		return false;
	source->is_inlined = prof_span_ends(line, INLINED);
	if (source->is_inlined)
		line.size -= strlen(INLINED);

	const char *remark = prof_span_find(line, " (discriminator ");
	const char *end = remark ? remark : prof_span_end(line);
	const char *colon = memrchr(line.at, ':', (size_t)(end - line.at));

	if (colon && prof_parse_u64(prof_span_between(colon + 1, end), &number)) {
		source->file = prof_span_between(line.at, colon);
		source->line = number <= UINT32_MAX ? (uint32_t)number : 0;
	}
	/* Where there is no line, perf prints "shop[15fa]" or "main+26". */
	return end > line.at && (end[-1] == ']' || prof_is_digit(end[-1]));
}
