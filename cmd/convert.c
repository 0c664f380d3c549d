#include "cmd/command.h"
#include "cmd/inputs.h"
#include "cmd/messages.h"
#include "cmd/output.h"

#include <string.h>
#include <unistd.h>

static bool is_format(const struct invocation *call, const char *format)
{
	return strcmp(call->format, format) == 0;
}

static int check_flags(const struct invocation *call)
{
	const char *snapshot = prof_options_get(call->opts, "snapshot");
	bool has_snapshots =
		is_format(call, "callgrind") || is_format(call, "massif") || is_format(call, "hp");

	if (snapshot && strcmp(snapshot, "all") == 0 && !has_snapshots)
		return fail(STATUS_USAGE,
			    "%s holds one snapshot; --snapshot all needs callgrind, massif or hp",
			    call->format);
	if (is_format(call, "pprof") && (!call->output || strcmp(call->output, "-") == 0) &&
	    isatty(STDOUT_FILENO))
		return fail(STATUS_USAGE, "pprof is binary, and would garble the terminal: "
					  "give -o FILE.pb.gz, or use a pipe");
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
	.formats = (const char *const[]){"callgrind", "cachegrind", "massif", "hp", "pprof",
					 "folded", "lcov", "cobertura", NULL},
	.options = (const char *const[]){"to", "merge", "show", "derive", "snapshot", "spacetime",
					 "focus", "hide", PROCESS_OPTIONS, READING_OPTIONS, NULL},
	.reworded =
		(const struct flag_text[]){
			{"show", NULL, "The recorded events to write, separated by commas."},
			{"derive", NULL,
			 "Store a formula beside the events, where the format has a place for "
			 "one."},
			{"snapshot", NULL,
			 "The heap snapshot to write: peak, last, or its number; or all, to keep "
			 "every snapshot and part apart."},
			{0},
		},
	.run = run,
};
