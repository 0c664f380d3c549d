/* A loaded profile: its events, its snapshots and their totals. */
#ifndef LIBPROF_PROFILE_H
#define LIBPROF_PROFILE_H

#include <libprof/common.h>

/** Costs by place in a program. It never changes once it is made. */
typedef struct prof_profile prof_profile;

/** How the values that an event has in several snapshots combine. */
typedef enum prof_rule {
	PROF_FLOW = 1,      /* they add up: instructions executed */
	PROF_LEVEL,         /* each stands alone: live bytes */
	PROF_RUNNING_TOTAL, /* each includes those before it: bytes ever allocated */
	PROF_UNION          /* the greatest counts: whether a line ran */
} prof_rule;

/** Something that is counted. It may grow. */
typedef struct prof_event {
	const char *name;
	const char *unit;        /* "bytes", "blocks", "nanoseconds"; "" for a plain count */
	const char *description; /* may be "" */
	prof_rule rule;
} prof_event;

/** A place in a program. What is not known is NULL or 0. Its size is fixed. */
typedef struct prof_location {
	const char *function;
	const char *file;
	const char *object;
	uint32_t line;
	uint64_t address;
} prof_location;

/** Release @profile, after the tables that were made from it. Since: 1.0 */
PROF_API void prof_profile_free(prof_profile *profile);

/** The @index'th event, or NULL past the last. There is at least one. Since: 1.0 */
PROF_API const prof_event *prof_profile_event(const prof_profile *profile, size_t index);

/** The number of Massif snapshots, .hp samples or Callgrind parts: at least 1. Since: 1.0 */
PROF_API size_t prof_profile_snapshot_count(const prof_profile *profile);

/** When a snapshot was taken, in prof_describe()'s "time_unit"; 0 past the last. Since: 1.0 */
PROF_API double prof_profile_snapshot_time(const prof_profile *profile, size_t snapshot);

/** The total of one event in one snapshot; 0 if either is out of range. Since: 1.0 */
PROF_API int64_t prof_profile_snapshot_total(const prof_profile *profile, size_t snapshot,
					     size_t event);

/**
 * The @index'th input that was read, or NULL past the last: a file's path, "(stdin)", or the name
 * given to memory or a stream. Since: 1.0
 */
PROF_API const char *prof_profile_input(const prof_profile *profile, size_t index);

#endif
