#include "formats/valgrind-frame.h"

struct description {
	struct prof_span name, file, object;
	uint64_t line, address;
};

/* The " (" that opens the group which ends @label. Paths may hold parentheses of their own. */
static const char *last_group(struct prof_span label)
{
	size_t depth = 0;

	if (!prof_span_ends(label, ")"))
		return NULL;
	for (const char *at = prof_span_end(label) - 1; at > label.at; at--) {
		depth += *at == ')';
		if (*at == '(' && --depth == 0)
			return at[-1] == ' ' ? at - 1 : NULL;
	}
	return NULL;
}

/* Take ":NUMBER" off the end of *@text. */
static bool take_last_number(struct prof_span *text, uint64_t *number)
{
	const char *colon = memrchr(text->at, ':', text->size);
	uint64_t found;

	if (!colon || !prof_parse_u64(prof_span_between(colon + 1, prof_span_end(*text)), &found))
		return false;
	*text = prof_span_between(text->at, colon);
	*number = found;
	return true;
}

/* A name can end in a group too, such as "f (int)", so only these forms count as a place. */
static bool parse_place(struct prof_span place, struct description *into)
{
	if (take_last_number(&place, &into->line)) {
		/* Rust's dhat crate writes "file:line:column". */
		take_last_number(&place, &into->line);
		into->file = place;
		return true;
	}
	/* heaptrack leaves out the "in". */
	if (prof_span_skip(&place, "in ") || prof_span_starts(place, "/") ||
	    prof_span_is(place, "???")) {
		into->object = place;
		return true;
	}
	return false;
}

static struct description parse(struct prof_span label)
{
	struct description parts = {.name = label};
	struct prof_span rest = label, address = prof_span_field(&rest, ':');

	if (prof_span_starts(address, "0x") && prof_parse_hex(address, &parts.address))
		parts.name = prof_span_trim(rest);

	const char *group = last_group(parts.name);

	if (group &&
	    parse_place(prof_span_between(group + 2, prof_span_end(parts.name) - 1), &parts))
		parts.name = prof_span_between(parts.name.at, group);
	return parts;
}

bool prof_valgrind_frame_is_whole(struct prof_span label)
{
	struct description parts = parse(label);

	return parts.file.at || parts.object.at || prof_span_is(parts.name, "???");
}

prof_error *prof_intern_valgrind_frame(prof_builder *builder, struct prof_span label,
				       prof_id *frame)
{
	struct description parts = parse(label);
	struct prof_frame place = {.line = parts.line <= UINT32_MAX ? (uint32_t)parts.line : 0,
				   .address = parts.address};
	prof_id name, object;

	PROF_TRY(prof_intern_name(builder, parts.name, &name));
	PROF_TRY(prof_intern_path(builder, parts.file, &place.file));
	PROF_TRY(prof_intern_path(builder, parts.object, &object));
	PROF_TRY(prof_intern_function(builder, name, place.file, object, &place.function));
	return prof_intern_stack_frame(builder, place, frame);
}
