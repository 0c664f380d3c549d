/* The option "by": which row or band a frame belongs to. Groups are numbered as they are met. */
#ifndef PROF_ANALYSIS_GROUPING_H
#define PROF_ANALYSIS_GROUPING_H

#include "libprof/analysis/view/view.h"
#include "libprof/base/keys.h"

/* In the order of the option's choices. */
enum prof_by {
	PROF_BY_FUNCTION, /* with its inlined code and its deeper recursion levels */
	PROF_BY_FILE,     /* inlined code goes to its own file */
	PROF_BY_DIR,
	PROF_BY_OBJECT,
	PROF_BY_LINE, /* of a file; code with no known file stays apart by function */
	PROF_BY_PID,
	PROF_BY_THREAD,
	PROF_BY_PART,
	PROF_BY_LABEL /* the value of the view's label_key; several are joined by commas */
};

static inline enum prof_by prof_by_of(const prof_options *opts)
{
	return (enum prof_by)prof_option_choice(opts, PROF_OPT_BY, PROF_BY_FUNCTION);
}

/* If not, the group of a cost does not depend on its frame. */
static inline bool prof_is_by_place(enum prof_by by)
{
	return by <= PROF_BY_LINE;
}

/* What people are shown for the samples that lack the label. */
#define PROF_UNLABELLED "(no label)"

/*
 * What a group is. Names are "" and numbers 0 where unknown, or not part of this grouping. A
 * synthetic function such as heap-admin is also a file, a dir and an object of its own.
 */
struct prof_group {
	prof_id function_id; /* by line: the first function met on it; else PROF_NONE if none */
	const char *function, *file, *dir, *object;
	const char *name; /* a label's value, or what a process or thread is called */
	uint32_t line, pid, thread, part;
};

struct prof_group_key {
	uint64_t key;
	prof_id example; /* a frame, or a snapshot */
};

struct prof_grouping {
	const prof_profile *profile;
	enum prof_by by;
	size_t count;

	/* The rest is the grouping's own. */
	PROF_ARRAY(struct prof_group_key) list;
	prof_id *shortcuts;      /* the group of each function, path's string, or list of labels */
	struct prof_keys sought; /* the keys that have no shortcut of their own */
	PROF_ARRAY(prof_id) found; /* the groups of those */
	struct prof_strings texts; /* dirs, or the values of labels */
};

static inline struct prof_grouping prof_grouping_by(const prof_profile *profile, enum prof_by by)
{
	return (struct prof_grouping){.profile = profile, .by = by};
}

/* The group of @frame in @snapshot, which is the old count if it is new. */
prof_error *prof_group_of(struct prof_grouping *grouping, prof_id frame, prof_id snapshot,
			  prof_id *group);

/* The same for a cell of @view, which is the only way to group by label. */
prof_error *prof_group_of_cell(struct prof_grouping *grouping, const struct prof_view *view,
			       size_t cell, prof_id snapshot, prof_id *group);

/* The group that holds all of @inner's @group: the dir of a file, or the object of a function. */
static inline prof_error *prof_group_around(struct prof_grouping *grouping,
					    const struct prof_grouping *inner, prof_id group,
					    prof_id *outer)
{
	return prof_group_of(grouping, inner->list.at[group].example, 0, outer);
}

/* The dir and name live as long as the grouping, and the rest as long as the profile. */
struct prof_group prof_group_at(const struct prof_grouping *grouping, prof_id group);

/* In a grouping by function: a group's function_id, without the time to look up its names. */
static inline prof_id prof_group_function(const struct prof_grouping *grouping, prof_id group)
{
	return (prof_id)grouping->list.at[group].key;
}

void prof_grouping_clear(struct prof_grouping *grouping);

#endif
