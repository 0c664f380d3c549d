#include "libprof/analysis/hits/events.h"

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
	{"UnreachableBranches", "", "Branches that do not count, as they cannot be taken",
	 PROF_UNION},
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

struct prof_run prof_run_of(const struct prof_coverage_events *events, const int64_t *costs)
{
	struct prof_hits hits = prof_hits_from(events, costs);
	int64_t executed = hits.of[PROF_COV_LINES_RUN], count = hits.of[PROF_COV_LINE_COUNT];
	struct prof_run run = {.ran = PROF_RAN_NO_CODE};

	if (hits.of[PROF_COV_LINES] <= 0)
		return run;
	run.ran = executed > 0 ? PROF_RAN_FULLY : PROF_RAN_NEVER;
	run.missed_lines = hits.of[PROF_COV_LINES] - PROF_MAX(executed, 0);
	run.count = count || !executed ? prof_integer(count) : prof_null();
	run.of_branches = hits.of[PROF_COV_INSTRUCTIONS_RUN] >= hits.of[PROF_COV_INSTRUCTIONS];
	run.part = hits.of[run.of_branches ? PROF_COV_BRANCHES_TAKEN : PROF_COV_INSTRUCTIONS_RUN];
	run.whole = hits.of[run.of_branches ? PROF_COV_BRANCHES : PROF_COV_INSTRUCTIONS];
	if (run.ran == PROF_RAN_FULLY && run.part < run.whole)
		run.ran = PROF_RAN_PARTLY;
	return run;
}

static prof_error *declare(struct prof_coverage_events *events, prof_builder *builder, size_t event)
{
	PROF_TRY(prof_builder_event(builder, prof_span_of(known[event].name), known[event].unit,
				    known[event].rule, &events->index[event]));
	builder->profile->events.at[events->index[event]].description = known[event].description;
	return NULL;
}

prof_error *prof_coverage_begin(struct prof_coverage_events *events, prof_builder *builder,
				enum prof_coverage_event last)
{
	PROF_TRY(prof_builder_set_shape(builder, false));
	*events = prof_coverage_events_of(builder->profile);
	for (size_t i = 0; i <= last; i++)
		PROF_TRY(declare(events, builder, i));
	return prof_builder_begin(builder);
}

prof_error *prof_coverage_add(prof_builder *builder, struct prof_coverage_events *events,
			      const struct prof_frame *place, const struct prof_hits *hits)
{
	size_t usual = 0;
	prof_id frame;

	/* Zeros too: which of these they are is so hard to foresee that adding them is quicker. */
	while (usual < PROF_COV_EVENT_COUNT && events->index[usual] != PROF_NONE)
		usual++;
	PROF_TRY(prof_intern_frame(builder, *place, &frame));
	PROF_TRY(prof_builder_add_some(builder, frame, events->index, hits->of, usual));
	for (size_t i = usual; i < PROF_COV_EVENT_COUNT; i++) {
		if (hits->of[i] && events->index[i] == PROF_NONE) {
			PROF_TRY(declare(events, builder, i));
			PROF_TRY(prof_builder_resume(builder));
		}
		if (hits->of[i])
			PROF_TRY(prof_builder_add_one(builder, frame, events->index[i],
						      hits->of[i]));
	}
	return NULL;
}
