#include "libprof/questions/captions.h"

#include "libprof/options/options.h"
#include "libprof/questions/explain.h"
#include "libprof/table/wording.h"

prof_error *prof_caption_line(prof_table *table, const char *lead, const char *text,
			      const prof_options *opts)
{
	size_t width =
		prof_option_given(opts, PROF_OPT_FULL_NAMES) ? SIZE_MAX : prof_report_width(opts);
	struct prof_sink line = {0};

	prof_put_short_text(&line, text, PROF_MAX(width, 2 * strlen(lead)) - strlen(lead));
	if (*text)
		prof_table_caption(table, "%s%s", lead, prof_sink_text(&line));
	return prof_sink_close(&line, NULL);
}

/* Of the snapshots in view, which may be of several programs. */
static prof_error *caption_command(prof_table *table, const struct prof_view *view,
				   const prof_options *opts)
{
	const struct prof_snapshot *snapshots = view->profile->snapshots.at;
	prof_id command = snapshots[view->slices.at[0].snapshot].command;
	const char *text = command ? prof_string(view->profile, command) : view->profile->command;

	for (size_t i = 1; i < view->slices.count; i++) {
		if (snapshots[view->slices.at[i].snapshot].command != command && *text)
			return prof_caption_line(table, "Profile of several commands, the first ",
						 text, opts);
	}
	return prof_caption_line(table, "Profile of ", text, opts);
}

prof_error *prof_caption_view(prof_table *table, const struct prof_view *view,
			      const prof_options *opts)
{
	size_t earlier = table ? table->captions.count : 0;

	PROF_TRY(caption_command(table, view, opts));
	if (table && table->captions.count > earlier)
		table->title = table->captions.at[earlier];
	prof_view_explain(view, table);
	return NULL;
}

const char *prof_input_words(prof_table *table, const prof_profile *profile)
{
	size_t count = profile->inputs.count;

	if (count > 1)
		return prof_table_printf(table, "%s and %zu more", profile->inputs.at[0].path,
					 count - 1);
	return count ? profile->inputs.at[0].path : "";
}
