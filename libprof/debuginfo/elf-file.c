#include "libprof/debuginfo/elf-file.h"

#include "libprof/base/path.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define DEBUG_ROOT "/usr/lib/debug"

static void spell_id(char *out, size_t room, const unsigned char *id, ssize_t size)
{
	static const char digits[] = "0123456789abcdef";

	for (; size > 0 && room > 2; size--, room -= 2, id++) {
		*out++ = digits[*id >> 4];
		*out++ = digits[*id & 15];
	}
	*out = '\0';
}

static prof_error *open_path(struct prof_elf_file *file, const char *path)
{
	struct stat status;
	const void *id = NULL;

	/* A profile can name anything, and merely opening a device or a pipe has effects. */
	if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
		return NULL;

	int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

	if (descriptor < 0)
		return NULL;
	*file = (struct prof_elf_file){.descriptor = descriptor, .modified = status.st_mtime};
	file->path = strdup(path);
	if (!file->path) {
		close(descriptor);
		return prof_no_memory();
	}
	elf_version(EV_CURRENT);
	errno = 0;
	file->elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
	if (elf_kind(file->elf) != ELF_K_ELF) {
		prof_error *err = errno == ENOMEM ? prof_no_memory() : NULL;

		prof_elf_close(file);
		return err;
	}

	ssize_t id_size = dwelf_elf_gnu_build_id(file->elf, &id);

	spell_id(file->build_id, sizeof file->build_id, id, id_size);
	return NULL;
}

prof_error *prof_elf_open(struct prof_elf_file *file, const char *format, ...)
{
	char path[PATH_MAX];
	va_list args;

	va_start(args, format);
	int size = vsnprintf(path, sizeof path, format, args);
	va_end(args);
	return size > 0 && size < PATH_MAX ? open_path(file, path) : NULL;
}

void prof_elf_close(struct prof_elf_file *file)
{
	elf_end(file->elf);
	if (file->path)
		close(file->descriptor);
	free(file->path);
	*file = (struct prof_elf_file){0};
}

Elf_Scn *prof_elf_section(Elf *elf, const char *name, GElf_Shdr *header)
{
	size_t names;

	if (!elf || elf_getshdrstrndx(elf, &names) != 0)
		return NULL;
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		if (gelf_getshdr(section, header) && header->sh_type != SHT_NOBITS &&
		    prof_span_is(prof_span_of(elf_strptr(elf, names, header->sh_name)), name))
			return section;
	}
	return NULL;
}

Elf_Scn *prof_elf_line_section(Elf *elf)
{
	GElf_Shdr header;
	Elf_Scn *section = prof_elf_section(elf, ".debug_line", &header);

	return section ? section : prof_elf_section(elf, ".zdebug_line", &header);
}

static void keep_if_id_is(struct prof_elf_file *file, const char *id)
{
	if (strcmp(file->build_id, id) != 0)
		prof_elf_close(file);
}

static prof_error *open_by_id(struct prof_elf_file *file, const char *id)
{
	if (!*id)
		return NULL;
	PROF_TRY(prof_elf_open(file, DEBUG_ROOT "/.build-id/%.2s/%s.debug", id, id + 2));
	keep_if_id_is(file, id);
	return NULL;
}

/* A debug file that is left from an earlier build would give wrong lines. */
static bool belongs_to(const struct prof_elf_file *debug, const struct prof_elf_file *binary,
		       GElf_Word checksum)
{
	size_t size;

	if (!prof_elf_line_section(debug->elf))
		return false;
	if (*binary->build_id)
		return strcmp(debug->build_id, binary->build_id) == 0;

	const char *bytes = elf_rawfile(debug->elf, &size);

	return bytes && crc32_z(0, (const Bytef *)bytes, size) == checksum;
}

/* The folder that really holds @file, to which its links to other files are relative. */
static struct prof_span real_directory(const struct prof_elf_file *file, char buffer[PATH_MAX])
{
	return prof_path_directory(realpath(file->path, buffer) ? buffer : file->path);
}

prof_error *prof_elf_open_debug(struct prof_elf_file *debug, const struct prof_elf_file *binary)
{
	static const struct {
		const char *before, *after;
	} places[] = {{"", ""}, {"", "/.debug"}, {DEBUG_ROOT, ""}};
	char buffer[PATH_MAX];
	GElf_Word checksum = 0;
	const char *link = dwelf_elf_gnu_debuglink(binary->elf, &checksum);
	struct prof_span directory = real_directory(binary, buffer);

	PROF_TRY(open_by_id(debug, binary->build_id));
	for (size_t i = 0; link && !debug->elf && i < PROF_COUNT(places); i++) {
		PROF_TRY(prof_elf_open(debug, "%s%.*s%s/%s", places[i].before, (int)directory.size,
				       directory.at, places[i].after, link));
		if (!belongs_to(debug, binary, checksum))
			prof_elf_close(debug);
	}
	return NULL;
}

prof_error *prof_elf_open_shared(struct prof_elf_file *shared, const struct prof_elf_file *owner,
				 Dwarf *dwarf)
{
	char buffer[PATH_MAX], id[sizeof shared->build_id];
	const char *link;
	const void *id_bytes;
	ssize_t id_size = dwelf_dwarf_gnu_debugaltlink(dwarf, &link, &id_bytes);

	if (id_size <= 0)
		return NULL;

	struct prof_span directory =
		*link == '/' ? prof_span_of("") : real_directory(owner, buffer);

	spell_id(id, sizeof id, id_bytes, id_size);
	PROF_TRY(prof_elf_open(shared, "%.*s/%s", (int)directory.size, directory.at, link));
	keep_if_id_is(shared, id);
	return shared->elf ? NULL : open_by_id(shared, id);
}
