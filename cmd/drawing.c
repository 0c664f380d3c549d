#include "cmd/drawing.h"

#include "cmd/inputs.h"
#include "cmd/messages.h"
#include "cmd/output.h"

#include <stdio.h>
#include <stdlib.h>

const struct flag_text baseline_flags[] = {
	{"baseline", "OLD",
	 "Show what changed since this profile. As in diff, --snapshot may then name one for each "
	 "side."},
	{0},
};

int run_drawing(const struct invocation *call, draw_fn *draw, const char *infix)
{
	const char *baseline_path = call->own_values[0];
	prof_profile *profile = NULL, *baseline = NULL;
	char suffix[32], *name = NULL;
	struct output output;
	int status;

	snprintf(suffix, sizeof suffix, "%s%s", infix, call->format);
	if ((status = read_inputs(&profile, call)))
		goto done;
	if (baseline_path && (status = read_baseline(&baseline, call, baseline_path, "diff")))
		goto done;
	if (!call->output && (status = name_after_input(&name, call, profile, suffix)))
		goto done;
	if ((status = output_open(&output, name ? name : call->output, profile, baseline)))
		goto done;
	status = output_close(&output, draw(profile, baseline, call->opts, output_write, &output));
	if (!status && name)
		say("wrote %s", name);
done:
	free(name);
	prof_profile_free(baseline);
	prof_profile_free(profile);
	return status;
}
