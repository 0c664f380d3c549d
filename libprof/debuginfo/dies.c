/* The attributes of DWARF's entries, which libdw calls DIEs. */
#include "libprof/debuginfo/contents.h"

#include <dwarf.h>

/* As far as dwarf_attr_integrate() goes. */
#define LONGEST_CHAIN 16
/* The margin of prof_require_headroom() holds this many abbreviations. */
#define ABBREVIATIONS_IN_MARGIN 1024

uint64_t prof_die_number(Dwarf_Die *die, unsigned attribute)
{
	Dwarf_Attribute value;
	Dwarf_Word number;

	return dwarf_formudata(dwarf_attr_integrate(die, attribute, &value), &number) ? 0 : number;
}

const char *prof_die_text(Dwarf_Die *die, unsigned attribute)
{
	Dwarf_Attribute value;

	return dwarf_formstring(dwarf_attr_integrate(die, attribute, &value));
}

prof_error *prof_map_die(const struct prof_binary *binary, prof_stretches *map, Dwarf_Die *die,
			 size_t owner)
{
	Dwarf_Addr base, start, end;
	ptrdiff_t next = dwarf_ranges(die, 0, &base, &start, &end);

	/* An address that cannot be read passes for no address. */
	if (!next && dwarf_hasattr(die, DW_AT_high_pc))
		return prof_unreadable("an address in .debug_info");
	for (; next > 0; next = dwarf_ranges(die, next, &base, &start, &end)) {
		if (start < end && prof_stretches_find(&binary->code, start) != PROF_NONE)
			PROF_TRY(PROF_APPEND(map,
					     (struct prof_stretch){{start, end}, (prof_id)owner}));
	}
	return next ? prof_unreadable("a list of address ranges") : NULL;
}

prof_error *prof_load_abbreviations(Dwarf_Die *die)
{
	for (size_t count = 0, offset = 0, size = 0;; count++, offset += size) {
		if (count % ABBREVIATIONS_IN_MARGIN == 0) /* and their hash table may double */
			PROF_TRY(prof_require_headroom(count * 64));

		const Dwarf_Abbrev *abbreviation = dwarf_getabbrev(die, offset, &size);

		if (!abbreviation)
			return prof_unreadable(".debug_abbrev");
		/* NOLINTNEXTLINE(performance-no-int-to-ptr): libdw's own constant */
		if (abbreviation == DWARF_END_ABBREV)
			return NULL;
	}
}

/* The want of the file that dwz made is a flaw already, and is no damage. */
static bool is_in_missing_file(const struct prof_binary *binary, const Dwarf_Attribute *value)
{
	return !binary->shared_dwarf &&
	       (value->form == DW_FORM_GNU_ref_alt || value->form == DW_FORM_GNU_strp_alt ||
		value->form == DW_FORM_ref_sup4 || value->form == DW_FORM_ref_sup8 ||
		value->form == DW_FORM_strp_sup);
}

static bool stays_in_unit(const Dwarf_Attribute *reference)
{
	return reference->form >= DW_FORM_ref1 && reference->form <= DW_FORM_ref_udata;
}

static prof_error *check_texts(const struct prof_binary *binary, Dwarf_Die *die)
{
	static const unsigned texts[] = {DW_AT_name, DW_AT_linkage_name, DW_AT_comp_dir};
	Dwarf_Attribute value;

	for (size_t i = 0; i < PROF_COUNT(texts); i++) {
		if (dwarf_attr(die, texts[i], &value) && !is_in_missing_file(binary, &value) &&
		    !dwarf_formstring(&value))
			return prof_unreadable("a name in .debug_info");
	}
	return NULL;
}

prof_error *prof_load_die(const struct prof_binary *binary, Dwarf_Die *die)
{
	Dwarf_Die next = *die;
	Dwarf_Attribute reference;

	for (int i = 0; i <= LONGEST_CHAIN && dwarf_tag(&next) != DW_TAG_invalid; i++) {
		PROF_TRY(check_texts(binary, &next));
		if ((!dwarf_attr(&next, DW_AT_abstract_origin, &reference) &&
		     !dwarf_attr(&next, DW_AT_specification, &reference)) ||
		    is_in_missing_file(binary, &reference))
			return NULL;
		if (!stays_in_unit(&reference) || reference.cu != die->cu)
			PROF_TRY(prof_require_headroom(0));
		if (!dwarf_formref_die(&reference, &next))
			break;
	}
	return prof_unreadable("a reference in .debug_info");
}
