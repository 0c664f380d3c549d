/*
 * What the bands and ticks of an event log are charged to. They name cost centres by number and
 * info tables by address, and those may be defined later. So each gets a key when it is met, and
 * the keys become stacks at the end.
 */
#ifndef PROF_FORMATS_GHC_BANDS_H
#define PROF_FORMATS_GHC_BANDS_H

#include "formats/input/input.h"
#include "libprof/model/builder.h"

#define GHC_ID_SIZE 4

enum ghc_band_kind {
	GHC_STACK, /* the numbers of cost centres as the log has them, innermost first */
	GHC_LABEL, /* a name; under -hi, the address of an info table */
	GHC_BAND_KINDS
};

/* By number or address: the strings of a definition, each with its NUL. */
struct ghc_definitions {
	struct prof_keys keys;
	PROF_ARRAY(struct prof_span) strings;
	struct prof_arena arena;
};

/* A zeroed one is empty. */
struct ghc_bands {
	struct prof_strings names[GHC_BAND_KINDS];
	struct ghc_definitions cost_centres; /* label, module and source */
	struct ghc_definitions info_tables; /* name, closure type, type, label, module and source */
};

/* Take @count strings off @payload. The first definition of a key holds. */
prof_error *prof_ghc_define(struct ghc_definitions *definitions, uint64_t key,
			    struct prof_span *payload, size_t count);

static inline prof_error *prof_ghc_band_key(struct ghc_bands *bands, enum ghc_band_kind kind,
					    struct prof_span name, prof_id *key)
{
	PROF_TRY(prof_strings_add(&bands->names[kind], name, key));
	if (*key >= PROF_NONE / GHC_BAND_KINDS)
		return prof_too_many_items();
	*key = *key * GHC_BAND_KINDS + kind;
	return NULL;
}

/* Point *@out at the stack of each key. Release it with free(), even if this fails. */
prof_error *prof_ghc_name_bands(prof_id **out, const struct ghc_bands *bands, prof_builder *builder,
				struct prof_input *in);

void prof_ghc_bands_clear(struct ghc_bands *bands);

#endif
