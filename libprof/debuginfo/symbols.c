/* The ELF symbol table. */
#include "libprof/debuginfo/contents.h"
#include "libprof/symbols/demangle.h"
#include "libprof/symbols/name.h"

/* Of aliases, "malloc" is better than "__libc_malloc", and "free" than "cfree". */
static int best_alias_last(const void *left, const void *right, void *unused)
{
	const struct prof_symbol *a = left, *b = right;

	(void)unused;
	if (a->extent.start != b->extent.start)
		return PROF_ORDER(a->extent.start, b->extent.start);
	if (a->extent.end != b->extent.end)
		return PROF_ORDER(a->extent.end, b->extent.end);

	int order = PROF_ORDER(strspn(b->name, "_"), strspn(a->name, "_"));

	if (!order)
		order = PROF_ORDER(prof_symbol_unversioned(b->name).size,
				   prof_symbol_unversioned(a->name).size);
	return order ? order : strcmp(b->name, a->name);
}

static prof_error *read_table(struct prof_binary *binary, Elf *elf, const char *table)
{
	GElf_Shdr header;
	GElf_Ehdr file;
	GElf_Sym entry;
	Elf_Scn *section = prof_elf_section(elf, table, &header);

	if (!section || !gelf_getehdr(elf, &file))
		return NULL;

	PROF_TRY(prof_require_headroom(0));

	Elf_Data *data = elf_getdata(section, NULL);
	uint64_t thumb_bit = file.e_machine == EM_ARM;

	if (!data)
		return prof_unreadable(table);
	for (int i = 0; gelf_getsym(data, i, &entry); i++) {
		const char *name = elf_strptr(elf, header.sh_link, entry.st_name);
		uint64_t start = entry.st_value & ~thumb_bit;
		int type = GELF_ST_TYPE(entry.st_info);

		if (!name)
			return prof_unreadable(table);
		if ((type != STT_FUNC && type != STT_GNU_IFUNC) || entry.st_shndx == SHN_UNDEF ||
		    !*name || !entry.st_size)
			continue;
		PROF_TRY(PROF_APPEND(
			&binary->symbols,
			(struct prof_symbol){{start, start + entry.st_size}, name, NULL}));
	}
	return NULL;
}

static prof_error *read_if_none(struct prof_binary *binary, const struct prof_elf_file *file,
				const char *table)
{
	prof_error *err = binary->symbols.count ? NULL : read_table(binary, file->elf, table);

	return prof_binary_tolerate(binary, prof_error_locate(err, file->path, 0));
}

prof_error *prof_read_symbols(struct prof_binary *binary)
{
	PROF_TRY(read_if_none(binary, &binary->file, ".symtab"));
	PROF_TRY(read_if_none(binary, &binary->debug_file, ".symtab"));
	PROF_TRY(read_if_none(binary, &binary->file, ".dynsym"));
	prof_sort(binary->symbols.at, binary->symbols.count, sizeof *binary->symbols.at,
		  best_alias_last, NULL);
	return NULL;
}

struct prof_symbol *prof_symbol_at(const struct prof_binary *binary, uint64_t address)
{
	size_t after = PROF_COUNT_BELOW(&binary->symbols, address + 1);

	if (!after || !prof_extent_has(binary->symbols.at[after - 1].extent, address))
		return NULL;
	return &binary->symbols.at[after - 1];
}

prof_error *prof_symbol_name(struct prof_binary *binary, struct prof_symbol *symbol,
			     const char **name)
{
	if (!symbol->demangled)
		symbol->demangled =
			prof_demangle(&binary->names, prof_symbol_unversioned(symbol->name));
	*name = symbol->demangled;
	return *name ? NULL : prof_no_memory();
}
