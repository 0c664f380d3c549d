/* Files that people take for profiles. */
#ifndef PROF_FORMATS_LOOKALIKES_H
#define PROF_FORMATS_LOOKALIKES_H

#include "formats/format.h"

/* What @head is and what to pass instead, if it is a known lookalike; otherwise NULL. */
const char *prof_recognise_lookalike(struct prof_span head);

/* The format of the file that starts with @head; NULL for a lookalike, or if none bids. */
const struct prof_format *prof_recognise_format(struct prof_span head);

#endif
