#include "libprof/analysis/report/shortlist.h"

#include "libprof/analysis/calls/shares.h"

#include <math.h>

static double weight_of(const struct prof_view *view, const int64_t *costs)
{
	return prof_greatest_share(costs, view->totals, view->event_count);
}

prof_error *prof_shortlist_groups(struct prof_shortlist *list, const struct prof_view *view,
				  const struct prof_breakdown *breakdown, size_t most)
{
	size_t count = breakdown->groups.count, width = view->event_count;

	PROF_TRY(PROF_NEW(&list->weights, count));
	for (size_t i = 0; i < count; i++) {
		list->weights[i] = weight_of(view, breakdown->self + i * width);
		if (breakdown->inclusive)
			list->weights[i] += weight_of(view, prof_breakdown_ceiling(breakdown, i));
	}
	return prof_keep_greatest(list->weights, count, most, &list->dropped);
}

prof_error *prof_shortlist_links(struct prof_shortlist *list, const struct prof_view *view,
				 const struct prof_links *links,
				 const struct prof_shortlist *functions, size_t most)
{
	PROF_TRY(PROF_NEW(&list->weights, links->list.count));
	for (size_t i = 0; i < links->list.count; i++) {
		const struct prof_link *link = &links->list.at[i];
		double caller = functions->weights[link->caller];
		double callee = functions->weights[link->callee];

		if (caller > 0 || callee > 0)
			list->weights[i] = link->has_costs
						   ? weight_of(view, prof_link_costs(links, i))
						   : fmin(caller, callee);
	}
	return prof_keep_greatest(list->weights, links->list.count, most, &list->dropped);
}

prof_error *prof_shortlist_folders(struct prof_shortlist *list, const struct prof_view *view,
				   const struct prof_folders *folders, size_t most)
{
	PROF_TRY(PROF_NEW(&list->weights, folders->entries.count));

	double *weights = list->weights;

	/* A folder weighs at least as much as anything in it, even where costs cancel out. */
	for (size_t i = folders->entries.count; i--;) {
		prof_id parent = folders->entries.at[i].parent;

		weights[i] = fmax(weights[i], weight_of(view, prof_tally_sums(&folders->costs, i)));
		if (parent != PROF_NONE)
			weights[parent] = fmax(weights[parent], weights[i]);
	}
	return prof_keep_greatest(weights, folders->entries.count, most, &list->dropped);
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

prof_error *prof_shortlist_changes(struct prof_shortlist *list, const struct prof_line_up *line_up,
				   size_t most)
{
	PROF_TRY(PROF_NEW(&list->weights, line_up->row_count));
	for (size_t row = 0; row < line_up->row_count; row++)
		list->weights[row] = weight_of_change(line_up, row);
	return prof_keep_greatest(list->weights, line_up->row_count, most, &list->dropped);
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
