/* As one function, a stripped program would hide its leak among its caches and spikes. */
#include "libprof/symbols/stripped.h"

#include "libprof/symbols/frame-roles.h"
#include "libprof/symbols/name.h"

#include <inttypes.h>
#include <stdio.h>

/* Other libraries are seldom charged, so their frames would only make the trees branch. */
static bool is_unnamed_program(const struct prof_roles *roles, prof_id function)
{
	if (strcmp(prof_function_name(roles->profile, function), PROF_UNKNOWN_NAME) != 0)
		return false;

	enum prof_role role = prof_function_role(roles, function);

	return role == PROF_ROLE_UNNAMED_USER || role == PROF_ROLE_UNNAMED_SYSTEM_PROGRAM ||
	       role == PROF_ROLE_UNNAMED_PROGRAM_LIBRARY;
}

static prof_error *rename_frame(prof_builder *builder, struct prof_frame frame, prof_id *renamed)
{
	prof_profile *profile = builder->profile;
	struct prof_function old = profile->functions.at[frame.function];
	char text[sizeof PROF_UNKNOWN_NAME PROF_ADDRESS_SUFFIX "FFFFFFFFFFFFFFFF]"];
	prof_id name;

	snprintf(text, sizeof text, PROF_UNKNOWN_NAME PROF_ADDRESS_SUFFIX "%" PRIX64 "]",
		 frame.address);
	PROF_TRY(prof_intern(builder, prof_span_of(text), &name));
	PROF_TRY(prof_intern_function_for(builder, old, name, &frame.function));
	return prof_intern_frame(builder, frame, renamed);
}

/* @renamed is by frame. */
static prof_error *rename_frames(prof_builder *builder, const struct prof_roles *roles,
				 prof_id *renamed)
{
	const prof_profile *profile = builder->profile;
	size_t count = profile->frames.count;

	for (prof_id i = 0; i < count; i++) {
		struct prof_frame frame = profile->frames.at[i];
		struct prof_frame_chain chain = builder->chains.at[frame.function];

		renamed[i] = i;
		if (frame.address && chain.lowest != chain.highest &&
		    is_unnamed_program(roles, frame.function))
			PROF_TRY(rename_frame(builder, frame, &renamed[i]));
	}
	return NULL;
}

prof_error *prof_name_stripped_frames(prof_builder *builder)
{
	prof_profile *profile = builder->profile;
	struct prof_roles roles;
	prof_id *renamed = NULL;
	prof_error *err;

	/* The points of a series may be of different builds, and so have other addresses. */
	if (!profile->has_stacks || !profile->has_addresses || !prof_is_of_memory(profile) ||
	    profile->is_haskell || profile->is_series)
		return NULL;
	if ((err = prof_roles_open(&roles, profile)) ||
	    (err = PROF_NEW(&renamed, profile->frames.count)) ||
	    (err = rename_frames(builder, &roles, renamed)))
		goto done;
	for (size_t i = 0; i < profile->stacks.count; i++)
		profile->stacks.at[i].frame = renamed[profile->stacks.at[i].frame];
done:
	free(renamed);
	prof_roles_close(&roles);
	return err;
}
