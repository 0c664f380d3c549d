#include "libprof/questions/annotate/annotation.h"

struct prof_run prof_run_of(const struct prof_annotation *annotation, const int64_t *costs)
{
	static const struct {
		enum prof_coverage_event part, whole;
		const char *things;
	} measures[] = {{PROF_COV_INSTRUCTIONS_RUN, PROF_COV_INSTRUCTIONS, "instructions"},
			{PROF_COV_BRANCHES_TAKEN, PROF_COV_BRANCHES, "branches"}};
	struct prof_hits hits = prof_hits_from(&annotation->coverage_events, costs);
	int64_t executed = hits.of[PROF_COV_LINES_RUN], count = hits.of[PROF_COV_LINE_COUNT];
	struct prof_run run = {.ran = PROF_RAN_NO_CODE};

	if (hits.of[PROF_COV_LINES] <= 0)
		return run;
	run.ran = executed > 0 ? PROF_RAN_FULLY : PROF_RAN_NEVER;
	run.missed_lines = hits.of[PROF_COV_LINES] - PROF_MAX(executed, 0);
	run.count = count || !executed ? prof_integer(count) : prof_null();
	for (size_t i = 0; i < PROF_COUNT(measures) && run.ran == PROF_RAN_FULLY; i++) {
		run.part = hits.of[measures[i].part];
		run.whole = hits.of[measures[i].whole];
		run.things = measures[i].things;
		if (run.part < run.whole)
			run.ran = PROF_RAN_PARTLY;
	}
	return run;
}
