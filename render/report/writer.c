#include "render/report/writer.h"

#include "libprof/base/path-endings.h"
#include "libprof/base/units.h"
#include "libprof/symbols/label.h"
#include "libprof/table/wording.h"
#include "render/table/json.h"

#include <math.h>
#include <stdio.h>

#define MOST_NAME_BYTES 4000
#define LABEL_WIDTH 72
#define BRIEF_WIDTH 28

/* A small report is not compressed, so that it can be searched. Nor is a tiny part worth it. */
#define MOST_PLAIN_BYTES 250000
#define LEAST_PACKED_BYTES 2000

/* JavaScript's numbers hold every integer up to this. */
#define MOST_EXACT ((INT64_C(1) << 53) - 1)

static bool succeeded(struct prof_page_writer *out, prof_error *err)
{
	if (out->error)
		prof_error_free(err);
	else
		out->error = err;
	return !out->error;
}

static void begin_value(struct prof_page_writer *out)
{
	if (out->follows_value)
		prof_put_char(&out->sink, ',');
	out->follows_value = true;
}

void prof_page_open(struct prof_page_writer *out, char bracket)
{
	begin_value(out);
	prof_put_char(&out->sink, bracket);
	out->follows_value = false;
}

void prof_page_close(struct prof_page_writer *out, char bracket)
{
	prof_put_char(&out->sink, bracket);
	out->follows_value = true;
}

void prof_page_begin_part(struct prof_page_writer *out)
{
	out->sink.size = 0;
	out->follows_value = false;
	prof_page_open(out, '{');
}

void prof_page_flush(struct prof_page_writer *out)
{
	out->error = prof_packer_finish(&out->packer, &out->page, out->error);
}

void prof_page_end_part(struct prof_page_writer *out, const char *name, size_t number)
{
	char id[64];

	prof_page_close(out, '}');
	prof_page_flush(out);
	if (!succeeded(out, out->sink.failure ? prof_no_memory() : NULL))
		return;
	snprintf(id, sizeof id, number == PROF_NONE ? "%s" : "%s-%zu", name, number);
	out->written += out->sink.size;
	prof_packer_start(&out->packer, id, &out->sink,
			  out->written > MOST_PLAIN_BYTES && out->sink.size >= LEAST_PACKED_BYTES);
}

void prof_page_key(struct prof_page_writer *out, const char *key)
{
	prof_page_text(out, key);
	prof_put_char(&out->sink, ':');
	out->follows_value = false;
}

/*
 * Ratios are much of a large page, which shows at most 4 digits of one below 1, and 3 decimals of
 * others. Digits that were cut never end in 0 or 5, so rounding them again gives the right result.
 */
static void put_ratio(struct prof_sink *sink, double value)
{
	int exponent = fabs(value) < 1 ? (int)floor(log10(fabs(value))) - 5 : -6;
	double scaled = fabs(value) * pow(10, -exponent);
	int64_t digits = llround(scaled);

	if (fabs(scaled - (double)digits) > 1e-6) {
		digits = (int64_t)scaled;
		digits += digits % 5 == 0;
	}
	prof_put_integer(sink, value < 0 ? -digits : digits);
	prof_put_char(sink, 'e');
	prof_put_integer(sink, exponent);
}

void prof_page_value(struct prof_page_writer *out, prof_value value)
{
	bool needs_quotes = value.type == PROF_INTEGER &&
			    (value.as.integer < -MOST_EXACT || value.as.integer > MOST_EXACT);

	begin_value(out);
	if (value.type == PROF_REAL && fabs(value.as.real) > 1e-20 && fabs(value.as.real) < 1000 &&
	    value.as.real != floor(value.as.real)) {
		put_ratio(&out->sink, value.as.real);
		return;
	}
	if (needs_quotes)
		prof_put_char(&out->sink, '"');
	prof_put_json_value(&out->sink, value, PROF_JSON_IN_HTML);
	if (needs_quotes)
		prof_put_char(&out->sink, '"');
}

void prof_page_time(struct prof_page_writer *out, double time)
{
	begin_value(out);
	prof_put_json_value(&out->sink, prof_real(time), PROF_JSON_IN_HTML);
}

void prof_page_text(struct prof_page_writer *out, const char *text)
{
	prof_page_value(out, prof_text(text ? text : ""));
}

void prof_page_member(struct prof_page_writer *out, const char *key, prof_value value)
{
	prof_page_key(out, key);
	prof_page_value(out, value);
}

void prof_page_scale(struct prof_page_writer *out, const char *key, const char *unit)
{
	static const char *const dimensions[] = {[PROF_DIMENSION_COUNT] = "count",
						 [PROF_DIMENSION_BYTES] = "bytes",
						 [PROF_DIMENSION_TIME] = "time"};
	struct prof_scale scale = prof_scale_of(unit);

	prof_page_key(out, key);
	prof_page_open(out, '{');
	prof_page_member(out, "dimension", prof_text(dimensions[scale.dimension]));
	prof_page_member(out, "factor", prof_number(scale.factor));
	prof_page_member(out, "step", prof_number(scale.step));
	prof_page_member(out, "decimals", prof_integer(scale.decimals));
	prof_page_member(out, "tail", prof_text(scale.tail));
	prof_page_key(out, "suffixes");
	prof_page_open(out, '[');
	for (const char *const *suffix = scale.suffixes; *suffix; suffix++)
		prof_page_text(out, *suffix);
	prof_page_close(out, ']');
	prof_page_close(out, '}');
}

void prof_page_id(struct prof_page_writer *out, size_t id)
{
	prof_page_value(out, prof_integer(id == PROF_NONE ? -1 : (int64_t)id));
}

prof_id prof_page_string(struct prof_page_writer *out, struct prof_span text)
{
	char cut[MOST_NAME_BYTES + 32];
	prof_id id = 0;

	if (text.size > MOST_NAME_BYTES) {
		size_t kept = prof_whole_graphemes(text, MOST_NAME_BYTES).size;

		/* The hash keeps apart names that differ only in what is cut. */
		snprintf(cut, sizeof cut, "%.*s... (#%08x)", (int)kept, text.at,
			 (unsigned)prof_hash_text(text));
		text = prof_span_of(cut);
	}
	return succeeded(out, prof_strings_add(&out->strings, text, &id)) ? id : 0;
}

const char *prof_group_name(enum prof_by by, struct prof_group group)
{
	const char *names[] = {[PROF_BY_FUNCTION] = group.function,
			       [PROF_BY_FILE] = group.file,
			       [PROF_BY_DIR] = group.dir,
			       [PROF_BY_OBJECT] = group.object};

	return *names[by] ? names[by] : PROF_UNKNOWN_NAME;
}

static prof_id label_of(struct prof_page_writer *out, const char *name, bool is_path, size_t width)
{
	out->scratch.size = 0;
	(is_path ? prof_put_short_path : prof_put_short_function)(&out->scratch, name, width);
	return prof_page_string(out, prof_span_of(prof_sink_text(&out->scratch)));
}

struct prof_page_labels prof_page_labels_of(struct prof_page_writer *out, const char *name,
					    bool is_path)
{
	prof_id whole = prof_page_string(out, prof_span_of(name));
	prof_id usual = label_of(out, name, is_path, LABEL_WIDTH);

	if (is_path)
		return (struct prof_page_labels){whole, usual, usual, usual};

	/* The shorter spellings are quicker to make from the first. */
	if (!out->error)
		name = out->strings.list.at[usual].at;

	struct prof_name_needs needs = prof_name_needs(&out->scratch, name);
	size_t brief = PROF_MIN(PROF_MAX(needs.clear, BRIEF_WIDTH), LABEL_WIDTH);
	struct prof_page_labels labels = {.whole = whole, .usual = usual};

	out->scratch.size = 0;
	prof_put_function_twice(&out->scratch, name, brief, PROF_MIN(needs.own, brief));

	const char *text = prof_sink_text(&out->scratch);
	struct prof_span both = {text, out->scratch.failure ? 0 : out->scratch.size};

	labels.brief = prof_page_string(out, prof_span_field(&both, '\0'));
	labels.own = prof_page_string(out, both);
	return labels;
}

static void add_labels(struct prof_page_writer *out, enum prof_by by, struct prof_group group)
{
	struct prof_sink name = {0};

	if (by == PROF_BY_FUNCTION)
		prof_put_label(&name, prof_group_name(by, group), group.object);
	else
		prof_put(&name, prof_group_name(by, group));

	struct prof_page_labels labels =
		prof_page_labels_of(out, prof_sink_text(&name), by != PROF_BY_FUNCTION);

	succeeded(out, prof_sink_close(&name, PROF_APPEND(&out->labels, labels)));
}

prof_id prof_page_place(struct prof_page_writer *out, enum prof_by by, struct prof_group group)
{
	prof_id name = prof_page_string(out, prof_span_of(prof_group_name(by, group)));
	prof_id file = prof_page_string(out, prof_span_of(group.file));
	prof_id object = prof_page_string(out, prof_span_of(group.object));
	prof_id location = 0, place = 0;

	if (!succeeded(out, prof_keys_add(&out->locations, prof_pair(file, object), &location)) ||
	    !succeeded(out, prof_keys_add(&out->places, prof_pair(name, location), &place)))
		return 0;
	if (place == out->labels.count)
		add_labels(out, by, group);
	return place;
}

void prof_page_spot(struct prof_page_writer *out, const prof_profile *profile, prof_id frame)
{
	const struct prof_frame *at = frame == PROF_NONE ? NULL : &profile->frames.at[frame];
	struct prof_group file = {
		.function = "", .file = at ? prof_string(profile, at->file) : "", .object = ""};

	prof_page_open(out, '[');
	prof_page_id(out, *file.file ? prof_page_place(out, PROF_BY_FILE, file) : PROF_NONE);
	prof_page_id(out, at ? at->line : 0);
	prof_page_close(out, ']');
}

prof_id prof_page_function(struct prof_page_writer *out, const prof_profile *profile,
			   prof_id function)
{
	struct prof_group group = {.function = "all", .file = "", .object = ""};

	if (function != PROF_NONE) {
		const struct prof_function *known = &profile->functions.at[function];

		known = &profile->functions.at[known->outermost];
		group.function = prof_string(profile, known->name);
		group.file = prof_string(profile, known->file);
		group.object = prof_string(profile, known->object);
	}
	return prof_page_place(out, PROF_BY_FUNCTION, group);
}

/* By location: its file, or else its object, with as many folders as tell it from the others. */
static prof_error *find_endings(const char **endings, const struct prof_page_writer *out)
{
	for (size_t i = 0; i < out->locations.list.count; i++) {
		uint64_t location = out->locations.list.at[i];
		const char *file = out->strings.list.at[location >> 32].at;

		endings[i] = *file ? file : out->strings.list.at[(prof_id)location].at;
	}
	return prof_cut_to_endings(endings, out->locations.list.count);
}

static void write_place(struct prof_page_writer *out, size_t place, const char *const *endings)
{
	uint64_t key = out->places.list.at[place], location = out->locations.list.at[(prof_id)key];
	struct prof_page_labels labels = out->labels.at[place];
	const prof_id spellings[] = {(prof_id)(key >> 32), labels.whole, labels.usual, labels.brief,
				     labels.own};
	size_t count = PROF_COUNT(spellings);

	while (count > 1 && spellings[count - 1] == spellings[count - 2])
		count--;
	prof_page_open(out, '[');
	prof_page_id(out, (prof_id)(location >> 32));
	prof_page_id(out, (prof_id)location);
	prof_page_id(out, prof_page_string(out, prof_span_of(endings[(prof_id)key])));
	for (size_t i = 0; i < count; i++)
		prof_page_id(out, spellings[i]);
	prof_page_close(out, ']');
}

void prof_page_names(struct prof_page_writer *out)
{
	const char **endings;

	succeeded(out, PROF_NEW(&endings, out->locations.list.count));
	if (!endings || out->error || !succeeded(out, find_endings(endings, out))) {
		free(endings);
		return;
	}
	prof_page_key(out, "places");
	prof_page_open(out, '[');
	for (size_t place = 0; place < out->labels.count; place++)
		write_place(out, place, endings);
	free(endings);
	prof_page_close(out, ']');

	prof_page_key(out, "strings");
	prof_page_open(out, '[');
	for (size_t string = 0; string < out->strings.list.count; string++)
		prof_page_text(out, out->strings.list.at[string].at);
	prof_page_close(out, ']');
}

prof_error *prof_page_end(struct prof_page_writer *out, prof_error *err)
{
	succeeded(out, err);
	prof_page_flush(out);
	prof_packer_clear(&out->packer);
	prof_strings_clear(&out->strings);
	prof_keys_clear(&out->locations);
	prof_keys_clear(&out->places);
	free(out->labels.at);
	err = prof_sink_close(&out->sink, prof_sink_close(&out->scratch, out->error));
	return prof_sink_close(&out->page, err);
}
