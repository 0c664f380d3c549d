/* What is known of the folders that `record` makes. */
#ifndef PROF_FORMATS_RUN_FOLDER_H
#define PROF_FORMATS_RUN_FOLDER_H

#include "formats/load/files.h"

/* Whether @files, those of one folder, include a collector's log. */
bool prof_is_run_folder(const struct prof_files *files);

/* Whether @folder is that of a run which can be steered, and so may be read while it goes on. */
bool prof_is_steered_run(struct prof_span folder);

/* Say so if a report is being made of a run that was recorded for coverage. */
void prof_suggest_coverage(const prof_profile *profile, const prof_options *opts);

/* Whether @path has the name under which `control` saves the snapshots of a running process. */
bool prof_is_saved_while_running(const char *path);

/*
 * Take out of @files the dumps that are still being written in such folders, and saved snapshots
 * that the final file has replaced. Says so if a process has no final file.
 */
prof_error *prof_keep_whole_dumps(struct prof_files *files, const prof_options *opts);

#endif
