/* The option "by": which row or band a frame belongs to. Groups are numbered as they are met. */
#ifndef PROF_ANALYSIS_GROUPING_H
#define PROF_ANALYSIS_GROUPING_H

#include "libprof/base/keys.h"
#include "libprof/model/profile.h"

/* In the order of the option's choices. */
enum prof_by {
	PROF_BY_FUNCTION, /* with its inlined code and its deeper recursion levels */
	PROF_BY_FILE,     /* inlined code goes to its own file */
	PROF_BY_DIR,
	PROF_BY_OBJECT,
	PROF_BY_LINE, /* of a file; code with no known file stays apart by function */
	PROF_BY_PID,
	PROF_BY_THREAD,
	PROF_BY_PART
};

/*
 * What a group is. Names are "" and numbers 0 where unknown, or not part of this grouping. A
 * synthetic function such as heap-admin is also a file, a dir and an object of its own.
 */
struct prof_group {
	prof_id function_id; /* by line: the first function met on it; else PROF_NONE if none */
	const char *function, *file, *dir, *object;
	uint32_t line, pid, thread, part;
};

struct prof_grouping {
	const prof_profile *profile;
	enum prof_by by;
	size_t count;

	/* The rest is the grouping's own. */
	struct prof_keys keys;
	PROF_ARRAY(prof_id) examples; /* of each group: a frame, or a snapshot */
	prof_id *shortcuts;           /* the group of each function, or of each path's string */
	struct prof_strings dirs;
};

static inline struct prof_grouping prof_grouping_by(const prof_profile *profile, enum prof_by by)
{
	return (struct prof_grouping){.profile = profile, .by = by};
}

/* The group of @frame in @snapshot, which is the old count if it is new. */
prof_error *prof_group_of(struct prof_grouping *grouping, prof_id frame, prof_id snapshot,
			  prof_id *group);

/* The dir lives as long as the grouping, and the other names as long as the profile. */
struct prof_group prof_group_at(const struct prof_grouping *grouping, prof_id group);

void prof_grouping_clear(struct prof_grouping *grouping);

#endif
