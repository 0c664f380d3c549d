/* Files that people take for profiles. */
#ifndef PROF_FORMATS_LOOKALIKES_H
#define PROF_FORMATS_LOOKALIKES_H

#include "libprof/base/text.h"

/* What @head is and what to pass instead, if it is a known lookalike; otherwise NULL. */
const char *prof_recognise_lookalike(struct prof_span head);

#endif
