/* Between the model's ids, which stay inside, and the names that callers know. */
#include "libprof/questions/view/handle.h"

static const char *known(const prof_profile *profile, prof_id string)
{
	return string == PROF_NO_TEXT ? NULL : prof_string(profile, string);
}

prof_location prof_location_of_function(const prof_profile *profile, prof_id function)
{
	const struct prof_function *own =
		&profile->functions.at[profile->functions.at[function].outermost];

	return (prof_location){.function = prof_string(profile, own->name),
			       .file = known(profile, own->file),
			       .object = known(profile, own->object)};
}

prof_location prof_location_of_frame(const prof_profile *profile, struct prof_frame frame)
{
	prof_location place = prof_location_of_function(profile, frame.function);

	place.file = known(profile, frame.file);
	place.line = frame.line;
	place.address = frame.address;
	return place;
}

prof_id prof_function_at(const prof_profile *profile, const prof_location *place)
{
	prof_id name = prof_strings_find(&profile->strings, prof_span_of(place->function));
	prof_id file = prof_strings_find(&profile->strings, prof_span_of(place->file));
	prof_id object = prof_strings_find(&profile->strings, prof_span_of(place->object));

	for (prof_id i = 0; i < profile->functions.count; i++) {
		const struct prof_function *function = &profile->functions.at[i];

		if (function->name == name && function->file == file && function->object == object)
			return function->outermost;
	}
	for (prof_id i = 0; name != PROF_NONE && i < profile->frames.count; i++) {
		const struct prof_function *function =
			&profile->functions.at[profile->frames.at[i].function];

		if (profile->frames.at[i].file == file && function->name == name &&
		    function->object == object)
			return function->outermost;
	}
	return PROF_NONE;
}

prof_error *prof_point_at_groups(struct prof_call_groups *groups)
{
	groups->pointers.count = 0;
	for (size_t i = 0; i < groups->list.count; i++)
		PROF_TRY(PROF_APPEND(&groups->pointers, &groups->list.at[i]));
	return NULL;
}

void prof_call_groups_clear(struct prof_call_groups *groups)
{
	free(groups->list.at);
	free(groups->pointers.at);
}

prof_error *prof_visited(int status)
{
	return status ? prof_fail_errno(status, "the walk was ended") : NULL;
}
