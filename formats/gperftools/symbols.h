/*
 * A symbolised profile, as `google-pprof --raw` writes it, has names in front instead of a memory
 * map behind:
 *
 *	--- symbol
 *	binary=PATH
 *	0xADDRESS OUTER--INLINED
 *	---
 *	--- profile
 */
#ifndef PROF_FORMATS_GPERFTOOLS_SYMBOLS_H
#define PROF_FORMATS_GPERFTOOLS_SYMBOLS_H

#include "formats/format.h"
#include "formats/raw-stacks.h"

/* It starts zeroed. */
struct prof_symbol_table {
	bool is_present;
	struct prof_keys addresses;
	PROF_ARRAY(const char *) names; /* by address */
	const char *binary;
	struct prof_arena arena;
};

/* For bids: take a table off @head, if it starts with one. False if @head ends inside it. */
bool prof_skip_symbol_table(struct prof_span *head);

/* Read the table, if @in starts with one. Bytes or lines may be read afterwards. */
prof_error *prof_read_symbol_table(struct prof_symbol_table *table, struct prof_input *in);

/*
 * Begin a snapshot, and add @stacks to it with the names that @table has for their addresses, which
 * are as recorded. @events is as for prof_raw_stacks_resolve().
 */
prof_error *prof_add_symbolised_stacks(prof_builder *builder, const struct prof_symbol_table *table,
				       struct prof_raw_stacks *stacks, const prof_id *events);

void prof_symbol_table_clear(struct prof_symbol_table *table);

#endif
