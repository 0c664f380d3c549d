/* The four counts of a row, in the heap profiles of gperftools, Go and jemalloc. */
#ifndef PROF_FORMATS_GPERFTOOLS_HEAP_COUNTS_H
#define PROF_FORMATS_GPERFTOOLS_HEAP_COUNTS_H

#include "libprof/model/builder.h"

enum column { ALLOC_OBJECTS, ALLOC_SPACE, INUSE_OBJECTS, INUSE_SPACE, COLUMN_COUNT };

/* Set the shape, and give each column its event: PROF_NONE for alloc_*, unless @has_allocations. */
prof_error *prof_declare_heap_events(prof_builder *builder, bool has_allocations,
				     prof_id events[COLUMN_COUNT]);

/* Take "LIVE_OBJECTS: LIVE_BYTES [ALL_OBJECTS: ALL_BYTES]" off @line. */
prof_error *prof_parse_heap_counts(struct prof_span *line, int64_t counts[COLUMN_COUNT]);

/*
 * Divide each pair of objects and bytes by the chance that an object of their mean size is seen,
 * when samples lie a mean of @interval bytes apart. @to_whole is trunc() or round().
 */
prof_error *prof_unsample(int64_t counts[COLUMN_COUNT], uint64_t interval,
			  double (*to_whole)(double));

#endif
