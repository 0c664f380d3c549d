/* DWARF's compilation units. */
#include "libprof/base/path.h"
#include "libprof/debuginfo/contents.h"

#include <dwarf.h>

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

	for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;) {
		if (start < end && prof_stretches_find(&binary->code, start) != PROF_NONE)
			PROF_TRY(PROF_APPEND(map,
					     (struct prof_stretch){{start, end}, (prof_id)owner}));
	}
	return NULL;
}

prof_error *prof_list_units(struct prof_binary *binary)
{
	struct prof_unit unit = {0};
	Dwarf_CU *cursor = NULL;
	uint8_t type;

	while (!dwarf_get_units(binary->dwarf, cursor, &cursor, NULL, &type, &unit.die,
				&unit.tree)) {
		if ((type != DW_UT_compile && type != DW_UT_skeleton) ||
		    !dwarf_hasattr(&unit.die, DW_AT_stmt_list))
			continue;
		if (!unit.tree.addr)
			unit.tree = unit.die;
		PROF_TRY(prof_map_die(binary, &binary->unit_map, &unit.die, binary->units.count));
		PROF_TRY(PROF_APPEND(&binary->units, unit));
	}
	return prof_stretches_flatten(&binary->unit_map);
}

/* libdw joins a file to its folder, but that may still be relative to the compiler's. */
static char *full_path(struct prof_arena *arena, const char *directory, const char *name)
{
	size_t size = directory ? strlen(directory) : 0;
	bool is_whole =
		*name == '/' || !size || (!strncmp(name, directory, size) && name[size] == '/');
	char *path = is_whole ? prof_arena_copy(arena, prof_span_of(name))
			      : prof_arena_printf(arena, "%s/%s", directory, name);

	if (path)
		path[prof_path_normalise(path, strlen(path))] = '\0';
	return path;
}

static prof_error *read_files(struct prof_binary *binary, struct prof_unit *unit)
{
	const char *directory = prof_die_text(&unit->die, DW_AT_comp_dir);
	Dwarf_Files *files;
	size_t count;

	if (dwarf_getsrcfiles(&unit->die, &files, &count) != 0)
		return prof_fail(PROF_ERR_SYNTAX, "cannot read the line table: %s",
				 dwarf_errmsg(-1));
	PROF_TRY(PROF_EXTEND(&unit->files, count, 0));
	for (size_t i = 0; i < count; i++) {
		const char *name = dwarf_filesrc(files, i, NULL, NULL);

		if (name && strcmp(name, "???") != 0 &&
		    !(unit->files.at[i] = full_path(&binary->names, directory, name)))
			return prof_no_memory();
	}
	return NULL;
}

prof_error *prof_declaring_file(struct prof_binary *binary, const struct prof_unit *unit,
				Dwarf_Die *die, const char **path)
{
	Dwarf_Attribute attribute;
	Dwarf_Word index;
	Dwarf_Die other;
	Dwarf_Files *files;

	*path = NULL;
	if (dwarf_formudata(dwarf_attr_integrate(die, DW_AT_decl_file, &attribute), &index) != 0)
		return NULL;
	if (attribute.cu == unit->tree.cu) {
		*path = prof_unit_file(unit, index);
		return NULL;
	}

	/* Link-time optimisation and dwz leave the declaration in a unit with other files. */
	if (!dwarf_cu_die(attribute.cu, &other, NULL, NULL, NULL, NULL, NULL, NULL) ||
	    dwarf_getsrcfiles(&other, &files, NULL) != 0)
		return NULL;

	const char *name = dwarf_filesrc(files, index, NULL, NULL);

	if (!name)
		return NULL;
	*path = full_path(&binary->names, prof_die_text(&other, DW_AT_comp_dir), name);
	return *path ? NULL : prof_no_memory();
}

/* GCC records its flags, which settles it. For other compilers, the scopes gave signs. */
static void heed_flags(struct prof_unit *unit)
{
	struct prof_span rest = prof_span_of(prof_die_text(&unit->tree, DW_AT_producer));

	if (prof_span_starts(rest, "GNU ") && prof_span_find(rest, " -"))
		unit->is_optimised = false;
	for (struct prof_span word; (word = prof_span_word(&rest)).size;) {
		if (prof_span_starts(word, "-O"))
			unit->is_optimised = !prof_span_is(word, "-O0");
	}
}

prof_error *prof_read_unit(struct prof_binary *binary, struct prof_unit *unit)
{
	prof_error *err;

	if (unit->is_read)
		return NULL;
	if ((err = read_files(binary, unit)) ||
	    (err = prof_read_rows(binary, unit, prof_die_number(&unit->die, DW_AT_stmt_list))) ||
	    (err = prof_read_scopes(binary, unit)))
		prof_unit_clear(unit);
	heed_flags(unit);
	unit->is_read = true;
	return prof_error_locate(err, binary->file.path, 0);
}

void prof_unit_clear(struct prof_unit *unit)
{
	free(unit->files.at);
	free(unit->rows.at);
	free(unit->sequences.at);
	free(unit->scopes.at);
	free(unit->sequence_map.at);
	free(unit->scope_map.at);
	*unit = (struct prof_unit){.die = unit->die, .tree = unit->tree};
}
