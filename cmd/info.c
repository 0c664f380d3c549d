#include "cmd/command.h"

const struct command info_command = {.name = "info", .summary = ""};
