#include "libprof/analysis/report/shortlist.h"

#include "libprof/analysis/calls/shares.h"
#include "libprof/analysis/view/group-order.h"
#include "libprof/base/number.h"

#include <math.h>

#define SHARE_OF_A_KEPT_CALL 0.0001

static double weight_of(const struct prof_view *view, const int64_t *costs)
{
	return prof_greatest_share(costs, view->totals, view->event_count);
}

void prof_shortlist_clear(struct prof_shortlist *list)
{
	free(list->weights);
	free(list->by_name.at);
	for (size_t i = 0; i < PROF_COUNT(list->rests); i++)
		prof_rests_clear(&list->rests[i]);
}

static prof_error *begin(struct prof_shortlist *list, size_t row_count, size_t event_count)
{
	for (size_t i = 0; i < PROF_COUNT(list->rests); i++)
		list->rests[i] = prof_no_rests(event_count);
	return PROF_NEW(&list->weights, row_count);
}

static int by_name(const void *first, const void *second, void *unused)
{
	const struct prof_listed_group *a = first, *b = second;

	(void)unused;
	return prof_compare_groups(&a->group, &b->group);
}

static void sort_by_name(struct prof_shortlist *list)
{
	prof_sort(list->by_name.at, list->by_name.count, sizeof *list->by_name.at, by_name, NULL);
}

static double weight_of_group(const struct prof_view *view, const struct prof_breakdown *breakdown,
			      size_t group)
{
	double self = weight_of(view, breakdown->self + group * view->event_count);

	if (!breakdown->inclusive)
		return self;
	return self + weight_of(view, prof_breakdown_ceiling(breakdown, group));
}

prof_error *prof_shortlist_groups(struct prof_shortlist *list, const struct prof_view *view,
				  const struct prof_breakdown *breakdown, size_t most)
{
	size_t count = breakdown->groups.count;

	PROF_TRY(begin(list, count, view->event_count));
	for (size_t i = 0; i < count; i++)
		list->weights[i] = weight_of_group(view, breakdown, i);
	PROF_TRY(prof_keep_greatest(list->weights, count, most, &list->dropped));
	for (prof_id i = 0; i < count; i++) {
		if (prof_is_listed(list, i))
			PROF_TRY(PROF_APPEND(&list->by_name,
					     (struct prof_listed_group){
						     prof_group_at(&breakdown->groups, i), i}));
		else if (weight_of_group(view, breakdown, i) > 0)
			PROF_TRY(prof_rests_add(list->rests, PROF_NONE,
						breakdown->self + i * view->event_count, 0));
	}
	sort_by_name(list);
	return NULL;
}

static double weight_of_link(const struct prof_view *view, const struct prof_links *links,
			     const struct prof_shortlist *functions, size_t index)
{
	const struct prof_link *link = &links->list.at[index];
	double caller = functions->weights[link->caller], callee = functions->weights[link->callee];

	if (caller == 0 && callee == 0)
		return 0;
	return link->has_costs ? weight_of(view, prof_link_costs(links, index))
			       : fmin(caller, callee);
}

/* The costs of a recursive call are part of another's, so a sum does without them. */
static prof_error *add_to_rests(struct prof_shortlist *list, const struct prof_links *links,
				const struct prof_shortlist *functions, size_t index)
{
	const struct prof_link *link = &links->list.at[index];
	const int64_t *costs = link->recursive ? NULL : prof_link_costs(links, index);
	const prof_id owners[] = {
		[PROF_REST_OF_CALLERS] = link->callee, [PROF_REST_OF_CALLEES] = link->caller};

	for (size_t i = 0; i < PROF_COUNT(owners); i++) {
		if (prof_is_listed(functions, owners[i]))
			PROF_TRY(prof_rests_add(&list->rests[i], owners[i], costs, link->count));
	}
	return NULL;
}

static void mark_whole_rests(struct prof_rests *rests, const struct prof_breakdown *functions)
{
	size_t width = rests->costs.width;

	for (size_t i = 0; i < rests->list.count; i++)
		rests->list.at[i].is_whole =
			memcmp(prof_tally_sums(&rests->costs, i),
			       functions->inclusive + rests->list.at[i].owner * width,
			       width * sizeof(int64_t)) == 0;
}

prof_error *prof_shortlist_links(struct prof_shortlist *list, const struct prof_view *view,
				 const struct prof_links *links,
				 const struct prof_shortlist *functions, size_t most)
{
	size_t count = links->list.count, great = 0;

	PROF_TRY(begin(list, count, view->event_count));
	for (size_t i = 0; i < count; i++) {
		list->weights[i] = weight_of_link(view, links, functions, i);
		great += list->weights[i] >= SHARE_OF_A_KEPT_CALL;
	}
	PROF_TRY(prof_keep_greatest(list->weights, count, PROF_MAX(most, great), &list->dropped));
	for (size_t i = 0; list->dropped && i < count; i++) {
		if (!prof_is_listed(list, i))
			PROF_TRY(add_to_rests(list, links, functions, i));
	}
	mark_whole_rests(&list->rests[PROF_REST_OF_CALLERS], links->functions);
	return NULL;
}

prof_error *prof_shortlist_folders(struct prof_shortlist *list, const struct prof_view *view,
				   const struct prof_folders *folders, size_t most)
{
	size_t count = folders->entries.count;

	PROF_TRY(begin(list, count, view->event_count));

	double *weights = list->weights;

	/* A folder weighs at least as much as anything in it, even where costs cancel out. */
	for (size_t i = count; i--;) {
		prof_id parent = folders->entries.at[i].parent;

		weights[i] = fmax(weights[i], weight_of(view, prof_tally_sums(&folders->costs, i)));
		if (parent != PROF_NONE)
			weights[parent] = fmax(weights[parent], weights[i]);
	}
	PROF_TRY(prof_keep_greatest(weights, count, most, &list->dropped));
	for (size_t i = 0; list->dropped && i < count; i++) {
		prof_id parent = folders->entries.at[i].parent;
		const int64_t *costs = prof_tally_sums(&folders->costs, i);

		if (!prof_is_listed(list, i) && !prof_all_zero(costs, view->event_count) &&
		    (parent == PROF_NONE || prof_is_listed(list, parent)))
			PROF_TRY(prof_rests_add(list->rests, parent, costs, 0));
	}
	return NULL;
}

/* The greatest share of its total that the change in any event is. */
static double weight_of_change(const struct prof_line_up *line_up, size_t row)
{
	const struct prof_compared *sides = line_up->comparison->sides;
	const int64_t *before = prof_line_up_costs(line_up, PROF_OLD, row);
	const int64_t *after = prof_line_up_costs(line_up, PROF_NEW, row);
	double weight = 0;

	for (size_t i = 0; i < line_up->comparison->events.count; i++) {
		if (before[i] == after[i])
			continue;

		double total = fmax(fabs((double)sides[PROF_OLD].totals[i]),
				    fabs((double)sides[PROF_NEW].totals[i]));
		/* Great costs that differ by little may be equal as doubles. */
		double size = fmax(fabs((double)after[i] - (double)before[i]), 1);

		weight = fmax(weight, size / fmax(total, 1));
	}
	return weight;
}

static prof_error *add_change_to_rests(struct prof_shortlist *list,
				       const struct prof_line_up *line_up, size_t row)
{
	for (enum prof_side side = 0; side < PROF_SIDES; side++)
		PROF_TRY(prof_rests_add(&list->rests[side], PROF_NONE,
					prof_line_up_costs(line_up, side, row), 0));
	return NULL;
}

prof_error *prof_shortlist_changes(struct prof_shortlist *list, const struct prof_line_up *line_up,
				   size_t most)
{
	PROF_TRY(begin(list, line_up->row_count, line_up->comparison->events.count));
	for (size_t row = 0; row < line_up->row_count; row++)
		list->weights[row] = weight_of_change(line_up, row);
	PROF_TRY(prof_keep_greatest(list->weights, line_up->row_count, most, &list->dropped));
	for (prof_id row = 0; row < line_up->row_count; row++) {
		if (prof_is_listed(list, row))
			PROF_TRY(PROF_APPEND(
				&list->by_name,
				(struct prof_listed_group){prof_line_up_group(line_up, row), row}));
		else if (weight_of_change(line_up, row) > 0)
			PROF_TRY(add_change_to_rests(list, line_up, row));
	}
	sort_by_name(list);
	return NULL;
}

prof_error *prof_rank_sources(struct prof_ranking *ranking, const struct prof_view *view,
			      const struct prof_lines *lines, const struct prof_sources *sources)
{
	ranking->most = SIZE_MAX;
	for (prof_id source = 0; source < sources->files.count; source++) {
		struct prof_range range = lines->of_source[source];
		double weight = 0;

		for (size_t i = 0; i < range.count; i++)
			weight += weight_of(view, lines->list.at[range.first + i].self);
		if (range.count && sources->files.at[source].found)
			PROF_TRY(prof_ranking_offer(ranking, source, weight));
	}
	prof_ranking_settle(ranking);
	return NULL;
}

prof_error *prof_rank_groups(struct prof_ranking *ranking, const struct prof_view *view,
			     const struct prof_breakdown *breakdown)
{
	for (prof_id i = 0; i < breakdown->groups.count; i++) {
		double weight = weight_of(view, breakdown->self + i * view->event_count);

		if (weight > 0)
			PROF_TRY(prof_ranking_offer(ranking, i, weight));
	}
	prof_ranking_settle(ranking);
	return NULL;
}

prof_error *prof_flag_costliest(bool *functions, struct prof_selection *selection, size_t most)
{
	const struct prof_view *view = &selection->view;
	const struct prof_breakdown *breakdown;
	struct prof_ranking ranking = {.most = most};

	PROF_TRY(prof_selection_breakdown(&breakdown, selection, PROF_BY_FUNCTION, false));

	prof_error *err = prof_rank_groups(&ranking, view, breakdown);

	for (size_t i = 0; i < ranking.list.count; i++)
		functions[prof_group_function(&breakdown->groups, ranking.list.at[i].row)] = true;
	free(ranking.list.at);
	for (size_t i = 0; i < view->profile->functions.count; i++)
		functions[i] |= functions[view->profile->functions.at[i].outermost];
	return err;
}
