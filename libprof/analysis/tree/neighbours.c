/* The option "function": each matching function, with its callers and its callees. */
#include "libprof/analysis/tree/steps.h"
#include "libprof/symbols/label.h"

static prof_error *add_links(struct prof_outline *outline, prof_id parent, struct prof_list links,
			     enum prof_relation end)
{
	for (size_t i = 0; i < links.count; i++) {
		PROF_TRY(prof_outline_add_link(outline, parent, links.at[i], end));
		PROF_LAST(&outline->branches)->relation = end;
		PROF_LAST(&outline->branches)->sites = outline->call_sites.of_link[links.at[i]];
	}
	return NULL;
}

static prof_error *add_function(struct prof_outline *outline, prof_id group)
{
	const struct prof_links *links = outline->links;
	const struct prof_breakdown *functions = links->functions;
	struct prof_branch branch = prof_function_branch(outline, PROF_ROOT, group);
	size_t row = group * outline->view->event_count;

	branch.calls = functions->call_counts ? functions->call_counts[group] : 0;
	branch.is_lower_bound = prof_is_lower_bound(functions, group);
	PROF_TRY(prof_outline_add(outline, branch, functions->inclusive + row,
				  functions->self + row));

	prof_id parent = prof_last_branch(outline);

	PROF_TRY(add_links(outline, parent, prof_list_at(&links->callers, group), PROF_CALLER));
	return add_links(outline, parent, prof_list_at(&links->callees, group), PROF_CALLEE);
}

static prof_error *no_such_function(const struct prof_grouping *groups, const char *pattern)
{
	const char **names;

	PROF_TRY(PROF_NEW(&names, groups->count));
	for (prof_id group = 0; group < groups->count; group++)
		names[group] = prof_group_at(groups, group).function;

	const char *nearest = prof_nearest_name(pattern, names, groups->count);

	free(names);
	if (!nearest)
		return prof_fail(PROF_ERR_USAGE, "no function matches \"%.200s\"", pattern);
	return prof_fail(PROF_ERR_USAGE, "no function matches \"%.200s\"; did you mean \"%.200s\"?",
			 pattern, nearest);
}

static prof_error *find_subjects(bool *is_subject, const struct prof_grouping *groups,
				 const prof_options *opts)
{
	struct prof_patterns patterns = {0};
	prof_error *err = prof_patterns_load(&patterns, opts, PROF_OPT_FUNCTION);
	bool any = false;

	for (prof_id group = 0; !err && group < groups->count; group++) {
		struct prof_group about = prof_group_at(groups, group);

		is_subject[group] =
			prof_function_matches_any(&patterns, about.function, about.object);
		any |= is_subject[group];
	}
	prof_patterns_clear(&patterns);
	if (!err && !any)
		return no_such_function(groups, prof_option_item(opts, PROF_OPT_FUNCTION, 0));
	return err;
}

prof_error *prof_outline_neighbours(struct prof_outline *outline, struct prof_selection *selection,
				    const prof_options *opts)
{
	const struct prof_grouping *groups = &outline->links->functions->groups;
	bool *is_subject;

	PROF_TRY(PROF_NEW(&is_subject, groups->count));

	prof_error *err = find_subjects(is_subject, groups, opts);

	if (!err)
		err = prof_find_call_sites(&outline->call_sites, selection, &selection->view,
					   outline->metrics, is_subject);
	for (prof_id group = 0; !err && group < groups->count; group++) {
		if (is_subject[group])
			err = add_function(outline, group);
	}
	free(is_subject);
	return err;
}
