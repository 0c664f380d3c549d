/* Charging a heap's memory to the first frame that is not an allocator or its wrapper. */
#include "libprof/analysis/selection/steps.h"

#include "libprof/analysis/calls/reshape.h"
#include "libprof/options/patterns.h"
#include "libprof/symbols/roles.h"

struct roles {
	const prof_profile *profile;
	bool uses_defaults;
	unsigned char *of_function; /* 0 until it is asked for */
};

static enum prof_role role_of_frame(const struct roles *roles, prof_id frame)
{
	const prof_profile *profile = roles->profile;
	prof_id id = profile->functions.at[profile->frames.at[frame].function].outermost;
	const struct prof_function *function = &profile->functions.at[id];

	if (!roles->of_function[id])
		roles->of_function[id] =
			(unsigned char)(roles->uses_defaults
						? prof_role_of(
							  prof_string(profile, function->name),
							  prof_string(profile, function->file),
							  prof_string(profile, function->object))
						: PROF_ROLE_USER);
	return roles->of_function[id];
}

static bool mark_allocators(struct roles *roles, const struct prof_pattern *pattern)
{
	bool any = false;

	for (prof_id i = PROF_SYNTHETIC_COUNT; i < roles->profile->functions.count; i++) {
		if (prof_pattern_matches(pattern, prof_function_name(roles->profile, i))) {
			roles->of_function[i] = PROF_ROLE_ALLOCATOR;
			any = true;
		}
	}
	return any;
}

static prof_error *add_named_allocators(struct roles *roles, const prof_options *opts, bool warn)
{
	struct prof_patterns patterns = {0};
	prof_error *err = prof_patterns_load(&patterns, opts, PROF_OPT_ALLOC_FN);

	for (size_t i = 0; i < patterns.list.count && !err; i++) {
		if (!mark_allocators(roles, &patterns.list.at[i]) && warn)
			prof_warn(opts, "--alloc-fn \"%.200s\" matches no function",
				  patterns.list.at[i].text);
	}
	prof_patterns_clear(&patterns);
	return err;
}

/* Where a stack's memory is charged: to the stack itself, or to one of its callers. */
struct site {
	prof_id stack;
	enum prof_role role;
};

/*
 * The user's code and start-up code are the sites of their own allocations. Other code is only if
 * its role is nearer to the user's than that of its caller's site. @sites has the callers' sites.
 */
static struct site find_site(const struct roles *roles, const struct prof_view *view,
			     const struct site *sites, prof_id id)
{
	struct prof_stack stack = view->stacks[id];
	struct site own = {id, role_of_frame(roles, stack.frame)};

	if (own.role == PROF_ROLE_DOUBTFUL) {
		bool from_library =
			stack.caller != PROF_NONE &&
			(sites[stack.caller].stack != stack.caller ||
			 sites[stack.caller].role == PROF_ROLE_LIBRARY ||
			 sites[stack.caller].role == PROF_ROLE_INLINED_LIBRARY ||
			 view->profile->frames.at[view->stacks[stack.caller].frame].function ==
				 PROF_BELOW_THRESHOLD);

		own.role = from_library ? PROF_ROLE_INLINED_LIBRARY : PROF_ROLE_USER;
	}
	if (stack.caller == PROF_NONE || own.role == PROF_ROLE_USER ||
	    own.role == PROF_ROLE_STARTUP || own.role > sites[stack.caller].role)
		return own;
	return sites[stack.caller];
}

static prof_error *skip_in_stacks(struct prof_view *view, const struct roles *roles)
{
	struct site *sites;
	prof_error *err = NULL;

	PROF_TRY(PROF_NEW(&sites, view->stack_count));
	for (prof_id i = 0; i < view->stack_count; i++)
		sites[i] = find_site(roles, view, sites, i);
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		prof_id site = sites[view->keys[cell]].stack;

		if (site == view->keys[cell])
			continue;
		if ((err = prof_view_own_keys(view)))
			break;
		view->own.keys[cell] = site;
	}
	free(sites);
	return err;
}

static prof_error *skip_in_calls(struct prof_view *view, const struct roles *roles)
{
	const struct prof_frame *frames = view->profile->frames.at;
	bool *hidden, any = false;

	PROF_TRY(PROF_NEW(&hidden, view->profile->functions.count));
	for (size_t i = 0; i < view->call_count; i++) {
		struct prof_call call = view->calls[i];
		enum prof_role role = role_of_frame(roles, call.target);
		enum prof_role callers = role_of_frame(roles, call.site);

		if (role == PROF_ROLE_DOUBTFUL && callers != PROF_ROLE_USER)
			role = PROF_ROLE_INLINED_LIBRARY;
		if (role >= PROF_ROLE_USER || role == PROF_ROLE_STARTUP ||
		    (callers == PROF_ROLE_STARTUP && role != PROF_ROLE_ALLOCATOR) ||
		    frames[call.site].function == frames[call.target].function)
			continue;
		any = hidden[frames[call.target].function] = true;
	}

	prof_error *err = any ? prof_hide_calls(view, hidden) : NULL;

	free(hidden);
	return err;
}

/* The bands of a .hp file have no callers, and names that are not those of functions. */
static bool has_callers(const struct prof_view *view)
{
	for (size_t i = 0; i < view->stack_count; i++) {
		if (view->stacks[i].caller != PROF_NONE)
			return true;
	}
	return view->call_count > 0;
}

prof_error *prof_skip_allocators(struct prof_view *view, const prof_options *opts, bool warn)
{
	bool has_named = prof_option_given(opts, PROF_OPT_ALLOC_FN);
	struct roles roles = {
		.profile = view->profile,
		.uses_defaults = !prof_option_given(opts, PROF_OPT_NO_DEFAULT_ALLOC_FNS) &&
				 !prof_has_cost_centres(view->profile),
	};

	if (!prof_is_heap(view->profile) || !has_callers(view)) {
		if (has_named && warn)
			prof_warn(opts, "--alloc-fn applies only to heaps with call stacks; "
					"for other profiles there is --hide");
		return NULL;
	}
	if (!has_named && !roles.uses_defaults)
		return NULL;
	PROF_TRY(PROF_NEW(&roles.of_function, view->profile->functions.count));

	prof_error *err = add_named_allocators(&roles, opts, warn);

	if (!err)
		err = view->has_stacks ? skip_in_stacks(view, &roles) : skip_in_calls(view, &roles);
	free(roles.of_function);
	return err;
}
