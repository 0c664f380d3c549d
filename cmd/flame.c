#include "cmd/command.h"

const struct command flame_command = {.name = "flame", .summary = ""};
