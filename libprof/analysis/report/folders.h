/* The tree of source folders, each with the sum of all the files beneath it. */
#ifndef PROF_ANALYSIS_REPORT_FOLDERS_H
#define PROF_ANALYSIS_REPORT_FOLDERS_H

#include "libprof/analysis/calls/breakdown.h"

struct prof_folder_entry {
	prof_id parent;        /* an earlier entry, or PROF_NONE */
	struct prof_span name; /* a folder's ends in a slash */
	const char *path;      /* of a file; NULL for a folder */
};

struct prof_folders {
	PROF_ARRAY(struct prof_folder_entry) entries;
	struct prof_tally costs; /* a row for each entry */
};

/* From the self costs of a breakdown by @files. @folders must be closed even if this fails. */
prof_error *prof_folders_open(struct prof_folders *folders, const struct prof_breakdown *files,
			      size_t event_count);

void prof_folders_close(struct prof_folders *folders);

#endif
