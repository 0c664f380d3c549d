/* The labels that the samples of an inventory have, and what those with each value cost. */
#ifndef PROF_ANALYSIS_INFO_LABEL_VALUES_H
#define PROF_ANALYSIS_INFO_LABEL_VALUES_H

#include "libprof/analysis/info/inventory.h"

struct prof_label_value {
	const char *key, *value;
	int64_t total; /* of the default event; in a heap, at the peak */
};

/* In order of key, then the costliest first. Release *@out with free(). */
prof_error *prof_list_label_values(struct prof_label_value **out, size_t *count,
				   const struct prof_inventory *inventory);

#endif
