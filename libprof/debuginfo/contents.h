/* What is inside a prof_binary. The tables of each compilation unit are read when first needed. */
#ifndef PROF_DEBUGINFO_CONTENTS_H
#define PROF_DEBUGINFO_CONTENTS_H

#include "libprof/base/arena.h"
#include "libprof/debuginfo/binary.h"
#include "libprof/debuginfo/elf-file.h"
#include "libprof/debuginfo/failures.h"
#include "libprof/debuginfo/stretches.h"

/* A row of the line table. It reaches to the next one, which may have the same address. */
struct prof_line_row {
	uint64_t address;
	uint32_t file, line; /* line 0 is code that the compiler ascribes to no line */
	bool is_statement;
};

/* Rows for contiguous code. One more follows them, whose address is the end of that code. */
struct prof_sequence {
	size_t first, count;
};

/* A function's code, or one inlined copy of it. */
struct prof_scope {
	Dwarf_Die die;
	prof_id caller; /* the scope that it was inlined into, or PROF_NONE */
	uint64_t entry;
	const char *name; /* see prof_scope_name() */
};

struct prof_unit {
	Dwarf_Die die;
	Dwarf_Die tree; /* the same, unless -gsplit-dwarf put the functions in a file apart */
	bool is_read, is_optimised;
	PROF_ARRAY(const char *) files;
	PROF_ARRAY(struct prof_line_row) rows;
	PROF_ARRAY(struct prof_sequence) sequences;
	PROF_ARRAY(struct prof_scope) scopes;
	prof_stretches sequence_map, scope_map; /* the second gives the innermost scope */
};

struct prof_symbol {
	struct prof_extent extent;
	const char *name;
	const char *demangled; /* once it was asked for */
};

struct prof_binary {
	struct prof_elf_file file, debug_file, shared_file;
	const struct prof_elf_file *holder; /* of the DWARF: file or debug_file */
	Dwarf *dwarf, *shared_dwarf;
	struct prof_span line_programs;
	bool is_big_endian;

	struct prof_extent text;
	prof_stretches code; /* every executable section */
	/* The linker leaves the rows of code that it discarded at addresses from 0 up to this. */
	uint64_t discarded_end;

	PROF_ARRAY(struct prof_symbol) symbols; /* by address; of aliases, the best is last */
	PROF_ARRAY(struct prof_unit) units;
	prof_stretches unit_map;

	PROF_ARRAY(prof_location) frames;
	struct prof_arena names;

	/* Why some of it cannot be used, or NULL. Damage takes the place of a lesser cause. */
	prof_error *flaw;
	bool has_warned;
};

/* binary.c */

/* Take over @err as the binary's flaw, if it is a fault of the files. Otherwise return it. */
prof_error *prof_binary_tolerate(struct prof_binary *binary, prof_error *err);

/* symbols.c */

prof_error *prof_read_symbols(struct prof_binary *binary);

/* The function symbol that covers @address, or NULL. Its aliases come just before it. */
struct prof_symbol *prof_symbol_at(const struct prof_binary *binary, uint64_t address);

prof_error *prof_symbol_name(struct prof_binary *binary, struct prof_symbol *symbol,
			     const char **name);

/* units.c */

prof_error *prof_list_units(struct prof_binary *binary);

/* A unit that is damaged is left empty, and the binary has a flaw. */
prof_error *prof_read_unit(struct prof_binary *binary, struct prof_unit *unit);

void prof_unit_clear(struct prof_unit *unit);

/* The full path of a row's file, or NULL. */
static inline const char *prof_unit_file(const struct prof_unit *unit, uint64_t file)
{
	return file < unit->files.count ? unit->files.at[file] : NULL;
}

/*
 * The full path of the file that declares @die, which is in @unit; NULL if that is unknown. Every
 * unit must have been read.
 */
prof_error *prof_declaring_file(struct prof_binary *binary, const struct prof_unit *unit,
				Dwarf_Die *die, const char **path);

/* dies.c */

/* Give @owner the addresses of @die, but for those of discarded code. */
prof_error *prof_map_die(const struct prof_binary *binary, prof_stretches *map, Dwarf_Die *die,
			 size_t owner);

/* After this, libdw needs no memory to walk the unit whose root is @die. */
prof_error *prof_load_abbreviations(Dwarf_Die *die);

/*
 * Make sure that @die and the declarations that it completes can be read. After this, the two
 * functions below need no memory, and find nothing only where there is nothing.
 */
prof_error *prof_load_die(const struct prof_binary *binary, Dwarf_Die *die);

/* An attribute of @die, or of the declaration that it completes; 0 if there is none. */
uint64_t prof_die_number(Dwarf_Die *die, unsigned attribute);
const char *prof_die_text(Dwarf_Die *die, unsigned attribute);

/* line-program.c */

/* *@entries is about how many rows and files the table has, with those that are not kept. */
prof_error *prof_read_rows(struct prof_binary *binary, struct prof_unit *unit, uint64_t offset,
			   uint64_t *entries);

/* scopes.c */

prof_error *prof_read_scopes(const struct prof_binary *binary, struct prof_unit *unit);

/* Demangled; NULL if it has none. Ask for this first, since it loads the scope's DIE. */
prof_error *prof_scope_name(struct prof_binary *binary, struct prof_scope *scope,
			    const char **name);

#endif
