/* Charging a heap's memory to the code that the user can change. See docs/charging.md. */
#include "libprof/analysis/selection/steps.h"

#include "libprof/analysis/calls/reshape.h"
#include "libprof/symbols/frame-roles.h"
#include "libprof/symbols/label.h"

static bool mark_allocators(struct prof_roles *roles, const struct prof_pattern *pattern)
{
	const prof_profile *profile = roles->profile;
	bool any = false;

	for (prof_id i = PROF_SYNTHETIC_COUNT; i < profile->functions.count; i++) {
		const char *object = prof_string(profile, profile->functions.at[i].object);

		if (prof_function_matches(pattern, prof_function_name(profile, i), object) ||
		    prof_function_matches(pattern, prof_recorded_name(profile, i), object)) {
			roles->of_function[i] = PROF_ROLE_ALLOCATOR;
			any = true;
		}
	}
	return any;
}

static prof_error *add_named_allocators(struct prof_roles *roles, const prof_options *opts,
					bool warn)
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
	unsigned char role; /* which a callee must beat to become the site */
	bool is_final;      /* no callee can, as an allocator lies between */
};

/*
 * Whether a frame of @role is a better site than an outer frame of the role @outer. Of equals the
 * inner one is, except in a standard library, where the function that was called says the most.
 */
static bool is_better_site(enum prof_role role, enum prof_role outer)
{
	if (role == PROF_ROLE_STARTUP)
		return true;
	if (role != outer)
		return role > outer;
	return role != PROF_ROLE_ALLOCATOR && role != PROF_ROLE_INLINED_LIBRARY &&
	       role != PROF_ROLE_STANDARD_LIBRARY;
}

static prof_id object_of(const struct prof_view *view, prof_id stack)
{
	const prof_profile *profile = view->profile;

	return profile->functions.at[profile->frames.at[view->stacks[stack].frame].function].object;
}

/* Whether other code calls the system's program here, which is then not charged to that code. */
static bool enters_unnamed_program(const struct prof_view *view, prof_id stack, enum prof_role role)
{
	return (role == PROF_ROLE_UNNAMED_SYSTEM_PROGRAM ||
		role == PROF_ROLE_UNNAMED_PROGRAM_LIBRARY) &&
	       object_of(view, view->stacks[stack].caller) != object_of(view, stack);
}

static struct site find_site(const struct prof_view *view, prof_id stack, enum prof_role role,
			     const struct site *callers)
{
	struct site site = {stack, (unsigned char)role, false};

	if (callers && callers->is_final)
		return *callers;
	if (callers && !is_better_site(role, callers->role) &&
	    (prof_role_is_users(callers->role) || !enters_unnamed_program(view, stack, role)))
		site = *callers;
	/* Past code with no name, a function of its kind is too remote to beat any name within. */
	if ((role == PROF_ROLE_UNNAMED_LIBRARY && site.role <= PROF_ROLE_LIBRARY) ||
	    (role == PROF_ROLE_UNNAMED_SYSTEM_PROGRAM && site.role <= PROF_ROLE_SYSTEM_PROGRAM))
		site.role = PROF_MIN(site.role, (unsigned char)PROF_ROLE_INLINED_LIBRARY);
	site.is_final = role == PROF_ROLE_ALLOCATOR || role == PROF_ROLE_LIBC_ENTRY;
	return site;
}

static prof_error *move_cells(struct prof_view *view, const struct site *sites)
{
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		prof_id site = sites[view->keys[cell]].stack;

		if (site == view->keys[cell])
			continue;
		PROF_TRY(prof_view_own_keys(view));
		view->own.keys[cell] = site;
	}
	return NULL;
}

static prof_error *charge_stacks(struct prof_view *view, const struct prof_roles *roles)
{
	/* Callers that a threshold cut off would have led to the user's code, if there is any. */
	enum prof_role of_cut_callers =
		prof_has_user_code(roles) ? PROF_ROLE_UNNAMED_USER : PROF_ROLE_INLINED_LIBRARY;
	unsigned char *of_stack = NULL;
	struct site *sites = NULL;
	prof_error *err;

	if ((err = prof_stack_roles(&of_stack, roles, view->stacks, view->stack_count)))
		goto done;
	if ((err = PROF_NEW(&sites, view->stack_count)))
		goto done;
	for (prof_id i = 0; i < view->stack_count; i++) {
		struct prof_stack stack = view->stacks[i];
		bool is_cut =
			view->profile->frames.at[stack.frame].function == PROF_BELOW_THRESHOLD;

		sites[i] = find_site(view, i, is_cut ? of_cut_callers : of_stack[i],
				     stack.caller == PROF_NONE ? NULL : &sites[stack.caller]);
	}
	err = move_cells(view, sites);
done:
	free(sites);
	free(of_stack);
	return err;
}

/*
 * Hide the functions that only allocators lead to. One that is also called from elsewhere stays,
 * since a call graph does not say which of its memory came by which way.
 */
static prof_error *hide_beneath_allocators(bool *hidden, const struct prof_view *view,
					   const struct prof_roles *roles)
{
	const struct prof_frame *frames = view->profile->frames.at;
	size_t function_count = view->profile->functions.count;
	struct callee_list {
		prof_id first_call;
		size_t other_callers; /* calls from functions not yet known to be beneath one */
	} *of = NULL;
	prof_id *next_call = NULL, *queue = NULL;
	size_t queued = 0;
	prof_error *err;

	if ((err = PROF_NEW(&of, function_count)) || (err = PROF_NEW(&queue, function_count)) ||
	    (err = PROF_NEW(&next_call, view->call_count + 1)))
		goto done;
	/* Calls are numbered from 1 here, so that 0 ends a list. */
	for (prof_id i = 1; i <= view->call_count; i++) {
		prof_id caller = frames[view->calls[i - 1].site].function;
		prof_id callee = frames[view->calls[i - 1].target].function;

		if (caller == callee || prof_function_role(roles, callee) == PROF_ROLE_ALLOCATOR)
			continue;
		if (!of[caller].first_call &&
		    prof_function_role(roles, caller) == PROF_ROLE_ALLOCATOR)
			queue[queued++] = caller;
		next_call[i] = of[caller].first_call;
		of[caller].first_call = i;
		of[callee].other_callers++;
	}
	while (queued) {
		for (prof_id i = of[queue[--queued]].first_call; i; i = next_call[i]) {
			prof_id callee = frames[view->calls[i - 1].target].function;

			if (--of[callee].other_callers == 0)
				hidden[queue[queued++] = callee] = true;
		}
	}
done:
	free(next_call);
	free(queue);
	free(of);
	return err;
}

static prof_error *charge_calls(struct prof_view *view, const struct prof_roles *roles)
{
	const struct prof_frame *frames = view->profile->frames.at;
	size_t function_count = view->profile->functions.count;
	enum prof_role least_kept =
		prof_has_user_code(roles) ? PROF_ROLE_UNNAMED_USER : PROF_ROLE_LIBRARY;
	bool *hidden;

	PROF_TRY(PROF_NEW(&hidden, function_count));
	for (size_t i = 0; i < view->call_count; i++) {
		struct prof_call call = view->calls[i];
		enum prof_role callers =
			prof_role_under(prof_frame_role(roles, call.site), PROF_ROLE_USER);
		enum prof_role role = prof_role_under(prof_frame_role(roles, call.target), callers);

		if (role >= least_kept || role == PROF_ROLE_STARTUP ||
		    (callers == PROF_ROLE_STARTUP && role != PROF_ROLE_ALLOCATOR) ||
		    frames[call.site].function == frames[call.target].function)
			continue;
		hidden[frames[call.target].function] = true;
	}

	prof_error *err = hide_beneath_allocators(hidden, view, roles);

	if (!err && memchr(hidden, true, function_count))
		err = prof_hide_calls(view, hidden);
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
	bool uses_defaults = !prof_option_given(opts, PROF_OPT_NO_DEFAULT_ALLOC_FNS) &&
			     !view->profile->is_haskell;
	struct prof_roles roles;

	if (!prof_is_of_memory(view->profile) || !has_callers(view)) {
		if (has_named && warn)
			prof_warn(opts, "--alloc-fn applies only to heaps with call stacks; "
					"for other profiles there is --hide");
		return NULL;
	}
	if (!has_named && !uses_defaults)
		return NULL;

	prof_error *err = prof_roles_open(&roles, view->profile);

	if (!err && !uses_defaults)
		memset(roles.of_function, PROF_ROLE_USER, view->profile->functions.count);
	if (!err)
		err = add_named_allocators(&roles, opts, warn);
	if (!err)
		err = view->has_stacks ? charge_stacks(view, &roles) : charge_calls(view, &roles);
	prof_roles_close(&roles);
	return err;
}
