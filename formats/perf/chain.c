#include "formats/perf/chain.h"

#include "libprof/symbols/demangle.h"

prof_error *prof_perf_chain_open(struct prof_perf_chain *chain, prof_builder *builder,
				 const prof_options *opts)
{
	*chain = (struct prof_perf_chain){.builder = builder};
	return prof_perf_binaries_open(&chain->binaries, builder, opts);
}

/* perf demangles C++, but perf 6.1 leaves Rust's v0 names as they are. */
static prof_error *intern_name(struct prof_perf_chain *chain, struct prof_span name,
			       prof_id *string)
{
	if (prof_is_mangled(name)) {
		const char *readable = prof_demangle(&chain->arena, name);

		if (!readable)
			return prof_no_memory();
		name = prof_span_of(readable);
	}
	return prof_intern_name(chain->builder, name, string);
}

/* Leaves *@id at PROF_NONE if @text is no frame. */
PROF_OUT_OF_LINE prof_error *add_line(struct prof_perf_chain *chain, struct prof_span text,
				      prof_id *id)
{
	struct prof_perf_frame frame;

	if (!prof_perf_parse_frame(text, &frame))
		return NULL;

	struct prof_perf_line line = {frame.address, frame.offset, .has_offset = frame.has_offset,
				      .is_inlined = frame.is_inlined, .is_whole = frame.is_whole};

	memset(line.frames, 0xff, sizeof line.frames);
	PROF_TRY(intern_name(chain, frame.function, &line.name));
	PROF_TRY(prof_intern_path(chain->builder, frame.object, &line.object));
	PROF_TRY(prof_perf_see_object(&chain->binaries, line.object));
	PROF_TRY(PROF_APPEND(&chain->lines, line));
	return prof_strings_add(&chain->texts, text, id);
}

prof_error *prof_perf_chain_add(struct prof_perf_chain *chain, struct prof_span text,
				const struct prof_perf_line **line)
{
	prof_id id = prof_strings_find(&chain->texts, text);

	*line = NULL;
	if (id == PROF_NONE)
		PROF_TRY(add_line(chain, text, &id));
	if (id == PROF_NONE)
		return NULL;
	if (chain->links.count == PROF_MOST_FRAMES)
		return prof_stack_too_deep();
	*line = &chain->lines.at[id];
	return PROF_APPEND(&chain->links,
			   (struct prof_perf_link){id, .is_inlined = (*line)->is_inlined});
}

prof_error *prof_perf_chain_add_source(struct prof_perf_chain *chain,
				       const struct prof_perf_source *source)
{
	struct prof_perf_link *link = PROF_LAST(&chain->links);

	link->is_inlined |= source->is_inlined;
	link->source_line = source->line;
	return prof_intern_path(chain->builder, source->file, &link->file);
}

/* Only some questions look for files, so a file must not tell two functions apart. */
static prof_error *intern_function(struct prof_perf_chain *chain,
				   const struct prof_perf_place *place, prof_id *function)
{
	prof_id id;

	PROF_TRY(prof_keys_add(&chain->names, prof_pair(place->name, place->object), &id));
	if (id < chain->functions.count) {
		*function = chain->functions.at[id];
		return NULL;
	}
	PROF_TRY(prof_intern_function(chain->builder, place->name, place->function_file,
				      place->object, function));
	return PROF_APPEND(&chain->functions, *function);
}

/* The frames that perf prints for one address. */
struct expansion {
	const struct prof_perf_link *links;
	size_t count;
	enum prof_perf_role role;
};

static bool is_in_kernel(const struct prof_perf_line *line)
{
	return line->address > INT64_MAX;
}

static bool has_name(const struct prof_perf_chain *chain, const struct prof_perf_line *line)
{
	return strcmp(prof_string(chain->builder->profile, line->name), PROF_UNKNOWN_NAME) != 0;
}

PROF_OUT_OF_LINE prof_error *intern_frame(struct prof_perf_chain *chain, struct expansion expansion,
					  const struct prof_perf_line *line, prof_id *frame)
{
	struct prof_perf_place place = {.name = line->name,
					.object = line->object,
					.function_file = expansion.links[expansion.count - 1].file,
					.file = expansion.links->file,
					.line = expansion.links->source_line,
					.address = line->address};
	struct prof_sighting sighting = {line->address,
					 prof_string(chain->builder->profile, line->name),
					 line->offset, line->has_offset};
	bool is_bare = !line->object && expansion.links[expansion.count - 1].is_inlined;
	prof_id function;

	if (expansion.count > 1)
		PROF_TRY(prof_builder_pass_over(chain->builder, "the names of inlined functions"));
	if (!is_in_kernel(line) && has_name(chain, line) &&
	    (is_bare || (chain->binaries.gives_lines && place.object && !place.file)))
		PROF_TRY(prof_perf_look_up(&chain->binaries, sighting, expansion.role, &place));
	chain->lacks_symbols |= is_bare && !place.object && expansion.role == PROF_PERF_RUNNING;
	PROF_TRY(intern_function(chain, &place, &function));
	return prof_intern_frame_at(chain->builder, function, place.file,
				    place.file ? place.line : 0, place.address, frame);
}

/*
 * The symbol should be the outermost. But perf gives its name to the innermost if that has no
 * linkage name, and calls even the outermost inlined if DWARF has another name for it.
 */
PROF_INLINE prof_error *add_frame(struct prof_perf_chain *chain, struct expansion expansion)
{
	size_t real = expansion.count - 1;

	while (real && expansion.links[real].is_inlined)
		real--;
	if (expansion.links[real].is_inlined)
		real = expansion.count - 1;

	struct prof_perf_line *line = &chain->lines.at[expansion.links[real].line];
	prof_id *frame = &line->frames[expansion.role];

	if (*frame == PROF_NONE)
		PROF_TRY(intern_frame(chain, expansion, line, frame));
	return PROF_APPEND(&chain->frames, *frame);
}

static bool repeats_after(const struct prof_perf_link *links, size_t count, size_t period)
{
	for (size_t i = period; i < count; i++) {
		if (links[i].line != links[i - period].line ||
		    links[i].source_line != links[i - period].source_line)
			return false;
	}
	return true;
}

/* How many of @count @links at one address make a frame. In a recursion, the same ones repeat. */
static size_t expansion_size(const struct prof_perf_link *links, size_t count)
{
	bool has_inlined = false;
	size_t size = 1;

	for (size_t i = 0; i < count; i++)
		has_inlined |= links[i].is_inlined;
	while (has_inlined && (count % size != 0 || !repeats_after(links, count, size)))
		size++;
	return size;
}

static prof_error *find_frames(struct prof_perf_chain *chain)
{
	const struct prof_perf_link *links = chain->links.at;
	enum prof_perf_role role = PROF_PERF_RUNNING;

	chain->frames.count = 0;
	for (size_t first = 0, end; first < chain->links.count; first = end) {
		const struct prof_perf_line *line = &chain->lines.at[links[first].line];

		end = first + 1;
		while (end < chain->links.count &&
		       chain->lines.at[links[end].line].address == line->address)
			end++;

		size_t size = end == first + 1 ? 1 : expansion_size(links + first, end - first);

		for (size_t at = first; at < end; at += size) {
			PROF_TRY(add_frame(chain, (struct expansion){links + at, size, role}));
			role = is_in_kernel(line) ? PROF_PERF_INTERRUPTED : PROF_PERF_CALLING;
		}
	}
	return NULL;
}

/* A sample tends to have the outer frames of the one before, and those need no hashing. */
static prof_error *intern_stack(struct prof_perf_chain *chain, prof_id *stack)
{
	const struct prof_stacks *stacks = &chain->builder->profile->stacks;
	const prof_id *frame = chain->frames.at + chain->frames.count;
	size_t shared = 0, most = PROF_MIN(chain->frames.count, chain->path.count);

	for (*stack = PROF_NONE;
	     shared < most && stacks->at[chain->path.at[shared]].frame == frame[-1]; frame--)
		*stack = chain->path.at[shared++];
	for (chain->path.count = shared; frame > chain->frames.at;) {
		PROF_TRY(prof_intern_stack(chain->builder, *--frame, *stack, stack));
		PROF_TRY(PROF_APPEND(&chain->path, *stack));
	}
	return NULL;
}

prof_error *prof_perf_chain_finish(struct prof_perf_chain *chain, prof_id *stack)
{
	if (!chain->links.count)
		return prof_intern_frames(chain->builder, NULL, 0, stack);
	PROF_TRY(find_frames(chain));
	chain->links.count = 0;
	return intern_stack(chain, stack);
}

void prof_perf_chain_clear(struct prof_perf_chain *chain)
{
	prof_perf_binaries_clear(&chain->binaries);
	prof_strings_clear(&chain->texts);
	prof_keys_clear(&chain->names);
	prof_arena_clear(&chain->arena);
	free(chain->links.at);
	free(chain->lines.at);
	free(chain->functions.at);
	free(chain->frames.at);
	free(chain->path.at);
}
