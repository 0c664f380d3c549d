#include "libprof/model/machine-code.h"

bool prof_is_of_machine_code(const prof_profile *profile)
{
	/* Its objects are modules. */
	if (profile->is_haskell)
		return false;
	for (size_t i = 0; i < profile->functions.count; i++) {
		if (profile->functions.at[i].object != PROF_NO_TEXT)
			return true;
	}
	/* Cachegrind names no objects. */
	return profile->has_addresses || prof_find_event(profile, prof_span_of("Ir")) != PROF_NONE;
}
