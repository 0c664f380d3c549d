#include "libprof/model/builder.h"

#include "libprof/base/path.h"

/* Copy *@text as UTF-8 into the builder's scratch space, and point it there. */
static prof_error *copy_as_utf8(prof_builder *builder, struct prof_span *text)
{
	char *start = prof_sink_room(&builder->scratch, 2 * text->size), *at = start;

	if (!start)
		return prof_no_memory();
	if (prof_is_ascii(*text)) {
		at = mempcpy(at, text->at, text->size);
	} else {
		while (text->size)
			at += prof_utf8_put(at, prof_utf8_next(text));
	}
	*text = prof_span_between(start, at);
	return NULL;
}

prof_error *prof_intern(prof_builder *builder, struct prof_span text, prof_id *string)
{
	if (!prof_is_ascii(text))
		PROF_TRY(copy_as_utf8(builder, &text));
	return prof_strings_add(&builder->profile->strings, text, string);
}

prof_error *prof_intern_text(prof_builder *builder, struct prof_span text, const char **out)
{
	prof_id string;

	PROF_TRY(prof_intern(builder, text, &string));
	*out = prof_string(builder->profile, string);
	return NULL;
}

static bool means_unknown(struct prof_span text)
{
	return !text.size ||
	       (text.at[text.size - 1] == '?' &&
		(prof_span_is(text, "???") || prof_span_is(text, "??") ||
		 prof_span_is(text, "UnknownFn???") || prof_span_is(text, "UnknownFile???")));
}

prof_error *prof_intern_path(prof_builder *builder, struct prof_span path, prof_id *string)
{
	*string = PROF_NO_TEXT;
	if (means_unknown(path))
		return NULL;
	PROF_TRY(copy_as_utf8(builder, &path));
	path.size = prof_path_normalise(builder->scratch.bytes, path.size);
	return prof_strings_add(&builder->profile->strings, path, string);
}

prof_error *prof_intern_name(prof_builder *builder, struct prof_span name, prof_id *string)
{
	return prof_intern(builder, means_unknown(name) ? prof_span_of(PROF_UNKNOWN_NAME) : name,
			   string);
}

static bool is_function(const prof_profile *profile, prof_id id, struct prof_function wanted)
{
	const struct prof_function *known = &profile->functions.at[id];

	return known->name == wanted.name && known->file == wanted.file &&
	       known->object == wanted.object;
}

static prof_error *add_function(prof_builder *builder, struct prof_function added,
				prof_id *function)
{
	prof_profile *profile = builder->profile;

	if (profile->functions.count >= PROF_NONE - 1)
		return prof_too_many_items();
	*function = added.outermost = (prof_id)profile->functions.count;
	PROF_TRY(PROF_APPEND(&profile->functions, added));
	return PROF_APPEND(&builder->chains,
			   (struct prof_frame_chain){PROF_NONE, PROF_NONE, false});
}

prof_error *prof_intern_function(prof_builder *builder, prof_id name, prof_id file, prof_id object,
				 prof_id *function)
{
	struct prof_function wanted = {.name = name, .file = file, .object = object};

	PROF_TRY(PROF_COVER(&builder->first_of_name, name));
	*function = builder->first_of_name.at[name];
	if (*function == PROF_NONE) {
		PROF_TRY(add_function(builder, wanted, function));
		builder->first_of_name.at[name] = *function;
	}
	if (is_function(builder->profile, *function, wanted))
		return NULL;

	uint32_t hash = prof_hash_words(prof_pair(file, object), name);

	for (struct prof_probe probe = prof_probe(&builder->function_index, hash);
	     prof_probe_next(&probe, function);) {
		if (is_function(builder->profile, *function, wanted))
			return NULL;
	}
	PROF_TRY(add_function(builder, wanted, function));
	return prof_index_add(&builder->function_index, hash, *function);
}

prof_error *prof_intern_function_for(prof_builder *builder, struct prof_function old, prof_id name,
				     prof_id *function)
{
	if (name != old.name) {
		PROF_TRY(PROF_COVER(&builder->profile->recorded_names, name));
		builder->profile->recorded_names.at[name] = old.name;
	}
	return prof_intern_function(builder, name, old.file, old.object, function);
}

prof_error *prof_intern_location(prof_builder *builder, const prof_location *place, prof_id *frame)
{
	struct prof_frame found = {.line = place->line, .address = place->address};
	prof_id name, object;

	PROF_TRY(prof_intern_name(builder, prof_span_of(place->function), &name));
	PROF_TRY(prof_intern_path(builder, prof_span_of(place->file), &found.file));
	PROF_TRY(prof_intern_path(builder, prof_span_of(place->object), &object));
	PROF_TRY(prof_intern_function(builder, name, found.file, object, &found.function));
	return prof_intern_stack_frame(builder, found, frame);
}
