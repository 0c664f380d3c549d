/* Fewer samples that draw the same picture. */
#include "libprof/analysis/bands/bands.h"

static size_t column_of(const struct prof_bands *bands, size_t sample, size_t columns)
{
	double start = bands->timeline.samples[0].time;
	double duration = bands->timeline.samples[bands->timeline.count - 1].time - start;
	double share = duration > 0 ? (bands->timeline.samples[sample].time - start) / duration : 0;

	return share < 1 ? (size_t)(PROF_MAX(share, 0) * (double)columns) : columns - 1;
}

/* Mark the extremes of the column that begins with @first, and return where the next begins. */
static size_t keep_column(bool *kept, const struct prof_bands *bands, size_t first, size_t columns)
{
	const struct prof_sample *samples = bands->timeline.samples;
	size_t column = column_of(bands, first, columns), lowest = first, highest = first;
	size_t next = first + 1;

	for (; next < bands->timeline.count && column_of(bands, next, columns) == column; next++) {
		lowest = samples[next].total < samples[lowest].total ? next : lowest;
		highest = samples[next].total > samples[highest].total ? next : highest;
	}
	kept[lowest] = kept[highest] = true;
	if (next < bands->timeline.count && column_of(bands, next, columns) > column + 1)
		kept[next - 1] = kept[next] = true;
	return next;
}

prof_error *prof_bands_reduce(size_t **out, size_t *count, const struct prof_bands *bands,
			      size_t columns)
{
	PROF_ARRAY(size_t) chosen = {0};
	prof_error *err = NULL;
	bool *kept;

	*out = NULL;
	columns = PROF_MAX(columns, 1);
	PROF_TRY(PROF_NEW(&kept, bands->timeline.count));
	kept[0] = kept[bands->timeline.peak] = kept[bands->timeline.count - 1] = true;
	for (size_t i = 0; i < bands->list.count; i++)
		kept[bands->list.at[i].greatest] = true;
	for (size_t i = 0; i < bands->timeline.count;)
		i = keep_column(kept, bands, i, columns);
	for (size_t i = 0; !err && i < bands->timeline.count; i++) {
		if (kept[i] || bands->timeline.count <= columns)
			err = PROF_APPEND(&chosen, i);
	}
	free(kept);
	if (err) {
		free(chosen.at);
		return err;
	}
	*out = chosen.at;
	*count = chosen.count;
	return NULL;
}
