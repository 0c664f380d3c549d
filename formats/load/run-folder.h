/* What is known of the folders that `record` makes. */
#ifndef PROF_FORMATS_RUN_FOLDER_H
#define PROF_FORMATS_RUN_FOLDER_H

#include "formats/load/files.h"

/* Whether @files, those of one folder, include a collector's log. */
bool prof_is_run_folder(const struct prof_files *files);

#endif
