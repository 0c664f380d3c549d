#include "libprof/questions/unnamed.h"

#include "libprof/base/path.h"
#include "libprof/model/machine-code.h"
#include "libprof/symbols/label.h"
#include "libprof/symbols/system-paths.h"

#define LEAST_SHARE 0.2

void prof_unnamed_add(struct prof_unnamed *unnamed, prof_id function, double share)
{
	const prof_profile *profile = unnamed->profile;

	if (function == PROF_NONE || !(share > 0))
		return;

	const char *object = prof_string(profile, profile->functions.at[function].object);

	/* libstdc++'s reserve for exceptions is most of a small heap, and needs no name. */
	if (!prof_is_unnamed(prof_function_name(profile, function), object) ||
	    prof_is_standard_binary(object))
		return;
	unnamed->share += share;
	if (share > unnamed->greatest_share) {
		unnamed->greatest_share = share;
		unnamed->object = prof_path_base(object);
	}
}

void prof_explain_unnamed(prof_table *table, const struct prof_unnamed *unnamed)
{
	const prof_profile *profile = unnamed->profile;

	if (unnamed->share < LEAST_SHARE)
		return;
	if (!profile->has_addresses && prof_find_event(profile, prof_span_of("curB")) != PROF_NONE)
		prof_table_footnote(
			table,
			"This file has no addresses, so all code without symbols is one ???. "
			"With a name that ends in .ms, --xtree-memory-file keeps its sites apart.");
	if (prof_is_of_machine_code(profile))
		prof_table_footnote(table,
				    "For the names that %s lacks, profile an unstripped -g build, "
				    "or install its debug package.",
				    *unnamed->object ? unnamed->object : "the program");
}
