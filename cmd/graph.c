#include "cmd/inputs.h"
#include "cmd/messages.h"
#include "cmd/output.h"
#include "cmd/settle.h"
#include "cmd/watch.h"
#include "cmd/write-all.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_format(const struct invocation *call, const char *format)
{
	return strcmp(call->format, format) == 0;
}

static int draw(const struct invocation *call, const prof_profile *profile, const char *path)
{
	struct output output;
	int status = output_open(&output, path, profile, NULL);

	if (status)
		return status;
	return output_close(&output, prof_draw_bands(profile, call->opts, output_write, &output));
}

static int print_digest(const struct invocation *call, const prof_profile *profile,
			const char *path)
{
	prof_table *digest = NULL;
	prof_options *opts;
	struct output output;
	int status = status_of(prof_options_copy(&opts, call->opts));

	if (status)
		return status;
	/* The notes and warnings would repeat those given while drawing. */
	prof_options_on_message(opts, NULL, NULL);
	if (!(status = status_of(prof_options_set(opts, "format", "text"))) &&
	    !(status = settle_terminal(opts, STDOUT_FILENO)) &&
	    !(status = status_of(prof_bands(&digest, profile, opts))) &&
	    !(status = output_open(&output, NULL, NULL, NULL))) {
		for (; *path; path++)
			output_write(&output, (unsigned char)*path < ' ' ? "?" : path, 1);
		output_write(&output, ": ", 2);
		status = output_close(&output,
				      prof_table_print(digest, opts, output_write, &output));
	}
	prof_table_free(digest);
	prof_options_free(opts);
	return status;
}

static bool is_standard_output(const char *path)
{
	struct stat target, standard;

	if (!path || strcmp(path, "-") == 0)
		return true;
	return strcmp(path, "/dev/null") != 0 && stat(path, &target) == 0 &&
	       fstat(STDOUT_FILENO, &standard) == 0 && target.st_dev == standard.st_dev &&
	       target.st_ino == standard.st_ino;
}

static bool is_table(const struct invocation *call)
{
	return has_format(call, "json") || has_format(call, "csv") || has_format(call, "markdown");
}

static bool is_picture(const struct invocation *call)
{
	return !is_table(call) && !has_format(call, "text");
}

/* A picture without -o is named after the input, once: *@named keeps the name. */
static int show(const struct invocation *call, const prof_profile *profile, char **named)
{
	int status = STATUS_OK;

	if (is_table(call))
		return ask_and_print(call, profile, prof_bands);
	if (!call->output && !*named && is_picture(call))
		status = name_after_input(named, call, profile, call->format);

	const char *path = *named ? *named : call->output;
	bool wants_digest = !is_standard_output(path);

	if (!status)
		status = draw(call, profile, path);
	return !status && wants_digest ? print_digest(call, profile, path) : status;
}

static void clear_terminal(void)
{
	static const char home_and_erase[] = "\033[H\033[J";

	if (can_redraw(STDOUT_FILENO))
		(void)write_all(STDOUT_FILENO, home_and_erase, sizeof home_and_erase - 1);
}

static int show_once(const struct invocation *call, char **named)
{
	prof_profile *profile;
	int status = read_inputs(&profile, call);

	if (!status)
		status = show(call, profile, named);
	prof_profile_free(profile);
	return status;
}

/* What cannot be read leaves the last picture as it is. */
static int show_anew(const struct invocation *call, char **named)
{
	prof_profile *profile;

	hold_messages();

	int status = read_inputs(&profile, call);

	if (!status) {
		clear_terminal();
		status = show(call, profile, named);
	}
	release_messages();
	prof_profile_free(profile);
	return status;
}

/* To name a process or a time that is not there is bad usage, but it may be there soon. */
static bool may_ask_too_early(const prof_options *opts)
{
	static const char *const keys[] = {"pid", "thread", "start", "end", "show", "label", "by"};

	for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
		if (prof_options_get(opts, keys[i]))
			return true;
	}
	return false;
}

/* Only bad usage ends it, and only at first: any other failure may be of a half-written input. */
static int keep_showing(const struct invocation *call, struct watch *watch, char **named)
{
	if (show_anew(call, named) == STATUS_USAGE && !may_ask_too_early(call->opts))
		return STATUS_USAGE;
	for (;;) {
		if (*named)
			watch->output = *named;
		poll(NULL, 0, WATCH_INTERVAL_MS);
		if (watch_has_changed(watch))
			show_anew(call, named);
	}
}

static int watch_inputs(struct invocation *call, char **named)
{
	struct watch watch;

	if (is_picture(call) && call->output && is_standard_output(call->output))
		return fail(STATUS_USAGE, "--watch redraws a picture in a file; give -o its name");

	int status = watch_open(&watch, call);

	if (!status)
		status = keep_showing(call, &watch, named);
	watch_close(&watch);
	return status;
}

static int run(struct invocation *call)
{
	char *named = NULL;
	int status = call->own_values[0] ? watch_inputs(call, &named) : show_once(call, &named);

	free(named);
	return status;
}

const struct command graph_command = {
	.name = "graph",
	.summary = "draw memory or CPU over time, and name what grows",
	.usage = "[FLAGS] [PROFILE...]",
	.description =
		"Draw a Massif, heaptrack, .hp, event log or perf file, or a series of dumps, as a "
		"stack of bands: one for each function that matters, and OTHER for the rest. Then "
		"print each band's size at the peak and at the end, and its trend.\n"
		"Every total is exact. Between Massif's detailed snapshots the bands are "
		"interpolated. The formats json and csv give the plotted values, and text draws in "
		"the terminal.",
	.examples =
		(const struct example[]){
			{"proftool graph massif.out.4242", "Write massif.out.4242.svg."},
			{"proftool graph out.hp -o out.png --theme dark",
			 "Write a dark PNG instead."},
			{"proftool graph --by line --depth 2 --start 2G",
			 "Show lines and their callers, late in the newest profile here."},
			{"proftool graph callgrind.out.4242*",
			 "Draw the cost of each periodic dump."},
			{"proftool graph --series run-*/",
			 "Draw a benchmark's cost over its runs."},
			{"proftool graph --watch --format text server.massif.1",
			 "Follow a recording in the terminal."},
			{0}},
	.formats = (const char *const[]){PICTURE_FORMATS, TABLE_FORMATS, NULL},
	.options = (const char *const[]){"by",     "depth",      "top",           "threshold",
					 "order",  "start",      "end",           "y-max",
					 "title",  "size",       "dpi",           "theme",
					 "show",   "series",     STACK_OPTIONS,   "pid",
					 "thread", TEXT_OPTIONS, READING_OPTIONS, NULL},
	.reworded =
		(const struct flag_text[]){
			{"by", BY_PLACE "|pid|thread|label:KEY",
			 "What a band stands for (default: function)."},
			{"depth", NULL,
			 "Keep N levels of callers apart (default: 1); 0 keeps all."},
			{"top", NULL, "Draw the N greatest as bands (default: 10); 0 draws all."},
			{"threshold", NULL, "Put what is below this share in OTHER (default: 1)."},
			{"size", NULL,
			 "The size in pixels, in points for ps, eps and pdf, or in characters for "
			 "text."},
			{"show", "EVENT", "The recorded event to draw."},
			{0},
		},
	.own_flags =
		(const struct flag_text[]){
			{"watch", NULL, "Draw again whenever an input changes, until interrupted."},
			{0},
		},
	.run = run,
};
