#include "formats/gperftools/heap-counts.h"

#include <math.h>

prof_error *prof_declare_heap_events(prof_builder *builder, bool has_allocations,
				     prof_id events[COLUMN_COUNT])
{
	static const struct {
		const char *name, *unit;
		prof_rule rule;
	} columns[COLUMN_COUNT] = {
		[ALLOC_OBJECTS] = {"alloc_objects", "", PROF_RUNNING_TOTAL},
		[ALLOC_SPACE] = {"alloc_space", "bytes", PROF_RUNNING_TOTAL},
		[INUSE_OBJECTS] = {"inuse_objects", "", PROF_LEVEL},
		[INUSE_SPACE] = {"inuse_space", "bytes", PROF_LEVEL},
	};

	PROF_TRY(prof_builder_set_shape(builder, true));
	builder->default_event = columns[INUSE_SPACE].name;
	events[ALLOC_OBJECTS] = events[ALLOC_SPACE] = PROF_NONE;
	for (size_t i = has_allocations ? 0 : INUSE_OBJECTS; i < COLUMN_COUNT; i++)
		PROF_TRY(prof_builder_event(builder, prof_span_of(columns[i].name), columns[i].unit,
					    columns[i].rule, &events[i]));
	return NULL;
}

prof_error *prof_parse_heap_counts(struct prof_span *line, int64_t counts[COLUMN_COUNT])
{
	static const struct {
		enum column column;
		char end;
	} fields[] = {
		{INUSE_OBJECTS, ':'}, {INUSE_SPACE, '['}, {ALLOC_OBJECTS, ':'}, {ALLOC_SPACE, ']'}};

	for (size_t i = 0; i < PROF_COUNT(fields); i++) {
		struct prof_span text = prof_span_trim(prof_span_field(line, fields[i].end));

		if (!prof_parse_i64(text, &counts[fields[i].column]))
			return prof_bad_count(text, "a count, as in \"1: 64 [2: 128]\"");
	}
	*line = prof_span_trim(*line);
	return NULL;
}

prof_error *prof_unsample(int64_t counts[COLUMN_COUNT], uint64_t interval,
			  double (*to_whole)(double))
{
	for (int64_t *pair = counts; interval && pair < counts + COLUMN_COUNT; pair += 2) {
		if (pair[0] <= 0 || pair[1] <= 0)
			continue;

		double scale = 1 / (1 - exp(-(double)pair[1] / (double)pair[0] / (double)interval));

		for (size_t i = 0; i < 2 && scale > 1; i++) {
			double scaled = to_whole((double)pair[i] * scale);

			if (scaled >= 0x1p63)
				return prof_overflow();
			pair[i] = (int64_t)scaled;
		}
	}
	return NULL;
}
