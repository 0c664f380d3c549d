#include "render/graph/outline.h"

/* With thousands of bands, each gets fewer columns. */
#define MOST_CELLS 200000

static void add_corner(struct prof_outline *outline, const struct prof_graph *graph, double time,
		       const int64_t *values)
{
	double *tops = outline->tops + outline->corner_count * outline->band_count;
	double share = prof_axis_share(&graph->x, time);
	int64_t sum = 0;

	outline->x[outline->corner_count++] = share > 0 ? PROF_MIN(share, 1) : 0;
	for (size_t i = 0; i < outline->band_count; i++) {
		sum += values[i];
		tops[i] = prof_axis_share(&graph->y, (double)sum);
	}
}

/* A bar reaches half way to each neighbour. */
static void add_bar(struct prof_outline *outline, struct prof_graph *graph, const size_t *kept,
		    size_t count, size_t index)
{
	const struct prof_sample *samples = graph->bands.samples;
	const int64_t *values = prof_bands_at(&graph->bands, kept[index]);
	double time = samples[kept[index]].time;

	add_corner(outline, graph,
		   index ? (samples[kept[index - 1]].time + time) / 2 : graph->x.low, values);
	add_corner(outline, graph,
		   index + 1 < count ? (time + samples[kept[index + 1]].time) / 2 : graph->x.high,
		   values);
}

prof_error *prof_outline_trace(struct prof_outline *outline, struct prof_graph *graph,
			       size_t columns)
{
	struct prof_bands *bands = &graph->bands;
	size_t *kept, count;
	prof_error *err;

	*outline = (struct prof_outline){.band_count = bands->list.count};
	PROF_TRY(prof_bands_reduce(&kept, &count, bands,
				   PROF_MIN(columns, MOST_CELLS / bands->list.count)));
	if (bands->samples[0].time == bands->samples[bands->sample_count - 1].time) {
		kept[0] = bands->peak;
		count = 1;
	}
	if (!(err = PROF_NEW(&outline->x, 2 * count)))
		err = PROF_NEW(&outline->tops, 2 * count * outline->band_count);
	for (size_t i = 0; !err && i < count; i++) {
		if (graph->as_bars)
			add_bar(outline, graph, kept, count, i);
		else
			add_corner(outline, graph, bands->samples[kept[i]].time,
				   prof_bands_at(bands, kept[i]));
	}
	free(kept);
	return err;
}

void prof_outline_clear(struct prof_outline *outline)
{
	free(outline->x);
	free(outline->tops);
}
