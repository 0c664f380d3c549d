/* The threads and processes of a perf run, and what they are called. */
#ifndef PROF_FORMATS_PERF_TASKS_H
#define PROF_FORMATS_PERF_TASKS_H

#include "formats/accumulator/flows.h"
#include "formats/perf/syntax.h"

struct prof_perf_task {
	prof_id thread; /* as the flows number it */
	prof_id name;   /* the latest: a thread starts with its parent's, and exec changes it */
	prof_id labels; /* "comm", with that name */
};

/* Zero it and set the flows. */
struct prof_perf_tasks {
	struct prof_flows *flows;
	struct prof_keys ids; /* pairs of a pid and a thread */
	PROF_ARRAY(struct prof_perf_task) list;
};

/* The task that took the sample of @header. */
prof_error *prof_perf_find_task(struct prof_perf_tasks *tasks,
				const struct prof_perf_header *header, struct prof_perf_task *task);

/* The name of the thread that was made first, or PROF_NO_TEXT. */
prof_id prof_perf_first_name(const struct prof_perf_tasks *tasks);

/* Give the snapshots from @first on the names of their threads and processes. */
prof_error *prof_perf_name_snapshots(const struct prof_perf_tasks *tasks, size_t first);

void prof_perf_tasks_clear(struct prof_perf_tasks *tasks);

#endif
