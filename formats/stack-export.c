#include "formats/stack-export.h"

#include "libprof/analysis/calls/reshape.h"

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

prof_error *prof_open_stack_export(struct prof_export *job, unsigned losses, uint32_t *depth)
{
	PROF_TRY(prof_export_open(job, false));
	PROF_TRY(prof_expand_calls(&job->view));
	prof_note_losses(&job->view, job->opts,
			 losses | PROF_LOSES_CALL_COUNTS | PROF_LOSES_JUMPS | PROF_LOSES_MARKS |
				 PROF_LOSES_PARTS);
	*depth = depth_to_write(&job->view, job->opts);
	return NULL;
}
