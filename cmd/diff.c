#include "cmd/command.h"

const struct command diff_command = {.name = "diff", .summary = ""};
