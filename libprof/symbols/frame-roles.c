#include "libprof/symbols/frame-roles.h"

prof_error *prof_roles_open(struct prof_roles *roles, const prof_profile *profile)
{
	*roles = (struct prof_roles){.profile = profile};
	PROF_TRY(PROF_NEW(&roles->of_function, profile->functions.count));
	memset(roles->of_function, PROF_ROLE_NAME_ONLY, PROF_SYNTHETIC_COUNT);
	return NULL;
}

void prof_roles_close(struct prof_roles *roles)
{
	free(roles->of_function);
}

enum prof_role prof_function_role(const struct prof_roles *roles, prof_id function)
{
	const prof_profile *profile = roles->profile;
	prof_id id = profile->functions.at[function].outermost;
	const struct prof_function *about = &profile->functions.at[id];

	if (!roles->of_function[id])
		roles->of_function[id] = (unsigned char)prof_role_of(
			prof_string(profile, about->name), prof_string(profile, about->file),
			prof_string(profile, about->object));
	return roles->of_function[id];
}

prof_error *prof_stack_roles(unsigned char **out, const struct prof_roles *roles,
			     const struct prof_stack *stacks, size_t count)
{
	unsigned char *of_stack;

	PROF_TRY(PROF_NEW(&of_stack, count));
	*out = of_stack;
	for (size_t i = 0; i < count; i++) {
		prof_id caller = stacks[i].caller;

		of_stack[i] = (unsigned char)prof_role_under(
			prof_frame_role(roles, stacks[i].frame),
			caller == PROF_NONE ? PROF_ROLE_STARTUP : of_stack[caller]);
	}
	return NULL;
}

bool prof_has_user_code(const struct prof_roles *roles)
{
	for (prof_id i = PROF_SYNTHETIC_COUNT; i < roles->profile->functions.count; i++) {
		enum prof_role role = prof_function_role(roles, i);

		if (prof_role_is_users(role) && role != PROF_ROLE_DOUBTFUL)
			return true;
	}
	return false;
}
