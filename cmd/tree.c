#include "cmd/command.h"

const struct command tree_command = {.name = "tree", .summary = ""};
