#include "formats/format.h"

const struct prof_format prof_format_folded = {.name = "folded"};
