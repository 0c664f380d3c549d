#include "formats/ghc/bands.h"

#include "formats/ghc/places.h"
#include "formats/ghc/records.h"
#include "formats/hp/cost-centres.h"

#include <inttypes.h>

/* The log has one byte for the depth, and keeps the innermost cost centres. */
#define DEEPEST_STACK UINT8_MAX

struct namer {
	const struct ghc_bands *bands;
	prof_builder *builder;
	struct prof_input *in;
	prof_id *cost_centre_frames; /* by definition, once a stack has needed it */
	prof_id frames[DEEPEST_STACK + 1];
	size_t depth;
};

prof_error *prof_ghc_define(struct ghc_definitions *definitions, uint64_t key,
			    struct prof_span *payload, size_t count)
{
	struct prof_span strings = *payload;
	prof_id number;

	for (size_t i = 0; i < count; i++) {
		if (!memchr(payload->at, '\0', payload->size))
			return prof_fail(PROF_ERR_SYNTAX,
					 "a definition has %zu of the %zu strings that it needs", i,
					 count);
		prof_span_field(payload, '\0');
	}
	PROF_TRY(prof_keys_add(&definitions->keys, key, &number));
	if (number < definitions->strings.count)
		return NULL;
	strings.at = prof_arena_copy(&definitions->arena, strings);
	return strings.at ? PROF_APPEND(&definitions->strings, strings) : prof_no_memory();
}

static struct prof_ghc_place take_place(struct prof_span *strings)
{
	struct prof_ghc_place place;

	place.label = prof_span_field(strings, '\0');
	place.module = prof_span_field(strings, '\0');
	place.source = prof_span_field(strings, '\0');
	return place;
}

static prof_error *push_place(struct namer *namer, struct prof_ghc_place place)
{
	return prof_intern_ghc_place(namer->builder, &place, &namer->frames[namer->depth++]);
}

static prof_error *push_name(struct namer *namer, struct prof_span name)
{
	return push_place(namer, (struct prof_ghc_place){.label = name});
}

static prof_error *push_cost_centre(struct namer *namer, uint64_t id)
{
	const struct ghc_definitions *known = &namer->bands->cost_centres;
	prof_id number = prof_keys_find(&known->keys, id);

	if (number == PROF_NONE) {
		PROF_TRY(
			prof_input_flaw(namer->in, "cost centre %" PRIu64 " is never defined", id));
		return push_name(namer, prof_span_of(""));
	}

	prof_id *frame = &namer->cost_centre_frames[number];

	if (*frame == PROF_NONE) {
		struct prof_span strings = known->strings.at[number];
		struct prof_ghc_place place = take_place(&strings);

		PROF_TRY(prof_intern_ghc_place(namer->builder, &place, frame));
	}
	namer->frames[namer->depth++] = *frame;
	return NULL;
}

/* As in a .hp file, the root of all stacks is named only where it stands alone. */
static prof_error *push_stack(struct namer *namer, struct prof_span ids)
{
	struct prof_span root = prof_span_of("MAIN");

	if (!ids.size)
		return push_place(namer, (struct prof_ghc_place){.label = root, .module = root});
	while (ids.size)
		PROF_TRY(push_cost_centre(namer, prof_ghc_take_number(&ids, GHC_ID_SIZE)));
	return namer->depth == DEEPEST_STACK
		       ? push_name(namer, prof_span_of(PROF_GHC_UNKNOWN_CALLERS))
		       : NULL;
}

/* The three kinds that programs make, whose numbers are the same in every version; or NULL. */
static const char *kind_of_closure(struct prof_span digits)
{
	enum { FIRST_CONSTR = 1, FIRST_FUN = 8, FIRST_THUNK = 15, LAST_THUNK = 22 };
	uint64_t number;

	if (!prof_parse_u64(digits, &number) || number < FIRST_CONSTR || number > LAST_THUNK)
		return NULL;
	return number < FIRST_FUN ? "CONSTR" : number < FIRST_THUNK ? "FUN" : "THUNK";
}

/* Its type and its kind of closure stand as its callers, so that costs can be added up by those. */
static prof_error *push_info_table(struct namer *namer, struct prof_span strings)
{
	struct prof_span table = prof_span_field(&strings, '\0');
	const char *closure = kind_of_closure(prof_span_field(&strings, '\0'));
	struct prof_span type = prof_span_field(&strings, '\0');
	struct prof_ghc_place place = take_place(&strings);
	uint32_t *site_depth = &namer->builder->profile->site_depth;

	if (!place.label.size)
		place.label = table;
	PROF_TRY(push_place(namer, place));
	if (type.size)
		PROF_TRY(push_name(namer, type));
	if (closure)
		PROF_TRY(push_name(namer, prof_span_of(closure)));
	*site_depth = PROF_MAX(*site_depth, (uint32_t)namer->depth);
	return NULL;
}

static prof_error *push_label(struct namer *namer, struct prof_span label)
{
	const struct ghc_definitions *known = &namer->bands->info_tables;
	uint64_t address;
	prof_id number = prof_span_starts(label, "0x") && prof_parse_hex(label, &address)
				 ? prof_keys_find(&known->keys, address)
				 : PROF_NONE;

	return number == PROF_NONE ? push_name(namer, label)
				   : push_info_table(namer, known->strings.at[number]);
}

static prof_error *name_kind(struct namer *namer, enum ghc_band_kind kind, prof_id *stack_of_key)
{
	const struct prof_strings *names = &namer->bands->names[kind];

	for (size_t i = 0; i < names->list.count; i++) {
		namer->depth = 0;
		PROF_TRY((kind == GHC_STACK ? push_stack : push_label)(namer, names->list.at[i]));
		PROF_TRY(prof_intern_frames(namer->builder, namer->frames, namer->depth,
					    &stack_of_key[i * GHC_BAND_KINDS + kind]));
	}
	return NULL;
}

prof_error *prof_ghc_name_bands(prof_id **out, const struct ghc_bands *bands, prof_builder *builder,
				struct prof_input *in)
{
	struct namer namer = {.bands = bands, .builder = builder, .in = in};
	size_t most =
		PROF_MAX(bands->names[GHC_STACK].list.count, bands->names[GHC_LABEL].list.count);

	PROF_TRY(prof_new_ids(out, most * GHC_BAND_KINDS));

	prof_error *err =
		prof_new_ids(&namer.cost_centre_frames, bands->cost_centres.strings.count);

	for (enum ghc_band_kind kind = 0; !err && kind < GHC_BAND_KINDS; kind++)
		err = name_kind(&namer, kind, *out);
	free(namer.cost_centre_frames);
	return err;
}

static void clear_definitions(struct ghc_definitions *definitions)
{
	prof_keys_clear(&definitions->keys);
	free(definitions->strings.at);
	prof_arena_clear(&definitions->arena);
}

void prof_ghc_bands_clear(struct ghc_bands *bands)
{
	for (enum ghc_band_kind kind = 0; kind < GHC_BAND_KINDS; kind++)
		prof_strings_clear(&bands->names[kind]);
	clear_definitions(&bands->cost_centres);
	clear_definitions(&bands->info_tables);
}
