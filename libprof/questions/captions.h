/* The lines above a report that say what was profiled. */
#ifndef PROF_QUESTIONS_CAPTIONS_H
#define PROF_QUESTIONS_CAPTIONS_H

#include "libprof/analysis/view/view.h"
#include "libprof/table/table.h"

/* @lead and then @text, shortened to fit a line; nothing if @text is empty. */
prof_error *prof_caption_line(prof_table *table, const char *lead, const char *text,
			      const prof_options *opts);

/* The command that was profiled, and which of its costs @view holds. */
prof_error *prof_caption_view(prof_table *table, const struct prof_view *view,
			      const prof_options *opts);

/* "a.out.1 and 2 more", or "" if no file was read. The text belongs to @table or @profile. */
const char *prof_input_words(prof_table *table, const prof_profile *profile);

#endif
