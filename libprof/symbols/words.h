/* Lists of words, each with a space after it. */
#ifndef PROF_SYMBOLS_WORDS_H
#define PROF_SYMBOLS_WORDS_H

#include "libprof/base/text.h"

bool prof_is_listed(struct prof_span text, const char *list);

bool prof_starts_with_listed(struct prof_span text, const char *list);

bool prof_ends_with_listed(struct prof_span text, const char *list);

bool prof_holds_listed(struct prof_span text, const char *list);

#endif
