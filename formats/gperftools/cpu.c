#include "formats/format.h"

const struct prof_format prof_format_gperftools_cpu = {.name = "gperftools-cpu"};
