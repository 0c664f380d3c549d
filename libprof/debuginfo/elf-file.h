/* An open ELF file, and the search for those that hold its debug information. */
#ifndef PROF_DEBUGINFO_ELF_FILE_H
#define PROF_DEBUGINFO_ELF_FILE_H

#include "libprof/base/text.h"

#include <elfutils/libdw.h>
#include <time.h>

/* A zeroed one is closed. */
struct prof_elf_file {
	Elf *elf;
	char *path;
	int descriptor;
	time_t modified;
	uint64_t size;
	bool is_damaged; /* its headers are, so sections may seem to be absent */
	char build_id[129];
};

/* Open the path that @format makes. @file stays closed unless that is a regular ELF file. */
PROF_PRINTF(2, 3) prof_error *prof_elf_open(struct prof_elf_file *file, const char *format, ...);

void prof_elf_close(struct prof_elf_file *file);

/* NULL if the file does not hold the section's contents. */
const char *prof_elf_section_name(Elf *elf, Elf_Scn *section, GElf_Shdr *header);

/* The section called @name, if the file holds its contents, or NULL. */
Elf_Scn *prof_elf_section(Elf *elf, const char *name, GElf_Shdr *header);

/* The line programs, or NULL. */
Elf_Scn *prof_elf_line_section(Elf *elf);

/*
 * Open the separate debug file of @binary, if there is one here. Nothing is ever downloaded. If all
 * that is found is of no use, that is an error.
 */
prof_error *prof_elf_open_debug(struct prof_elf_file *debug, const struct prof_elf_file *binary);

/* Open the file into which dwz moved part of @dwarf, the contents of @owner, if it names one. */
prof_error *prof_elf_open_shared(struct prof_elf_file *shared, const struct prof_elf_file *owner,
				 Dwarf *dwarf);

/* Open the file @name that -gsplit-dwarf wrote in @directory, looking where libdw does. */
prof_error *prof_elf_open_split(struct prof_elf_file *split, const struct prof_elf_file *owner,
				const char *directory, const char *name);

/* The error of those two: @owner needs the file @name, and cannot have it. */
PROF_NEVER_NULL prof_error *prof_elf_part_missing(const struct prof_elf_file *owner,
						  const char *name);

/* compressed.c */

/*
 * Load the debug sections that we use, before libdw gets the file. If it @is_program, a program or
 * library itself, advice may name the option "binary".
 */
prof_error *prof_elf_decompress(const struct prof_elf_file *file, bool is_program);

/* The memory that libdw needs to open @file by itself. */
uint64_t prof_elf_loaded_size(const struct prof_elf_file *file);

#endif
