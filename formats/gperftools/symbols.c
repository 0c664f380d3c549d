#include "formats/gperftools/symbols.h"

#include "libprof/symbols/demangle.h"

#include <inttypes.h>

#define RULE "---"
#define INLINED "--"
/* The header of a CPU profile, in bytes. */
#define ENOUGH_TO_BID 40

struct naming {
	prof_builder *builder;
	const struct prof_symbol_table *table;
	struct prof_arena arena;
};

/* Take "--- symbol" off @head. Comments and warnings, which start with '%', may come before it. */
static bool skip_heading(struct prof_span *head)
{
	struct prof_span line;

	do
		line = prof_span_trim(prof_span_field(head, '\n'));
	while (head->size && (!line.size || *line.at == '%'));
	return prof_span_skip(&line, RULE) && prof_span_is(prof_span_trim(line), "symbol");
}

/* The table ends at a bare rule, or at one such as "--- heap", which may also follow that. */
bool prof_skip_symbol_table(struct prof_span *head)
{
	struct prof_span rest = *head;

	if (!skip_heading(&rest))
		return true;
	while (rest.size && !prof_span_starts(rest, RULE))
		prof_span_field(&rest, '\n');
	while (prof_span_starts(rest, RULE))
		prof_span_field(&rest, '\n');
	*head = rest;
	return rest.size >= ENOUGH_TO_BID;
}

static prof_error *read_entry(struct prof_symbol_table *table, struct prof_span line)
{
	struct prof_span rest = line;
	uint64_t address;
	prof_id id;

	if (prof_span_skip(&rest, "binary=")) {
		table->binary = prof_arena_copy(&table->arena, prof_span_trim(rest));
		return table->binary ? NULL : prof_no_memory();
	}
	if (!prof_span_starts(line, "0x") && (!line.size || prof_span_find(line, "=")))
		return NULL;
	if (!prof_parse_hex(prof_span_word(&rest), &address))
		return prof_fail(PROF_ERR_SYNTAX,
				 "expected an address and its name, found \"%.*s\"",
				 PROF_QUOTE(line));
	PROF_TRY(prof_keys_add(&table->addresses, address, &id));
	PROF_TRY(PROF_EXTEND(&table->names, (size_t)id + 1, 0));
	table->names.at[id] = prof_arena_copy(&table->arena, prof_span_trim(rest));
	return table->names.at[id] ? NULL : prof_no_memory();
}

prof_error *prof_read_symbol_table(struct prof_symbol_table *table, struct prof_input *in)
{
	struct prof_span head = prof_input_head(in), line;

	if (!(table->is_present = skip_heading(&head)))
		return NULL;
	while (prof_input_line_before_bytes(in, &line) &&
	       !prof_span_starts(prof_span_trim(line), RULE))
		continue;
	while (!prof_span_starts(prof_input_peek(in, strlen(RULE)), RULE)) {
		if (!prof_input_line_before_bytes(in, &line))
			return prof_fail(PROF_ERR_SYNTAX,
					 "cut short: the file ends among its symbols, before any "
					 "costs");
		PROF_TRY(read_entry(table, prof_span_trim(line)));
	}
	while (prof_span_starts(prof_input_peek(in, strlen(RULE)), RULE) &&
	       prof_input_line_before_bytes(in, &line))
		continue;
	return NULL;
}

/* Take the last name off @names. C++'s operator-- holds the separator. */
static struct prof_span take_innermost(struct prof_span *names)
{
	const char *end = prof_span_end(*names);

	for (; names->size; names->size--) {
		if (prof_span_ends(*names, INLINED) && prof_span_end(*names) < end &&
		    !prof_span_ends(*names, "operator" INLINED)) {
			const char *start = prof_span_end(*names);

			names->size -= strlen(INLINED);
			return prof_span_between(start, end);
		}
	}
	return prof_span_between(names->at, end);
}

/* google-pprof may put a function's own address after its name, as in "main<0000000000001216>". */
static struct prof_span without_address(struct prof_span name)
{
	const char *open = memrchr(name.at, '<', name.size);
	uint64_t address;

	if (!open || !prof_span_ends(name, ">"))
		return name;

	struct prof_span digits = prof_span_between(open + 1, prof_span_end(name) - 1);

	return (digits.size == 16 || (digits.size == 8 && *digits.at == '0')) &&
			       prof_parse_hex(digits, &address)
		       ? prof_span_between(name.at, open)
		       : name;
}

static prof_error *name_address(void *data, uint64_t address, struct prof_frame_list *frames)
{
	struct naming *naming = data;
	const struct prof_symbol_table *table = naming->table;
	prof_id id = prof_keys_find(&table->addresses, address);
	prof_location place = {.address = address};

	/* A profile fetched from a server has return addresses, and its table the calls. */
	if (id == PROF_NONE)
		id = prof_keys_find(&table->addresses, address - 1);

	struct prof_span names = prof_span_of(id == PROF_NONE ? "" : table->names.at[id]);

	do {
		struct prof_span name = without_address(take_innermost(&names));

		place.function = name.size
					 ? prof_demangle(&naming->arena, name)
					 : prof_arena_printf(&naming->arena, "0x%" PRIx64, address);
		if (!place.function)
			return prof_no_memory();
		PROF_TRY(prof_frame_list_add(frames, naming->builder, &place));
	} while (names.size);
	return NULL;
}

prof_error *prof_add_symbolised_stacks(prof_builder *builder, const struct prof_symbol_table *table,
				       struct prof_raw_stacks *stacks, const prof_id *events)
{
	struct naming naming = {.builder = builder, .table = table};

	PROF_TRY(prof_intern(builder, prof_span_of(table->binary), &builder->labels.command));
	PROF_TRY(prof_builder_begin(builder));

	prof_error *err = prof_raw_stacks_resolve(stacks, builder, events, name_address, &naming);

	prof_arena_clear(&naming.arena);
	return err;
}

void prof_symbol_table_clear(struct prof_symbol_table *table)
{
	prof_keys_clear(&table->addresses);
	free(table->names.at);
	prof_arena_clear(&table->arena);
}
