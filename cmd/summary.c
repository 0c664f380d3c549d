#include "cmd/command.h"

const struct command summary_command = {.name = "summary", .summary = ""};
