/* Keeping with a profile what was said while it was made, for a report that is read elsewhere. */
#ifndef PROF_MODEL_MESSAGES_H
#define PROF_MODEL_MESSAGES_H

#include "libprof/model/profile.h"
#include "libprof/options/options.h"

/* Set the first two. It must not move while it listens. */
struct prof_listener {
	const prof_options *given;
	prof_profile *profile;
	bool lost_one; /* for lack of memory */
};

/* Make a copy of the given options whose messages the profile keeps, besides passing them on. */
prof_error *prof_listen(struct prof_listener *listener, prof_options **opts);

prof_error *prof_inherit_messages(prof_profile *profile, const prof_profile *source);

#endif
