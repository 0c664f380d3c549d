/* The parts of `record`. */
#ifndef PROFTOOL_RECORD_H
#define PROFTOOL_RECORD_H

#include "cmd/command.h"

/* record-folder.c: the folder of one run. */

struct run_folder {
	char *name;     /* as the user knows it */
	char *absolute; /* since the program may change its directory */
	int lock;       /* a descriptor, or -1 */
	bool is_new;
};

/*
 * Take @wanted, which must be new or empty; or, if that is NULL, the first free "@program.@tool.N".
 * Unless @create is set, nothing on disk changes. Release @folder even if this fails.
 */
int claim_folder(struct run_folder *folder, const char *wanted, const char *program,
		 const char *tool, bool create);

/* Remove a folder that was made for a run that left nothing. Returns whether it is empty. */
bool abandon_if_empty(const struct run_folder *folder);

void release_folder(struct run_folder *folder);

/* record-process.c: running a program as if it had been started in our place. */

/* Returns an errno value if it could not be started. *@ending is as waitpid() gives it. */
int run_in_our_place(char *const *arguments, int *ending);

/* Die of the signal in @ending, if it has one, or else return its exit status. */
int end_likewise(int ending);

#endif
