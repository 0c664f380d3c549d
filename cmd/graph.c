#include "cmd/command.h"

const struct command graph_command = {.name = "graph", .summary = ""};
