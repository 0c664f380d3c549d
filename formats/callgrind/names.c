#include "formats/callgrind/names.h"

#include "formats/callgrind/fields.h"
#include "formats/remarks.h"
#include "libprof/symbols/name.h"

#include <inttypes.h>

/* Ids below this index an array, which is then 16 MiB at worst. */
#define SMALL_IDS ((uint64_t)1 << 22)

/* The tables of fewer functions stay in the cache. */
#define MANY_FUNCTIONS 8192

static prof_id look_up(const struct prof_id_table *table, uint64_t id)
{
	if (id < SMALL_IDS)
		return prof_names_small(table, id);

	prof_id number = prof_keys_find(&table->large_ids, id);

	return number == PROF_NONE ? PROF_NONE : table->large.at[number];
}

static prof_error *define(struct prof_id_table *table, uint64_t id, prof_id string)
{
	prof_id number;

	if (id < SMALL_IDS) {
		PROF_TRY(PROF_EXTEND(&table->small, (size_t)id + 1, 0xff));
		table->small.at[id] = string;
		return NULL;
	}
	PROF_TRY(prof_keys_add(&table->large_ids, id, &number));
	PROF_TRY(PROF_EXTEND(&table->large, (size_t)number + 1, 0xff));
	table->large.at[number] = string;
	return NULL;
}

/* Take "(id)" off the front of @text, if it is there. */
static bool take_id(struct prof_span *text, uint64_t *id)
{
	const char *end = prof_span_end(*text), *at = text->at + 1;

	if (text->size < 3 || text->at[0] != '(')
		return false;
	while (at < end && (prof_is_digit(*at) || strchr("abcdefx", *at | 0x20)))
		at++;
	if (at == end || *at != ')' ||
	    !prof_callgrind_number(prof_span_between(text->at + 1, at), id))
		return false;
	*text = prof_span_between(at + 1, end);
	return true;
}

/* --compress-mangled=yes spells a context with references: "(4)'2'(7)". */
static prof_error *expand_context(struct prof_names *names, struct prof_span *text)
{
	const struct prof_id_table *table = &names->tables[PROF_FUNCTION_NAMES];
	struct prof_span rest = *text;

	names->scratch.size = 0;
	while (rest.size) {
		struct prof_span part = prof_span_field(&rest, '\''), after = part;
		uint64_t id;

		if (take_id(&after, &id) && !after.size && look_up(table, id) != PROF_NONE)
			part = names->builder->profile->strings.list.at[look_up(table, id)];
		if (names->scratch.size + part.size > PROF_LONGEST_LINE)
			return prof_fail(PROF_ERR_LIMIT,
					 "a name is longer than the limit of 16 MiB");
		prof_put_span(&names->scratch, part);
		if (rest.size)
			prof_put_char(&names->scratch, '\'');
	}
	*text = prof_span_of(prof_sink_text(&names->scratch));
	return names->scratch.failure ? prof_no_memory() : NULL;
}

static struct prof_span without_ordinal(struct prof_span name)
{
	const char *open = prof_span_ends(name, "]") ? memrchr(name.at, '[', name.size) : NULL;
	uint64_t number;

	if (!open || open == name.at || open[-1] != ' ')
		return name;

	struct prof_span ordinal = prof_span_between(open + 1, prof_span_end(name) - 1);

	if (!prof_parse_u64(prof_span_field(&ordinal, '/'), &number) ||
	    !prof_parse_u64(ordinal, &number))
		return name;
	return prof_span_between(name.at, open - 1);
}

static prof_error *intern(struct prof_names *names, enum prof_name_space space,
			  struct prof_span text, prof_id *string)
{
	if (space == PROF_FILE_NAMES && prof_span_starts(text, PROF_UNKNOWN_FILE_IN))
		text.size = 0;
	if (space != PROF_FUNCTION_NAMES)
		return prof_intern_path(names->builder, text, string);
	if (names->expands_contexts && text.size > 1 && text.at[0] == '(' &&
	    prof_is_digit(text.at[1]))
		PROF_TRY(expand_context(names, &text));
	return prof_intern_name(names->builder,
				names->strips_ordinals ? without_ordinal(text) : text, string);
}

prof_error *prof_names_resolve(struct prof_names *names, enum prof_name_space space,
			       struct prof_span value, prof_id *string)
{
	struct prof_id_table *table = &names->tables[space];
	uint64_t id;

	value = prof_span_trim(value);
	if (names->are_literal || !take_id(&value, &id))
		return intern(names, space, value, string);
	if (!value.size && (*string = look_up(table, id)) != PROF_NONE)
		return NULL;
	if (!value.size)
		PROF_TRY(
			prof_input_flaw(names->in, "the name (%" PRIu64 ") was never defined", id));
	names->uses_ids = true;
	PROF_TRY(intern(names, space, prof_span_trim(value), string));
	return define(table, id, *string);
}

static prof_error *tie_to_outermost(struct prof_names *names, prof_id function)
{
	prof_profile *profile = names->builder->profile;
	struct prof_function deeper = profile->functions.at[function];
	struct prof_span name = profile->strings.list.at[deeper.name],
			 level = prof_name_level(name.at);
	prof_id plain_name, outermost;

	if (!level.size)
		return NULL;
	names->scratch.size = 0;
	prof_put_span(&names->scratch, prof_span_between(name.at, level.at));
	prof_put(&names->scratch, prof_span_end(level));
	if (names->scratch.failure)
		return prof_no_memory();
	PROF_TRY(prof_intern(names->builder, prof_span_of(prof_sink_text(&names->scratch)),
			     &plain_name));

	/* Callgrind writes one level in a name, and no level may be another's outermost. */
	if (prof_name_level(prof_string(profile, plain_name)).size)
		return NULL;
	PROF_TRY(prof_intern_function(names->builder, plain_name, deeper.file, deeper.object,
				      &outermost));
	profile->functions.at[function].outermost = outermost;
	profile->has_recursion_levels = true;
	return NULL;
}

prof_error *prof_names_bind(struct prof_names *names, prof_id name, prof_id file, prof_id object)
{
	size_t known = names->builder->profile->functions.count;
	prof_id function;

	PROF_TRY(prof_intern_function(names->builder, name, file, object, &function));
	PROF_TRY(PROF_COVER(&names->latest, name));
	names->latest.at[name] = (struct prof_named_function){function, file, object, PROF_NONE};
	return function < known ? NULL : tie_to_outermost(names, function);
}

static void fetch_functions(const struct prof_names *names, uint64_t *ids, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		ids[i] = prof_names_small(&names->tables[PROF_FUNCTION_NAMES], ids[i]);
		if (ids[i] < names->latest.count)
			prof_fetch(&names->latest.at[ids[i]]);
	}
	for (size_t i = 0; i < count && prof_keeps_positions(names->builder->profile); i++) {
		const struct prof_named_function *callee =
			prof_names_latest(names, (prof_id)ids[i]);

		if (callee)
			prof_fetch_entry(names->builder, callee->id);
	}
}

const struct scanned_line *prof_names_fetch_callees(const struct prof_names *names,
						    const struct scanned_line *line,
						    const struct scanned_line *end)
{
	const struct prof_id_table *table = &names->tables[PROF_FUNCTION_NAMES];
	uint64_t ids[PROF_LOOK_AHEAD];
	size_t count = 0;

	if (table->small.count < MANY_FUNCTIONS)
		return end;
	for (; line != end && count < PROF_COUNT(ids); line = line_after(line)) {
		if (line->kind == CFN && line->count && line->numbers[0] < table->small.count)
			prof_fetch(&table->small.at[ids[count++] = line->numbers[0]]);
	}
	fetch_functions(names, ids, count);
	return line;
}

void prof_names_clear(struct prof_names *names)
{
	for (size_t space = 0; space < PROF_NAME_SPACES; space++) {
		free(names->tables[space].small.at);
		prof_keys_clear(&names->tables[space].large_ids);
		free(names->tables[space].large.at);
	}
	free(names->latest.at);
	free(names->scratch.bytes);
}
