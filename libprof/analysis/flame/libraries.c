/* Telling the libraries' boxes of a flame graph from the program's. */
#include "libprof/analysis/flame/flame.h"

static bool is_library(const struct prof_roles *roles, prof_id id, bool any_has_source)
{
	const prof_profile *profile = roles->profile;
	const char *object = prof_string(profile, profile->functions.at[id].object);
	enum prof_role role = prof_function_role(roles, id);

	if (id < PROF_SYNTHETIC_COUNT)
		return id == PROF_HEAP_ADMIN;
	/* Where the program's functions have files, one that has none is from elsewhere. */
	if (role == PROF_ROLE_NAME_ONLY || (role == PROF_ROLE_UNNAMED_LIBRARY && !*object))
		return any_has_source;
	return role <= PROF_ROLE_LIBRARY && role != PROF_ROLE_UNNAMED_SYSTEM_PROGRAM &&
	       strcmp(prof_function_name(profile, id), "main") != 0;
}

prof_error *prof_flame_find_libraries(struct prof_flame *flame, const struct prof_view *view,
				      const struct prof_roles *known)
{
	const struct prof_node *nodes = flame->tree.nodes.at;
	bool any_has_source = false;
	struct prof_roles roles;

	if (view->profile->is_haskell)
		return NULL;
	PROF_TRY(PROF_NEW(&flame->in_library, flame->tree.nodes.count));
	PROF_TRY(prof_roles_open(&roles, view->profile));
	for (size_t i = 1; known->profile == view->profile && i < flame->tree.nodes.count; i++)
		roles.of_function[nodes[i].function] =
			(unsigned char)prof_function_role(known, nodes[i].function);
	for (size_t i = 1; i < flame->tree.nodes.count; i++)
		any_has_source |= prof_function_role(&roles, nodes[i].function) == PROF_ROLE_USER &&
				  view->profile->functions.at[nodes[i].function].file;
	prof_settle_roles(&roles, view->stacks, view->stack_count);
	for (size_t i = 1; i < flame->tree.nodes.count; i++)
		flame->in_library[i] = is_library(&roles, nodes[i].function, any_has_source);
	prof_roles_close(&roles);
	return NULL;
}
