/* Walking a view's functions, their stacks and the calls between them. */
#include "libprof/analysis/tree/call-sites.h"
#include "libprof/base/number.h"
#include "libprof/questions/view/handle.h"

static prof_location location_of_group(const struct prof_breakdown *functions, prof_id group)
{
	return prof_location_of_function(functions->groups.profile,
					 prof_group_function(&functions->groups, group));
}

/* The group of @place, which is empty if there is none; or all groups, if @place is NULL. */
static struct prof_range groups_at(const struct prof_breakdown *functions,
				   const prof_location *place)
{
	const struct prof_grouping *groups = &functions->groups;
	prof_id function = place ? prof_function_at(groups->profile, place) : PROF_NONE;

	for (prof_id group = 0; place && group < groups->count; group++) {
		if (prof_group_function(groups, group) == function)
			return (struct prof_range){group, 1};
	}
	return (struct prof_range){0, place ? 0 : (uint32_t)groups->count};
}

prof_error *prof_view_each_function(prof_view *view, const prof_location *function,
				    prof_function_visitor *visit, void *data)
{
	const struct prof_breakdown *functions;
	struct prof_selection *selection;

	PROF_TRY(prof_coarse_selection(&selection, view));
	PROF_TRY(prof_selection_breakdown(&functions, selection, PROF_BY_FUNCTION, true));

	struct prof_range range = groups_at(functions, function);

	for (prof_id group = range.first; group < range.first + range.count; group++) {
		prof_function_info info = {
			.function = location_of_group(functions, group),
			.index = group,
			.self = functions->self + group * view->event_count,
			.inclusive = functions->inclusive + group * view->event_count,
			.calls = functions->call_counts ? functions->call_counts[group] : 0,
			.is_lower_bound = prof_is_lower_bound(functions, group)};

		PROF_TRY(prof_visited(visit(data, &info)));
	}
	return NULL;
}

struct stack_walk {
	const struct prof_view *stacks;
	prof_id *groups; /* by function */
	PROF_ARRAY(prof_location) frames;
	PROF_ARRAY(size_t) functions;
};

static prof_error *spell_out(struct stack_walk *walk, prof_id stack)
{
	const prof_profile *profile = walk->stacks->profile;

	walk->frames.count = walk->functions.count = 0;
	for (; stack != PROF_NONE; stack = walk->stacks->stacks[stack].caller) {
		prof_id frame = walk->stacks->stacks[stack].frame;
		prof_id group = walk->groups[prof_outermost_of_frame(profile, frame)];

		PROF_TRY(PROF_APPEND(&walk->frames,
				     prof_location_of_frame(profile, profile->frames.at[frame])));
		PROF_TRY(PROF_APPEND(&walk->functions, group));
	}
	return NULL;
}

prof_error *prof_view_each_stack(prof_view *view, prof_stack_visitor *visit, void *data)
{
	struct prof_selection *selection;
	const struct prof_breakdown *functions;
	struct stack_walk walk = {0};
	prof_error *err = NULL;

	PROF_TRY(prof_coarse_selection(&selection, view));
	PROF_TRY(prof_selection_breakdown(&functions, selection, PROF_BY_FUNCTION, true));
	PROF_TRY(prof_selection_stacks(&walk.stacks, selection));
	PROF_TRY(prof_groups_of_functions(&walk.groups, functions));
	for (size_t cell = 0; !err && cell < walk.stacks->cell_count; cell++) {
		const int64_t *costs = prof_view_costs(walk.stacks, cell);

		if (prof_all_zero(costs, view->event_count) ||
		    (err = spell_out(&walk, walk.stacks->keys[cell])))
			continue;

		prof_stack_info info = {walk.frames.at, walk.functions.at, walk.frames.count, costs,
					.is_estimated = view->call_count > 0};

		err = prof_visited(visit(data, &info));
	}
	free(walk.groups);
	free(walk.frames.at);
	free(walk.functions.at);
	return err;
}

struct call_walk {
	const struct prof_links *links;
	struct prof_call_sites sites;
	struct prof_call_groups groups;
	prof_call_visitor *visit;
	void *data;
};

static prof_error *visit_link(struct call_walk *walk, prof_id index)
{
	const struct prof_breakdown *functions = walk->links->functions;
	const struct prof_link *link = &walk->links->list.at[index];
	struct prof_range sites = walk->sites.of_link[index];
	prof_call_info info = {.caller = location_of_group(functions, link->caller),
			       .callee = location_of_group(functions, link->callee),
			       .calls = link->count,
			       .inclusive = link->has_costs ? prof_link_costs(walk->links, index)
							    : NULL};

	walk->groups.list.count = 0;
	for (size_t i = sites.first; i < sites.first + sites.count; i++) {
		const struct prof_call_site *site = &walk->sites.list.at[i];
		prof_call_group group = {info.caller, site->calls,
					 site->has_costs ? site->costs : NULL};

		group.place.file = prof_string(functions->groups.profile, site->file);
		group.place.line = site->line;
		PROF_TRY(PROF_APPEND(&walk->groups.list, group));
	}
	PROF_TRY(prof_point_at_groups(&walk->groups));
	info.sites = walk->groups.pointers.at;
	info.site_count = walk->groups.list.count;
	return prof_visited(walk->visit(walk->data, &info));
}

prof_error *prof_view_each_call(prof_view *view, const prof_location *function,
				prof_call_visitor *visit, void *data)
{
	struct prof_view_handle *handle = prof_handle_of(view);
	struct call_walk walk = {.visit = visit, .data = data};
	struct prof_selection *selection;
	bool *is_wanted;

	PROF_TRY(prof_coarse_selection(&selection, view));
	PROF_TRY(prof_selection_links(&walk.links, selection));
	PROF_TRY(PROF_NEW(&is_wanted, walk.links->functions->groups.count));

	struct prof_range wanted = groups_at(walk.links->functions, function);

	memset(is_wanted + wanted.first, true, wanted.count);

	prof_error *err =
		prof_find_call_sites(&walk.sites, selection, view, &handle->metrics, is_wanted);

	for (prof_id i = 0; !err && i < walk.links->list.count; i++) {
		if (is_wanted[walk.links->list.at[i].caller] ||
		    is_wanted[walk.links->list.at[i].callee])
			err = visit_link(&walk, i);
	}
	prof_call_sites_clear(&walk.sites);
	prof_call_groups_clear(&walk.groups);
	free(is_wanted);
	return err;
}
