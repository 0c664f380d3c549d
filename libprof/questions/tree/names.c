/* A branch as people read it. */
#include "libprof/base/path-endings.h"
#include "libprof/questions/labels.h"
#include "libprof/questions/tree/layout.h"
#include "libprof/table/wording.h"

#include <inttypes.h>

#define MOST_LINES 3

const char *prof_branch_name(prof_table *table, const struct prof_outline *outline, prof_id branch)
{
	const prof_profile *profile = outline->view->profile;
	const struct prof_branch *at = &outline->branches.at[branch];

	if (at->folded)
		return prof_table_printf(table, "(%s more)", prof_amount(at->folded, NULL).text);
	if (at->run_length)
		return prof_table_printf(table, "(%" PRIu32 " %s frames)", at->run_length,
					 at->run_starts_up ? "start-up" : "library");
	if (branch == PROF_ROOT)
		return "(total)";
	return prof_function_label(
		table, prof_function_name(profile, at->function),
		prof_string(profile, profile->functions.at[at->function].object));
}

struct prof_frame prof_branch_frame(const prof_profile *profile, const struct prof_branch *branch)
{
	if (branch->frame != PROF_NONE)
		return profile->frames.at[branch->frame];
	return (struct prof_frame){.file = profile->functions.at[branch->function].file};
}

/* The file of its costliest call site, or else its own file, or else its object. */
static prof_id path_of(const struct prof_outline *outline, const struct prof_branch *branch)
{
	const prof_profile *profile = outline->view->profile;

	if (branch->sites.count)
		return prof_branch_sites(outline, branch)->file;
	if (branch->function == PROF_NONE)
		return PROF_NO_TEXT;

	prof_id file = prof_branch_frame(profile, branch).file;

	return file ? file : profile->functions.at[branch->function].object;
}

prof_error *prof_name_paths(const char ***out, const struct prof_outline *outline,
			    const prof_options *opts)
{
	const prof_profile *profile = outline->view->profile;

	if (!(*out = prof_zeroed(profile->strings.list.count, sizeof **out)))
		return prof_no_memory();
	for (prof_id i = PROF_ROOT; i != PROF_NONE; i = prof_outline_next(outline, i)) {
		prof_id path = path_of(outline, &outline->branches.at[i]);

		if (path)
			(*out)[path] = prof_string(profile, path);
	}
	return prof_option_given(opts, PROF_OPT_FULL_NAMES)
		       ? NULL
		       : prof_cut_to_endings(*out, profile->strings.list.count);
}

/* "main.c:12,30,7+2": the costliest lines that are in the first site's file, and how many more. */
static const char *list_lines(prof_table *table, const char *path,
			      const struct prof_call_site *sites, size_t count)
{
	size_t listed = 0;

	for (size_t i = 0; i < count && listed < MOST_LINES; i++) {
		if (sites[i].file == sites->file)
			path = prof_table_printf(table, "%s%c%" PRIu32, path, listed++ ? ',' : ':',
						 sites[i].line);
	}
	return listed < count ? prof_table_printf(table, "%s+%zu", path, count - listed) : path;
}

const char *prof_branch_place(prof_table *table, const struct prof_outline *outline,
			      const char *const *paths, prof_id branch)
{
	const prof_profile *profile = outline->view->profile;
	const struct prof_branch *at = &outline->branches.at[branch];
	const char *name = paths[path_of(outline, at)];

	if (!name)
		return NULL;
	if (at->sites.count)
		return list_lines(table, name, prof_branch_sites(outline, at), at->sites.count);

	struct prof_frame frame = prof_branch_frame(profile, at);

	return frame.file && frame.line ? prof_table_printf(table, "%s:%" PRIu32, name, frame.line)
					: name;
}
