#include "libprof/symbols/frame-roles.h"

#include "libprof/base/path.h"
#include "libprof/symbols/system-paths.h"

/* A shorter name would be found in those of other libraries. */
#define LEAST_PROGRAM_NAME 4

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

/* The name of the profiled program if it is the system's, as one that PATH led to may be. */
static struct prof_span system_program(const prof_profile *profile)
{
	/* Frames are named before the builder has given the profile its own command. */
	struct prof_span command = prof_span_of(prof_string(
		profile, profile->snapshots.count ? profile->snapshots.at->command : PROF_NO_TEXT));
	struct prof_span path = prof_span_word(&command);
	const char *slash = memrchr(path.at, '/', path.size);

	if (!slash)
		return path;
	return prof_span_between(prof_is_system_binary(path.at) ? slash + 1 : prof_span_end(path),
				 prof_span_end(path));
}

/* Such as katepart.so for kate, or libpython3.11.so for python3. */
static bool is_programs_library(const prof_profile *profile, const char *object)
{
	struct prof_span program = system_program(profile);
	const char *library = prof_path_base(object);

	return program.size >= LEAST_PROGRAM_NAME && strstr(library, ".so") &&
	       memmem(library, strlen(library), program.at, program.size);
}

static enum prof_role find_role(const prof_profile *profile, const struct prof_function *function)
{
	const char *object = prof_string(profile, function->object);
	enum prof_role role = prof_role_of(prof_string(profile, function->name),
					   prof_string(profile, function->file), object);

	if (role == PROF_ROLE_LIBRARY && is_programs_library(profile, object))
		return PROF_ROLE_SYSTEM_PROGRAM;
	if (role == PROF_ROLE_UNNAMED_LIBRARY && is_programs_library(profile, object))
		return PROF_ROLE_UNNAMED_PROGRAM_LIBRARY;
	return role;
}

enum prof_role prof_function_role(const struct prof_roles *roles, prof_id function)
{
	const prof_profile *profile = roles->profile;
	prof_id id = profile->functions.at[function].outermost;

	if (!roles->of_function[id])
		roles->of_function[id] =
			(unsigned char)find_role(profile, &profile->functions.at[id]);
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

void prof_settle_roles(const struct prof_roles *roles, const struct prof_stack *stacks,
		       size_t count)
{
	const prof_profile *profile = roles->profile;
	unsigned char *of_function = roles->of_function;

	if (!memchr(of_function, PROF_ROLE_DOUBTFUL, profile->functions.count))
		return;
	for (size_t i = 0; i < count; i++) {
		prof_id id = profile->functions.at[profile->frames.at[stacks[i].frame].function]
				     .outermost;

		if (of_function[id] != PROF_ROLE_DOUBTFUL)
			continue;

		enum prof_role callers =
			stacks[i].caller == PROF_NONE
				? PROF_ROLE_STARTUP
				: prof_frame_role(roles, stacks[stacks[i].caller].frame);

		if (callers != PROF_ROLE_DOUBTFUL &&
		    prof_role_under(PROF_ROLE_DOUBTFUL, callers) == PROF_ROLE_USER)
			of_function[id] = PROF_ROLE_USER;
	}
	for (size_t id = 0; id < profile->functions.count; id++) {
		if (of_function[id] == PROF_ROLE_DOUBTFUL)
			of_function[id] = PROF_ROLE_INLINED_LIBRARY;
	}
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
