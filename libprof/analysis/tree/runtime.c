/* Folding the runs of frames by which a language's runtime starts threads and calls closures. */
#include "libprof/analysis/tree/steps.h"

#include "libprof/base/number.h"
#include "libprof/symbols/frame-roles.h"
#include "libprof/symbols/system-paths.h"

static bool is_named(const struct prof_outline *outline, prof_id branch, const char *start)
{
	prof_id function = branch == PROF_NONE ? PROF_NONE : outline->branches.at[branch].function;

	return function != PROF_NONE &&
	       prof_span_starts(prof_span_of(prof_function_name(outline->view->profile, function)),
				start);
}

/* Beside the program's own main(), rustc makes one that only starts the runtime. */
static bool is_main_of_rust(const struct prof_outline *outline, prof_id index)
{
	const struct prof_branch *branch = &outline->branches.at[index];
	prof_id callee =
		outline->request.direction == PROF_BOTTOM_UP ? branch->parent : branch->first_child;

	return is_named(outline, index, "main") && is_named(outline, callee, "std::rt::lang_start");
}

enum kind { OWN_ROW, UNKNOWN, STANDARD, STARTUP };

static enum kind kind_of_unnamed(const char *object)
{
	if (!*object)
		return UNKNOWN;
	return prof_is_standard_binary(object) ? STANDARD : OWN_ROW;
}

static enum kind kind_of(const struct prof_outline *outline, const struct prof_roles *roles,
			 prof_id index)
{
	const prof_profile *profile = outline->view->profile;
	const struct prof_branch *branch = &outline->branches.at[index];

	/* The function that holds the memory is always named. */
	if (branch->function == PROF_NONE ||
	    (outline->request.direction == PROF_BOTTOM_UP
		     ? branch->parent == PROF_ROOT
		     : !prof_all_zero(prof_branch_self(outline, index),
				      outline->view->event_count)))
		return OWN_ROW;
	if (is_main_of_rust(outline, index) || is_named(outline, index, "std::rt::lang_start"))
		return STARTUP;
	switch (prof_function_role(roles, branch->function)) {
	case PROF_ROLE_STARTUP:
		return STARTUP;
	case PROF_ROLE_INLINED_LIBRARY:
	case PROF_ROLE_STANDARD_LIBRARY:
		return STANDARD;
	case PROF_ROLE_UNNAMED_LIBRARY:
		return kind_of_unnamed(
			prof_string(profile, profile->functions.at[branch->function].object));
	default:
		return OWN_ROW;
	}
}

/* The child that has all the costs of @parent, or PROF_NONE. */
static prof_id only_child(const struct prof_outline *outline, prof_id parent)
{
	prof_id child = outline->branches.at[parent].first_child;

	return child != PROF_NONE && outline->branches.at[child].next_sibling == PROF_NONE &&
			       memcmp(prof_branch_costs(outline, parent),
				      prof_branch_costs(outline, child),
				      outline->view->event_count * sizeof(int64_t)) == 0
		       ? child
		       : PROF_NONE;
}

/* Let the branch @first stand for the run that begins with it, if there is one. */
static void fold_run(struct prof_outline *outline, const struct prof_roles *roles, prof_id first)
{
	struct prof_branch *branches = outline->branches.at, *run = &branches[first];
	prof_id last = first;
	uint32_t length = 0;
	bool starts_up = false;

	for (prof_id i = first; i != PROF_NONE; i = only_child(outline, i)) {
		enum kind kind = kind_of(outline, roles, i);

		/* Past the loader's entry, Valgrind takes the program's arguments for frames. */
		if (kind == OWN_ROW || (kind == UNKNOWN && !starts_up))
			break;
		starts_up |= kind == STARTUP;
		last = i;
		length++;
	}
	if (length < 2)
		return;
	run->function = run->frame = PROF_NONE;
	run->run_length = length;
	run->run_starts_up = starts_up;
	run->cut = branches[last].cut;
	run->first_child = branches[last].first_child;
	for (prof_id i = run->first_child; i != PROF_NONE; i = branches[i].next_sibling)
		branches[i].parent = first;
}

prof_error *prof_outline_fold_runtime(struct prof_outline *outline)
{
	const struct prof_view *view = outline->view;
	struct prof_branch *branches = outline->branches.at;
	struct prof_roles roles;

	PROF_TRY(prof_roles_open(&roles, view->profile));
	for (prof_id i = PROF_ROOT; (i = prof_outline_next(outline, i)) != PROF_NONE;) {
		if (branches[i].function != PROF_NONE)
			prof_function_role(&roles, branches[i].function);
	}
	prof_settle_roles(&roles, view->stacks, view->stack_count);
	for (prof_id i = PROF_ROOT; (i = prof_outline_next(outline, i)) != PROF_NONE;) {
		branches[i].depth = branches[branches[i].parent].depth + 1;
		fold_run(outline, &roles, i);
	}
	prof_roles_close(&roles);
	return NULL;
}
