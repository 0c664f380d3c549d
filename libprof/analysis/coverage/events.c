#include "libprof/analysis/coverage/events.h"

static const prof_event known[PROF_COV_EVENT_COUNT] = {
	{"DebugInfo", "", "Lines with code", PROF_UNION},
	{"Executed", "", "Lines that ran", PROF_UNION},
	{"ExecCount", "", "Times that lines ran", PROF_FLOW},
	{"Branches", "", "Ways that a decision can go", PROF_UNION},
	{"BranchesTaken", "", "Branches that were taken", PROF_UNION},
	{"BranchCount", "", "Times that branches were taken", PROF_FLOW},
	{"Functions", "", "Functions with code", PROF_UNION},
	{"Calls", "", "Times that functions were entered", PROF_FLOW},
	{"Instructions", "", "Instructions in the binary", PROF_UNION},
	{"InstructionsRun", "", "Instructions that ran", PROF_UNION},
};

struct prof_coverage_events prof_coverage_events_of(const prof_profile *profile)
{
	struct prof_coverage_events events;

	for (size_t i = 0; i < PROF_COV_EVENT_COUNT; i++)
		events.index[i] = prof_find_event(profile, prof_span_of(known[i].name));
	return events;
}

struct prof_hits prof_hits_from(const struct prof_coverage_events *events, const int64_t *costs)
{
	struct prof_hits hits;

	for (size_t i = 0; i < PROF_COV_EVENT_COUNT; i++)
		hits.of[i] = events->index[i] == PROF_NONE ? 0 : costs[events->index[i]];
	return hits;
}

prof_error *prof_coverage_begin(struct prof_coverage_events *events, prof_builder *builder,
				enum prof_coverage_event last)
{
	PROF_TRY(prof_builder_set_shape(builder, false));
	for (size_t i = 0; i <= last; i++) {
		prof_id index;

		PROF_TRY(prof_builder_event(builder, prof_span_of(known[i].name), known[i].unit,
					    known[i].rule, &index));
		builder->profile->events.at[index].description = known[i].description;
	}
	*events = prof_coverage_events_of(builder->profile);
	return prof_builder_begin(builder);
}

prof_error *prof_coverage_add(prof_builder *builder, const struct prof_coverage_events *events,
			      struct prof_frame place, const struct prof_hits *hits)
{
	prof_id frame;

	PROF_TRY(prof_intern_frame(builder, place, &frame));
	for (size_t i = 0; i < PROF_COV_EVENT_COUNT; i++) {
		if (hits->of[i])
			PROF_TRY(prof_builder_add_one(builder, frame, events->index[i],
						      hits->of[i]));
	}
	return NULL;
}
