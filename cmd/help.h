/* --help. */
#ifndef PROFTOOL_HELP_H
#define PROFTOOL_HELP_H

#include "cmd/command.h"

#include <stdio.h>

#define REPEATABLE "Repeatable."

/* What holds for every command, in paragraphs. The manual page repeats it. */
extern const char program_description[];

void print_overview(FILE *out);
void print_command_help(const struct command *command);

#endif
