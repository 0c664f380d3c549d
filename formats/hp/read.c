/* The .hp heap profiles of GHC and of early Massif. */
#include "formats/format.h"
#include "formats/hp/cost-centres.h"
#include "formats/input/digits.h"
#include "formats/writers.h"

enum keyword { JOB, DATE, SAMPLE_UNIT, VALUE_UNIT, MARK, BEGIN_SAMPLE, END_SAMPLE, NO_KEYWORD };

static const char *const keywords[NO_KEYWORD] = {
	"JOB", "DATE", "SAMPLE_UNIT", "VALUE_UNIT", "MARK", "BEGIN_SAMPLE", "END_SAMPLE"};

struct band {
	prof_id stack;
	prof_id next; /* the band that followed it last time: samples repeat their order */
	bool is_keyword;
};

struct hp_reader {
	prof_builder *builder;
	struct prof_input *in;
	unsigned headers_seen;
	const char *value_unit;
	prof_id event; /* PROF_NONE before the first sample */

	struct prof_strings names;
	PROF_ARRAY(struct band) bands; /* by number in names */
	prof_id last_band;
	PROF_ARRAY(prof_id) frames; /* of the band that is being added, innermost first */
	size_t cut_names;

	/* The open sample, which is not added until it is known to be whole. */
	bool in_sample;
	bool blank_follows_keywords; /* so that a tab tells a band from a keyword */
	PROF_ARRAY(struct prof_measure) sample;
	int64_t sample_total;
};

static enum keyword keyword_of(struct prof_span word)
{
	for (enum keyword keyword = 0; word.size && keyword < NO_KEYWORD; keyword++) {
		if (word.at[0] == keywords[keyword][0] && prof_span_is(word, keywords[keyword]))
			return keyword;
	}
	return NO_KEYWORD;
}

/* Late Massif does not double a quote in the command, so what follows a quote decides. */
static bool closes_string(struct prof_span after)
{
	struct prof_span word = prof_span_word(&after);

	return !word.size || keyword_of(word) != NO_KEYWORD;
}

/* Take a quoted string off @rest, going on to the next lines if it holds newlines. */
static prof_error *take_string(struct hp_reader *reader, struct prof_span *rest,
			       struct prof_sink *text)
{
	*rest = prof_span_trim(*rest);
	if (!prof_span_skip(rest, "\""))
		return prof_fail(PROF_ERR_SYNTAX, "expected a quoted string, found \"%.*s\"",
				 PROF_QUOTE(*rest));
	while (text->size <= PROF_LONGEST_LINE) {
		bool has_quote = memchr(rest->at, '"', rest->size);

		prof_put_span(text, prof_span_field(rest, '"'));
		if (has_quote && !prof_span_skip(rest, "\"") && closes_string(*rest))
			return NULL;
		prof_put_char(text, has_quote ? '"' : '\n');
		if (!has_quote && (!prof_input_line(reader->in, rest) ||
				   prof_span_starts(*rest, keywords[BEGIN_SAMPLE])))
			break;
	}
	return prof_fail(PROF_ERR_SYNTAX, "a string in the header has no closing quote");
}

static prof_error *apply_header(struct hp_reader *reader, enum keyword keyword,
				struct prof_span text)
{
	prof_builder *builder = reader->builder;

	switch (keyword) {
	case JOB:
		return prof_intern(builder, text, &builder->labels.command);
	case DATE:
		return prof_intern_text(builder, text, &builder->profile->date);
	case SAMPLE_UNIT:
		return prof_builder_set_time_unit(builder, text);
	default:
		return prof_intern_text(builder, text, &reader->value_unit);
	}
}

static prof_error *read_header(struct hp_reader *reader, enum keyword keyword,
			       struct prof_span *rest)
{
	struct prof_sink text = {0};

	if (reader->headers_seen & (1U << keyword))
		return prof_fail(PROF_ERR_SYNTAX, "a second %s: two processes wrote to this file",
				 keywords[keyword]);
	reader->headers_seen |= 1U << keyword;

	prof_error *err = take_string(reader, rest, &text);

	if (!err)
		err = apply_header(reader, keyword,
				   prof_span_trim(prof_span_of(prof_sink_text(&text))));
	return prof_sink_close(&text, err);
}

static prof_error *take_time(struct prof_span *rest, double *time)
{
	struct prof_span word = prof_span_word(rest);

	if (!prof_parse_real(word, time) || *time < 0)
		return prof_fail(PROF_ERR_SYNTAX, "expected a time, found \"%.*s\"",
				 PROF_QUOTE(word));
	return NULL;
}

static prof_error *read_mark(struct hp_reader *reader, struct prof_span *rest)
{
	double time;

	PROF_TRY(take_time(rest, &time));
	return prof_builder_mark(reader->builder, time, prof_span_of(""));
}

static prof_error *begin_sample(struct hp_reader *reader, struct prof_span *rest)
{
	double *time = &reader->builder->labels.time, earlier = *time;

	PROF_TRY(take_time(rest, time));
	if (*time < earlier)
		return prof_time_goes_back(earlier, *time);
	reader->in_sample = true;
	reader->sample.count = 0;
	reader->sample_total = 0;
	return NULL;
}

/* The event is named after the unit, which is "bytes" from every known collector. */
static prof_error *declare_event(struct hp_reader *reader)
{
	const char *unit = *reader->value_unit ? reader->value_unit : "bytes";
	struct prof_span words = prof_span_of(unit);

	return prof_builder_event(reader->builder, prof_span_word(&words), unit, PROF_LEVEL,
				  &reader->event);
}

static prof_error *add_sample(struct hp_reader *reader)
{
	if (reader->event == PROF_NONE)
		PROF_TRY(declare_event(reader));
	PROF_TRY(prof_builder_begin(reader->builder));
	reader->in_sample = false;
	/* GHC writes a sample with no bands when it exits, whatever is still alive. */
	reader->builder->has_closing_sample = !reader->sample.count;
	return prof_builder_add_measures(reader->builder, reader->event, reader->sample.at,
					 reader->sample.count);
}

static prof_error *end_sample(struct hp_reader *reader, struct prof_span *rest)
{
	double ignored;

	/* The time is never used, so it does no harm if the file is cut there. */
	if (reader->in->unterminated)
		prof_span_word(rest);
	else
		PROF_TRY(take_time(rest, &ignored));
	return add_sample(reader);
}

static prof_error *add_frame(struct hp_reader *reader, struct prof_span name)
{
	struct prof_frame place = {0};
	prof_id string, frame;

	PROF_TRY(prof_intern_name(reader->builder, name, &string));
	PROF_TRY(prof_intern_function(reader->builder, string, PROF_NO_TEXT, PROF_NO_TEXT,
				      &place.function));
	PROF_TRY(prof_intern_frame(reader->builder, place, &frame));
	return PROF_APPEND(&reader->frames, frame);
}

/* The cut falls within the last name, so that one is kept only if it is the band's own. */
static prof_error *add_cost_centres(struct hp_reader *reader, struct prof_span list)
{
	prof_profile *profile = reader->builder->profile;
	bool is_cut = prof_span_ends(list, PROF_GHC_CUT);

	do {
		struct prof_span name = prof_take_cost_centre(&list);

		if (!is_cut || list.size || reader->frames.count == 1)
			PROF_TRY(add_frame(reader, name));
	} while (list.size);
	if (is_cut)
		PROF_TRY(add_frame(reader, prof_span_of(PROF_GHC_UNKNOWN_CALLERS)));
	reader->cut_names += is_cut;
	profile->is_haskell = true;

	prof_id band = profile->frames.at[reader->frames.at[0]].function;

	PROF_TRY(PROF_COVER(&profile->cost_centres, band));
	profile->cost_centres.at[band] = profile->frames.at[reader->frames.at[1]].function;
	return NULL;
}

/* @name ends in a NUL. */
static prof_error *add_band(struct hp_reader *reader, struct prof_span name)
{
	prof_builder *builder = reader->builder;
	struct prof_span cost_centres = prof_cost_centres_in(
		name.at, prof_string(builder->profile, builder->labels.command));
	struct band band = {.next = PROF_NONE, .is_keyword = keyword_of(name) != NO_KEYWORD};

	reader->frames.count = 0;
	PROF_TRY(add_frame(reader, name));
	if (cost_centres.size)
		PROF_TRY(add_cost_centres(reader, cost_centres));
	PROF_TRY(prof_intern_frames(builder, reader->frames.at, reader->frames.count, &band.stack));
	return PROF_APPEND(&reader->bands, band);
}

PROF_INLINE prof_error *measure(struct hp_reader *reader, prof_id band, int64_t value)
{
	if (__builtin_add_overflow(reader->sample_total, value, &reader->sample_total))
		return prof_overflow();
	reader->last_band = band;
	return PROF_APPEND(&reader->sample,
			   (struct prof_measure){reader->bands.at[band].stack, value});
}

static prof_error *read_band(struct hp_reader *reader, struct prof_span name,
			     struct prof_span number)
{
	int64_t value;
	prof_id band;

	if (!reader->in_sample)
		return prof_fail(PROF_ERR_SYNTAX, "expected BEGIN_SAMPLE, found \"%.*s\"",
				 PROF_QUOTE(name));
	if (!prof_parse_i64(number, &value) || value < 0)
		return prof_bad_count(number, "a size after the band's name");
	PROF_TRY(prof_strings_add(&reader->names, name, &band));
	if (band == reader->bands.count)
		PROF_TRY(add_band(reader, reader->names.list.at[band]));
	if (reader->last_band != PROF_NONE)
		reader->bands.at[reader->last_band].next = band;
	return measure(reader, band, value);
}

static prof_error *read_record(struct hp_reader *reader, struct prof_span word,
			       struct prof_span *rest)
{
	enum keyword keyword = keyword_of(word);

	if (keyword == NO_KEYWORD)
		return read_band(reader, word, prof_span_word(rest));
	if (reader->in_sample != (keyword == END_SAMPLE))
		return prof_fail(PROF_ERR_SYNTAX, "%s %s a sample", keywords[keyword],
				 reader->in_sample ? "inside" : "outside");
	switch (keyword) {
	case MARK:
		return read_mark(reader, rest);
	case BEGIN_SAMPLE:
		return begin_sample(reader, rest);
	case END_SAMPLE:
		return end_sample(reader, rest);
	default:
		return read_header(reader, keyword, rest);
	}
}

static prof_error *read_records(struct hp_reader *reader, struct prof_span rest)
{
	for (struct prof_span word; rest.size && (word = prof_span_word(&rest)).size;)
		PROF_TRY(read_record(reader, word, &rest));
	return NULL;
}

/* Whether every other word of @rest is a size, starting with the first and ending with the last. */
static bool has_size_after_each_name(struct prof_span rest)
{
	uint64_t size;

	/* GHC parts a name from its size with a tab, so "pass 2 of\t30" is one band. */
	if (rest.at[0] != '\t' && memchr(rest.at, '\t', rest.size))
		return false;

	do {
		if (!prof_parse_u64(prof_span_word(&rest), &size))
			return false;
	} while (prof_span_word(&rest).size);
	return true;
}

/*
 * hp2ps reads words, wherever lines break, and so does this on a line that hp2ps can read. But
 * some collectors put blanks in names, so on any other line the size is the last word.
 */
static prof_error *read_line(struct hp_reader *reader, struct prof_span line)
{
	struct prof_span rest = line, word;
	uint64_t size;

	/* read_expected_bands() leaves little but these two lines, so try them first. */
	if (reader->in_sample && prof_span_skip(&rest, "END_SAMPLE ")) {
		PROF_TRY(end_sample(reader, &rest));
		return read_records(reader, rest);
	}
	if (!reader->in_sample && prof_span_skip(&rest, "BEGIN_SAMPLE ")) {
		reader->blank_follows_keywords = true;
		PROF_TRY(begin_sample(reader, &rest));
		return read_records(reader, rest);
	}
	word = prof_span_word(&rest);
	/* A constructor or a type may be called DATE. */
	if (reader->in_sample && reader->blank_follows_keywords && keyword_of(word) != NO_KEYWORD &&
	    prof_span_starts(rest, "\t") && prof_parse_u64(prof_span_trim(rest), &size))
		return read_band(reader, word, prof_span_trim(rest));
	if (keyword_of(word) == NO_KEYWORD && rest.size && !has_size_after_each_name(rest) &&
	    !prof_span_find(rest, keywords[END_SAMPLE])) {
		const char *end = prof_span_end(line), *number = end;

		while (!prof_is_blank(number[-1]))
			number--;
		return read_band(reader, prof_span_trim(prof_span_between(line.at, number)),
				 prof_span_between(number, end));
	}
	return read_records(reader, line);
}

/* Most lines name the band that came next last time. Take those without searching or hashing. */
static prof_error *read_expected_bands(struct hp_reader *reader)
{
	struct prof_input *in = reader->in;

	while (reader->in_sample && reader->last_band != PROF_NONE) {
		prof_id band = reader->bands.at[reader->last_band].next;

		if (band == PROF_NONE)
			break;

		struct prof_span name = reader->names.list.at[band];

		if ((size_t)(in->limit - in->cursor) <= name.size ||
		    memcmp(in->cursor, name.at, name.size) != 0 ||
		    !(in->cursor[name.size] == '\t' ||
		      (in->cursor[name.size] == ' ' && !reader->bands.at[band].is_keyword)))
			break;

		const char *at = in->cursor + name.size + 1;
		uint64_t value;

		if (!take_number(&at, '\n', &value))
			break;
		in->cursor = at;
		in->line++;
		PROF_TRY(measure(reader, band, (int64_t)value));
	}
	return NULL;
}

static prof_error *read_lines(struct hp_reader *reader)
{
	struct prof_input *in = reader->in;
	struct prof_span line;

	reader->builder->profile->sampling_advice = PROF_GHC_SAMPLING_ADVICE;
	PROF_TRY(prof_builder_set_shape(reader->builder, true));
	while (prof_input_line(in, &line)) {
		if (in->unterminated && line.size && !prof_span_find(line, keywords[END_SAMPLE]) &&
		    !prof_span_ends(line, "\"") && !prof_span_starts(line, "MARK "))
			PROF_TRY(prof_input_cut(in,
						"the last sample is incomplete, and is left out"));
		else
			PROF_TRY(read_line(reader, line));
		PROF_TRY(read_expected_bands(reader));
	}
	if (reader->in_sample)
		PROF_TRY(prof_input_cut(in, "the last sample is incomplete, and is left out"));
	if (reader->event != PROF_NONE)
		return NULL;
	PROF_TRY(prof_input_cut(in, "the file has no sample"));
	reader->sample.count = 0;
	return add_sample(reader);
}

static prof_error *hp_read(prof_builder *builder, struct prof_input *in)
{
	struct hp_reader reader = {.builder = builder,
				   .in = in,
				   .value_unit = "",
				   .event = PROF_NONE,
				   .last_band = PROF_NONE};
	prof_error *err = read_lines(&reader);

	if (!err && reader.cut_names && prof_asks_about_callers(in->opts))
		prof_warn(in->opts,
			  "%s: GHC cut the names of %zu of %zu bands short, so their callers are "
			  "unknown, and inclusive costs and --focus miss them; run with +RTS -L500",
			  in->name, reader.cut_names, reader.bands.count);
	prof_strings_clear(&reader.names);
	free(reader.frames.at);
	free(reader.bands.at);
	free(reader.sample.at);
	return err;
}

static enum prof_bid hp_bid(struct prof_span head)
{
	struct prof_span line = prof_head_first_line(head);
	enum keyword keyword = keyword_of(prof_span_word(&line));

	if (keyword <= VALUE_UNIT && prof_span_starts(prof_span_trim(line), "\""))
		return PROF_BID_CERTAIN;
	return (keyword == MARK || keyword == BEGIN_SAMPLE) &&
			       prof_head_has_line(head, keywords[END_SAMPLE])
		       ? PROF_BID_LIKELY
		       : PROF_BID_NO;
}

const struct prof_format prof_format_hp = {
	.info = {.name = "hp",
		 .suffixes = PROF_SUFFIXES(".hp"),
		 .is_writable = true,
		 .holds_snapshots = true},
	.bid = hp_bid,
	.read = hp_read,
	.write = prof_write_hp,
	.has_timeline = true,
	.unwritten_detail = PROF_KEEP_INSTRUCTIONS | PROF_KEEP_LINES,
	.names_no_source = true,
};
