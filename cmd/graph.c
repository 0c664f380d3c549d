#include "cmd/inputs.h"
#include "cmd/messages.h"
#include "cmd/output.h"
#include "cmd/settle.h"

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
	struct output output;
	int status;

	/* The notes and warnings would repeat those given while drawing. */
	prof_options_on_message(call->opts, NULL, NULL);
	if (!(status = status_of(prof_options_set(call->opts, "format", "text"))) &&
	    !(status = settle_terminal(call->opts, STDOUT_FILENO)) &&
	    !(status = status_of(prof_bands(&digest, profile, call->opts))) &&
	    !(status = output_open(&output, NULL, NULL, NULL))) {
		for (; *path; path++)
			output_write(&output, (unsigned char)*path < ' ' ? "?" : path, 1);
		output_write(&output, ": ", 2);
		status = output_close(&output,
				      prof_table_print(digest, call->opts, output_write, &output));
	}
	prof_table_free(digest);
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

static int run(struct invocation *call)
{
	if (has_format(call, "json") || has_format(call, "csv"))
		return run_question(call, prof_bands);

	prof_profile *profile;
	char *named = NULL;
	int status = read_inputs(&profile, call);

	if (!status && !call->output && !has_format(call, "text"))
		status = name_after_input(&named, call, profile, call->format);

	const char *path = named ? named : call->output;
	bool wants_digest = !is_standard_output(path);

	if (!status)
		status = draw(call, profile, path);
	if (!status && wants_digest)
		status = print_digest(call, profile, path);
	free(named);
	prof_profile_free(profile);
	return status;
}

const struct command graph_command = {
	.name = "graph",
	.summary = "draw memory or CPU over time, and name what grows",
	.usage = "[FLAGS] [PROFILE...]",
	.description =
		"Draw a Massif, .hp or perf profile, or a series of gperftools or Callgrind dumps, "
		"as a "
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
			{0}},
	.formats = (const char *const[]){PICTURE_FORMATS, "text", "json", "csv", NULL},
	.options = (const char *const[]){"by", "depth", "top", "threshold", "order", "start", "end",
					 "y-max", "title", "size", "dpi", "theme", "show",
					 STACK_OPTIONS, "pid", "thread", TEXT_OPTIONS,
					 READING_OPTIONS, NULL},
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
	.run = run,
};
