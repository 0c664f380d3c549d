/* Telling the user what a conversion chose, guessed and dropped. */
#ifndef PROF_FORMATS_LOSSES_H
#define PROF_FORMATS_LOSSES_H

#include "libprof/analysis/view/view.h"

/* What a format may have no place for. */
enum prof_loss {
	PROF_LOSES_CALLERS = 1 << 0,     /* calls and stacks alike */
	PROF_LOSES_STACKS = 1 << 1,      /* whole stacks, where their calls are kept */
	PROF_LOSES_CALL_COUNTS = 1 << 2, /* where the calls become stacks */
	PROF_LOSES_JUMPS = 1 << 3,
	PROF_LOSES_ADDRESSES = 1 << 4,
	PROF_LOSES_OBJECTS = 1 << 5,
	PROF_LOSES_FILES = 1 << 6,
	PROF_LOSES_LINES = 1 << 7,
	PROF_LOSES_MARKS = 1 << 8,
	PROF_LOSES_FORMULAS = 1 << 9,
	PROF_LOSES_LONG_NAMES = 1 << 10, /* those of events */
	PROF_LOSES_PARTS = 1 << 11,      /* they are added up */
	PROF_LOSES_EVENTS = 1 << 12,     /* all but view->event */
	PROF_KEEPS_LABELS = 1 << 13 /* the other way round, as nearly every format loses them */
};

/*
 * Note which of a heap's snapshots @view holds, whether it is an estimate, and those of the
 * @losses that the profile has anything to lose by. Call it after prof_expand_calls().
 */
void prof_note_losses(const struct prof_view *view, const prof_options *opts, unsigned losses);

#endif
