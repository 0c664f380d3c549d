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
	char build_id[129];
};

/* Open the path that @format makes. @file stays closed unless that is a regular ELF file. */
PROF_PRINTF(2, 3) prof_error *prof_elf_open(struct prof_elf_file *file, const char *format, ...);

void prof_elf_close(struct prof_elf_file *file);

/* The section called @name, if the file holds its contents, or NULL. */
Elf_Scn *prof_elf_section(Elf *elf, const char *name, GElf_Shdr *header);

/* The line programs, or NULL. Once libdw has the file, they are decompressed. */
Elf_Scn *prof_elf_line_section(Elf *elf);

/* Open the separate debug file of @binary, if there is one here. Nothing is ever downloaded. */
prof_error *prof_elf_open_debug(struct prof_elf_file *debug, const struct prof_elf_file *binary);

/* Open the file into which dwz moved part of @dwarf, the contents of @owner, if there is one. */
prof_error *prof_elf_open_shared(struct prof_elf_file *shared, const struct prof_elf_file *owner,
				 Dwarf *dwarf);

#endif
