/* Compressed debug sections. libdw takes one that it fails to decompress for one that is absent. */
#include "libprof/debuginfo/elf-file.h"
#include "libprof/debuginfo/failures.h"

#include "libprof/base/path.h"

#include <errno.h>

/* ELFCOMPRESS_ZSTD, which the headers of glibc before 2.37 lack. */
#define COMPRESSED_WITH_ZSTD 2

static bool is_needed(struct prof_span name)
{
	static const char *const needed[] = {"abbrev", "addr",     "info", "line",       "line_str",
					     "ranges", "rnglists", "str",  "str_offsets"};

	if (!prof_span_skip(&name, ".debug_") && !prof_span_skip(&name, ".zdebug_"))
		return false;
	name = prof_span_field(&name, '.'); /* ".dwo" */
	for (size_t i = 0; i < PROF_COUNT(needed); i++) {
		if (prof_span_is(name, needed[i]))
			return true;
	}
	return false;
}

static prof_error *refuse_zstd(const struct prof_elf_file *file, bool is_program)
{
#define CAUSE "%s: its debug information is compressed with zstd, and libelf cannot read it. "
	if (is_program)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 CAUSE "Run `objcopy --decompress-debug-sections %s DIR/%s`, and "
				       "pass --binary DIR",
				 file->path, file->path, prof_path_base(file->path));
	return prof_fail(PROF_ERR_UNSUITABLE, CAUSE "Run `objcopy --decompress-debug-sections %s`",
			 file->path, file->path);
}

static bool is_zstd(Elf_Scn *section)
{
	GElf_Chdr header;

	return gelf_getchdr(section, &header) && header.ch_type == COMPRESSED_WITH_ZSTD;
}

prof_error *prof_elf_decompress(const struct prof_elf_file *file, bool is_program)
{
	GElf_Shdr header;

	for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
		const char *name = prof_elf_section_name(file->elf, section, &header);
		int result = 0;

		if (!is_needed(prof_span_of(name)))
			continue;
		errno = 0;
		if (header.sh_flags & SHF_COMPRESSED)
			result = elf_compress(section, 0, 0);
		else if (name[1] == 'z')
			result = elf_compress_gnu(section, 0, 0);
		/* libelf reads zstd from version 0.189 on, and only if it was built to. */
		if (result < 0 && errno != ENOMEM && is_zstd(section))
			return refuse_zstd(file, is_program);
		if (result < 0 || !elf_getdata(section, NULL))
			return prof_error_locate(prof_unreadable(name), file->path, 0);
	}
	return NULL;
}

uint64_t prof_elf_loaded_size(const struct prof_elf_file *file)
{
	uint64_t size = file->size;
	GElf_Chdr header;

	for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
		if (gelf_getchdr(section, &header))
			size += header.ch_size;
	}
	return size;
}
