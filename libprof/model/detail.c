#include "libprof/model/detail.h"

static unsigned detail_for_grouping(const prof_options *opts)
{
	if (prof_option_is(opts, PROF_OPT_BY, "line"))
		return PROF_KEEP_LINES;
	if (prof_option_is(opts, PROF_OPT_BY, "thread") ||
	    prof_option_is(opts, PROF_OPT_BY, "part"))
		return PROF_KEEP_PARTS;
	return 0;
}

unsigned prof_detail_for_choosing(const prof_options *opts)
{
	bool picks_parts = prof_option_given(opts, PROF_OPT_THREAD) ||
			   prof_option_given(opts, PROF_OPT_PART) ||
			   prof_option_given(opts, PROF_OPT_SNAPSHOT) ||
			   prof_option_given(opts, PROF_OPT_START) ||
			   prof_option_given(opts, PROF_OPT_END);

	return picks_parts ? PROF_KEEP_PARTS : 0;
}

static unsigned needed_detail(enum prof_question question, const prof_options *opts)
{
	unsigned detail =
		PROF_KEEP_CALLS | detail_for_grouping(opts) | prof_detail_for_choosing(opts);

	switch (question) {
	case PROF_FOR_CONVERT:
		return PROF_KEEP_ALL;
	case PROF_FOR_INFO:
	case PROF_FOR_GRAPH:
		return detail | PROF_KEEP_PARTS;
	case PROF_FOR_ANNOTATE:
		return detail | PROF_KEEP_LINES | PROF_KEEP_JUMPS |
		       (prof_option_given(opts, PROF_OPT_ASM) ? PROF_KEEP_ADDRESSES : 0);
	case PROF_FOR_REPORT:
		return detail | PROF_KEEP_PARTS |
		       (prof_option_given(opts, PROF_OPT_NO_SOURCE) ? 0 : PROF_KEEP_LINES);
	case PROF_FOR_COVERAGE:
		return detail | PROF_KEEP_LINES | PROF_KEEP_ADDRESSES;
	case PROF_FOR_BROWSE:
		/* It asks `annotate` which file to open on. */
		return detail | PROF_KEEP_LINES | PROF_KEEP_ADDRESSES | PROF_KEEP_PARTS |
		       (prof_option_given(opts, PROF_OPT_FILE) ? PROF_KEEP_JUMPS : 0);
	default:
		return detail;
	}
}

unsigned prof_detail_for(enum prof_question question, const prof_options *opts)
{
	/* Call sites change no figure, so a tree can do without them where they were not kept. */
	bool shows_call_sites =
		question == PROF_FOR_TREE && prof_option_given(opts, PROF_OPT_FUNCTION);

	return needed_detail(question, opts) | (shows_call_sites ? PROF_KEEP_LINES : 0);
}

prof_error *prof_require_kept(const prof_profile *profile, unsigned detail)
{
	if (!(detail & ~profile->kept))
		return NULL;
	return prof_fail(PROF_ERR_USAGE, "the profile was read without the detail that this needs: "
					 "read it with the same options, or without \"read-for\"");
}

prof_error *prof_require_detail(const prof_profile *profile, enum prof_question question,
				const prof_options *opts)
{
	return prof_require_kept(profile, needed_detail(question, opts));
}
