/* Finding and opening a binary. */
#include "libprof/base/path.h"
#include "libprof/debuginfo/contents.h"
#include "libprof/options/path-map.h"

bool prof_can_read_binaries(void)
{
	return true;
}

/* "libz.so.1" and "libz.so.1.3" are one library, and "libz.so.1.old" is a copy of it. */
static bool is_same_library(const char *given, const char *name)
{
	const char *suffix = strstr(name, ".so");

	return prof_is_library_name(name) && prof_is_library_name(given) &&
	       strncmp(prof_path_base(given), name, (size_t)(suffix - name) + strlen(".so")) == 0;
}

static prof_error *find_given(struct prof_elf_file *file, const char *name, bool is_main,
			      const prof_options *opts)
{
	const char *given;

	for (size_t i = 0; !file->elf && (given = prof_option_item(opts, PROF_OPT_BINARY, i));
	     i++) {
		PROF_TRY(prof_elf_open(file, "%s/%s", given, name));
		if (!file->elf && strcmp(prof_path_base(given), name) == 0)
			PROF_TRY(prof_elf_open(file, "%s", given));
	}
	for (size_t i = 0; !file->elf && (given = prof_option_item(opts, PROF_OPT_BINARY, i));
	     i++) {
		if (is_main ? !prof_is_library_name(given) : is_same_library(given, name))
			PROF_TRY(prof_elf_open(file, "%s", given));
	}
	return NULL;
}

static prof_error *find_file(struct prof_elf_file *file, const char *recorded, bool is_main,
			     const prof_options *opts)
{
	char *mapped;

	PROF_TRY(find_given(file, prof_path_base(recorded), is_main, opts));
	if (file->elf)
		return NULL;
	PROF_TRY(prof_map_path(&mapped, recorded, opts));

	prof_error *err = mapped ? prof_elf_open(file, "%s", mapped) : NULL;

	free(mapped);
	return err || file->elf ? err : prof_elf_open(file, "%s", recorded);
}

prof_error *prof_binary_find(char **path, const char *recorded, bool is_main,
			     const prof_options *opts)
{
	struct prof_elf_file file = {0};

	*path = NULL;
	PROF_TRY(find_file(&file, recorded, is_main, opts));
	if (!file.elf)
		return NULL;
	*path = strdup(file.path);
	prof_elf_close(&file);
	return *path ? NULL : prof_no_memory();
}

static prof_error *read_layout(struct prof_binary *binary)
{
	Elf *elf = binary->file.elf;
	GElf_Ehdr file;
	GElf_Shdr header;

	binary->is_big_endian = gelf_getehdr(elf, &file) && file.e_ident[EI_DATA] == ELFDATA2MSB;
	if (prof_elf_section(elf, ".text", &header))
		binary->text =
			(struct prof_extent){header.sh_addr, header.sh_addr + header.sh_size};
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_EXECINSTR))
			continue;

		struct prof_stretch code = {{header.sh_addr, header.sh_addr + header.sh_size}, 0};

		PROF_TRY(PROF_APPEND(&binary->code, code));
	}
	return prof_stretches_flatten(&binary->code);
}

prof_error *prof_binary_tolerate(struct prof_binary *binary, prof_error *err)
{
	if (!err || (!prof_is_damage(err) && prof_error_kind_of(err) != PROF_ERR_UNSUITABLE))
		return err;
	if (binary->flaw && (prof_is_damage(binary->flaw) || !prof_is_damage(err))) {
		prof_error_free(err);
		return NULL;
	}
	if (prof_is_damage(err))
		err = prof_error_locate(err, binary->holder->path, 0);
	if (prof_error_kind_of(err) == PROF_ERR_MEMORY)
		return err;
	prof_error_free(binary->flaw);
	binary->flaw = err;
	return NULL;
}

void prof_binary_warn(struct prof_binary *binary, const prof_options *opts)
{
	if (!binary->flaw || binary->has_warned)
		return;
	binary->has_warned = true;
	prof_warn(opts, "names, lines or inlined functions may be missing: %s",
		  prof_error_message(binary->flaw));
}

static prof_error *check_headers(const struct prof_elf_file *file)
{
	if (!file->is_damaged)
		return NULL;
	return prof_error_locate(prof_fail(PROF_ERR_SYNTAX, "the file is cut short or damaged"),
				 file->path, 0);
}

static prof_error *begin_dwarf(Dwarf **out, const struct prof_elf_file *file, bool is_program)
{
	PROF_TRY(check_headers(file));
	PROF_TRY(prof_elf_decompress(file, is_program));
	PROF_TRY(prof_require_headroom(0));
	if (!(*out = dwarf_begin_elf(file->elf, DWARF_C_READ, NULL)))
		return prof_error_locate(prof_unreadable("the debug information"), file->path, 0);
	return NULL;
}

static prof_error *join_shared_dwarf(struct prof_binary *binary)
{
	PROF_TRY(prof_elf_open_shared(&binary->shared_file, binary->holder, binary->dwarf));
	if (!binary->shared_file.elf)
		return NULL;
	PROF_TRY(begin_dwarf(&binary->shared_dwarf, &binary->shared_file, false));
	dwarf_setalt(binary->dwarf, binary->shared_dwarf);
	return NULL;
}

static prof_error *read_dwarf(struct prof_binary *binary)
{
	PROF_TRY(prof_binary_tolerate(binary, check_headers(&binary->file)));
	if (!prof_elf_line_section(binary->file.elf)) {
		PROF_TRY(prof_elf_open_debug(&binary->debug_file, &binary->file));
		if (!prof_elf_line_section(binary->debug_file.elf))
			return check_headers(&binary->debug_file);
		binary->holder = &binary->debug_file;
	}
	PROF_TRY(begin_dwarf(&binary->dwarf, binary->holder, binary->holder == &binary->file));

	Elf_Data *lines = elf_getdata(prof_elf_line_section(binary->holder->elf), NULL);

	if (!lines || !lines->d_buf)
		return NULL;
	binary->line_programs = (struct prof_span){lines->d_buf, lines->d_size};
	PROF_TRY(prof_binary_tolerate(binary, join_shared_dwarf(binary)));
	return prof_list_units(binary);
}

prof_error *prof_binary_open(struct prof_binary **out, const char *recorded, bool is_main,
			     const prof_options *opts)
{
	struct prof_binary *binary;
	prof_error *err;

	*out = NULL;
	PROF_TRY(PROF_NEW(&binary, 1));
	binary->holder = &binary->file;
	if ((err = find_file(&binary->file, recorded, is_main, opts)) || !binary->file.elf ||
	    (err = read_layout(binary)) ||
	    (err = prof_binary_tolerate(binary, read_dwarf(binary))) ||
	    (err = prof_read_symbols(binary))) {
		prof_binary_close(binary);
		return err;
	}
	*out = binary;
	return NULL;
}

void prof_binary_close(struct prof_binary *binary)
{
	if (!binary)
		return;
	for (size_t i = 0; i < binary->units.count; i++)
		prof_unit_clear(&binary->units.at[i]);
	free(binary->units.at);
	free(binary->unit_map.at);
	free(binary->symbols.at);
	free(binary->code.at);
	free(binary->frames.at);
	prof_arena_clear(&binary->names);
	prof_error_free(binary->flaw);
	dwarf_end(binary->dwarf);
	dwarf_end(binary->shared_dwarf);
	prof_elf_close(&binary->shared_file);
	prof_elf_close(&binary->debug_file);
	prof_elf_close(&binary->file);
	free(binary);
}

const char *prof_binary_path(const struct prof_binary *binary)
{
	return binary->file.path;
}

const char *prof_binary_build_id(const struct prof_binary *binary)
{
	return binary->file.build_id;
}

bool prof_binary_address(const struct prof_binary *binary, uint64_t offset, uint64_t *address)
{
	GElf_Phdr segment;

	for (int i = 0; gelf_getphdr(binary->file.elf, i, &segment); i++) {
		if (segment.p_type == PT_LOAD && offset >= segment.p_offset &&
		    offset - segment.p_offset < segment.p_filesz) {
			*address = offset - segment.p_offset + segment.p_vaddr;
			return true;
		}
	}
	return false;
}
