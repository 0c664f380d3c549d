/* GHC's hp2ps: its flags become options, and its rules say which files are read and written. */
#include "cmd/base-name.h"
#include "cmd/help.h"
#include "cmd/inputs.h"
#include "cmd/messages.h"
#include "cmd/output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define POINTS_PER_INCH 72.0
#define LEAST_WIDTH (2 * POINTS_PER_INCH)
#define MOST_WIDTH 16384
#define BANDS_BESIDE_PLOT 20
#define GREATEST_THRESHOLD 5

struct request {
	prof_options *opts;
	bool by_deviation, by_name, reversed, uses_aux, wants_help;
	const char *title;           /* the layout of -b or -s */
	const char *limit;           /* of -m */
	char *input, *picture, *aux; /* NULL when it is a filter */
};

static int set(const struct request *request, const char *key, const char *value)
{
	return status_of(prof_options_set(request->opts, key, value));
}

/* proftool never leaves the C locale, so strtod() and "%f" are safe here. */
static int set_width(const struct request *request, const char *text)
{
	char *unit, size[64];
	double width = strtod(text, &unit);

	if (strcmp(unit, "in") == 0)
		width *= POINTS_PER_INCH;
	else if (strcmp(unit, "mm") == 0)
		width *= POINTS_PER_INCH / 25.4;
	else if (*unit && strcmp(unit, "pt") != 0)
		width = 0;
	if (!(width > LEAST_WIDTH && width <= MOST_WIDTH))
		return fail(STATUS_USAGE,
			    "-e%s: expected a width above 2in, such as -e6in, -e150mm "
			    "or -e400pt, and of at most 16,384 points",
			    text);
	snprintf(size, sizeof size, "%.0fx%.0f", width, width * 2 / 3);

	int status = set(request, "size", size);

	return status ? status : set(request, "format", "eps");
}

static int set_threshold(const struct request *request, const char *text)
{
	char *end;
	double percent = strtod(text, &end);

	if (*end || !(percent >= 0 && percent <= GREATEST_THRESHOLD))
		return fail(STATUS_USAGE, "-t%s: expected a percentage from 0 to 5", text);
	return set(request, "threshold", *text ? text : "0");
}

static int take_switch(struct request *request, const char *flag)
{
	switch (*flag) {
	case 'b':
	case 's':
		request->title = *flag == 's' ? "one-line-title" : "two-line-title";
		return STATUS_OK;
	case 'c':
		return set(request, "theme", "light");
	case 'd':
		request->by_deviation = true;
		return STATUS_OK;
	case 'g': /* the page is never turned on its side */
		return STATUS_OK;
	case 'M':
		return set(request, "hp2ps-layout", "key-pages");
	case 'y':
		return set(request, "hp2ps-layout", "no-marks");
	case '?':
		request->wants_help = true;
		return STATUS_OK;
	default:
		return fail(STATUS_USAGE,
			    "unknown flag \"-%s\"; `proftool hp2ps --help` lists them", flag);
	}
}

/* @flag is without its dash. Flags do not bundle, except after -p. */
static int take_flag(struct request *request, const char *flag)
{
	for (; *flag == 'p'; flag++)
		request->uses_aux = true;
	switch (*flag) {
	case '\0':
		return STATUS_OK;
	case 'e':
		return set_width(request, flag + 1);
	case 't':
		return set_threshold(request, flag + 1);
	case 'm':
		request->limit = flag[1] ? flag + 1 : "0";
		if (flag[1 + strspn(flag + 1, "0123456789")])
			return fail(STATUS_USAGE, "-%s: expected a number of bands", flag);
		return STATUS_OK;
	case 'i':
		request->by_name = true;
		request->reversed = flag[1] == '-';
		return STATUS_OK;
	default:
		break;
	}

	int status = take_switch(request, flag);

	if (!status && flag[1])
		say("warning: -%s is just -%c: hp2ps takes one flag at a time", flag, *flag);
	return status;
}

static int set_limit(const struct request *request)
{
	unsigned long limit = strtoul(request->limit, NULL, 10);
	int status = set(request, "top", request->limit);

	if (status || (limit && limit <= BANDS_BESIDE_PLOT))
		return status;
	return set(request, "hp2ps-layout", limit ? "key-pages" : "no-key");
}

/* Turn into options the flags that a later flag could have undone. */
static int settle_flags(const struct request *request)
{
	int status = request->limit ? set_limit(request) : STATUS_OK;

	if (!status && (request->by_name || request->by_deviation))
		status = set(request, "order", request->by_name ? "name" : "deviation");
	if (!status && request->reversed)
		status = set(request, "hp2ps-reverse", NULL);
	if (!status && request->title)
		status = set(request, "hp2ps-layout", request->title);
	return status;
}

static char *with_suffix(const char *stem, size_t length, const char *suffix)
{
	char *name;

	return asprintf(&name, "%.*s%s", (int)length, stem, suffix) < 0 ? NULL : name;
}

/* dir/x and dir/x.hp both read dir/x.hp, and write x.ps and x.aux here. */
static int name_files(struct request *request, const char *path)
{
	size_t length = strlen(path), directory = (size_t)(base_name(path) - path);

	if (length >= 3 && strcmp(path + length - 3, ".hp") == 0)
		length -= 3;
	request->input = with_suffix(path, length, ".hp");
	request->picture = with_suffix(path + directory, length - directory, ".ps");
	request->aux = with_suffix(path + directory, length - directory, ".aux");
	if (request->input && request->picture && request->aux)
		return STATUS_OK;
	return fail(STATUS_FAILED, "out of memory");
}

static int take_arguments(struct request *request, char **arguments)
{
	static const char *const defaults[][2] = {
		{"hp2ps", NULL},  {"from", "hp"},      {"read-for", "graph"},
		{"format", "ps"}, {"size", "648x432"}, {"theme", "print"},
	};
	int status = STATUS_OK;

	for (size_t i = 0; !status && i < sizeof defaults / sizeof *defaults; i++)
		status = set(request, defaults[i][0], defaults[i][1]);
	for (; !status && *arguments && **arguments == '-'; arguments++)
		status = take_flag(request, *arguments + 1);
	if (status || (status = settle_flags(request)) || !*arguments)
		return status;
	if (arguments[1])
		say("warning: ignoring \"%s\": hp2ps takes flags, then one file", arguments[1]);
	return name_files(request, *arguments);
}

static int load_aux(const struct request *request)
{
	FILE *file = fopen(request->aux, "r");
	char *text = NULL;
	size_t capacity = 0;
	int status;

	if (!file)
		return fail(STATUS_FAILED, "%s: %s", request->aux, strerror(errno));
	if (getdelim(&text, &capacity, '\0', file) >= 0)
		status = set(request, "hp2ps-aux", text);
	else if (feof(file))
		status = set(request, "hp2ps-aux", "");
	else
		status = fail(STATUS_FAILED, "%s: %s", request->aux, strerror(errno));
	free(text);
	fclose(file);
	return status;
}

static int draw(const struct request *request, const prof_profile *profile)
{
	struct output output;
	int status = output_open(&output, request->picture, profile, NULL);

	if (status)
		return status;

	prof_error *err = prof_draw_bands(profile, request->opts, output_write, &output);

	/* Only the .aux text is parsed at this stage, and the library does not know its name. */
	if (err && prof_error_kind_of(err) == PROF_ERR_SYNTAX)
		say("cannot use %s", request->aux);
	return output_close(&output, err);
}

static int save_aux(const struct request *request, const prof_profile *profile)
{
	prof_table *bands = NULL;
	struct output output;
	int status;

	if (!(status = set(request, "format", "text")) &&
	    !(status = status_of(prof_bands(&bands, profile, request->opts))) &&
	    !(status = output_open(&output, request->aux, profile, NULL))) {
		const char *text = prof_table_property(bands, "aux").as.text;

		output_write(&output, text, strlen(text));
		status = output_close(&output, NULL);
	}
	prof_table_free(bands);
	return status;
}

static int convert(const struct request *request)
{
	prof_profile *profile = NULL;
	int status = request->uses_aux && request->aux ? load_aux(request) : STATUS_OK;

	if (!status)
		status = read_input(&profile, request->input ? request->input : "-", request->opts);
	if (!status)
		status = draw(request, profile);
	if (!status && request->aux)
		status = save_aux(request, profile);
	prof_profile_free(profile);
	return status;
}

static int run(struct invocation *call)
{
	struct request request = {.opts = call->opts};
	int status = take_arguments(&request, call->arguments);

	if (!status && request.wants_help)
		print_command_help(call->command);
	else if (!status)
		status = convert(&request);
	free(request.input);
	free(request.picture);
	free(request.aux);
	return status;
}

const struct command hp2ps_command = {
	.name = "hp2ps",
	.summary = "stand in for GHC's hp2ps",
	.usage = "[FLAGS] [FILE[.hp]]",
	.description =
		"Draw FILE.hp as FILE.ps in the current directory, with the bands, order and area "
		"that GHC's hp2ps would give, and save its scales in FILE.aux. With no file, read "
		"standard input and write standard output.\n"
		"proftool does the same when it is called through a link named hp2ps.",
	.examples =
		(const struct example[]){
			{"proftool hp2ps -c prog", "Write prog.ps, in colour."},
			{"proftool hp2ps -e6in -m8 -d prog.hp",
			 "Make a figure of eight bands, the most variable on top."},
			{0}},
	.own_flags =
		(const struct flag_text[]){
			{"-b", NULL,
			 "Give the title two lines (the default if JOB passes 35 bytes)."},
			{"-c", NULL, "Use colours instead of greys."},
			{"-d", NULL, "Put the most variable band on top."},
			{"-eW[in|mm|pt]", NULL, "Write encapsulated PostScript, W wide."},
			{"-g", NULL, "Leave the page upright, as it always is."},
			{"-i[+|-]", NULL,
			 "Sort by name: the greatest on top, or with - the least."},
			{"-mN", NULL,
			 "Draw at most N bands (default: 20). -m0 draws all, with no key."},
			{"-M", NULL, "Put the key on pages of its own, as -m does above 20."},
			{"-p", NULL, "Reuse the ranges, order and shades in FILE.aux."},
			{"-s", NULL, "Give the title one line."},
			{"-tF", NULL,
			 "Discard bands that add up to less than F percent (default: 1)."},
			{"-y", NULL, "Leave out the marks."},
			{0}},
	.parses_own_arguments = true,
	.run = run,
};
