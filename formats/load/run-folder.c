#include "formats/load/run-folder.h"

#include "libprof/base/path.h"
#include "libprof/symbols/words.h"

bool prof_is_run_folder(const struct prof_files *files)
{
	for (size_t i = 0; i < files->list.count; i++) {
		if (prof_starts_with_listed(prof_span_of(prof_path_base(files->list.at[i].path)),
					    "valgrind.log heaptrack.log perf.data "))
			return true;
	}
	return false;
}
