#include "formats/gperftools/maps.h"

#include "formats/address-space.h"

struct maps {
	struct prof_address_space space;
	const char *variable, *value; /* "build=/src" defines $build for the paths after it */
	struct prof_sink path;
};

static prof_error *define_variable(struct maps *maps, struct prof_span line)
{
	PROF_TRY(prof_intern_text(maps->space.builder, prof_span_field(&line, '='),
				  &maps->variable));
	return prof_intern_text(maps->space.builder, line, &maps->value);
}

static prof_error *intern_path(struct maps *maps, struct prof_span path, const char **out)
{
	struct prof_span rest = path;
	prof_id string;

	if (maps->variable && prof_span_skip(&rest, "$") && prof_span_skip(&rest, maps->variable)) {
		maps->path.size = 0;
		prof_put(&maps->path, maps->value);
		prof_put_span(&maps->path, rest);
		path = prof_span_of(prof_sink_text(&maps->path));
		if (maps->path.failure)
			return prof_no_memory();
	}
	PROF_TRY(prof_intern_path(maps->space.builder, path, &string));
	*out = prof_string(maps->space.builder->profile, string);
	return NULL;
}

/* "START-END PERMISSIONS OFFSET DEVICE INODE PATH", or "START-END: PATH". Leaves the path. */
static bool parse_range(struct prof_span *line, struct prof_mapping *mapping, bool *is_code)
{
	struct prof_span range = prof_span_word(line);
	bool is_brief = prof_span_ends(range, ":");

	range.size -= is_brief;
	if (!prof_parse_hex(prof_span_field(&range, '-'), &mapping->start) ||
	    !prof_parse_hex(range, &mapping->end))
		return false;
	*is_code = is_brief || prof_span_find(prof_span_word(line), "x");
	if (is_brief)
		return true;
	return prof_parse_hex(prof_span_word(line), &mapping->offset) &&
	       prof_span_word(line).size && prof_span_word(line).size;
}

static prof_error *read_line(struct maps *maps, struct prof_input *in, struct prof_span line)
{
	struct prof_mapping mapping = {.build_id = ""};
	struct prof_span rest = line;
	bool is_code;

	if (parse_range(&rest, &mapping, &is_code)) {
		if (!is_code)
			return NULL;
		PROF_TRY(intern_path(maps, prof_span_trim(rest), &mapping.path));
		return prof_add_mapping(&maps->space, mapping);
	}
	if (prof_span_find(line, "="))
		return define_variable(maps, line);
	if (in->unterminated)
		return prof_input_cut(in, "the file ends inside its memory map");
	return prof_fail(PROF_ERR_SYNTAX, "expected a line of the memory map, found \"%.*s\"",
			 PROF_QUOTE(line));
}

static prof_error *name_address(void *data, uint64_t address, struct prof_frame_list *frames)
{
	struct prof_address_space *space = data;
	struct prof_mapping *mapping = prof_find_mapping(space, address);

	PROF_TRY(prof_describe_mapping(space, mapping));
	return prof_name_address(space, mapping, address, frames);
}

static prof_error *read_maps(struct maps *maps, struct prof_input *in)
{
	prof_builder *builder = maps->space.builder;
	struct prof_span line;

	while (prof_input_line(in, &line)) {
		line = prof_span_trim(line);
		if (line.size && *line.at != '#' && !prof_span_starts(line, "---") &&
		    !prof_span_is(line, PROF_MAPS_HEADING))
			PROF_TRY(read_line(maps, in, line));
	}
	in->line = 0;
	PROF_TRY(prof_intern(builder, prof_span_of(maps->space.program.path),
			     &builder->labels.command));
	return prof_builder_begin(builder);
}

prof_error *prof_add_mapped_stacks(prof_builder *builder, struct prof_input *in,
				   struct prof_raw_stacks *stacks, const prof_id *events)
{
	struct maps maps = {.space = {.builder = builder, .opts = in->opts}};
	prof_error *err = read_maps(&maps, in);

	if (!err)
		err = prof_raw_stacks_resolve(stacks, builder, events, name_address, &maps.space);
	free(maps.space.mappings.at);
	free(maps.path.bytes);
	return err;
}
