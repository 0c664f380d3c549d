/* Reading the profiles that a command was given. */
#ifndef PROFTOOL_INPUTS_H
#define PROFTOOL_INPUTS_H

#include "cmd/command.h"

/* The arguments; with none, standard input or else the newest suitable profile here. */
int read_inputs(prof_profile **out, const struct invocation *call);

/* The newest suitable profile here, which is named on standard error. Use free(). */
int find_default_input(char **out, const prof_options *opts);

/* One file or directory. */
int read_input(prof_profile **out, const char *path, const prof_options *opts);

/* A baseline is one profile, with the detail for @question: "diff" has the least. */
int read_baseline(prof_profile **out, const struct invocation *call, const char *path,
		  const char *question);

/* The name of the first file or directory read, without its path, and ".@suffix". Use free(). */
int name_after_input(char **out, const struct invocation *call, const prof_profile *profile,
		     const char *suffix);

#endif
