/* A part that could not be made is left zeroed, so that the selection stays usable. */
#include "libprof/analysis/selection/selection.h"

#include "libprof/analysis/calls/coarsen.h"
#include "libprof/analysis/calls/reshape.h"
#include "libprof/analysis/view/cells.h"

prof_error *prof_selection_open(struct prof_selection *selection, const prof_profile *profile,
				const prof_options *opts, unsigned flags)
{
	*selection = (struct prof_selection){0};
	return prof_view_open(&selection->view, profile, opts, flags);
}

prof_error *prof_selection_open_coarse(struct prof_selection *selection,
				       const struct prof_view *view)
{
	*selection = (struct prof_selection){0};
	PROF_TRY(prof_view_borrow(&selection->view, view));
	return prof_coarsen(&selection->view, &selection->stand_in);
}

prof_error *prof_selection_open_slice(struct prof_selection *selection,
				      const struct prof_view *series, size_t slice,
				      const prof_options *opts)
{
	*selection = (struct prof_selection){0};
	return prof_view_borrow_slice(&selection->view, series, slice,
				      prof_option_given(opts, PROF_OPT_FOCUS));
}

void prof_selection_close(struct prof_selection *selection)
{
	prof_view_close(&selection->guessed);
	prof_links_close(&selection->links);
	for (size_t by = 0; by < PROF_COUNT(selection->self); by++) {
		prof_breakdown_close(&selection->self[by]);
		prof_breakdown_close(&selection->inclusive[by]);
	}
	prof_stack_walk_close(&selection->walk);
	prof_graph_clear(&selection->graph);
	prof_view_close(&selection->view);
	free(selection->stand_in.frames.at);
	*selection = (struct prof_selection){0};
}

prof_error *prof_selection_graph(const struct prof_graph **out, struct prof_selection *selection)
{
	struct prof_graph *graph = &selection->graph;
	prof_error *err = NULL;

	if (!graph->view && (err = prof_graph_load(graph, &selection->view, NULL)))
		prof_graph_clear(graph);
	*out = graph;
	return err;
}

prof_error *prof_selection_walk(const struct prof_stack_walk **out,
				struct prof_selection *selection)
{
	struct prof_stack_walk *walk = &selection->walk;
	prof_error *err = NULL;

	if (!walk->ends && ((err = prof_stack_walk_open(walk, &selection->view)) ||
			    (err = prof_stack_tree_sum(&walk->tree))))
		prof_stack_walk_close(walk);
	*out = walk;
	return err;
}

static bool calls_leave_groups(const struct prof_view *view, enum prof_by by)
{
	return (view->has_stacks || view->call_count) && prof_is_by_place(by);
}

static prof_error *add_inclusive_costs(struct prof_breakdown *breakdown,
				       struct prof_selection *selection)
{
	const struct prof_stack_walk *walk;
	const struct prof_graph *graph;

	if (!calls_leave_groups(&selection->view, breakdown->groups.by))
		return prof_include_nothing(breakdown, selection->view.event_count);
	if (selection->view.has_stacks) {
		PROF_TRY(prof_selection_walk(&walk, selection));
		return prof_include_from_stacks(breakdown, walk);
	}
	if (breakdown->groups.by != PROF_BY_FUNCTION)
		return prof_include_by_place(breakdown, &selection->inclusive[PROF_BY_FUNCTION]);
	PROF_TRY(prof_selection_graph(&graph, selection));
	return prof_include_by_function(breakdown, graph);
}

static prof_error *find_breakdown(const struct prof_breakdown **out,
				  struct prof_selection *selection, enum prof_by by, bool inclusive)
{
	struct prof_breakdown *breakdown =
		&(inclusive ? selection->inclusive : selection->self)[by];
	prof_error *err = NULL;

	if (!breakdown->self && ((err = prof_breakdown_open(breakdown, &selection->view, by)) ||
				 (inclusive && (err = add_inclusive_costs(breakdown, selection)))))
		prof_breakdown_close(breakdown);
	*out = breakdown;
	return err;
}

prof_error *prof_selection_breakdown(const struct prof_breakdown **out,
				     struct prof_selection *selection, enum prof_by by,
				     bool inclusive)
{
	/* A call graph's places take their inclusive costs from its functions. */
	if (inclusive && !selection->view.has_stacks && calls_leave_groups(&selection->view, by))
		PROF_TRY(find_breakdown(out, selection, PROF_BY_FUNCTION, true));
	return find_breakdown(out, selection, by, inclusive);
}

prof_error *prof_selection_links(const struct prof_links **out, struct prof_selection *selection)
{
	struct prof_links *links = &selection->links;
	const struct prof_stack_walk *walk = NULL;
	const struct prof_breakdown *functions;
	prof_error *err = NULL;

	*out = links;
	PROF_TRY(prof_selection_breakdown(&functions, selection, PROF_BY_FUNCTION, true));
	if (selection->view.has_stacks)
		PROF_TRY(prof_selection_walk(&walk, selection));
	if (!links->functions && (err = prof_links_open(links, &selection->view, functions, walk)))
		prof_links_close(links);
	return err;
}

static prof_error *guess_stacks(struct prof_selection *selection)
{
	const struct prof_graph *graph;

	PROF_TRY(prof_view_borrow(&selection->guessed, &selection->view));
	if (!selection->view.call_count)
		return prof_expand_calls(&selection->guessed);
	PROF_TRY(prof_selection_graph(&graph, selection));
	return prof_expand_graph(&selection->guessed, graph);
}

prof_error *prof_selection_stacks(const struct prof_view **out, struct prof_selection *selection)
{
	prof_error *err = NULL;

	*out = selection->view.has_stacks ? &selection->view : &selection->guessed;
	if (!(*out)->has_stacks && (err = guess_stacks(selection)))
		prof_view_close(&selection->guessed);
	return err;
}
