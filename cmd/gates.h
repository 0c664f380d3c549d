/* The "fail-" limits, for a command that shows something other than the table that judges them. */
#ifndef PROFTOOL_GATES_H
#define PROFTOOL_GATES_H

#include "cmd/command.h"

/* Whether the option @key is one. */
bool is_limit(const char *key);

/* Judge them as `summary` would. *@failure is NULL if all are met; release it with free(). */
int judge_limits(char **failure, const prof_profile *profile, const prof_options *opts);

/* How @table passes a limit, or NULL. */
const char *failure_in(const prof_table *table);

/* Report @failure, unless it is NULL, and return the status that it calls for. */
int status_of_failure(const char *failure);

#endif
