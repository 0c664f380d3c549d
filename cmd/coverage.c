#include "cmd/command.h"

const struct command coverage_command = {.name = "coverage", .summary = ""};
