#include "libprof/analysis/timeline/estimate.h"

#include <math.h>

#define MOST_ROUNDS 16

/* The site of the bytes that a detailed sample has no cells for. */
#define UNPLACED 0

enum { EARLIER, LATER };

/* An amount that is divided in proportion. Rounding the running sum loses no byte. */
struct division {
	int64_t amount, given;
	double whole, weighed;
};

/* A function that allocates. */
struct prof_estimated_site {
	prof_id function;
	double ends[2]; /* its sizes in the two detailed samples */
	double size;
	double progress; /* from one end to the other, which its stacks follow */
	struct division among_stacks;
};

struct prof_estimated_stack {
	prof_id key, site;
	double ends[2];
};

static int64_t next_part(struct division *division, double weight)
{
	int64_t before = division->given;

	if (weight <= 0)
		return 0;
	division->weighed += weight;

	double due = round(division->weighed / division->whole * (double)division->amount);

	division->given = due < (double)division->amount && division->weighed < division->whole
				  ? (int64_t)due
				  : division->amount;
	return division->given - before;
}

static double between(const double *ends, double progress)
{
	return ends[EARLIER] * (1 - progress) + ends[LATER] * progress;
}

/* Massif gives these two in every snapshot, with a tree or without. */
static bool is_always_known(prof_id function)
{
	return function == PROF_HEAP_ADMIN || function == PROF_STACK_MEMORY;
}

static void add_to_end(struct prof_estimator *estimator, size_t end, prof_id key, prof_id function,
		       double size)
{
	prof_id *site = &estimator->site_of_function[function];
	prof_id *stack = &estimator->stack_of_key[key];

	/* An entry of either map is stale unless what it names points back. */
	if (*site >= estimator->site_count || estimator->sites[*site].function != function) {
		*site = (prof_id)estimator->site_count++;
		estimator->sites[*site] = (struct prof_estimated_site){.function = function};
	}
	if (*stack >= estimator->stack_count || estimator->stacks[*stack].key != key) {
		*stack = (prof_id)estimator->stack_count++;
		estimator->stacks[*stack] = (struct prof_estimated_stack){key, *site, {0, 0}};
	}
	estimator->sites[*site].ends[end] += size;
	estimator->stacks[*stack].ends[end] += size;
}

/* Returns what its cells leave of its total. */
static double load_end(struct prof_estimator *estimator, size_t end)
{
	const struct prof_timeline *timeline = estimator->timeline;
	const struct prof_sample *sample = &timeline->all.at[estimator->samples[end]];
	int64_t unplaced = sample->total;

	PROF_EACH_CELL(cell, timeline, sample) {
		prof_id function = prof_view_function(timeline->view, cell);
		int64_t size = prof_cell_value(timeline, cell);

		unplaced -= size;
		if (!is_always_known(function))
			add_to_end(estimator, end, timeline->view->keys[cell], function,
				   (double)size);
	}
	return (double)unplaced;
}

static void load_ends(struct prof_estimator *estimator, prof_id earlier, prof_id later)
{
	if (estimator->samples[EARLIER] == earlier && estimator->samples[LATER] == later)
		return;
	estimator->samples[EARLIER] = earlier;
	estimator->samples[LATER] = later;
	estimator->stack_count = 0;
	estimator->site_count = 1;
	estimator->sites[UNPLACED] = (struct prof_estimated_site){.function = PROF_NONE};
	for (size_t end = EARLIER; end <= LATER && later != PROF_NONE; end++)
		estimator->sites[UNPLACED].ends[end] = load_end(estimator, end);
}

/*
 * A site's weight when the estimates are moved up, or down, to meet the total: the square of its
 * change between the two samples, or 0 once it has reached the size of either in that direction.
 */
static double correction_weight(const struct prof_estimated_site *site, bool upwards)
{
	double earlier = site->ends[EARLIER], later = site->ends[LATER];
	bool has_room = upwards ? site->size < PROF_MAX(earlier, later)
				: site->size > PROF_MIN(earlier, later);

	return has_room ? (later - earlier) * (later - earlier) : 0;
}

/* Add @error to the sites. Returns what is left of it, or 0 if none could take any. */
static double correct(struct prof_estimator *estimator, double error)
{
	struct prof_estimated_site *sites = estimator->sites, *past = sites + estimator->site_count;
	double whole = 0, left = error;

	for (const struct prof_estimated_site *site = sites; site < past; site++)
		whole += correction_weight(site, error > 0);
	for (struct prof_estimated_site *site = sites; site < past && whole > 0; site++) {
		double earlier = site->ends[EARLIER], later = site->ends[LATER];
		double size = site->size + error * (correction_weight(site, error > 0) / whole);

		size = PROF_MAX(size, PROF_MIN(earlier, later));
		size = PROF_MIN(size, PROF_MAX(earlier, later));
		left -= size - site->size;
		site->size = size;
	}
	return whole > 0 ? left : 0;
}

static void interpolate(struct prof_estimator *estimator, const struct prof_sample *sample,
			double total)
{
	const struct prof_sample *all = estimator->timeline->all.at;
	prof_id earlier = sample->before != PROF_NONE ? sample->before : sample->after;
	double span = all[sample->after].time - all[earlier].time, error = total;
	double progress = span > 0 ? (sample->time - all[earlier].time) / span : 0.5;

	load_ends(estimator, earlier, sample->after);
	for (size_t i = 0; i < estimator->site_count; i++)
		error -= estimator->sites[i].size = between(estimator->sites[i].ends, progress);
	for (int round = 0; round < MOST_ROUNDS && fabs(error) >= 0.5; round++)
		error = correct(estimator, error);
	for (size_t i = 0; i < estimator->site_count; i++) {
		struct prof_estimated_site *site = &estimator->sites[i];
		double change = site->ends[LATER] - site->ends[EARLIER];

		site->progress =
			change != 0 ? (site->size - site->ends[EARLIER]) / change : progress;
	}
}

static double growth_of(const struct prof_estimated_site *site)
{
	return fmax(site->ends[LATER] - site->ends[EARLIER], 0);
}

static void extrapolate(struct prof_estimator *estimator, const struct prof_sample *sample,
			double total)
{
	const struct prof_sample *all = estimator->timeline->all.at;
	prof_id last = sample->before;
	prof_id earlier = last && last != PROF_NONE ? all[last - 1].before : PROF_NONE;
	double gain = total, growth = 0;

	load_ends(estimator, earlier != PROF_NONE ? earlier : last, last);
	for (size_t i = 0; i < estimator->site_count; i++) {
		gain -= estimator->sites[i].ends[LATER];
		growth += growth_of(&estimator->sites[i]);
	}
	for (size_t i = 0; i < estimator->site_count; i++) {
		struct prof_estimated_site *site = &estimator->sites[i];

		site->progress = 1;
		site->size = site->ends[LATER] +
			     (gain > 0 && growth > 0 ? gain * growth_of(site) / growth : 0);
	}
}

static double weight_of_stack(const struct prof_estimator *estimator, size_t index)
{
	const struct prof_estimated_stack *stack = &estimator->stacks[index];

	return fmax(between(stack->ends, estimator->sites[stack->site].progress), 0);
}

/* Divide @total among the sites by their sizes, and each site's part among its stacks. */
static void share_out(struct prof_estimator *estimator, int64_t total)
{
	struct prof_estimated_site *sites = estimator->sites;
	struct division among_sites = {.amount = total};

	for (size_t i = 0; i < estimator->site_count; i++)
		sites[i].among_stacks = (struct division){.whole = i == UNPLACED};
	for (size_t i = 0; i < estimator->stack_count; i++)
		sites[estimator->stacks[i].site].among_stacks.whole +=
			weight_of_stack(estimator, i);
	for (size_t i = 0; i < estimator->site_count; i++) {
		/* Rounding may leave a little of a site whose stacks have all gone. */
		if (sites[i].among_stacks.whole == 0 || sites[i].size < 0)
			sites[i].size = 0;
		among_sites.whole += sites[i].size;
	}
	for (size_t i = 0; i < estimator->site_count; i++)
		sites[i].among_stacks.amount = next_part(&among_sites, sites[i].size);
	estimator->unplaced = total;
	for (size_t i = 0; i < estimator->stack_count; i++) {
		const struct prof_estimated_stack *stack = &estimator->stacks[i];
		int64_t part =
			next_part(&sites[stack->site].among_stacks, weight_of_stack(estimator, i));

		estimator->unplaced -= part;
		if (part)
			estimator->costs[estimator->count++] =
				(struct prof_measure){stack->key, part};
	}
}

void prof_estimate(struct prof_estimator *estimator, const struct prof_sample *sample)
{
	const struct prof_timeline *timeline = estimator->timeline;
	int64_t unknown = sample->total;

	estimator->count = 0;
	PROF_EACH_CELL(cell, timeline, sample) {
		struct prof_measure known = {timeline->view->keys[cell],
					     prof_cell_value(timeline, cell)};

		estimator->costs[estimator->count++] = known;
		unknown -= known.cost;
	}
	(sample->after != PROF_NONE ? interpolate : extrapolate)(estimator, sample,
								 (double)unknown);
	share_out(estimator, unknown);
}

static bool has_sites(const struct prof_timeline *timeline, prof_id sample)
{
	if (sample == PROF_NONE)
		return false;
	PROF_EACH_CELL(cell, timeline, &timeline->all.at[sample]) {
		if (prof_cell_value(timeline, cell) &&
		    !is_always_known(prof_view_function(timeline->view, cell)))
			return true;
	}
	return false;
}

bool prof_has_unexplained_bytes(const struct prof_timeline *timeline)
{
	for (size_t i = 0; i < timeline->count; i++) {
		const struct prof_sample *sample = &timeline->samples[i];
		int64_t unknown = sample->total;

		if (prof_sample_is_detailed(sample))
			continue;
		PROF_EACH_CELL(cell, timeline, sample)
			unknown -= prof_cell_value(timeline, cell);
		if (unknown && !has_sites(timeline, sample->before) &&
		    !has_sites(timeline, sample->after))
			return true;
	}
	return false;
}

prof_error *prof_estimator_open(struct prof_estimator *estimator,
				const struct prof_timeline *timeline)
{
	const struct prof_view *view = timeline->view;
	size_t most_cells = 0;

	*estimator = (struct prof_estimator){.timeline = timeline};
	if (timeline->detailed_count == timeline->count)
		return NULL;
	for (size_t i = 0; i < timeline->all.count; i++) {
		size_t cells = 0;

		for (size_t part = 0; part < timeline->all.at[i].slices.count; part++)
			cells += prof_sample_slice(timeline, &timeline->all.at[i], part)
					 ->cells.count;
		most_cells = PROF_MAX(most_cells, cells);
	}
	/* No pair is in this order, so the first one is loaded. */
	estimator->samples[EARLIER] = 1;
	PROF_TRY(PROF_NEW(&estimator->costs, 3 * most_cells));
	PROF_TRY(PROF_NEW(&estimator->stacks, 2 * most_cells));
	PROF_TRY(PROF_NEW(&estimator->sites, 2 * most_cells + 1));
	PROF_TRY(prof_new_ids(&estimator->site_of_function, view->profile->functions.count));
	return prof_new_ids(&estimator->stack_of_key, prof_view_key_count(view));
}

void prof_estimator_close(struct prof_estimator *estimator)
{
	free(estimator->costs);
	free(estimator->sites);
	free(estimator->stacks);
	free(estimator->site_of_function);
	free(estimator->stack_of_key);
	*estimator = (struct prof_estimator){0};
}
