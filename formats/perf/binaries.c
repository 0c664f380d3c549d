#include "formats/perf/binaries.h"

#include "formats/format.h"
#include "libprof/symbols/system-paths.h"

#define SMALLEST_PAGE 4096

prof_error *prof_perf_binaries_open(struct prof_perf_binaries *binaries, prof_builder *builder,
				    const prof_options *opts)
{
	*binaries = (struct prof_perf_binaries){
		.gives_lines = prof_asks_about_source(opts),
		.space = {.builder = builder, .opts = opts, .has_names = true}};
	if (binaries->gives_lines)
		return NULL;
	/* The warnings about binaries are all about lines. */
	PROF_TRY(prof_options_copy(&binaries->quiet_opts, opts));
	prof_options_on_message(binaries->quiet_opts, NULL, NULL);
	binaries->space.opts = binaries->quiet_opts;
	return NULL;
}

static prof_error *object_of(struct prof_perf_binaries *binaries, prof_id path, prof_id *number)
{
	PROF_TRY(prof_numbering_add(&binaries->paths, path, number));
	return PROF_EXTEND(&binaries->objects, binaries->paths.list.count, 0);
}

prof_error *prof_perf_see_object(struct prof_perf_binaries *binaries, prof_id path)
{
	prof_id number;

	PROF_TRY(object_of(binaries, path, &number));
	binaries->objects.at[number].is_seen = true;
	return NULL;
}

prof_error *prof_perf_expect_build(struct prof_perf_binaries *binaries, struct prof_span path,
				   struct prof_span build_id)
{
	prof_id string, number;

	PROF_TRY(prof_intern_path(binaries->space.builder, path, &string));
	PROF_TRY(object_of(binaries, string, &number));
	return prof_intern_text(binaries->space.builder, build_id,
				&binaries->objects.at[number].build_id);
}

static const char *path_of(const struct prof_perf_binaries *binaries, prof_id number)
{
	return prof_string(binaries->space.builder->profile, binaries->paths.list.at[number]);
}

/* Unlike "[kernel.kallsyms]", or the "/tmp/perf-PID.map" and "/anon" of generated code. */
static bool is_file(const char *path)
{
	return *path == '/' && !prof_span_ends(prof_span_of(path), ".map") &&
	       strcmp(path, "/anon") != 0;
}

static prof_error *open_object(struct prof_perf_binaries *binaries, prof_id number)
{
	struct prof_perf_object *object = &binaries->objects.at[number];
	struct prof_mapping mapping = {.path = path_of(binaries, number),
				       .build_id = object->build_id ? object->build_id : ""};

	if (object->is_opened || !object->is_seen || !is_file(mapping.path))
		return NULL;
	object->is_opened = true;
	if (!binaries->space.program.path && prof_is_program_name(mapping.path) &&
	    !prof_is_system_binary(mapping.path))
		binaries->space.program = mapping;
	return prof_open_mapped(&binaries->space, &mapping, &object->binary);
}

/* Some of its functions may happen to lie where they did, but their lines need not. */
static prof_error *check_build(struct prof_perf_binaries *binaries, prof_id number,
			       const char *missing)
{
	struct prof_binary **binary = &binaries->objects.at[number].binary;
	bool has_moved;

	if (binaries->objects.at[number].build_id ||
	    prof_is_system_binary(path_of(binaries, number)))
		return NULL;
	PROF_TRY(prof_binary_has_function(*binary, missing, &has_moved));
	if (!has_moved)
		return NULL;
	prof_warn(binaries->space.opts,
		  "%s: %s is not the build that was profiled, since %.100s has moved, so its lines "
		  "are missing or wrong; --binary says where the right one is",
		  PROF_LAST(&binaries->space.builder->profile->inputs)->path,
		  prof_binary_path(*binary), missing);
	*binary = NULL;
	return NULL;
}

/* A function is searched for once, whichever process and instruction it is seen in. */
static prof_error *search(struct prof_perf_binaries *binaries, prof_id number,
			  struct prof_sighting sighting, const struct prof_perf_place *place,
			  uint64_t *linked)
{
	uint32_t start_in_page = (sighting.address - sighting.offset) % SMALLEST_PAGE;
	prof_id function, id;

	PROF_TRY(prof_keys_add(&binaries->functions, prof_pair(place->name, number), &function));
	PROF_TRY(prof_keys_add(&binaries->searched, prof_pair(function, start_in_page), &id));
	if (id < binaries->starts.count) {
		*linked = binaries->starts.at[id] ? binaries->starts.at[id] + sighting.offset : 0;
		return NULL;
	}
	PROF_TRY(prof_binary_find_sighting(binaries->objects.at[number].binary, sighting, true,
					   linked));
	PROF_TRY(PROF_APPEND(&binaries->starts, *linked ? *linked - sighting.offset : 0));
	return *linked || !place->object ? NULL : check_build(binaries, number, sighting.function);
}

static prof_error *find_in(struct prof_perf_binaries *binaries, prof_id number,
			   struct prof_sighting sighting, const struct prof_perf_place *place,
			   uint64_t *linked)
{
	PROF_TRY(open_object(binaries, number));

	struct prof_binary *binary = binaries->objects.at[number].binary;

	if (!binary || !prof_binary_has_lines(binary))
		return NULL;
	PROF_TRY(prof_binary_find_sighting(binary, sighting, false, linked));
	return *linked || !sighting.has_offset ? NULL
					       : search(binaries, number, sighting, place, linked);
}

/* A call from inlined library code is shown on the user's line that brought the code in. */
static const prof_location *choose_line(const prof_location *frames, size_t count,
					enum prof_perf_role role)
{
	for (size_t i = 0; i < count && role != PROF_PERF_RUNNING; i++) {
		if (frames[i].file && !prof_is_system_source(frames[i].file))
			return &frames[i];
	}
	return frames;
}

static prof_error *read_line(struct prof_perf_binaries *binaries, struct prof_binary *binary,
			     uint64_t address, enum prof_perf_role role,
			     struct prof_perf_place *place)
{
	prof_builder *builder = binaries->space.builder;
	const prof_location *frames;
	size_t count;

	PROF_TRY(prof_binary_locate(binary, address, &frames, &count));
	prof_binary_warn(binary, binaries->space.opts);
	if (!count)
		return NULL;

	const prof_location *chosen = choose_line(frames, count, role);

	place->line = chosen->line;
	PROF_TRY(prof_intern_path(builder, prof_span_of(chosen->file), &place->file));
	return prof_intern_path(builder, prof_span_of(frames[count - 1].file),
				&place->function_file);
}

prof_error *prof_perf_look_up(struct prof_perf_binaries *binaries, struct prof_sighting sighting,
			      enum prof_perf_role role, struct prof_perf_place *place)
{
	prof_id number = 0, end = (prof_id)binaries->objects.count;
	uint64_t linked = 0;

	/* perf gives no object to a function that it takes for an inlined one, so any may be it. */
	if (place->object) {
		PROF_TRY(object_of(binaries, place->object, &number));
		end = number + 1;
	}
	for (; number < end; number++) {
		PROF_TRY(find_in(binaries, number, sighting, place, &linked));
		if (linked)
			break;
	}
	if (!linked)
		return NULL;
	if (!place->object) {
		struct prof_span name = prof_span_of(sighting.function);

		PROF_TRY(
			prof_binary_brief_name(binaries->objects.at[number].binary, linked, &name));
		PROF_TRY(prof_intern_name(binaries->space.builder, name, &place->name));
		place->object = binaries->paths.list.at[number];
	}
	place->address = linked;
	if (place->file || !binaries->gives_lines)
		return NULL;
	/* A return address may be on the line after the call. */
	linked -= role == PROF_PERF_CALLING && (sighting.offset || !sighting.has_offset);
	return read_line(binaries, binaries->objects.at[number].binary, linked, role, place);
}

void prof_perf_binaries_clear(struct prof_perf_binaries *binaries)
{
	prof_options_free(binaries->quiet_opts);
	prof_numbering_clear(&binaries->paths);
	prof_keys_clear(&binaries->searched);
	prof_keys_clear(&binaries->functions);
	free(binaries->objects.at);
	free(binaries->starts.at);
}
