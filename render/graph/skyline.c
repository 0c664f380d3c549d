#include "render/graph/skyline.h"

/* With thousands of bands, each gets fewer columns. */
#define MOST_CELLS 200000

static int by_band(const void *left, const void *right, void *unused)
{
	(void)unused;
	return PROF_ORDER(*(const prof_id *)left, *(const prof_id *)right);
}

static prof_error *add_corner(struct prof_skyline *skyline, struct prof_band_graph *graph,
			      double time, size_t sample)
{
	struct prof_bands *bands = &graph->bands;
	const int64_t *values = prof_bands_at(bands, sample);
	double share = prof_axis_share(&graph->x, time);
	int64_t sum = 0;

	prof_sort(bands->present, bands->present_count, sizeof *bands->present, by_band, NULL);
	for (size_t i = 0; i < bands->present_count; i++) {
		struct prof_storey storey = {.band = bands->present[i]};

		sum += values[storey.band];
		storey.top = prof_axis_share(&graph->y, (double)sum);
		if (values[storey.band])
			PROF_TRY(PROF_APPEND(&skyline->storeys, storey));
	}
	skyline->x[skyline->corner_count++] = share > 0 ? PROF_MIN(share, 1) : 0;
	skyline->first_storeys[skyline->corner_count] = skyline->storeys.count;
	return NULL;
}

/* A bar reaches half way to each neighbour. */
static prof_error *add_bar(struct prof_skyline *skyline, struct prof_band_graph *graph,
			   const size_t *kept, size_t count, size_t index)
{
	const struct prof_sample *samples = graph->bands.timeline.samples;
	double time = samples[kept[index]].time;
	double left = index ? (samples[kept[index - 1]].time + time) / 2 : graph->x.low;
	double right =
		index + 1 < count ? (time + samples[kept[index + 1]].time) / 2 : graph->x.high;

	PROF_TRY(add_corner(skyline, graph, left, kept[index]));
	return add_corner(skyline, graph, right, kept[index]);
}

static prof_error *link_storeys(struct prof_skyline *skyline)
{
	PROF_TRY(prof_new_ids(&skyline->first_corners, skyline->band_count));
	for (size_t corner = skyline->corner_count, i = skyline->storeys.count; corner--;) {
		while (i > skyline->first_storeys[corner]) {
			struct prof_storey *storey = &skyline->storeys.at[--i];

			storey->next_corner = skyline->first_corners[storey->band];
			skyline->first_corners[storey->band] = (prof_id)corner;
		}
	}
	return NULL;
}

prof_error *prof_skyline_trace(struct prof_skyline *skyline, struct prof_band_graph *graph,
			       size_t columns)
{
	struct prof_bands *bands = &graph->bands;
	size_t *kept, count;
	prof_error *err;

	*skyline = (struct prof_skyline){.band_count = bands->list.count};
	PROF_TRY(prof_bands_reduce(&kept, &count, bands,
				   PROF_MIN(columns, MOST_CELLS / bands->list.count)));
	if (bands->timeline.samples[0].time ==
	    bands->timeline.samples[bands->timeline.count - 1].time) {
		kept[0] = bands->timeline.peak;
		count = 1;
	}
	if (!(err = PROF_NEW(&skyline->x, 2 * count)))
		err = PROF_NEW(&skyline->first_storeys, 2 * count + 1);
	for (size_t i = 0; !err && i < count; i++)
		err = graph->as_bars ? add_bar(skyline, graph, kept, count, i)
				     : add_corner(skyline, graph,
						  bands->timeline.samples[kept[i]].time, kept[i]);
	free(kept);
	/* Each band's greatest sample is a corner, however few the columns are. */
	skyline->is_crowded = count > MOST_CELLS / bands->list.count;
	return err ? err : link_storeys(skyline);
}

void prof_skyline_clear(struct prof_skyline *skyline)
{
	free(skyline->x);
	free(skyline->storeys.at);
	free(skyline->first_storeys);
	free(skyline->first_corners);
}

/* The highest storey of the lowest @level bands, or NULL. */
static const struct prof_storey *storey_below(const struct prof_skyline *skyline, size_t corner,
					      size_t level)
{
	size_t first = skyline->first_storeys[corner], low = first;
	size_t end = skyline->first_storeys[corner + 1];

	while (low < end) {
		size_t middle = low + (end - low) / 2;

		if (skyline->storeys.at[middle].band < level)
			low = middle + 1;
		else
			end = middle;
	}
	return low > first ? &skyline->storeys.at[low - 1] : NULL;
}

double prof_skyline_height(const struct prof_skyline *skyline, size_t corner, size_t level)
{
	const struct prof_storey *storey = storey_below(skyline, corner, level);

	return storey ? storey->top : 0;
}

prof_id prof_next_corner(const struct prof_skyline *skyline, size_t band, size_t corner)
{
	return storey_below(skyline, corner, band + 1)->next_corner;
}
