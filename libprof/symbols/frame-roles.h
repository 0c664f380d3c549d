/* The roles of a profile's frames, each worked out once. */
#ifndef PROF_SYMBOLS_FRAME_ROLES_H
#define PROF_SYMBOLS_FRAME_ROLES_H

#include "libprof/model/profile.h"
#include "libprof/symbols/roles.h"

struct prof_roles {
	const prof_profile *profile;
	unsigned char *of_function; /* 0 until it is asked for, or set */
};

prof_error *prof_roles_open(struct prof_roles *roles, const prof_profile *profile);

void prof_roles_close(struct prof_roles *roles);

/* It may be PROF_ROLE_DOUBTFUL. Synthetic functions are PROF_ROLE_NAME_ONLY. */
enum prof_role prof_function_role(const struct prof_roles *roles, prof_id function);

static inline enum prof_role prof_frame_role(const struct prof_roles *roles, prof_id frame)
{
	return prof_function_role(roles, roles->profile->frames.at[frame].function);
}

/* @role with its doubt settled by that of the caller, which is settled already. */
static inline enum prof_role prof_role_under(enum prof_role role, enum prof_role callers)
{
	if (role != PROF_ROLE_DOUBTFUL)
		return role;
	return callers == PROF_ROLE_STARTUP || callers > PROF_ROLE_LIBRARY
		       ? PROF_ROLE_USER
		       : PROF_ROLE_INLINED_LIBRARY;
}

/* The settled role of the innermost frame of each of @count @stacks. Free *@out. */
prof_error *prof_stack_roles(unsigned char **out, const struct prof_roles *roles,
			     const struct prof_stack *stacks, size_t count);

/*
 * Settle the doubt of each function that has been asked for, for all of @stacks at once: it is the
 * user's if the user's code calls it anywhere.
 */
void prof_settle_roles(const struct prof_roles *roles, const struct prof_stack *stacks,
		       size_t count);

/* Whether any function is the user's. None is in a profile of a program of the system. */
bool prof_has_user_code(const struct prof_roles *roles);

#endif
