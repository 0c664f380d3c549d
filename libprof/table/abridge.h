/* Leaving out of a function's name what its reader can best do without. Outer scopes stay. */
#ifndef PROF_TABLE_ABRIDGE_H
#define PROF_TABLE_ABRIDGE_H

#include "libprof/base/sink.h"

/* Zero it and set the name. */
struct prof_abridgement {
	const char *name; /* as it stands so far */
	size_t steps;     /* how many have been taken */
	struct prof_sink drafts[2];
};

/* Until the name fits @width, drop folders, noise, template arguments and parameters. */
void prof_abridge(struct prof_abridgement *work, size_t width);

/* After that: drop Rust's trait, and the object of an unnamed function. False if none applied. */
bool prof_abridge_further(struct prof_abridgement *work, size_t width);

/* Release the drafts. If they ran out of memory, @sink fails. */
void prof_abridgement_close(struct prof_abridgement *work, struct prof_sink *sink);

#endif
