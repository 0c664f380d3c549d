#include "render/graph/skyline.h"

/* With thousands of bands, each gets fewer columns. */
#define MOST_CELLS 200000

static void add_corner(struct prof_skyline *skyline, const struct prof_band_graph *graph,
		       double time, const int64_t *values)
{
	double *tops = skyline->tops + skyline->corner_count * skyline->band_count;
	double share = prof_axis_share(&graph->x, time);
	int64_t sum = 0;

	skyline->x[skyline->corner_count++] = share > 0 ? PROF_MIN(share, 1) : 0;
	for (size_t i = 0; i < skyline->band_count; i++) {
		sum += values[i];
		tops[i] = prof_axis_share(&graph->y, (double)sum);
	}
}

/* A bar reaches half way to each neighbour. */
static void add_bar(struct prof_skyline *skyline, struct prof_band_graph *graph, const size_t *kept,
		    size_t count, size_t index)
{
	const struct prof_sample *samples = graph->bands.timeline.samples;
	const int64_t *values = prof_bands_at(&graph->bands, kept[index]);
	double time = samples[kept[index]].time;

	add_corner(skyline, graph,
		   index ? (samples[kept[index - 1]].time + time) / 2 : graph->x.low, values);
	add_corner(skyline, graph,
		   index + 1 < count ? (time + samples[kept[index + 1]].time) / 2 : graph->x.high,
		   values);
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
		err = PROF_NEW(&skyline->tops, 2 * count * skyline->band_count);
	for (size_t i = 0; !err && i < count; i++) {
		if (graph->as_bars)
			add_bar(skyline, graph, kept, count, i);
		else
			add_corner(skyline, graph, bands->timeline.samples[kept[i]].time,
				   prof_bands_at(bands, kept[i]));
	}
	free(kept);
	return err;
}

void prof_skyline_clear(struct prof_skyline *skyline)
{
	free(skyline->x);
	free(skyline->tops);
}
