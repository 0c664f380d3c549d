/* How much of each function lies in each file. Inlining spreads a function over several. */
#ifndef PROF_ANALYSIS_REPORT_PIECES_H
#define PROF_ANALYSIS_REPORT_PIECES_H

#include "libprof/analysis/selection/selection.h"

struct prof_piece {
	prof_id function; /* its outermost level */
	prof_id file;     /* a group of the files */
};

struct prof_pieces {
	struct prof_grouping files;
	PROF_ARRAY(struct prof_piece) list;
	struct prof_tally costs; /* the self costs of each */
	uint32_t *counts;        /* by function: how many pieces it has */
};

/* @pieces must be closed even if this fails. */
prof_error *prof_pieces_open(struct prof_pieces *pieces, struct prof_selection *selection);

void prof_pieces_close(struct prof_pieces *pieces);

#endif
