/* In place of binaries.c and its steps. Coverage that another tool measured is still read. */
#include "libprof/analysis/coverage/result.h"
#include "libprof/debuginfo/binary.h"

prof_error *prof_measure_binaries(struct prof_coverage_result *result, const struct prof_view *view,
				  const struct prof_patterns *objects)
{
	(void)result;
	(void)view;
	(void)objects;
	return prof_fail(PROF_ERR_UNSUITABLE,
			 "cannot measure the coverage of a binary: " PROF_WITHOUT_LIBDW);
}
