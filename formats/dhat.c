#include "formats/format.h"

const struct prof_format prof_format_dhat = {.name = "dhat"};
