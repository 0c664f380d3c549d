#include "cmd/settle.h"

#include "cmd/flag-list.h"
#include "cmd/messages.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* The first pattern that names one of the command's formats wins. */
static const struct {
	const char *pattern, *format;
} named_formats[] = {
	{"*.txt", "text"},
	{"*.json", "json"},
	{"*.csv", "csv"},
	{"*.md", "markdown"},
	{"*.dot", "dot"},
	{"*.gv", "dot"},
	{"*.svg", "svg"},
	{"*.png", "png"},
	{"*.ps", "ps"},
	{"*.eps", "eps"},
	{"*.pdf", "pdf"},
	{"*.html", "html"},
	{"*.htm", "html"},
	{"*.kcg", "callgrind"},
	{"*.callgrind", "callgrind"},
	{"*.cachegrind", "cachegrind"},
	{"*.ms", "massif"},
	{"*.massif", "massif"},
	{"*.hp", "hp"},
	{"*.pb.gz", "pprof"},
	{"*.pb", "pprof"},
	{"*.pprof", "pprof"},
	{"*.folded", "folded"},
	{"*.collapsed", "folded"},
	{"*.info", "lcov"},
	{"*.lcov", "lcov"},
	{"*.xml", "cobertura"},
	{"callgrind.*", "callgrind"},
	{"cachegrind.*", "cachegrind"},
	{"massif.*", "massif"},
};

static bool is_among(const char *const *list, const char *name)
{
	while (list && *list && strcmp(*list, name) != 0)
		list++;
	return list && *list;
}

/* A suffix of another command's format is a mistake; any other name gets the default. */
static const char *format_of_output(const struct invocation *call)
{
	const char *name = call->output ? basename(call->output) : "", *foreign = NULL;

	for (size_t i = 0; i < sizeof named_formats / sizeof *named_formats; i++) {
		const char *pattern = named_formats[i].pattern, *format = named_formats[i].format;

		if (fnmatch(pattern, name, FNM_CASEFOLD) != 0)
			continue;
		if (is_among(call->command->formats, format))
			return format;
		if (pattern[0] == '*' && strcmp(format, "text") != 0)
			foreign = format;
	}
	return foreign ? foreign : call->command->formats[0];
}

/* The name would promise what the file is not: only pprof is written compressed. */
static bool suggests_compression(const char *name, const char *format)
{
	const char *suffix = name ? strrchr(name, '.') : NULL;

	if (!suffix || strcmp(suffix, ".gz") == 0)
		return suffix && strcmp(format, "pprof") != 0;
	return strcmp(suffix, ".zst") == 0 || strcmp(suffix, ".bz2") == 0;
}

static int settle_format(struct invocation *call)
{
	const char *key = format_key(call->command);
	struct flag_list flags;

	call->format = prof_options_get(call->opts, key);
	if (!call->format)
		call->format = format_of_output(call);
	list_flags(&flags, call->command);
	if (!is_among(call->command->formats, call->format))
		return fail(STATUS_USAGE,
			    "%s cannot write \"%s\", which the name %s suggests; it takes --%s %s",
			    call->command->name, call->format, call->output, key, flags.formats);
	if (suggests_compression(call->output, call->format))
		return fail(
			STATUS_USAGE,
			"%s would not be compressed; pipe the output of -o - through a compressor",
			call->output);
	return status_of(prof_options_set(call->opts, key, call->format));
}

static bool wants_colour(int descriptor)
{
	const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");

	return isatty(descriptor) && !(refusal && *refusal) &&
	       !(terminal && strcmp(terminal, "dumb") == 0);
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

int settle_options(struct invocation *call)
{
	bool to_file = call->output && strcmp(call->output, "-") != 0;
	int status = status_of(prof_options_set(call->opts, "read-for", call->command->name));

	if (!status && call->command->formats)
		status = settle_format(call);
	return status ? status : settle_terminal(call->opts, to_file ? -1 : STDOUT_FILENO);
}
