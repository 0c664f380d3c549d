#include <libprof/common.h>

const char *prof_version(void)
{
	return PACKAGE_VERSION;
}
