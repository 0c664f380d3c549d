/* What `summary --growth` and `graph` both say about their verdicts. */
#ifndef PROF_QUESTIONS_TRENDS_H
#define PROF_QUESTIONS_TRENDS_H

#include "libprof/analysis/timeline/trend.h"
#include "libprof/table/table.h"

/* The verdict for people: its trend, "unsure" if it is in doubt, or NULL. */
static inline const char *prof_verdict_words(struct prof_verdict verdict)
{
	return verdict.is_in_doubt ? "unsure" : prof_trend_name(verdict.trend);
}

/* How to get more samples than @timeline has, as the end of a sentence. */
const char *prof_how_to_sample(const struct prof_timeline *timeline);

/* What the verdicts on some sites come to. Begin with zeros. */
struct prof_verdicts {
	bool has_growing, has_doubt, hides_growth;
};

static inline void prof_verdicts_add(struct prof_verdicts *all, struct prof_verdict verdict)
{
	all->has_growing |= verdict.trend == PROF_GROWING;
	all->has_doubt |= verdict.is_in_doubt;
	all->hides_growth |= verdict.may_hide_growth;
}

/* Add footnotes on how far @verdicts can be trusted, and on how to record better. */
void prof_explain_verdicts(prof_table *table, struct prof_verdicts verdicts,
			   const struct prof_periods *periods);

/* The same for the verdicts on every site of a heap, which may be that none grows. */
void prof_explain_growth(prof_table *table, struct prof_verdicts verdicts,
			 const struct prof_periods *periods);

#endif
