#include "cmd/command.h"

const struct command report_command = {.name = "report", .summary = ""};
