#include "libprof/options/options.h"

#include "libprof/base/arena.h"
#include "libprof/base/array.h"
#include "libprof/base/number.h"
#include "libprof/base/suggest.h"
#include "libprof/options/patterns.h"

#include <stdio.h>

#define MESSAGE_SIZE 2048
#define MOST_CHOICES 16

enum type { FLAG, TEXT, COUNT, NUMBER, PERCENT, CHOICE, LIST, PATTERNS, PAIRS, KEYED_PATTERNS };

static const struct definition {
	prof_option_info info;
	enum type type;
} registry[] = {
#define OPTION(id, key, type, argument, help) {{key, argument, help, (type) >= LIST}, type},
#include "libprof/options/registry.def"
#undef OPTION
};

struct setting {
	PROF_ARRAY(const char *) values;
	size_t count; /* of a COUNT, or the position of a CHOICE */
	double number;
};

struct prof_options {
	struct setting settings[PROF_OPTION_COUNT];
	struct prof_arena arena;
	prof_message_fn *on_message;
	void *message_data;
	prof_progress_fn *on_progress;
	void *progress_data;
};

prof_error *prof_options_new(prof_options **out)
{
	return PROF_NEW(out, 1);
}

void prof_options_free(prof_options *opts)
{
	if (!opts)
		return;
	for (size_t key = 0; key < PROF_OPTION_COUNT; key++)
		free(opts->settings[key].values.at);
	prof_arena_clear(&opts->arena);
	free(opts);
}

const prof_option_info *prof_option_at(size_t index)
{
	return index < PROF_OPTION_COUNT ? &registry[index].info : NULL;
}

static enum prof_key find_key(const char *name)
{
	enum prof_key key = 0;

	while (key < PROF_OPTION_COUNT && strcmp(registry[key].info.key, name) != 0)
		key++;
	return key;
}

static prof_error *unknown_key(const char *name)
{
	const char *keys[PROF_OPTION_COUNT];

	for (size_t key = 0; key < PROF_OPTION_COUNT; key++)
		keys[key] = registry[key].info.key;
	return prof_unknown_name("option", name, keys, PROF_OPTION_COUNT);
}

static bool is_choice(const char *choice, const char *value)
{
	size_t stem = strcspn(choice, ":");

	return choice[stem] ? strncmp(choice, value, stem + 1) == 0 && value[stem + 1]
			    : strcmp(choice, value) == 0;
}

static prof_error *parse_choice(const prof_option_info *info, const char *value, size_t *position)
{
	char words[256], what[64], *rest = words;
	const char *choices[MOST_CHOICES];
	size_t count = 0;

	snprintf(words, sizeof words, "%s", info->argument);
	for (; rest && count < MOST_CHOICES; count++) {
		choices[count] = strsep(&rest, "|");
		if (is_choice(choices[count], value)) {
			*position = count;
			return NULL;
		}
	}
	snprintf(what, sizeof what, "--%s value", info->key);
	return prof_unknown_name(what, value, choices, count);
}

static prof_error *expected(const prof_option_info *info, const char *what, const char *value)
{
	return prof_fail(PROF_ERR_USAGE, "--%s: expected %s, found \"%.80s\"", info->key, what,
			 value);
}

static prof_error *parse(const struct definition *option, const char *value, struct setting *into)
{
	struct prof_span text = prof_span_of(value);
	uint64_t count;

	switch (option->type) {
	case COUNT:
		if (!prof_parse_u64(text, &count) || count > SIZE_MAX / 2)
			return expected(&option->info, "a whole number", value);
		into->count = (size_t)count;
		return NULL;
	case NUMBER:
		if (!prof_parse_real(text, &into->number) || into->number < 0)
			return expected(&option->info, "a number that is not negative", value);
		return NULL;
	case PERCENT:
		text.size -= prof_span_ends(text, "%");
		if (!prof_parse_real(text, &into->number) || into->number < 0 || into->number > 100)
			return expected(&option->info, "a percentage from 0 to 100", value);
		return NULL;
	case CHOICE:
		return parse_choice(&option->info, value, &into->count);
	case PATTERNS:
		return prof_pattern_check(option->info.key, value);
	case PAIRS:
	case KEYED_PATTERNS:
		if (value[0] == '=' || !strchr(value, '='))
			return expected(&option->info, option->info.argument, value);
		return option->type == PAIRS
			       ? NULL
			       : prof_pattern_check(option->info.key, strchr(value, '=') + 1);
	default:
		return NULL;
	}
}

static prof_error *set(prof_options *opts, enum prof_key key, const char *value)
{
	struct setting *setting = &opts->settings[key], parsed = {0};

	PROF_TRY(parse(&registry[key], value, &parsed));
	PROF_TRY(PROF_RESERVE(&setting->values, 1));
	value = prof_arena_copy(&opts->arena, prof_span_of(value));
	if (!value)
		return prof_no_memory();
	if (!registry[key].info.repeatable)
		setting->values.count = 0;
	setting->values.at[setting->values.count++] = value;
	setting->count = parsed.count;
	setting->number = parsed.number;
	return NULL;
}

prof_error *prof_options_set(prof_options *opts, const char *key, const char *value)
{
	enum prof_key found = find_key(key);

	if (found == PROF_OPTION_COUNT)
		return unknown_key(key);
	if (registry[found].type == FLAG && value)
		return prof_fail(PROF_ERR_USAGE, "--%s takes no value", key);
	if (registry[found].type != FLAG && !value)
		return prof_fail(PROF_ERR_USAGE, "--%s needs a value", key);
	PROF_TRY(set(opts, found, value ? value : ""));
	return found == PROF_OPT_FAIL_LEAK ? set(opts, PROF_OPT_GROWTH, "") : NULL;
}

const char *prof_options_get(const prof_options *opts, const char *key)
{
	enum prof_key found = find_key(key);

	return found == PROF_OPTION_COUNT ? NULL : prof_option_text(opts, found, NULL);
}

void prof_option_remove(prof_options *opts, enum prof_key key)
{
	opts->settings[key].values.count = 0;
}

void prof_options_unset(prof_options *opts, const char *key)
{
	enum prof_key found = find_key(key);

	if (found < PROF_OPTION_COUNT)
		prof_option_remove(opts, found);
}

static prof_error *take_key(prof_options *opts, const prof_options *from, enum prof_key key)
{
	const char *value;

	prof_option_remove(opts, key);
	for (size_t i = 0; (value = prof_option_item(from, key, i)); i++)
		PROF_TRY(set(opts, key, value));
	return NULL;
}

prof_error *prof_options_take_choice(prof_options *opts, const prof_options *from)
{
	for (enum prof_key key = PROF_OPT_SNAPSHOT; key < PROF_OPT_BY; key++)
		PROF_TRY(take_key(opts, from, key));
	return take_key(opts, from, PROF_OPT_RENAME);
}

prof_error *prof_options_copy(prof_options **out, const prof_options *opts)
{
	prof_error *err = prof_options_new(out);

	if (!*out || !opts)
		return err;
	prof_options_on_message(*out, opts->on_message, opts->message_data);
	prof_options_on_progress(*out, opts->on_progress, opts->progress_data);
	for (enum prof_key key = 0; !err && key < PROF_OPTION_COUNT; key++)
		err = take_key(*out, opts, key);
	if (err) {
		prof_options_free(*out);
		*out = NULL;
	}
	return err;
}

bool prof_option_given(const prof_options *opts, enum prof_key key)
{
	return opts && opts->settings[key].values.count;
}

const char *prof_option_text(const prof_options *opts, enum prof_key key, const char *fallback)
{
	return prof_option_given(opts, key) ? *PROF_LAST(&opts->settings[key].values) : fallback;
}

bool prof_option_is(const prof_options *opts, enum prof_key key, const char *value)
{
	return prof_option_given(opts, key) && strcmp(prof_option_text(opts, key, ""), value) == 0;
}

size_t prof_option_count(const prof_options *opts, enum prof_key key, size_t fallback)
{
	return prof_option_given(opts, key) ? opts->settings[key].count : fallback;
}

size_t prof_option_choice(const prof_options *opts, enum prof_key key, size_t fallback)
{
	return prof_option_count(opts, key, fallback);
}

double prof_option_number(const prof_options *opts, enum prof_key key, double fallback)
{
	return prof_option_given(opts, key) ? opts->settings[key].number : fallback;
}

const char *prof_option_item(const prof_options *opts, enum prof_key key, size_t index)
{
	if (!opts || index >= opts->settings[key].values.count)
		return NULL;
	return opts->settings[key].values.at[index];
}

bool prof_for_people(const prof_options *opts)
{
	return prof_option_is(opts, PROF_OPT_FORMAT, "text") ||
	       prof_option_is(opts, PROF_OPT_FORMAT, "markdown");
}

bool prof_is_gate(const prof_options *opts)
{
	return prof_option_given(opts, PROF_OPT_FAIL_ABOVE) ||
	       prof_option_given(opts, PROF_OPT_FAIL_GROWTH) ||
	       prof_option_given(opts, PROF_OPT_FAIL_ROW_GROWTH) ||
	       prof_option_given(opts, PROF_OPT_FAIL_LEAK) ||
	       prof_option_given(opts, PROF_OPT_FAIL_UNDER);
}

bool prof_is_strict(const prof_options *opts)
{
	return prof_option_given(opts, PROF_OPT_STRICT) || prof_is_gate(opts);
}

void prof_options_on_message(prof_options *opts, prof_message_fn *fn, void *data)
{
	opts->on_message = fn;
	opts->message_data = data;
}

void prof_options_on_progress(prof_options *opts, prof_progress_fn *fn, void *data)
{
	opts->on_progress = fn;
	opts->progress_data = data;
}

PROF_PRINTF(3, 0)
static void tell(const prof_options *opts, prof_severity severity, const char *format, va_list args)
{
	char raw[MESSAGE_SIZE], clean[PROF_PRINTABLE_SIZE(MESSAGE_SIZE)];

	if (!opts || !opts->on_message)
		return;
	vsnprintf(raw, sizeof raw, format, args);
	prof_make_printable(clean, raw, false);
	opts->on_message(opts->message_data, severity, clean);
}

void prof_note(const prof_options *opts, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	tell(opts, PROF_NOTE, format, args);
	va_end(args);
}

void prof_warn(const prof_options *opts, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	tell(opts, PROF_WARNING, format, args);
	va_end(args);
}

void prof_progress(const prof_options *opts, const char *name, uint64_t done, uint64_t size)
{
	if (opts && opts->on_progress)
		opts->on_progress(opts->progress_data, name, done, size);
}
