#include "libprof/debuginfo/elf-file.h"

#include "libprof/base/path.h"
#include "libprof/debuginfo/failures.h"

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

/* libelf keeps what it has read, so later calls for a header or a section's name cannot fail. */
static bool read_headers(Elf *elf)
{
	size_t names, segments;
	GElf_Ehdr file;
	GElf_Phdr segment;
	GElf_Shdr header;

	if (!gelf_getehdr(elf, &file) || elf_getphdrnum(elf, &segments) != 0 ||
	    (segments && !gelf_getphdr(elf, 0, &segment)))
		return false;
	if (!file.e_shoff)
		return true;
	/* To libelf, a file that is cut short has no sections. */
	if (!elf_nextscn(elf, NULL) || elf_getshdrstrndx(elf, &names) != 0)
		return false;
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		if (!gelf_getshdr(section, &header) || !elf_strptr(elf, names, header.sh_name))
			return false;
	}
	return true;
}

static prof_error *begin(struct prof_elf_file *file)
{
	const void *id = NULL;

	elf_version(EV_CURRENT);
	errno = 0;
	file->elf = elf_begin(file->descriptor, ELF_C_READ_MMAP, NULL);
	if (!file->elf)
		return errno == ENOMEM ? prof_no_memory() : NULL;
	PROF_TRY(prof_require_headroom(0));
	file->is_damaged = !read_headers(file->elf);
	if (file->is_damaged && errno == ENOMEM)
		return prof_no_memory();

	ssize_t id_size = dwelf_elf_gnu_build_id(file->elf, &id);

	spell_id(file->build_id, sizeof file->build_id, id, id_size);
	return NULL;
}

/* Whether errno tells of a shortage here, rather than of the file. */
static bool ran_short(void)
{
	return errno == ENOMEM || errno == EMFILE || errno == ENFILE;
}

static prof_error *open_path(struct prof_elf_file *file, const char *path)
{
	struct stat status;

	/* A profile can name anything, and merely opening a device or a pipe has effects. */
	if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
		return NULL;

	int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

	if (descriptor < 0)
		return ran_short() ? prof_fail_errno(errno, path) : NULL;
	*file = (struct prof_elf_file){.descriptor = descriptor,
				       .modified = status.st_mtime,
				       .size = (uint64_t)status.st_size};
	file->path = strdup(path);
	if (!file->path) {
		close(descriptor);
		return prof_no_memory();
	}

	prof_error *err = begin(file);

	if (err || elf_kind(file->elf) != ELF_K_ELF)
		prof_elf_close(file);
	return err;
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

const char *prof_elf_section_name(Elf *elf, Elf_Scn *section, GElf_Shdr *header)
{
	size_t names;

	if (elf_getshdrstrndx(elf, &names) != 0 || !gelf_getshdr(section, header) ||
	    header->sh_type == SHT_NOBITS)
		return NULL;
	return elf_strptr(elf, names, header->sh_name);
}

Elf_Scn *prof_elf_section(Elf *elf, const char *name, GElf_Shdr *header)
{
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		if (prof_span_is(prof_span_of(prof_elf_section_name(elf, section, header)), name))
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

/*
 * Close @debug unless it has the lines of @binary: a file that is left from an earlier build would
 * give wrong ones. @rejected then gets its path, unless it merely has no lines.
 */
static prof_error *keep_if_it_belongs(struct prof_elf_file *debug,
				      const struct prof_elf_file *binary, GElf_Word checksum,
				      char rejected[PATH_MAX])
{
	bool has_lines = prof_elf_line_section(debug->elf), belongs = has_lines;
	size_t size;

	if (has_lines && *binary->build_id) {
		belongs = strcmp(debug->build_id, binary->build_id) == 0;
	} else if (has_lines) {
		const char *bytes = elf_rawfile(debug->elf, &size);

		if (!bytes)
			return prof_error_locate(prof_unreadable("the file"), debug->path, 0);
		belongs = crc32_z(0, (const Bytef *)bytes, size) == checksum;
	}
	if (belongs)
		return NULL;
	if (has_lines || debug->is_damaged)
		snprintf(rejected, PATH_MAX, "%s", debug->path);
	prof_elf_close(debug);
	return NULL;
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
	char buffer[PATH_MAX], rejected[PATH_MAX] = "";
	GElf_Word checksum = 0;

	PROF_TRY(prof_require_headroom(0));

	const char *link = dwelf_elf_gnu_debuglink(binary->elf, &checksum);
	struct prof_span directory = real_directory(binary, buffer);

	PROF_TRY(open_by_id(debug, binary->build_id));
	for (size_t i = 0; link && !debug->elf && i < PROF_COUNT(places); i++) {
		PROF_TRY(prof_elf_open(debug, "%s%.*s%s/%s", places[i].before, (int)directory.size,
				       directory.at, places[i].after, link));
		PROF_TRY(keep_if_it_belongs(debug, binary, checksum, rejected));
	}
	if (debug->elf || !*rejected)
		return NULL;
	return prof_fail(PROF_ERR_UNSUITABLE,
			 "%s has no debug information, since %s is damaged or from another build",
			 binary->path, rejected);
}

prof_error *prof_elf_part_missing(const struct prof_elf_file *owner, const char *name)
{
	return prof_fail(PROF_ERR_UNSUITABLE,
			 "%s: part of its debug information is in %s, which is missing, damaged or "
			 "from another build",
			 owner->path, name);
}

prof_error *prof_elf_open_shared(struct prof_elf_file *shared, const struct prof_elf_file *owner,
				 Dwarf *dwarf)
{
	char buffer[PATH_MAX], id[sizeof shared->build_id];
	const char *link;
	const void *id_bytes;
	ssize_t id_size = dwelf_dwarf_gnu_debugaltlink(dwarf, &link, &id_bytes);

	if (id_size <= 0)
		return id_size ? prof_unreadable(".gnu_debugaltlink") : NULL;

	struct prof_span directory =
		*link == '/' ? prof_span_of("") : real_directory(owner, buffer);

	spell_id(id, sizeof id, id_bytes, id_size);
	PROF_TRY(prof_elf_open(shared, "%.*s/%s", (int)directory.size, directory.at, link));
	keep_if_id_is(shared, id);
	if (!shared->elf)
		PROF_TRY(open_by_id(shared, id));
	return shared->elf ? NULL : prof_elf_part_missing(owner, link);
}

prof_error *prof_elf_open_split(struct prof_elf_file *split, const struct prof_elf_file *owner,
				const char *directory, const char *name)
{
	char buffer[PATH_MAX];
	struct prof_span beside = real_directory(owner, buffer);

	if (*name == '/')
		PROF_TRY(prof_elf_open(split, "%s", name));
	else
		PROF_TRY(prof_elf_open(split, "%.*s/%s", (int)beside.size, beside.at, name));
	if (!split->elf && directory)
		PROF_TRY(prof_elf_open(split, "%.*s/%s/%s",
				       *directory == '/' ? 0 : (int)beside.size, beside.at,
				       directory, name));
	return split->elf ? NULL : prof_elf_part_missing(owner, name);
}
