#include "cmd/command.h"

const struct command *const commands[] = {
	&record_command, &control_command,  &info_command,     &browse_command, &summary_command,
	&tree_command,   &annotate_command, &diff_command,     &graph_command,  &flame_command,
	&report_command, &convert_command,  &coverage_command, &hp2ps_command,  NULL,
};
