#include "formats/pprof/places.h"

/* More frames than this at one address go on in another location. */
#define LONGEST_RUN 64

static const struct prof_frame *frame_at(const struct prof_pprof_places *places, prof_id frame)
{
	return &places->view->profile->frames.at[frame];
}

/* A stack shows recursion by itself, so Callgrind's f'2 is f. */
static const struct prof_function *function_of(const struct prof_pprof_places *places,
					       prof_id frame)
{
	const struct prof_function *functions = places->view->profile->functions.at;

	return &functions[functions[frame_at(places, frame)->function].outermost];
}

/* A synthetic frame's address is a count. */
static uint64_t address_of(const struct prof_pprof_places *places, prof_id frame)
{
	const struct prof_frame *place = frame_at(places, frame);

	return place->function < PROF_SYNTHETIC_COUNT ? 0 : place->address;
}

/* A function that follows itself at one address is a recursive call, not an inlined one. */
static bool is_inlined_into(const struct prof_pprof_places *places, prof_id inner, prof_id outer)
{
	return address_of(places, inner) &&
	       address_of(places, inner) == address_of(places, outer) &&
	       function_of(places, inner)->object == function_of(places, outer)->object &&
	       function_of(places, inner)->name != function_of(places, outer)->name;
}

static prof_error *mapping_of(struct prof_pprof_places *places, prof_id object, prof_id *mapping)
{
	PROF_TRY(prof_keys_add(&places->objects, object, mapping));
	return PROF_EXTEND(&places->mappings, places->objects.list.count, 0);
}

static prof_error *add_location(struct prof_pprof_places *places, prof_id run, prof_id frame)
{
	const prof_profile *profile = places->view->profile;
	const struct prof_function *function = function_of(places, frame);
	uint64_t address = address_of(places, frame);
	prof_id id;

	PROF_TRY(PROF_APPEND(&places->run_of_location, run));
	places->runs.at[run].location = (prof_id)places->run_of_location.count;
	PROF_TRY(mapping_of(places, function->object, &id));

	struct prof_pprof_mapping *mapping = &places->mappings.at[id];

	mapping->is_used = true;
	if (address && (!mapping->lowest || address < mapping->lowest))
		mapping->lowest = address;
	mapping->highest = PROF_MAX(mapping->highest, address);
	mapping->has_nameless |= prof_is_made_up_name(prof_string(profile, function->name),
						      prof_string(profile, function->object));
	return NULL;
}

/* Extend *@run, which may be PROF_NONE, outwards by @frame. */
static prof_error *extend_run(struct prof_pprof_places *places, prof_id *run, prof_id frame)
{
	struct prof_pprof_run added = {*run, frame, 0};
	prof_id index, *known;

	if (*run == PROF_NONE) {
		PROF_TRY(PROF_EXTEND(&places->run_of_frame, places->view->profile->frames.count,
				     0xff));
		known = &places->run_of_frame.at[frame];
	} else {
		PROF_TRY(prof_keys_add(&places->longer_keys, prof_pair(*run, frame), &index));
		PROF_TRY(PROF_EXTEND(&places->longer_runs, (size_t)index + 1, 0xff));
		known = &places->longer_runs.at[index];
	}
	if (*known == PROF_NONE) {
		if (places->runs.count >= PROF_NONE)
			return prof_too_many_items();
		PROF_TRY(PROF_APPEND(&places->runs, added));
		*known = (prof_id)places->runs.count - 1;
	}
	*run = *known;
	return NULL;
}

static prof_error *find_step(struct prof_pprof_places *places, prof_id stack,
			     struct prof_pprof_step *step)
{
	const struct prof_stack *stacks = places->view->stacks;
	prof_id innermost = stacks[stack].frame, latest, run = PROF_NONE;
	size_t length = 0;

	do {
		latest = stacks[stack].frame;
		PROF_TRY(extend_run(places, &run, latest));
		stack = stacks[stack].caller;
	} while (stack != PROF_NONE && ++length < LONGEST_RUN &&
		 is_inlined_into(places, innermost, stacks[stack].frame) &&
		 is_inlined_into(places, latest, stacks[stack].frame));

	if (!places->runs.at[run].location)
		PROF_TRY(add_location(places, run, innermost));
	*step = (struct prof_pprof_step){places->runs.at[run].location, stack};
	return NULL;
}

prof_error *prof_pprof_step(struct prof_pprof_places *places, prof_id stack,
			    struct prof_pprof_step *step)
{
	PROF_TRY(PROF_EXTEND(&places->steps, places->view->stack_count, 0));
	if (!places->steps.at[stack].location)
		PROF_TRY(find_step(places, stack, &places->steps.at[stack]));
	*step = places->steps.at[stack];
	return NULL;
}

prof_error *prof_pprof_restore_mapping(struct prof_pprof_places *places, const char *description,
				       bool *taken)
{
	struct prof_pprof_mapping parsed = {0};
	prof_id id;

	*taken = prof_parse_mapping(description, &parsed.recorded, &parsed.build_id);
	if (!*taken)
		return NULL;
	PROF_TRY(mapping_of(places,
			    prof_strings_find(&places->view->profile->strings,
					      prof_span_of(parsed.recorded.path)),
			    &id));
	places->mappings.at[id].recorded = parsed.recorded;
	places->mappings.at[id].build_id = parsed.build_id;
	return NULL;
}

prof_error *prof_pprof_put_string(struct prof_pprof_places *places, struct prof_sink *out,
				  unsigned field, struct prof_span text)
{
	prof_id index;

	if (!places->strings.list.count)
		PROF_TRY(prof_strings_add(&places->strings, prof_span_of(""), &index));
	PROF_TRY(prof_strings_add(&places->strings, text, &index));
	prof_wire_put_integer(out, field, index);
	return NULL;
}

static prof_error *put_name(struct prof_pprof_places *places, unsigned field, prof_id string)
{
	return prof_pprof_put_string(places, &places->message, field,
				     places->view->profile->strings.list.at[string]);
}

static bool is_as_recorded(const struct prof_pprof_mapping *mapping)
{
	return mapping->recorded.path && mapping->recorded.start <= mapping->lowest &&
	       mapping->highest < mapping->recorded.end;
}

/*
 * If the original mapping is written, an address that has no name is left unnamed, so that pprof
 * can look it up in the binary.
 */
static bool leaves_names_out(const struct prof_pprof_mapping *mapping)
{
	return mapping->has_nameless && is_as_recorded(mapping);
}

static prof_error *put_mapping(struct prof_pprof_places *places, struct prof_sink *out, size_t id)
{
	const struct prof_pprof_mapping *mapping = &places->mappings.at[id];
	struct prof_mapping range = {.start = mapping->lowest, .end = mapping->highest + 1};
	struct prof_sink *message = &places->message;

	if (is_as_recorded(mapping))
		range = mapping->recorded;
	prof_wire_put_integer(message, MAPPING_ID, id + 1);
	prof_wire_put_integer(message, MAPPING_START, range.start);
	prof_wire_put_integer(message, MAPPING_END, range.end);
	prof_wire_put_integer(message, MAPPING_OFFSET, range.offset);
	PROF_TRY(put_name(places, MAPPING_FILE, (prof_id)places->objects.list.at[id]));
	if (mapping->build_id.size)
		PROF_TRY(prof_pprof_put_string(places, message, MAPPING_BUILD_ID,
					       mapping->build_id));
	for (unsigned flag = MAPPING_HAS_FUNCTIONS; flag <= MAPPING_HAS_INLINED; flag++)
		prof_wire_put_integer(message, flag, !leaves_names_out(mapping));
	prof_wire_put_message(out, PROFILE_MAPPING, message);
	return NULL;
}

static bool is_program(const struct prof_pprof_places *places, size_t id)
{
	return prof_is_program_name(
		prof_string(places->view->profile, (prof_id)places->objects.list.at[id]));
}

/* pprof takes the first mapping to be the program's. */
static prof_error *put_mappings(struct prof_pprof_places *places, struct prof_sink *out,
				bool programs)
{
	for (size_t id = 0; id < places->mappings.count; id++) {
		if (places->mappings.at[id].is_used && is_program(places, id) == programs)
			PROF_TRY(put_mapping(places, out, id));
	}
	return NULL;
}

static prof_error *put_line(struct prof_pprof_places *places, prof_id name, prof_id file,
			    uint32_t line)
{
	prof_id function;

	PROF_TRY(prof_keys_add(&places->functions, prof_pair(name, file), &function));
	prof_wire_put_integer(&places->line, LINE_FUNCTION, function + 1);
	prof_wire_put_integer(&places->line, LINE_NUMBER, line);
	prof_wire_put_message(&places->message, LOCATION_LINE, &places->line);
	return NULL;
}

static prof_error *put_frame(struct prof_pprof_places *places, prof_id frame)
{
	const struct prof_function *function = function_of(places, frame);
	const struct prof_frame *place = frame_at(places, frame);

	PROF_TRY(put_line(places, function->name, place->file, place->line));
	/* See rejoin() in the reader. */
	return place->file == function->file ? NULL
					     : put_line(places, function->name, function->file, 0);
}

static prof_error *put_location(struct prof_pprof_places *places, struct prof_sink *out, size_t id)
{
	const prof_profile *profile = places->view->profile;
	prof_id run = places->run_of_location.at[id], frames[LONGEST_RUN];
	size_t count = 0;

	do {
		frames[count++] = places->runs.at[run].frame;
		run = places->runs.at[run].inner;
	} while (run != PROF_NONE);

	const struct prof_function *function = function_of(places, frames[0]);
	prof_id mapping = prof_keys_find(&places->objects, function->object);

	prof_wire_put_integer(&places->message, LOCATION_ID, id + 1);
	prof_wire_put_integer(&places->message, LOCATION_MAPPING, mapping + 1);
	prof_wire_put_integer(&places->message, LOCATION_ADDRESS, address_of(places, frames[0]));
	if (count == 1 && leaves_names_out(&places->mappings.at[mapping]) &&
	    prof_is_made_up_name(prof_string(profile, function->name),
				 prof_string(profile, function->object)))
		count = 0;
	while (count--)
		PROF_TRY(put_frame(places, frames[count]));
	prof_wire_put_message(out, PROFILE_LOCATION, &places->message);
	return NULL;
}

/* With no symbol beside it, pprof leaves a name as it is. */
static prof_error *put_function(struct prof_pprof_places *places, struct prof_sink *out, size_t id)
{
	uint64_t name_and_file = places->functions.list.at[id];

	prof_wire_put_integer(&places->message, FUNCTION_ID, id + 1);
	PROF_TRY(put_name(places, FUNCTION_NAME, (prof_id)(name_and_file >> 32)));
	PROF_TRY(put_name(places, FUNCTION_FILE, (prof_id)name_and_file));
	prof_wire_put_message(out, PROFILE_FUNCTION, &places->message);
	return NULL;
}

prof_error *prof_pprof_put_places(struct prof_pprof_places *places, struct prof_sink *out)
{
	PROF_TRY(put_mappings(places, out, true));
	PROF_TRY(put_mappings(places, out, false));
	for (size_t id = 0; id < places->run_of_location.count; id++)
		PROF_TRY(put_location(places, out, id));
	for (size_t id = 0; id < places->functions.list.count; id++)
		PROF_TRY(put_function(places, out, id));
	for (size_t i = 0; i < places->strings.list.count; i++)
		prof_wire_put_bytes(out, PROFILE_STRING, places->strings.list.at[i]);
	return NULL;
}

void prof_pprof_places_clear(struct prof_pprof_places *places)
{
	prof_strings_clear(&places->strings);
	free(places->steps.at);
	free(places->runs.at);
	free(places->run_of_frame.at);
	prof_keys_clear(&places->longer_keys);
	free(places->longer_runs.at);
	free(places->run_of_location.at);
	prof_keys_clear(&places->functions);
	prof_keys_clear(&places->objects);
	free(places->mappings.at);
	free(places->message.bytes);
	free(places->line.bytes);
}
