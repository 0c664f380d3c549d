#include "formats/stack-export.h"

#include "formats/remarks.h"
#include "libprof/analysis/calls/reshape.h"
#include "libprof/base/suggest.h"

/*
 * A chain of N calls, each with a cost, takes N * N / 2 frames to spell out. Stacks are shortened
 * if they come to more than MOST_FRAMES, and are deeper than any real program's on average.
 */
#define MOST_FRAMES ((uint64_t)1 << 26)
#define DEEPEST_AVERAGE 1024
#define SHORTENED_DEPTH 128

static uint32_t depth_to_write(const struct prof_view *view, const prof_options *opts)
{
	uint64_t frames = 0;

	for (size_t cell = 0; cell < view->cell_count; cell++)
		frames += view->stacks[view->keys[cell]].depth;
	if (frames <= MOST_FRAMES || frames / view->cell_count <= DEEPEST_AVERAGE)
		return UINT32_MAX;
	prof_warn(opts,
		  "the stacks are too deep to spell out, so each keeps its innermost %d frames; "
		  "self costs stay exact",
		  SHORTENED_DEPTH);
	return SHORTENED_DEPTH;
}

/* A view falls back on the default event, which would write the wrong figures in silence. */
static prof_error *check_shown_event(const prof_profile *profile, const prof_options *opts)
{
	const char *shown = prof_option_item(opts, PROF_OPT_SHOW, 0);
	const char *known[PROF_MOST_EVENTS];

	if (!shown || prof_find_event(profile, prof_span_trim(prof_span_of(shown))) != PROF_NONE)
		return NULL;
	if (strchr(shown, ',') || prof_option_item(opts, PROF_OPT_SHOW, 1))
		return prof_fail(PROF_ERR_USAGE, "--show takes one event for this format");
	for (size_t event = 0; event < profile->events.count; event++)
		known[event] = profile->events.at[event].name;
	return prof_unknown_name("recorded event", shown, known, profile->events.count);
}

prof_error *prof_open_stack_export(struct prof_view *view, uint32_t *depth,
				   const prof_profile *profile, const prof_options *opts,
				   unsigned losses)
{
	PROF_TRY(prof_view_open(view, profile, opts, PROF_VIEW_AS_RECORDED));
	PROF_TRY(check_shown_event(profile, opts));
	PROF_TRY(prof_expand_calls(view));
	prof_note_losses(view, opts,
			 losses | PROF_LOSES_CALL_COUNTS | PROF_LOSES_JUMPS | PROF_LOSES_MARKS |
				 PROF_LOSES_PARTS);
	*depth = depth_to_write(view, opts);
	return NULL;
}

void prof_put_event_remark(struct prof_sink *out, const struct prof_view *view, size_t event)
{
	const prof_event *declared = &view->profile->events.at[event];

	prof_put(out, PROF_REMARK "event ");
	prof_put_name(out, declared->name);
	prof_printf(out, " %s%s", prof_rule_name(declared->rule), *declared->unit ? " " : "");
	prof_put_name(out, declared->unit);
	if (view->unit_suffix && *declared->unit)
		prof_put_name(out, view->unit_suffix);
}
