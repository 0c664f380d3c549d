#include "formats/writers.h"

prof_error *prof_write_callgrind(const prof_profile *profile, const prof_options *opts,
				 struct prof_sink *out)
{
	(void)profile, (void)opts, (void)out;
	return prof_fail(PROF_ERR_UNSUITABLE, "this format cannot be written yet");
}
