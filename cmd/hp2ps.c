#include "cmd/command.h"

const struct command hp2ps_command = {.name = "hp2ps", .summary = ""};
