/* From a command line to an invocation. */
#ifndef PROFTOOL_FLAGS_H
#define PROFTOOL_FLAGS_H

#include "cmd/command.h"

#define MOST_FLAGS 64

/* Every flag of a command, in the order in which help lists them. */
struct flag_list {
	struct flag {
		prof_option_info info;
		char letter; /* its short form, or 0 */
	} at[MOST_FLAGS];
	size_t count;
	char formats[128]; /* "text|json", the argument of --format or --to */
};

void list_flags(struct flag_list *flags, const struct command *command);

/* Fill in @call, whose command and opts are set. @argv starts with the command's name. */
int parse_flags(struct invocation *call, int argc, char **argv, bool *wants_help);

#endif
