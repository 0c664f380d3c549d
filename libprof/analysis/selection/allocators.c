/* Charging a heap's memory to the first frame that is not an allocator or its wrapper. */
#include "libprof/analysis/selection/steps.h"

#include "libprof/analysis/calls/reshape.h"
#include "libprof/options/patterns.h"
#include "libprof/symbols/roles.h"

struct cast {
	const prof_profile *profile;
	bool uses_defaults;
	unsigned char *roles; /* of each function, or 0 until it is asked for */
};

static enum prof_role role_of_frame(const struct cast *cast, prof_id frame)
{
	const prof_profile *profile = cast->profile;
	prof_id id = profile->functions.at[profile->frames.at[frame].function].outermost;
	const struct prof_function *function = &profile->functions.at[id];

	if (!cast->roles[id])
		cast->roles[id] =
			(unsigned char)(cast->uses_defaults
						? prof_role_of(
							  prof_string(profile, function->name),
							  prof_string(profile, function->file),
							  prof_string(profile, function->object))
						: PROF_ROLE_USER);
	return cast->roles[id];
}

static bool cast_as_allocators(struct cast *cast, const struct prof_pattern *pattern)
{
	bool any = false;

	for (prof_id i = PROF_SYNTHETIC_COUNT; i < cast->profile->functions.count; i++) {
		if (prof_pattern_matches(pattern, prof_function_name(cast->profile, i))) {
			cast->roles[i] = PROF_ROLE_ALLOCATOR;
			any = true;
		}
	}
	return any;
}

static prof_error *add_named_allocators(struct cast *cast, const prof_options *opts, bool warn)
{
	struct prof_patterns patterns = {0};
	prof_error *err = prof_patterns_load(&patterns, opts, PROF_OPT_ALLOC_FN);

	for (size_t i = 0; i < patterns.list.count && !err; i++) {
		if (!cast_as_allocators(cast, &patterns.list.at[i]) && warn)
			prof_warn(opts, "--alloc-fn \"%.200s\" matches no function",
				  patterns.list.at[i].text);
	}
	prof_patterns_clear(&patterns);
	return err;
}

/* The stack that pays for another, which is that or one of its callers. */
struct payer {
	prof_id stack;
	enum prof_role role;
};

/* The user's code pays for itself. Other code pays only if no caller is as telling. */
static struct payer find_payer(const struct cast *cast, const struct prof_view *view,
			       const struct payer *payers, prof_id id)
{
	struct prof_stack stack = view->stacks[id];
	struct payer own = {id, role_of_frame(cast, stack.frame)};

	if (own.role == PROF_ROLE_DOUBTFUL) {
		bool from_library =
			stack.caller != PROF_NONE &&
			(payers[stack.caller].stack != stack.caller ||
			 payers[stack.caller].role == PROF_ROLE_LIBRARY ||
			 payers[stack.caller].role == PROF_ROLE_INLINED_LIBRARY ||
			 view->profile->frames.at[view->stacks[stack.caller].frame].function ==
				 PROF_BELOW_THRESHOLD);

		own.role = from_library ? PROF_ROLE_INLINED_LIBRARY : PROF_ROLE_USER;
	}
	if (stack.caller == PROF_NONE || own.role == PROF_ROLE_USER ||
	    own.role == PROF_ROLE_STARTUP || own.role > payers[stack.caller].role)
		return own;
	return payers[stack.caller];
}

static prof_error *skip_in_stacks(struct prof_view *view, const struct cast *cast)
{
	struct payer *payers;
	prof_error *err = NULL;

	PROF_TRY(PROF_NEW(&payers, view->stack_count));
	for (prof_id i = 0; i < view->stack_count; i++)
		payers[i] = find_payer(cast, view, payers, i);
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		prof_id payer = payers[view->keys[cell]].stack;

		if (payer == view->keys[cell])
			continue;
		if ((err = prof_view_own_keys(view)))
			break;
		view->own.keys[cell] = payer;
	}
	free(payers);
	return err;
}

static prof_error *skip_in_calls(struct prof_view *view, const struct cast *cast)
{
	const struct prof_frame *frames = view->profile->frames.at;
	bool *hidden, any = false;

	PROF_TRY(PROF_NEW(&hidden, view->profile->functions.count));
	for (size_t i = 0; i < view->call_count; i++) {
		struct prof_call call = view->calls[i];
		enum prof_role role = role_of_frame(cast, call.target);
		enum prof_role callers = role_of_frame(cast, call.site);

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
	struct cast cast = {
		.profile = view->profile,
		.uses_defaults = !prof_option_given(opts, PROF_OPT_NO_DEFAULT_ALLOC_FNS),
	};

	if (!prof_is_heap(view->profile) || !has_callers(view)) {
		if (has_named && warn)
			prof_warn(opts, "--alloc-fn applies only to heaps with call stacks; "
					"for other profiles there is --hide");
		return NULL;
	}
	if (!has_named && !cast.uses_defaults)
		return NULL;
	PROF_TRY(PROF_NEW(&cast.roles, view->profile->functions.count));

	prof_error *err = add_named_allocators(&cast, opts, warn);

	if (!err)
		err = view->has_stacks ? skip_in_stacks(view, &cast) : skip_in_calls(view, &cast);
	free(cast.roles);
	return err;
}
