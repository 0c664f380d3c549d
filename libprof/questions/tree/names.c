/* A branch as people read it. */
#include "libprof/questions/tree/layout.h"
#include "libprof/table/wording.h"

#include <inttypes.h>

const char *prof_branch_name(prof_table *table, const struct prof_outline *outline, prof_id branch)
{
	const struct prof_branch *at = &outline->branches.at[branch];

	if (at->folded)
		return prof_table_printf(table, "(%s more)", prof_amount(at->folded, NULL).text);
	return branch == PROF_ROOT ? "(total)"
				   : prof_function_name(outline->view->profile, at->function);
}

struct prof_frame prof_branch_frame(const prof_profile *profile, const struct prof_branch *branch)
{
	if (branch->frame != PROF_NONE)
		return profile->frames.at[branch->frame];
	return (struct prof_frame){.file = profile->functions.at[branch->function].file};
}

/* The file, or else the object. */
static prof_id path_of(const prof_profile *profile, const struct prof_branch *branch)
{
	if (branch->function == PROF_NONE)
		return PROF_NO_TEXT;

	prof_id file = prof_branch_frame(profile, branch).file;

	return file ? file : profile->functions.at[branch->function].object;
}

/* How many bytes of @a come before the ending that it shares with @b. */
static size_t size_before_ending(struct prof_span a, struct prof_span b)
{
	while (a.size && b.size && a.at[a.size - 1] == b.at[b.size - 1]) {
		a.size--;
		b.size--;
	}
	return a.size;
}

static int by_ending(const void *left, const void *right, void *context)
{
	const prof_profile *profile = context;
	struct prof_span a = profile->strings.list.at[*(const prof_id *)left];
	struct prof_span b = profile->strings.list.at[*(const prof_id *)right];
	size_t i = size_before_ending(a, b), j = b.size - (a.size - i);

	return i && j ? PROF_ORDER(a.at[i - 1], b.at[j - 1]) : PROF_ORDER(i, j);
}

/* The fewest whole names at the end of @paths[@i] that set it apart from its neighbours. */
static const char *own_ending(const prof_profile *profile, const prof_id *paths, size_t count,
			      size_t i)
{
	const struct prof_span *strings = profile->strings.list.at;
	struct prof_span path = strings[paths[i]];
	size_t start = path.size;

	if (i > 0)
		start = PROF_MIN(start, size_before_ending(path, strings[paths[i - 1]]));
	if (i + 1 < count)
		start = PROF_MIN(start, size_before_ending(path, strings[paths[i + 1]]));
	for (start -= start > 0; start && path.at[start - 1] != '/';)
		start--;
	return path.at + start;
}

prof_error *prof_name_paths(const char ***out, const struct prof_outline *outline,
			    const prof_options *opts)
{
	const prof_profile *profile = outline->view->profile;
	const char **names;
	prof_id *paths;
	size_t count = 0;

	PROF_TRY(PROF_NEW(&names, profile->strings.list.count));
	*out = names;
	PROF_TRY(PROF_NEW(&paths, outline->branches.count));
	for (prof_id i = PROF_ROOT; i != PROF_NONE; i = prof_outline_next(outline, i)) {
		prof_id path = path_of(profile, &outline->branches.at[i]);

		if (path && !names[path]) {
			names[path] = prof_string(profile, path);
			paths[count++] = path;
		}
	}
	prof_sort(paths, count, sizeof *paths, by_ending, profile);
	for (size_t i = 0; i < count && !prof_option_given(opts, PROF_OPT_FULL_NAMES); i++)
		names[paths[i]] = own_ending(profile, paths, count, i);
	free(paths);
	return NULL;
}

const char *prof_branch_place(prof_table *table, const struct prof_outline *outline,
			      const char *const *paths, prof_id branch)
{
	const prof_profile *profile = outline->view->profile;
	const struct prof_branch *at = &outline->branches.at[branch];
	const char *name = paths[path_of(profile, at)];

	if (!name)
		return NULL;

	struct prof_frame frame = prof_branch_frame(profile, at);

	return frame.file && frame.line ? prof_table_printf(table, "%s:%" PRIu32, name, frame.line)
					: name;
}
