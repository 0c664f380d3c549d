#include "cmd/command.h"

const struct command convert_command = {.name = "convert", .summary = ""};
