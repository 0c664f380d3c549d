/* From a command line to an invocation. */
#ifndef PROFTOOL_FLAGS_H
#define PROFTOOL_FLAGS_H

#include "cmd/command.h"

/* Fill in @call, whose command and opts are set. @argv starts with the command's name. */
int parse_flags(struct invocation *call, int argc, char **argv, bool *wants_help);

#endif
