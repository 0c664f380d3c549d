#include "libprof/analysis/report/rests.h"

#include "libprof/base/number.h"

prof_error *prof_rests_add(struct prof_rests *rests, prof_id owner, const int64_t *costs,
			   int64_t calls)
{
	prof_id index;

	PROF_TRY(prof_tally_row(&rests->costs, owner, &index));
	PROF_TRY(PROF_EXTEND(&rests->list, rests->costs.keys.list.count, 0));
	rests->list.at[index].owner = owner;
	rests->list.at[index].rows++;
	PROF_TRY(prof_add_costs_checked(&rests->list.at[index].calls, &calls, 1));
	if (!costs)
		return NULL;
	return prof_add_costs_checked(prof_tally_sums(&rests->costs, index), costs,
				      rests->costs.width);
}

void prof_rests_clear(struct prof_rests *rests)
{
	free(rests->list.at);
	prof_tally_clear(&rests->costs);
}
