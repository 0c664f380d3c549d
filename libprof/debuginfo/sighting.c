#include "libprof/debuginfo/sighting.h"

#include "libprof/debuginfo/contents.h"
#include "libprof/symbols/demangle.h"
#include "libprof/symbols/name.h"

#define SMALLEST_PAGE 4096

enum likeness { UNLIKE, ALIKE_BUT_FOR_SCOPE, ALIKE };

bool prof_binary_has_lines(const struct prof_binary *binary)
{
	return binary->units.count > 0;
}

static enum likeness compare_names(const char *full, struct prof_span brief)
{
	enum likeness best = UNLIKE;
	const char *end = full + strlen(full);

	for (const char *at = full;
	     brief.size && (at = memmem(at, (size_t)(end - at), brief.at, brief.size)); at++) {
		const char *after = at + brief.size;

		if (!strchr("(.[ ", *after) && !prof_suffix_size(after, PROF_SUFFIX_HASH))
			continue;
		if (at == full || at[-1] == ' ')
			return ALIKE;
		best = at[-1] == ':' ? ALIKE_BUT_FOR_SCOPE : best;
	}
	return best;
}

static prof_error *compare(enum likeness *likeness, struct prof_binary *binary,
			   struct prof_symbol *symbol, const char *function)
{
	const char *name;

	PROF_TRY(prof_symbol_name(binary, symbol, &name));
	/* A stub is not the function that it leads to. */
	*likeness = prof_span_ends(prof_span_of(function), "@plt")
			    ? UNLIKE
			    : compare_names(name, prof_symbol_unversioned(function));
	return NULL;
}

/* Take @guess for the link-time address, if the symbol there or one of its aliases agrees. */
static prof_error *try_address(struct prof_binary *binary, struct prof_sighting sighting,
			       uint64_t guess, uint64_t *linked)
{
	const struct prof_symbol *best = prof_symbol_at(binary, guess);
	enum likeness likeness = UNLIKE;

	if (!best || (sighting.has_offset && guess - best->extent.start != sighting.offset))
		return NULL;
	for (size_t i = (size_t)(best - binary->symbols.at) + 1;
	     likeness == UNLIKE && i-- && binary->symbols.at[i].extent.start == best->extent.start;)
		PROF_TRY(compare(&likeness, binary, &binary->symbols.at[i], sighting.function));
	if (likeness != UNLIKE)
		*linked = guess;
	return NULL;
}

static prof_error *search(struct prof_binary *binary, struct prof_sighting sighting,
			  uint64_t *linked)
{
	for (size_t i = 0; i < binary->symbols.count && !*linked; i++) {
		uint64_t guess = binary->symbols.at[i].extent.start + sighting.offset;

		if ((guess - sighting.address) % SMALLEST_PAGE == 0)
			PROF_TRY(try_address(binary, sighting, guess, linked));
	}
	return NULL;
}

prof_error *prof_binary_find_sighting(struct prof_binary *binary, struct prof_sighting sighting,
				      bool may_search, uint64_t *linked)
{
	uint64_t guess;

	*linked = 0;
	if (prof_binary_address(binary, sighting.address, &guess))
		PROF_TRY(try_address(binary, sighting, guess, linked));
	if (!*linked)
		PROF_TRY(try_address(binary, sighting, sighting.address, linked));
	return may_search && sighting.has_offset ? search(binary, sighting, linked) : NULL;
}

prof_error *prof_binary_brief_name(struct prof_binary *binary, uint64_t linked,
				   struct prof_span *name)
{
	struct prof_symbol *symbol = prof_symbol_at(binary, linked);
	const char *full;

	if (!symbol)
		return NULL;
	PROF_TRY(prof_symbol_name(binary, symbol, &full));

	struct prof_name parts = prof_name_parse(full);

	*name = prof_is_mangled(prof_span_of(symbol->name))
			? prof_span_between(parts.scope.at, prof_span_end(parts.own))
			: prof_span_of(full);
	return NULL;
}

prof_error *prof_binary_has_function(struct prof_binary *binary, const char *function, bool *has)
{
	enum likeness likeness = UNLIKE;

	for (size_t i = 0; i < binary->symbols.count && likeness != ALIKE; i++)
		PROF_TRY(compare(&likeness, binary, &binary->symbols.at[i], function));
	*has = likeness == ALIKE;
	return NULL;
}
