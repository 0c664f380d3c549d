#include "cmd/command.h"

const struct command record_command = {.name = "record", .summary = ""};
