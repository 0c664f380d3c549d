#include "formats/address-space.h"

#include "libprof/base/path.h"
#include "libprof/debuginfo/layout.h"
#include "libprof/symbols/system-paths.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

#define MAPPING_LABEL "Mapping: "
#define NO_BUILD_ID "-"

/* Kept by the builder, so that a series of dumps opens each binary once, and warns once. */
struct binaries {
	struct prof_keys keys;                   /* pairs of a path and a build id */
	PROF_ARRAY(struct prof_binary *) opened; /* NULL where there is none to use */
	bool has_warned;
};

bool prof_is_program_name(const char *path)
{
	return *path && *path != '[' && !prof_is_library_name(path);
}

prof_error *prof_add_mapping(struct prof_address_space *space, struct prof_mapping mapping)
{
	if (!space->program.path && prof_is_program_name(mapping.path))
		space->program = mapping;
	space->is_sorted = false;
	return PROF_APPEND(&space->mappings, mapping);
}

static int by_start(const void *left, const void *right, void *context)
{
	const struct prof_mapping *a = left, *b = right;

	(void)context;
	return a->start != b->start ? PROF_ORDER(a->start, b->start) : PROF_ORDER(a->end, b->end);
}

struct prof_mapping *prof_find_mapping(struct prof_address_space *space, uint64_t address)
{
	struct prof_mapping *mappings = space->mappings.at;
	size_t low = 0, high = space->mappings.count;

	if (!space->is_sorted)
		prof_sort(mappings, high, sizeof *mappings, by_start, NULL);
	space->is_sorted = true;
	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (mappings[middle].start <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return low && address < mappings[low - 1].end ? &mappings[low - 1] : NULL;
}

static void release_binaries(void *data)
{
	struct binaries *binaries = data;

	for (size_t i = 0; i < binaries->opened.count; i++)
		prof_binary_close(binaries->opened.at[i]);
	free(binaries->opened.at);
	prof_keys_clear(&binaries->keys);
	free(binaries);
}

/* Installing a package keeps its files' modification times, so this goes by st_ctime. */
static bool was_replaced_since(const struct prof_source *input, const char *path)
{
	struct stat status;

	return input->is_file && stat(path, &status) == 0 && status.st_ctime > input->modified;
}

static const char *loss_in(const struct prof_address_space *space)
{
	return space->has_names ? "its source lines are unknown" : "addresses stand for names";
}

/* A binary from another build gives names that look right and are wrong. Warns if in doubt. */
static bool is_usable(const struct prof_address_space *space, const struct prof_mapping *mapping,
		      const struct prof_binary *binary)
{
	const struct prof_source *input = PROF_LAST(&space->builder->profile->inputs);
	const char *path = prof_binary_path(binary), *build_id = prof_binary_build_id(binary);
	bool has_ids = *mapping->build_id && *build_id;
	enum prof_fit fit = PROF_FITS_EXACTLY;

	if (has_ids && strcmp(build_id, mapping->build_id) == 0)
		return true;
	if (mapping->start)
		fit = prof_binary_fit(binary, mapping->offset, mapping->end - mapping->start);
	if (has_ids || fit == PROF_FITS_NOT) {
		prof_warn(space->opts,
			  "%s: %s is not the build that was profiled, so %s; --binary says where "
			  "the right one is",
			  input->path, path, loss_in(space));
		return false;
	}
	/* A name that is found where the profile saw it says more than a package's date. */
	if (space->has_names && prof_is_system_binary(path))
		return true;
	if (fit == PROF_FITS_INSIDE ||
	    (strcmp(path, mapping->path) == 0 && was_replaced_since(input, path)))
		prof_warn(space->opts, "%s: %s seems to have changed since, so its %s may be wrong",
			  input->path, path, space->has_names ? "lines" : "names");
	return true;
}

static void warn_of_missing(const struct prof_address_space *space,
			    const struct prof_mapping *mapping)
{
	const char *input = PROF_LAST(&space->builder->profile->inputs)->path;
	const char *path = *mapping->path ? mapping->path : "the profiled program";

	if (prof_can_read_binaries())
		prof_warn(space->opts,
			  "%s: cannot find %s, so %s; --binary or --path-map says where it is",
			  input, path, loss_in(space));
	else
		prof_warn(space->opts, "%s: cannot read %s, so %s: " PROF_WITHOUT_LIBDW, input,
			  path, loss_in(space));
}

static prof_error *open_binary(const struct prof_address_space *space,
			       const struct prof_mapping *mapping, struct binaries *binaries,
			       struct prof_binary **binary)
{
	PROF_TRY(prof_binary_open(binary, mapping->path,
				  !*mapping->path || mapping->path == space->program.path,
				  space->opts));
	/* Few people miss the source lines of the system's libraries. */
	if (!*binary && space->has_names && prof_is_system_binary(mapping->path))
		return NULL;
	if (!*binary) {
		if (!binaries->has_warned)
			warn_of_missing(space, mapping);
		binaries->has_warned = true;
	} else if (!is_usable(space, mapping, *binary)) {
		prof_binary_close(*binary);
		*binary = NULL;
	}
	return NULL;
}

prof_error *prof_open_mapped(const struct prof_address_space *space,
			     const struct prof_mapping *mapping, struct prof_binary **binary)
{
	prof_builder *builder = space->builder;
	struct binaries *binaries = builder->binaries.data;
	prof_id path, build_id, id;

	if (!binaries) {
		if (!(binaries = calloc(1, sizeof *binaries)))
			return prof_no_memory();
		builder->binaries.data = binaries;
		builder->binaries.release = release_binaries;
	}
	PROF_TRY(prof_intern(builder, prof_span_of(mapping->path), &path));
	PROF_TRY(prof_intern(builder, prof_span_of(mapping->build_id), &build_id));
	PROF_TRY(prof_keys_add(&binaries->keys, prof_pair(path, build_id), &id));
	if (id == binaries->opened.count) {
		PROF_TRY(PROF_APPEND(&binaries->opened, NULL));
		PROF_TRY(open_binary(space, mapping, binaries, &binaries->opened.at[id]));
	}
	*binary = binaries->opened.at[id];
	return NULL;
}

static prof_error *locate(const struct prof_address_space *space,
			  const struct prof_mapping *mapping, uint64_t offset,
			  const prof_location **places, size_t *count)
{
	struct prof_binary *binary = NULL;
	uint64_t linked = offset;

	/* Generated code and the kernel's "[vdso]" are in no file. */
	if (*mapping->path == '[' || (!*mapping->path && space->program.path))
		return NULL;
	/* Only one missing binary is warned of, and the program matters more than its libraries. */
	if (space->program.path && !space->builder->binaries.data)
		PROF_TRY(prof_open_mapped(space, &space->program, &binary));
	PROF_TRY(prof_open_mapped(space, mapping, &binary));
	if (!binary)
		return NULL;
	if (!mapping->start || prof_binary_address(binary, offset, &linked))
		PROF_TRY(prof_binary_locate(binary, linked, places, count));
	prof_binary_warn(binary, space->opts);
	return NULL;
}

prof_error *prof_name_address(struct prof_address_space *space, const struct prof_mapping *mapping,
			      uint64_t address, struct prof_frame_list *frames)
{
	/* With no map at all, the program is taken to have run where it was linked. */
	static const struct prof_mapping unmapped = {.path = "", .build_id = ""};
	const prof_location *places = NULL;
	size_t count = 0;
	char made_up[300];

	if (!mapping)
		mapping = &unmapped;

	uint64_t offset = address - mapping->start + mapping->offset;

	PROF_TRY(locate(space, mapping, offset, &places, &count));
	snprintf(made_up, sizeof made_up, "%.255s%s0x%" PRIx64, prof_path_base(mapping->path),
		 *mapping->path ? "+" : "", *mapping->path ? offset : address);
	for (size_t i = 0; i < PROF_MAX(count, 1); i++) {
		prof_location place = count ? places[i] : (prof_location){0};

		if (!place.function || !*place.function)
			place.function = made_up;
		place.object = mapping->path;
		place.address = address;
		PROF_TRY(prof_frame_list_add(frames, space->builder, &place));
	}
	return NULL;
}

bool prof_is_made_up_name(const char *name, const char *object)
{
	struct prof_span rest = prof_span_of(name);
	uint64_t offset;

	return prof_span_skip(&rest, prof_path_base(object)) && prof_span_skip(&rest, "+") &&
	       prof_parse_hex(rest, &offset);
}

prof_error *prof_describef(prof_builder *builder, const char *format, ...)
{
	struct prof_arena arena = {0};
	va_list args;
	prof_id string;

	va_start(args, format);

	const char *text = prof_arena_vprintf(&arena, format, args);

	va_end(args);

	prof_error *err =
		text ? prof_intern(builder, prof_span_of(text), &string) : prof_no_memory();

	prof_arena_clear(&arena);
	return text && !err ? prof_builder_describe(builder, string) : err;
}

prof_error *prof_describe_mapping(struct prof_address_space *space, struct prof_mapping *mapping)
{
	if (!mapping || mapping->is_described || !*mapping->path)
		return NULL;
	mapping->is_described = true;

	bool has_id = *mapping->build_id && !strpbrk(mapping->build_id, " \t\r");

	return prof_describef(space->builder,
			      MAPPING_LABEL "%" PRIx64 "-%" PRIx64 " %" PRIx64 " %s %s",
			      mapping->start, mapping->end, mapping->offset,
			      has_id ? mapping->build_id : NO_BUILD_ID, mapping->path);
}

bool prof_parse_mapping(const char *description, struct prof_mapping *mapping,
			struct prof_span *build_id)
{
	struct prof_span rest = prof_span_of(description);

	if (!prof_span_skip(&rest, MAPPING_LABEL) ||
	    !prof_parse_hex(prof_span_field(&rest, '-'), &mapping->start) ||
	    !prof_parse_hex(prof_span_word(&rest), &mapping->end) ||
	    !prof_parse_hex(prof_span_word(&rest), &mapping->offset))
		return false;
	*build_id = prof_span_word(&rest);
	if (prof_span_is(*build_id, NO_BUILD_ID))
		build_id->size = 0;
	mapping->path = prof_span_trim(rest).at;
	return *mapping->path;
}
