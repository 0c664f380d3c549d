/* --help. */
#ifndef PROFTOOL_HELP_H
#define PROFTOOL_HELP_H

#include "cmd/command.h"

#include <stdio.h>

#define REPEATABLE "Repeatable."

struct description {
	char text[2048];
};

/* What holds for every command, in paragraphs. The manual page repeats it. */
struct description describe_program(void);

void print_overview(FILE *out);
void print_command_help(const struct command *command);

#endif
