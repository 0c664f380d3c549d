/* DWARF's compilation units. */
#include "libprof/base/path.h"
#include "libprof/debuginfo/contents.h"

#include <dwarf.h>

/* What libdw 0.188 takes for each row or file of a line table while it reads it, rounded up. */
#define BYTES_PER_LINE_ENTRY 256

static prof_error *add_unit(struct prof_binary *binary, Dwarf_Die die, uint8_t type)
{
	if (type != DW_UT_compile && type != DW_UT_skeleton)
		return NULL;
	if (dwarf_tag(&die) == DW_TAG_invalid)
		return prof_unreadable("a unit in .debug_info");
	if (!dwarf_hasattr(&die, DW_AT_stmt_list))
		return NULL;
	PROF_TRY(PROF_APPEND(&binary->units, (struct prof_unit){.die = die, .tree = die}));
	return prof_map_die(binary, &binary->unit_map, &die, binary->units.count - 1);
}

/* libdw allocates for each unit that it passes, so it passes all here, even those that dwz made. */
static prof_error *list_units(struct prof_binary *binary, Dwarf *dwarf)
{
	for (Dwarf_CU *cursor = NULL;;) {
		Dwarf_Die die;
		uint8_t type;

		PROF_TRY(prof_require_headroom(0));

		int result = dwarf_get_units(dwarf, cursor, &cursor, NULL, &type, &die, NULL);

		if (result > 0)
			return NULL;
		if (result < 0 || !die.addr)
			return prof_unreadable("a unit in .debug_info");
		if (dwarf == binary->dwarf)
			PROF_TRY(prof_binary_tolerate(binary, add_unit(binary, die, type)));
	}
}

prof_error *prof_list_units(struct prof_binary *binary)
{
	GElf_Shdr header;

	/* What dwz shares may be strings alone. */
	if (binary->shared_dwarf &&
	    prof_elf_section(binary->shared_file.elf, ".debug_info", &header))
		PROF_TRY(prof_binary_tolerate(binary, list_units(binary, binary->shared_dwarf)));
	PROF_TRY(prof_binary_tolerate(binary, list_units(binary, binary->dwarf)));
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

static prof_error *read_files(struct prof_binary *binary, struct prof_unit *unit, uint64_t entries)
{
	const char *directory = prof_die_text(&unit->die, DW_AT_comp_dir);
	Dwarf_Files *files;
	size_t count;

	PROF_TRY(prof_require_headroom(entries * BYTES_PER_LINE_ENTRY));
	if (dwarf_getsrcfiles(&unit->die, &files, &count) != 0)
		return prof_unreadable("a line table");
	PROF_TRY(PROF_EXTEND(&unit->files, count, 0));
	for (size_t i = 0; i < count; i++) {
		const char *name = dwarf_filesrc(files, i, NULL, NULL);

		if (name && strcmp(name, "???") != 0 &&
		    !(unit->files.at[i] = full_path(&binary->names, directory, name)))
			return prof_no_memory();
	}
	for (size_t i = 0; i < unit->sequences.count; i++) {
		struct prof_sequence sequence = unit->sequences.at[i];

		for (size_t row = sequence.first; row < sequence.first + sequence.count; row++) {
			if (unit->rows.at[row].line && unit->rows.at[row].file >= count)
				return prof_unreadable("a line table");
		}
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
	size_t count;

	*path = NULL;
	if (dwarf_formudata(dwarf_attr_integrate(die, DW_AT_decl_file, &attribute), &index) != 0)
		return NULL;
	if (attribute.cu == unit->tree.cu) {
		*path = prof_unit_file(unit, index);
		return NULL;
	}

	/*
	 * Link-time optimisation and dwz leave the declaration in a unit with other files. If its
	 * line table has rows, libdw has read it already.
	 */
	PROF_TRY(prof_require_headroom(0));
	if (!dwarf_cu_die(attribute.cu, &other, NULL, NULL, NULL, NULL, NULL, NULL) ||
	    dwarf_getsrcfiles(&other, &files, &count) != 0)
		return prof_binary_tolerate(binary, prof_unreadable("a line table"));

	const char *name = index < count ? dwarf_filesrc(files, (size_t)index, NULL, NULL) : NULL;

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

/* libdw opens the file of -gsplit-dwarf by itself, and does not say why it could not. */
static prof_error *join_split_unit(struct prof_binary *binary, struct prof_unit *unit)
{
	const char *name = prof_die_text(&unit->die, DW_AT_dwo_name);
	struct prof_elf_file file = {0};
	Dwarf_Die tree;

	if (!name && !(name = prof_die_text(&unit->die, DW_AT_GNU_dwo_name)))
		return NULL;
	PROF_TRY(prof_elf_open_split(&file, binary->holder,
				     prof_die_text(&unit->die, DW_AT_comp_dir), name));

	uint64_t size = prof_elf_loaded_size(&file);
	prof_error *err = prof_elf_decompress(&file, false);

	prof_elf_close(&file);
	PROF_TRY(err);
	PROF_TRY(prof_require_headroom(size));
	if (dwarf_cu_info(unit->die.cu, NULL, NULL, NULL, &tree, NULL, NULL, NULL) != 0 ||
	    !tree.addr)
		return prof_elf_part_missing(binary->holder, name);
	PROF_TRY(prof_load_abbreviations(&tree));
	unit->tree = tree;
	return NULL;
}

static prof_error *read_tables(struct prof_binary *binary, struct prof_unit *unit)
{
	uint64_t entries;

	PROF_TRY(prof_load_abbreviations(&unit->die));
	PROF_TRY(prof_binary_tolerate(binary, prof_load_die(binary, &unit->die)));
	PROF_TRY(prof_binary_tolerate(binary, join_split_unit(binary, unit)));
	PROF_TRY(prof_read_rows(binary, unit, prof_die_number(&unit->die, DW_AT_stmt_list),
				&entries));
	PROF_TRY(read_files(binary, unit, entries));
	PROF_TRY(prof_read_scopes(binary, unit));
	heed_flags(unit);
	return NULL;
}

prof_error *prof_read_unit(struct prof_binary *binary, struct prof_unit *unit)
{
	if (unit->is_read)
		return NULL;

	prof_error *err = read_tables(binary, unit);

	if (err)
		prof_unit_clear(unit);
	unit->is_read = true;
	return prof_binary_tolerate(binary, err);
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
