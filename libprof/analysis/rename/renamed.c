#include "libprof/analysis/rename/renamed.h"

#include "libprof/analysis/rename/substitutions.h"
#include "libprof/model/builder.h"
#include "libprof/symbols/name.h"

#include <inttypes.h>

#define SEVERAL_OBJECTS "(several)"

/* The functions that get one new name. */
struct namesakes {
	prof_id old_name;     /* of the first */
	prof_id file, object; /* PROF_NONE if they differ */
	bool had_several_names;
};

struct renamer {
	const prof_profile *old;
	prof_profile *new;
	struct prof_substitutions substitutions;
	prof_builder *builder; /* interns the strings, and numbers the distinct functions */
	struct prof_sink text;
	bool keeps_objects_apart;

	prof_id *new_paths;                     /* by old string */
	PROF_ARRAY(struct namesakes) namesakes; /* by new name */
	PROF_ARRAY(prof_id) first_functions;    /* by the builder's function */
	prof_id *stands_for; /* by function: the first that it has become one with */
};

static prof_error *rename_path(struct renamer *renamer, prof_id *path)
{
	prof_profile *new = renamer->new;
	prof_id old = *path, *known = &renamer->new_paths[old];

	if (*known == PROF_NONE) {
		const char *text =
			prof_substitute(&renamer->substitutions, prof_string(renamer->old, old));

		PROF_TRY(prof_intern_path(renamer->builder, prof_span_of(text), known));
		PROF_TRY(PROF_COVER(&new->renamed_from, *known));
		if (*known == old || (*known && new->renamed_from.at[*known] == PROF_NONE))
			new->renamed_from.at[*known] = old;
	}
	*path = *known;
	return NULL;
}

static prof_error *rename_function(struct renamer *renamer, struct prof_function *function)
{
	prof_id old_name = function->name;
	const char *name =
		prof_substitute(&renamer->substitutions, prof_string(renamer->old, old_name));

	PROF_TRY(prof_intern_name(renamer->builder, prof_span_of(name), &function->name));
	PROF_TRY(rename_path(renamer, &function->file));
	PROF_TRY(rename_path(renamer, &function->object));
	PROF_TRY(PROF_EXTEND(&renamer->namesakes, (size_t)function->name + 1, 0));

	struct namesakes *others = &renamer->namesakes.at[function->name];

	if (!others->old_name)
		*others = (struct namesakes){old_name, function->file, function->object, false};
	others->had_several_names |= others->old_name != old_name;
	if (others->file != function->file)
		others->file = PROF_NONE;
	if (others->object != function->object)
		others->object = PROF_NONE;
	return NULL;
}

/* Give @function the file and object that all of its name will have. */
static prof_error *join_namesakes(struct renamer *renamer, struct prof_function *function)
{
	struct namesakes others = renamer->namesakes.at[function->name];

	if (!others.had_several_names)
		return NULL;
	if (others.file == PROF_NONE)
		function->file = PROF_NO_TEXT;
	if (others.object != PROF_NONE || renamer->keeps_objects_apart)
		return NULL;
	return prof_intern(renamer->builder, prof_span_of(SEVERAL_OBJECTS), &function->object);
}

/* Callgrind's f'2 follows f, whatever the expressions would make of its own name. */
static prof_error *follow_outermost(struct renamer *renamer, struct prof_function *deeper)
{
	struct prof_span level = prof_name_level(prof_string(renamer->old, deeper->name));

	*deeper = renamer->new->functions.at[deeper->outermost];

	const char *name = prof_string(renamer->builder->profile, deeper->name);
	const char *place = prof_name_parse(name).level.at;

	renamer->text.size = 0;
	prof_put_span(&renamer->text, prof_span_between(name, place));
	prof_put_span(&renamer->text, level);
	prof_put(&renamer->text, place);
	return prof_intern(renamer->builder, prof_span_of(prof_sink_text(&renamer->text)),
			   &deeper->name);
}

/* Find the first function that is now equal to @id, which may be @id itself. */
static prof_error *find_first(struct renamer *renamer, prof_id id)
{
	struct prof_function *function = &renamer->new->functions.at[id];
	prof_id distinct;

	PROF_TRY(prof_intern_function(renamer->builder, function->name, function->file,
				      function->object, &distinct));
	PROF_TRY(PROF_COVER(&renamer->first_functions, distinct));

	prof_id *first = &renamer->first_functions.at[distinct];

	if (*first == PROF_NONE)
		*first = id;
	renamer->stands_for[id] = *first;
	if (*first != id && function->outermost == id)
		renamer->new->nesting[*first] = PROF_NESTS_BY_MERGING;
	function->outermost = renamer->new->functions.at[*first].outermost;
	return NULL;
}

static prof_error *rename_functions(struct renamer *renamer)
{
	const struct prof_function *old = renamer->old->functions.at;
	struct prof_function *new = renamer->new->functions.at;
	size_t count = renamer->old->functions.count;

	for (prof_id id = PROF_SYNTHETIC_COUNT; id < count; id++) {
		if (old[id].outermost == id)
			PROF_TRY(rename_function(renamer, &new[id]));
	}
	for (prof_id id = PROF_SYNTHETIC_COUNT; id < count; id++) {
		if (old[id].outermost != id)
			continue;
		PROF_TRY(join_namesakes(renamer, &new[id]));
		PROF_TRY(find_first(renamer, id));
	}
	for (prof_id id = PROF_SYNTHETIC_COUNT; id < count; id++) {
		if (old[id].outermost == id)
			continue;
		PROF_TRY(follow_outermost(renamer, &new[id]));
		PROF_TRY(find_first(renamer, id));
	}
	return NULL;
}

/* What folded stacks wrote after a name still has the old file, so write it as py-spy does. */
static prof_error *rewrite_place(struct renamer *renamer, struct prof_frame frame, prof_id *place)
{
	renamer->text.size = 0;
	if (frame.file != PROF_NO_TEXT)
		prof_printf(&renamer->text, " (%s:%" PRIu32 ")",
			    prof_string(renamer->builder->profile, frame.file), frame.line);
	return prof_intern(renamer->builder, prof_span_of(prof_sink_text(&renamer->text)), place);
}

static prof_error *rename_frames(struct renamer *renamer)
{
	prof_profile *new = renamer->new;

	for (size_t id = PROF_SYNTHETIC_COUNT; id < new->frames.count; id++) {
		struct prof_frame *frame = &new->frames.at[id];
		prof_id old_file = frame->file;

		if (frame->function >= PROF_SYNTHETIC_COUNT)
			frame->function = renamer->stands_for[frame->function];
		PROF_TRY(rename_path(renamer, &frame->file));
		if (frame->file != old_file &&
		    id < new->written_places.count &&new->written_places.at[id] != PROF_NONE)
			PROF_TRY(rewrite_place(renamer, *frame, &new->written_places.at[id]));
	}
	return NULL;
}

/* The arrays that the stand-in owns begin as copies. */
static prof_error *copy_symbols(struct renamer *renamer)
{
	const prof_profile *old = renamer->old;
	prof_profile *new = renamer->new;
	prof_id same;

	for (size_t i = 0; i < old->strings.list.count; i++)
		PROF_TRY(prof_strings_add(&renamer->builder->profile->strings,
					  old->strings.list.at[i], &same));
	PROF_TRY(PROF_RESERVE(&new->frames, old->frames.count));
	for (size_t i = 0; i < old->frames.count; i++)
		new->frames.at[new->frames.count++] = old->frames.at[i];
	for (size_t i = 0; i < old->functions.count; i++)
		PROF_TRY(PROF_APPEND(&new->functions, old->functions.at[i]));
	for (size_t i = 0; i < old->written_places.count; i++)
		PROF_TRY(PROF_APPEND(&new->written_places, old->written_places.at[i]));
	return PROF_NEW(&new->nesting, old->functions.count);
}

static prof_error *rename_symbols(struct renamer *renamer, const prof_options *opts)
{
	PROF_TRY(prof_substitutions_load(&renamer->substitutions, opts));
	PROF_TRY(prof_builder_create(&renamer->builder, 0));
	PROF_TRY(prof_new_ids(&renamer->new_paths, renamer->old->strings.list.count));
	PROF_TRY(PROF_NEW(&renamer->stands_for, renamer->old->functions.count));
	PROF_TRY(copy_symbols(renamer));
	PROF_TRY(rename_functions(renamer));
	PROF_TRY(rename_frames(renamer));
	renamer->new->strings = renamer->builder->profile->strings;
	renamer->builder->profile->strings = (struct prof_strings){0};
	return NULL;
}

prof_error *prof_renamed_new(prof_profile **out, const prof_profile *profile,
			     const prof_options *opts)
{
	prof_profile *new = *out = malloc(sizeof *new);

	if (!new)
		return prof_no_memory();

	struct renamer renamer = {.old = profile,
				  .new = new,
				  .keeps_objects_apart =
					  prof_option_is(opts, PROF_OPT_BY, "object") ||
					  prof_option_given(opts, PROF_OPT_ASM)};

	*new = *profile;
	new->strings = (struct prof_strings){0};
	memset(&new->functions, 0, sizeof new->functions);
	memset(&new->frames, 0, sizeof new->frames);
	memset(&new->written_places, 0, sizeof new->written_places);

	prof_error *err = rename_symbols(&renamer, opts);

	prof_builder_free(renamer.builder);
	free(renamer.new_paths);
	free(renamer.namesakes.at);
	free(renamer.first_functions.at);
	free(renamer.stands_for);
	return prof_substitutions_close(&renamer.substitutions,
					prof_sink_close(&renamer.text, err));
}

void prof_renamed_free(prof_profile *renamed)
{
	if (!renamed)
		return;
	prof_strings_clear(&renamed->strings);
	free(renamed->functions.at);
	free(renamed->frames.at);
	free(renamed->written_places.at);
	free(renamed->renamed_from.at);
	free(renamed->nesting);
	free(renamed);
}
