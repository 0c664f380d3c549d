#include "cmd/formats.h"
#include "cmd/inputs.h"
#include "cmd/messages.h"
#include "cmd/output.h"

#include <string.h>
#include <unistd.h>

static bool holds_snapshots(const prof_format_info *format)
{
	return format->holds_snapshots;
}

static int check_flags(const struct invocation *call)
{
	const char *snapshot = prof_options_get(call->opts, "snapshot");
	const prof_format_info *format = find_profile_format(call->format);

	if (snapshot && strcmp(snapshot, "all") == 0 && !holds_snapshots(format))
		return fail(STATUS_USAGE, "%s holds one snapshot; --snapshot all needs --to %s",
			    format->name, profile_formats(holds_snapshots).text);
	if (format->is_binary && (!call->output || strcmp(call->output, "-") == 0) &&
	    isatty(STDOUT_FILENO))
		return fail(STATUS_USAGE,
			    "%s is binary, and would garble the terminal: "
			    "give -o FILE%s, or use a pipe",
			    format->name, format->suffixes ? format->suffixes[0] : "");
	return STATUS_OK;
}

static int run(struct invocation *call)
{
	prof_profile *profile = NULL;
	struct output output;
	int status;

	if (!(status = check_flags(call)) && !(status = read_inputs(&profile, call)) &&
	    !(status = output_open(&output, call->output, profile, NULL)))
		status = output_close(&output,
				      prof_write(profile, call->opts, output_write, &output));
	prof_profile_free(profile);
	return status;
}

const struct command convert_command = {
	.name = "convert",
	.summary = "write profiles in another format, or merge them",
	.usage = "[FLAGS] [PROFILE...]",
	.description =
		"Write a profile for the viewer of your choice. The format is that of --to, else "
		"the one that the name after -o suggests, else callgrind. Whatever has to be "
		"dropped or estimated is said on standard error; a profile that keeps its format "
		"loses nothing.\n"
		"Several inputs are added up into one profile. The parts of a single Callgrind "
		"file stay apart, unless you give --merge, which callgrind_annotate needs. "
		"--snapshot all keeps every input, part or detailed heap snapshot apart.\n"
		"A heap over time keeps its snapshots as massif and hp. The other formats get "
		"its peak, or what --snapshot or --spacetime asks for. --show picks the events.",
	.examples =
		(const struct example[]){
			{"proftool convert massif.out.1234 -o peak.kcg",
			 "The heap at its peak, for KCachegrind."},
			{"proftool convert callgrind.out.1234-* -o all-threads.kcg",
			 "Merge the threads of a run."},
			{"proftool convert --to cachegrind cachegrind.out.* > merged",
			 "What cg_merge does."},
			{"proftool convert callgrind.out.1234 -o cpu.pb.gz",
			 "For go tool pprof, with estimated stacks."},
			{"proftool convert prog.hp -o prog.ms",
			 "GHC's heap, for Massif Visualizer."},
			{0},
		},
	.formats = (const char *const[]){"callgrind", NULL},
	.writes_any_profile = true,
	.options = (const char *const[]){"to", "merge", "show", "derive", "snapshot", "spacetime",
					 "series", STACK_OPTIONS, PROCESS_OPTIONS, READING_OPTIONS,
					 NULL},
	.reworded =
		(const struct flag_text[]){
			{"show", NULL, "The recorded events to write, separated by commas."},
			{"derive", NULL,
			 "Store a formula beside the events, where the format has a place for "
			 "one."},
			{"snapshot", NULL,
			 "The heap snapshot to write: peak, first, last, before-exit or its "
			 "number; or "
			 "all, to keep "
			 "every snapshot and part apart."},
			{0},
		},
	.run = run,
};
