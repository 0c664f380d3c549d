/* One request to one process of a run, through vgdb. */
#ifndef PROFTOOL_STEER_H
#define PROFTOOL_STEER_H

#include "cmd/channels.h"

#define MASSIF_STEM "massif.out."
#define SAVED_SUFFIX ".saved"

enum request { REQUEST_STATUS, REQUEST_ON, REQUEST_OFF, REQUEST_ZERO, REQUEST_DUMP };

enum outcome {
	OUTCOME_FAILED,
	OUTCOME_DONE,
	OUTCOME_ENDED,
	OUTCOME_NO_CHANNEL,
	OUTCOME_BUSY, /* with another request */
	OUTCOME_SILENT
};

struct answer {
	enum outcome outcome;
	bool is_counting;
	size_t written_count;
	char text[PATH_MAX]; /* the first file that was written; or why it failed */
};

/*
 * It takes as long as the process does, and uses alarms: call it in a child of its own. Unless
 * @waits_its_turn, a process that is being asked something else is left alone.
 */
void steer(struct answer *answer, const struct run *run, struct process process,
	   enum request request, bool waits_its_turn);

/* For any outcome but OUTCOME_DONE: "has ended", "did not answer..." */
const char *trouble_in(const struct answer *answer);

#endif
