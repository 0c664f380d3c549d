/*
 * yappi's calls include the time that a coroutine or thread spent waiting, which is in no self
 * cost. Inclusive shares then pass 100%. So can a recursive call's, but its callee accounts for it.
 */
#include "formats/callgrind/reader.h"

#include <inttypes.h>

/* Converters round each cost apart, so a small excess is usual. */
#define TOLERANCE 1.1

static prof_id function_of(const prof_profile *profile, prof_id frame)
{
	return profile->frames.at[frame].function;
}

/* What functions are called for, beyond what they and their own calls cost. */
static prof_error *find_excess(double *excess, const prof_profile *profile, size_t event)
{
	double *balance;

	PROF_TRY(PROF_NEW(&balance, profile->functions.count));
	for (size_t cell = 0; cell < profile->cell_keys.count; cell++)
		balance[function_of(profile, profile->cell_keys.at[cell])] -=
			(double)prof_cell_costs(profile, cell)[event];
	for (size_t call = 0; call < profile->calls.count; call++) {
		double cost = (double)prof_call_costs(profile, call)[event];

		balance[function_of(profile, profile->calls.at[call].site)] -= cost;
		balance[function_of(profile, profile->calls.at[call].target)] += cost;
	}
	*excess = 0;
	for (size_t function = 0; function < profile->functions.count; function++)
		*excess += balance[function] > 0 ? balance[function] : 0;
	free(balance);
	return NULL;
}

static size_t costliest_call(const prof_profile *profile, size_t first_call, size_t event)
{
	size_t best = first_call;

	for (size_t call = first_call; call < profile->calls.count; call++) {
		if (prof_call_costs(profile, call)[event] > prof_call_costs(profile, best)[event])
			best = call;
	}
	return best;
}

prof_error *prof_callgrind_check_calls(const struct callgrind_reader *reader, size_t first_call)
{
	const prof_profile *profile = reader->builder->profile;

	if (reader->producer != BY_UNKNOWN || first_call == profile->calls.count)
		return NULL;
	for (size_t column = 0; column < reader->part.columns.count; column++) {
		prof_id event = reader->part.columns.at[column];
		const struct prof_reach *reach = &reader->builder->reach.at[event];
		size_t call = costliest_call(profile, first_call, event);
		int64_t cost = prof_call_costs(profile, call)[event];
		double total = (double)reach->above, excess;

		if (reach->below || !reach->above || (double)cost <= total * TOLERANCE)
			continue;
		PROF_TRY(find_excess(&excess, profile, event));
		if (total + excess <= total * TOLERANCE)
			continue;
		prof_warn(reader->in->opts,
			  "%s: calls cost more than all the self costs add up to (a call of %.100s "
			  "costs %" PRId64 " %.60s, of %" PRId64
			  "), as when they include waiting; so "
			  "inclusive shares can pass 100%%",
			  reader->in->name,
			  prof_function_name(profile,
					     function_of(profile, profile->calls.at[call].target)),
			  cost, profile->events.at[event].name, reach->above);
		break;
	}
	return NULL;
}
