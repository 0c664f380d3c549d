/* The words of a flame graph. */
#ifndef PROF_QUESTIONS_FLAME_H
#define PROF_QUESTIONS_FLAME_H

#include "libprof/analysis/flame/subject.h"
#include "libprof/base/sink.h"

#include <libprof/table.h>

/* Of a flame graph or a report: the option "title", or the command, or the input's name. */
const char *prof_title_of(const prof_profile *profile, const prof_options *opts);

/* The lines under the title, as the captions of a table: the total, the snapshot, estimates. */
prof_error *prof_flame_captions(prof_table **out, const struct prof_flame *flame,
				const struct prof_subject *subject);

/* "all" for the root. */
const char *prof_flame_name(const struct prof_flame *flame, size_t node);

/* The same as people are shown it, held by @scratch. */
const char *prof_flame_label(struct prof_sink *scratch, const struct prof_flame *flame,
			     size_t node);

/* A node's name, file and cost. It replaces what @scratch had collected. */
const char *prof_flame_tooltip(struct prof_sink *scratch, const struct prof_flame *flame,
			       const struct prof_subject *subject, size_t node);

#endif
