#include "cmd/settle.h"

#include "cmd/flag-list.h"
#include "cmd/messages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int settle_format(struct invocation *call)
{
	const char *key = format_key(call->command), *path = call->output ? call->output : "";

	call->format = prof_options_get(call->opts, key);
	if (!call->format)
		call->format = format_suggested_by(path, call->command);
	if (!writes_format(call->command, call->format))
		return fail(STATUS_USAGE,
			    "%s cannot write \"%s\", which the name %s suggests; it takes --%s %s",
			    call->command->name, call->format, path, key,
			    output_formats(call->command).text);
	if (suggests_compression(path, call->format))
		return fail(
			STATUS_USAGE,
			"%s would not be compressed; pipe the output of -o - through a compressor",
			path);
	return status_of(prof_options_set(call->opts, key, call->format));
}

bool can_redraw(int descriptor)
{
	const char *terminal = getenv("TERM");

	return isatty(descriptor) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static bool wants_colour(int descriptor)
{
	const char *refusal = getenv("NO_COLOR");

	return can_redraw(descriptor) && !(refusal && *refusal);
}

int settle_terminal(prof_options *opts, int descriptor)
{
	const char *colour = prof_options_get(opts, "color");
	struct winsize window;
	char width[16];
	int status = STATUS_OK;

	if (!colour || strcmp(colour, "auto") == 0)
		status = status_of(prof_options_set(opts, "color",
						    wants_colour(descriptor) ? "always" : "never"));
	if (status || prof_options_get(opts, "width") ||
	    ioctl(descriptor, TIOCGWINSZ, &window) != 0 || !window.ws_col)
		return status;
	snprintf(width, sizeof width, "%u", (unsigned)window.ws_col);
	return status_of(prof_options_set(opts, "width", width));
}

static bool reads_profiles(const struct command *command)
{
	const char *const *key = command->options;

	while (*key && strcmp(*key, "from") != 0)
		key++;
	return *key != NULL;
}

int settle_options(struct invocation *call)
{
	bool to_file = call->output && strcmp(call->output, "-") != 0;

	if (!reads_profiles(call->command))
		return STATUS_OK;

	int status = status_of(prof_options_set(call->opts, "read-for", call->command->name));

	if (!status && call->command->formats)
		status = settle_format(call);
	return status ? status : settle_terminal(call->opts, to_file ? -1 : STDOUT_FILENO);
}
