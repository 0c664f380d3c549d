#include "cmd/command.h"

const struct command annotate_command = {.name = "annotate", .summary = ""};
