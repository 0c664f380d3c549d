#include "libprof/debuginfo/allocator.h"

#include "libprof/base/path.h"
#include "libprof/debuginfo/binary.h"
#include "libprof/debuginfo/elf-file.h"

#include <stdlib.h>

static bool has_interpreter(Elf *elf)
{
	GElf_Phdr segment;

	for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
		if (segment.p_type == PT_INTERP)
			return true;
	}
	return false;
}

static enum prof_allocator allocator_of(const struct prof_elf_file *program)
{
	Elf *elf = program->elf;
	GElf_Shdr header;

	if (!elf || program->is_damaged)
		return PROF_ALLOCATOR_UNKNOWN;

	bool is_dynamic = has_interpreter(elf);

	if (!prof_elf_section(elf, ".go.buildinfo", &header))
		return is_dynamic ? PROF_ALLOCATOR_DYNAMIC : PROF_ALLOCATOR_STATIC;
	/* Go hands a program that has C to the system's linker. Its own writes no .eh_frame. */
	return is_dynamic && prof_elf_section(elf, ".eh_frame", &header) ? PROF_ALLOCATOR_GO_AND_C
									 : PROF_ALLOCATOR_GO;
}

/* A relative path is from where the program ran: beside its profile, or beside their folder. */
static prof_error *open_program(struct prof_elf_file *file, const char *name,
				const struct prof_source *input, const prof_options *opts)
{
	struct prof_span folder = prof_path_directory(input->path);
	struct prof_span search = prof_span_of(getenv("PATH") ? getenv("PATH") : "");
	char *path;

	PROF_TRY(prof_binary_find(&path, name, true, opts));

	prof_error *err = path ? prof_elf_open(file, "%s", path) : NULL;

	free(path);
	PROF_TRY(err);
	while (!file->elf && !strchr(name, '/') && search.size) {
		struct prof_span entry = prof_span_field(&search, ':');

		PROF_TRY(prof_elf_open(file, "%.*s/%s", (int)entry.size, entry.at, name));
	}
	for (int up = 0; !file->elf && *name != '/' && input->is_file && up < 2; up++)
		PROF_TRY(prof_elf_open(file, "%.*s/%s%s", (int)folder.size, folder.at,
				       up ? "../" : "", name));
	return NULL;
}

prof_error *prof_find_allocator(enum prof_allocator *allocator, const char *name,
				const struct prof_source *input, const prof_options *opts)
{
	struct prof_elf_file file = {0};
	prof_error *err = open_program(&file, name, input, opts);
	bool is_rebuilt = input->is_file && file.modified > input->modified &&
			  !prof_option_given(opts, PROF_OPT_BINARY);

	*allocator = is_rebuilt ? PROF_ALLOCATOR_UNKNOWN : allocator_of(&file);
	prof_elf_close(&file);
	return err;
}
