/* A branch as people read it. */
#include "libprof/base/path-endings.h"
#include "libprof/questions/labels.h"
#include "libprof/questions/tree/layout.h"
#include "libprof/table/wording.h"

#include <inttypes.h>

const char *prof_branch_name(prof_table *table, const struct prof_outline *outline, prof_id branch)
{
	const prof_profile *profile = outline->view->profile;
	const struct prof_branch *at = &outline->branches.at[branch];

	if (at->folded)
		return prof_table_printf(table, "(%s more)", prof_amount(at->folded, NULL).text);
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

/* The file, or else the object. */
static prof_id path_of(const prof_profile *profile, const struct prof_branch *branch)
{
	if (branch->function == PROF_NONE)
		return PROF_NO_TEXT;

	prof_id file = prof_branch_frame(profile, branch).file;

	return file ? file : profile->functions.at[branch->function].object;
}

prof_error *prof_name_paths(const char ***out, const struct prof_outline *outline,
			    const prof_options *opts)
{
	const prof_profile *profile = outline->view->profile;

	PROF_TRY(PROF_NEW(out, profile->strings.list.count));
	for (prof_id i = PROF_ROOT; i != PROF_NONE; i = prof_outline_next(outline, i)) {
		prof_id path = path_of(profile, &outline->branches.at[i]);

		if (path)
			(*out)[path] = prof_string(profile, path);
	}
	return prof_option_given(opts, PROF_OPT_FULL_NAMES)
		       ? NULL
		       : prof_cut_to_endings(*out, profile->strings.list.count);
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
