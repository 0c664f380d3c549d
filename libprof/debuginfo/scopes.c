/* The functions of a unit, and what was inlined into them. */
#include "libprof/debuginfo/contents.h"
#include "libprof/symbols/demangle.h"
#include "libprof/symbols/name.h"

#include <dwarf.h>

struct visit {
	Dwarf_Die die;
	prof_id scope; /* the one that it is in */
};

/* Clang describes calls only when it optimises, and only then does a variable move about. */
static bool shows_optimisation(Dwarf_Die *die, int tag)
{
	Dwarf_Attribute location;

	if (tag == DW_TAG_subprogram)
		return dwarf_hasattr(die, DW_AT_call_all_calls) ||
		       dwarf_hasattr(die, DW_AT_GNU_all_call_sites);
	if (tag != DW_TAG_variable || !dwarf_attr(die, DW_AT_location, &location))
		return false;
	return location.form == DW_FORM_sec_offset || location.form == DW_FORM_loclistx;
}

/* Make a scope of a function that has code, and move @visit into it. */
static prof_error *enter(const struct prof_binary *binary, struct prof_unit *unit,
			 struct visit *visit, bool is_inlined)
{
	struct prof_scope scope = {.die = visit->die,
				   .caller = is_inlined ? visit->scope : PROF_NONE};
	size_t first = unit->scope_map.count;

	/* In a discarded function, offsets from address 0 may look like real addresses. */
	if (is_inlined && visit->scope == PROF_NONE)
		return NULL;
	PROF_TRY(prof_map_die(binary, &unit->scope_map, &visit->die, unit->scopes.count));
	if (unit->scope_map.count == first) {
		visit->scope = scope.caller;
		return NULL;
	}
	scope.entry = unit->scope_map.at[first].extent.start;
	visit->scope = (prof_id)unit->scopes.count;
	return PROF_APPEND(&unit->scopes, scope);
}

typedef PROF_ARRAY(struct visit) visits;

static prof_error *add_first_child(visits *pending, struct visit parent)
{
	struct visit child = {.scope = parent.scope};
	int result = dwarf_child(&parent.die, &child.die);

	if (result < 0)
		return prof_unreadable("an entry in .debug_info");
	return result ? NULL : PROF_APPEND(pending, child);
}

static prof_error *visit_next(const struct prof_binary *binary, struct prof_unit *unit,
			      visits *pending)
{
	struct visit visit = *PROF_LAST(pending);
	int tag = dwarf_tag(&visit.die);
	int result = dwarf_siblingof(&visit.die, &PROF_LAST(pending)->die);

	if (result < 0)
		return prof_unreadable("an entry in .debug_info");
	if (result)
		pending->count--;
	unit->is_optimised = unit->is_optimised || shows_optimisation(&visit.die, tag);
	if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine)
		PROF_TRY(enter(binary, unit, &visit, tag == DW_TAG_inlined_subroutine));
	return add_first_child(pending, visit);
}

prof_error *prof_read_scopes(const struct prof_binary *binary, struct prof_unit *unit)
{
	visits pending = {0};
	prof_error *err = add_first_child(&pending, (struct visit){unit->tree, PROF_NONE});

	while (!err && pending.count)
		err = visit_next(binary, unit, &pending);
	free(pending.at);
	return err ? err : prof_stretches_flatten(&unit->scope_map);
}

/* Whether @symbol is that of a copy or fragment of the C function @name: "parse.part.0". */
static bool is_clone_of(const char *symbol, const char *name)
{
	struct prof_span rest = prof_span_of(symbol);

	return name && prof_span_skip(&rest, name) && prof_suffix_size(rest.at, PROF_SUFFIX_CLONE);
}

/* The symbol comes first: it is what Valgrind shows, and DWARF has no full name for a static. */
static prof_error *find_name(struct prof_binary *binary, struct prof_scope *scope)
{
	const char *name = prof_die_text(&scope->die, DW_AT_name);
	const char *linked = prof_die_text(&scope->die, DW_AT_linkage_name);
	struct prof_symbol *symbol = prof_symbol_at(binary, scope->entry);

	if (scope->caller == PROF_NONE && symbol && !is_clone_of(symbol->name, name))
		return prof_symbol_name(binary, symbol, &scope->name);
	if (!linked)
		linked = prof_die_text(&scope->die, DW_AT_MIPS_linkage_name);
	if (!prof_is_mangled(prof_span_of(linked))) {
		scope->name = name;
		return NULL;
	}
	scope->name = prof_demangle(&binary->names, prof_span_of(linked));
	return scope->name ? NULL : prof_no_memory();
}

prof_error *prof_scope_name(struct prof_binary *binary, struct prof_scope *scope, const char **name)
{
	if (!scope->name) {
		PROF_TRY(prof_binary_tolerate(binary, prof_load_die(binary, &scope->die)));
		PROF_TRY(find_name(binary, scope));
	}
	*name = scope->name;
	return NULL;
}
