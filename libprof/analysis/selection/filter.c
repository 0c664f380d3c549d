/* The options "focus" and "hide". */
#include "libprof/analysis/selection/steps.h"

#include "libprof/analysis/calls/counted-callers.h"
#include "libprof/analysis/calls/reshape.h"
#include "libprof/model/stacks.h"
#include "libprof/symbols/label.h"

/* What an option's patterns match. */
struct matches {
	bool *functions; /* by name or object */
	bool *files;     /* by string */
};

/* @matches must be freed even if this fails. */
static prof_error *new_matches(struct matches *matches, const prof_profile *profile)
{
	PROF_TRY(PROF_NEW(&matches->functions, profile->functions.count));
	return PROF_NEW(&matches->files, profile->strings.list.count);
}

static void free_matches(struct matches *matches)
{
	free(matches->functions);
	free(matches->files);
}

static bool frame_matches(const struct prof_view *view, const struct matches *matches,
			  prof_id frame)
{
	const struct prof_frame *place = &view->profile->frames.at[frame];

	return matches->functions[place->function] || matches->files[place->file];
}

static bool name_matches(const prof_profile *profile, const struct prof_pattern *pattern,
			 prof_id function)
{
	const char *object = prof_string(profile, profile->functions.at[function].object);
	const char *name = prof_function_name(profile, function);
	const char *recorded = prof_recorded_name(profile, function);

	return prof_function_matches(pattern, name, object) ||
	       (recorded != name && prof_function_matches(pattern, recorded, object));
}

static bool match_names(const prof_profile *profile, const struct prof_pattern *pattern,
			size_t first, size_t end, bool *flags)
{
	bool any = false;

	for (prof_id i = (prof_id)first; i < end; i++) {
		prof_id outermost = profile->functions.at[i].outermost;

		if (name_matches(profile, pattern, i) ||
		    (outermost != i && name_matches(profile, pattern, outermost)))
			any = flags[i] = true;
	}
	return any;
}

enum verdict { UNTRIED, MISSED, MATCHED };

/* Many frames share a path, so @verdicts remembers the answer for each string. */
static bool path_matches(const prof_profile *profile, const struct prof_pattern *pattern,
			 prof_id path, unsigned char *verdicts)
{
	if (verdicts[path] == UNTRIED)
		verdicts[path] =
			path != PROF_NO_TEXT &&
					prof_pattern_matches(pattern, prof_string(profile, path))
				? MATCHED
				: MISSED;
	return verdicts[path] == MATCHED;
}

static prof_error *match_paths(const struct prof_view *view, const struct prof_pattern *pattern,
			       struct matches *matches, bool *any)
{
	const prof_profile *profile = view->profile;
	/* Calls are reshaped by whole functions, so there inlined code cannot be told apart. */
	bool by_frame = !view->call_count;
	unsigned char *verdicts;

	PROF_TRY(PROF_NEW(&verdicts, profile->strings.list.count));
	for (size_t i = 0; i < profile->functions.count; i++) {
		const struct prof_function *function = &profile->functions.at[i];

		if (path_matches(profile, pattern, function->object, verdicts) ||
		    (!by_frame && path_matches(profile, pattern, function->file, verdicts)))
			*any = matches->functions[i] = true;
	}
	for (size_t i = 0; by_frame && i < profile->frames.count; i++) {
		if (path_matches(profile, pattern, profile->frames.at[i].file, verdicts))
			*any = matches->files[profile->frames.at[i].file] = true;
	}
	free(verdicts);
	return NULL;
}

static prof_error *match_pattern(const struct prof_view *view, const struct prof_pattern *pattern,
				 struct matches *matches, bool *any)
{
	const prof_profile *profile = view->profile;

	*any = match_names(profile, pattern, PROF_SYNTHETIC_COUNT, profile->functions.count,
			   matches->functions);
	if (!*any)
		PROF_TRY(match_paths(view, pattern, matches, any));
	/* Synthetic names are tried last: the pattern "stack" means stack.c, not "stack(s)". */
	if (!*any && prof_is_heap(profile))
		*any = match_names(profile, pattern, 0, PROF_HIDDEN, matches->functions);
	return NULL;
}

typedef prof_error *filter_fn(struct prof_view *view, const struct matches *matches);

static prof_error *apply(struct prof_view *view, const prof_options *opts, enum prof_key key,
			 filter_fn *filter)
{
	struct prof_patterns patterns = {0};
	struct matches matches = {0};
	prof_error *err;

	if ((err = prof_patterns_load(&patterns, opts, key)) ||
	    (err = new_matches(&matches, view->profile)))
		goto done;
	for (size_t i = 0; i < patterns.list.count; i++) {
		bool any;

		if ((err = match_pattern(view, &patterns.list.at[i], &matches, &any)))
			goto done;
		if (!any)
			prof_warn(opts, "--%s \"%.200s\" matches no function, file or object",
				  prof_option_at(key)->key, patterns.list.at[i].text);
	}
	err = filter(view, &matches);
done:
	free_matches(&matches);
	prof_patterns_clear(&patterns);
	return err;
}

/* Keep the cells with a matching frame, or those with none. */
static prof_error *keep_cells(struct prof_view *view, const struct matches *matches, bool matching)
{
	size_t count = view->has_stacks ? view->stack_count : view->profile->frames.count;
	bool *kept;

	PROF_TRY(PROF_NEW(&kept, count));
	for (size_t key = 0; key < count; key++) {
		struct prof_stack stack = view->has_stacks
						  ? view->stacks[key]
						  : (struct prof_stack){(prof_id)key, PROF_NONE, 1};

		if (stack.caller != PROF_NONE && kept[stack.caller] == matching)
			kept[key] = matching;
		else
			kept[key] = frame_matches(view, matches, stack.frame) == matching;
	}

	prof_error *err = matching && view->cell_calls ? prof_keep_with_counted_callers(view, kept)
						       : prof_view_keep_cells(view, kept);

	free(kept);
	return err;
}

static prof_error *focus(struct prof_view *view, const struct matches *matches)
{
	return view->call_count ? prof_focus_calls(view, matches->functions)
				: keep_cells(view, matches, true);
}

prof_error *prof_apply_focus(struct prof_view *view, const prof_options *opts)
{
	return apply(view, opts, PROF_OPT_FOCUS, focus);
}

static prof_error *find_pattern(const struct prof_view *view, const struct prof_pattern *pattern,
				bool *any)
{
	struct prof_view recorded = *view;
	struct matches matches = {0};
	prof_error *err;

	recorded.profile = view->origin.profile;
	if (!(err = new_matches(&matches, recorded.profile)))
		err = match_pattern(&recorded, pattern, &matches, any);
	free_matches(&matches);
	return err;
}

static bool has_samples(const struct prof_view *view)
{
	for (size_t i = 0; view && i < view->origin.snapshots.count; i++) {
		if (view->profile->snapshots.at[view->origin.snapshots.at[i]].cells.count)
			return true;
	}
	return false;
}

prof_error *prof_check_focus_of_gate(const struct prof_view *view, const struct prof_view *other,
				     const prof_options *opts)
{
	if (!prof_is_gate(opts))
		return NULL;
	if (prof_option_given(opts, PROF_OPT_LABEL) && !has_samples(view) && !has_samples(other))
		return prof_fail(PROF_ERR_USAGE,
				 "a limit cannot be checked while --label matches nothing");
	/* A run with no leaks names no function at all, and meets a limit whatever the focus. */
	if (!view->origin.profile->cell_keys.count)
		return NULL;

	struct prof_patterns patterns = {0};
	prof_error *err = prof_patterns_load(&patterns, opts, PROF_OPT_FOCUS);

	for (size_t i = 0; i < patterns.list.count && !err; i++) {
		const struct prof_pattern *pattern = &patterns.list.at[i];
		bool any = false;

		err = find_pattern(view, pattern, &any);
		if (!err && !any && other)
			err = find_pattern(other, pattern, &any);
		if (!err && !any)
			err = prof_fail(PROF_ERR_USAGE,
					"a limit cannot be checked while --focus \"%.200s\" "
					"matches nothing",
					pattern->text);
	}
	prof_patterns_clear(&patterns);
	return err;
}

/* A band of GHC's goes with its cost centre, and not with the callers that its name lists too. */
static bool hides(const struct prof_view *view, const struct matches *matches,
		  struct prof_stack stack)
{
	prof_id function = view->profile->frames.at[stack.frame].function;
	prof_id cost_centre = prof_cost_centre_of(view->profile, function);

	for (prof_id at = stack.caller; cost_centre != function && at != PROF_NONE;
	     at = view->stacks[at].caller) {
		if (frame_matches(view, matches, view->stacks[at].frame))
			return matches->functions[cost_centre];
	}
	return frame_matches(view, matches, stack.frame);
}

/* Give @view a table of its stacks less their matching frames. */
static prof_error *hide_in_stacks(struct prof_view *view, const struct matches *matches)
{
	struct prof_stacks stacks = {0};
	struct prof_index index = {0};
	prof_id *shortened; /* by old stack: the new one, or PROF_NONE if no frame is left */
	prof_error *err = PROF_NEW(&shortened, view->stack_count);

	for (size_t i = 0; !err && i < view->stack_count; i++) {
		struct prof_stack stack = view->stacks[i];

		shortened[i] = stack.caller == PROF_NONE ? PROF_NONE : shortened[stack.caller];
		if (!hides(view, matches, stack))
			err = prof_stacks_intern(&stacks, &index, stack.frame, shortened[i],
						 &shortened[i]);
	}
	for (size_t cell = 0; !err && cell < view->cell_count; cell++) {
		prof_id *key = &view->own.keys[cell];

		if (view->cell_calls && frame_matches(view, matches, view->stacks[*key].frame))
			view->own.cell_calls[cell].count = 0;
		*key = shortened[*key];
		if (*key == PROF_NONE)
			err = prof_stacks_intern(&stacks, &index, PROF_HIDDEN, PROF_NONE, key);
	}
	free(view->own.stacks);
	view->stacks = view->own.stacks = stacks.at;
	view->stack_count = stacks.count;
	prof_index_clear(&index);
	free(shortened);
	return err;
}

static prof_error *hide(struct prof_view *view, const struct matches *matches)
{
	if (prof_is_coverage(view->profile))
		return keep_cells(view, matches, false);
	if (view->call_count)
		return prof_hide_calls(view, matches->functions);
	PROF_TRY(prof_view_own_keys(view));
	PROF_TRY(prof_view_own_cell_calls(view));
	if (view->has_stacks)
		return hide_in_stacks(view, matches);
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		if (frame_matches(view, matches, view->keys[cell]))
			view->own.keys[cell] = PROF_HIDDEN;
	}
	return NULL;
}

prof_error *prof_apply_hide(struct prof_view *view, const prof_options *opts)
{
	return apply(view, opts, PROF_OPT_HIDE, hide);
}
