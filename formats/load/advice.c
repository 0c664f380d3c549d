#include "formats/load/advice.h"

#include "libprof/base/path.h"

#include <inttypes.h>
#include <stdio.h>

static void strip_number(struct prof_span *name, char separator, int width, uint32_t number)
{
	char suffix[16];

	snprintf(suffix, sizeof suffix, "%c%0*" PRIu32, separator, width, number);
	if (number && prof_span_ends(*name, suffix))
		name->size -= strlen(suffix);
}

static void skip_number(struct prof_span *rest, char separator)
{
	if (rest->size < 2 || rest->at[0] != separator || !prof_is_digit(rest->at[1]))
		return;
	do
		*rest = (struct prof_span){rest->at + 1, rest->size - 1};
	while (rest->size && prof_is_digit(*rest->at));
}

/* Callgrind names its files STEM[.PART][-THREAD]. */
static bool has_stem(const char *path, struct prof_span stem)
{
	const char *name = prof_path_base(path);

	if (strncmp(name, stem.at, stem.size) != 0)
		return false;

	struct prof_span rest = prof_span_of(name + stem.size);

	skip_number(&rest, '.');
	skip_number(&rest, '-');
	return !rest.size;
}

/* Keep the neighbours whose names are not among @files. */
static prof_error *drop_listed(struct prof_files *neighbours, const struct prof_files *files)
{
	struct prof_strings names = {0};
	prof_error *err = NULL;
	size_t kept = 0;
	prof_id id;

	for (size_t i = 0; !err && i < files->list.count; i++)
		err = prof_strings_add(&names, prof_span_of(prof_path_base(files->list.at[i].path)),
				       &id);
	for (size_t i = 0; i < neighbours->list.count; i++) {
		struct prof_span name = prof_span_of(prof_path_base(neighbours->list.at[i].path));

		if (prof_strings_find(&names, name) == PROF_NONE)
			neighbours->list.at[kept++] = neighbours->list.at[i];
	}
	neighbours->list.count = kept;
	prof_strings_clear(&names);
	return err;
}

/* Once for each directory, which may hold the files of thousands of processes. */
static prof_error *list_neighbours(struct prof_siblings *siblings, struct prof_span directory,
				   const struct prof_files *files)
{
	if (siblings->directory && prof_span_is(directory, siblings->directory))
		return NULL;
	prof_files_clear(&siblings->unlisted);
	if (!(siblings->directory = prof_arena_copy(&siblings->unlisted.arena, directory)))
		return prof_no_memory();
	PROF_TRY(prof_only_if_out_of_memory(
		prof_files_add_directory(&siblings->unlisted, siblings->directory)));
	return drop_listed(&siblings->unlisted, files);
}

/* The file has to be read, since "callgrind.out.7" may be the seventh dump or process 7. */
static bool is_of_process(const char *path, uint32_t pid)
{
	struct prof_input in;
	struct prof_source source;
	char line[32];
	prof_error *err = prof_open_file(&in, &source, path, NULL);

	snprintf(line, sizeof line, "\npid: %" PRIu32 "\n", pid);

	bool same = !err && prof_span_find(prof_input_head(&in), line);

	prof_error_free(err);
	prof_input_close(&in);
	return same;
}

static void warn_of_siblings(const char *path, struct prof_span stem, uint32_t pid,
			     const struct prof_files *neighbours, const prof_options *opts)
{
	size_t left_out = 0;

	for (size_t i = 0; i < neighbours->list.count; i++) {
		const char *other = neighbours->list.at[i].path;

		left_out += has_stem(other, stem) && is_of_process(other, pid);
	}
	if (left_out)
		prof_warn(opts,
			  "%s: %zu sibling %s of the same run %s left out; for the whole run, pass "
			  "%.*s*",
			  path, left_out, left_out == 1 ? "dump" : "dumps",
			  left_out == 1 ? "is" : "are", (int)(prof_span_end(stem) - path), path);
}

prof_error *prof_advise_on_siblings(struct prof_siblings *siblings, const char *path,
				    const struct prof_snapshot *labels,
				    const struct prof_files *files, const prof_options *opts)
{
	struct prof_span stem = prof_span_of(prof_path_base(path));
	size_t advised = siblings->advised_pids.list.count;
	prof_id run;

	PROF_TRY(prof_keys_add(&siblings->advised_pids, labels->pid, &run));
	if (run < advised)
		return NULL;
	PROF_TRY(list_neighbours(siblings, prof_path_directory(path), files));
	strip_number(&stem, '-', 2, labels->thread);
	strip_number(&stem, '.', 1, labels->part);
	warn_of_siblings(path, stem, labels->pid, &siblings->unlisted, opts);
	return NULL;
}

void prof_siblings_clear(struct prof_siblings *siblings)
{
	prof_keys_clear(&siblings->advised_pids);
	prof_files_clear(&siblings->unlisted);
}

enum { STARTED = 1, FORKED = 2 };

static unsigned telltale(const char *function)
{
	static const struct {
		const char *name;
		unsigned sign;
	} telltales[] = {
		{"_dl_start", STARTED},
		{"_dl_relocate_object", STARTED},
		{"__tunables_init", STARTED},
		{"__GI___tunables_init", STARTED},
		{"fork", FORKED},
		{"_Fork", FORKED},
		{"__libc_fork", FORKED},
		{"__fork", FORKED},
		{"vfork", FORKED},
	};

	for (size_t i = 0; i < PROF_COUNT(telltales); i++) {
		if (strcmp(function, telltales[i].name) == 0)
			return telltales[i].sign;
	}
	return prof_span_starts(prof_span_of(function), "posix_spawn") ? FORKED : 0;
}

static unsigned signs_in(const prof_profile *profile, const struct prof_snapshot *snapshot)
{
	prof_id previous = PROF_NONE;
	unsigned signs = 0;

	for (size_t i = 0; i < snapshot->cells.count; i++) {
		prof_id frame = profile->cell_keys.at[snapshot->cells.first + i];
		prof_id function = profile->frames.at[frame].function;

		if (function != previous)
			signs |= telltale(prof_function_name(profile, function));
		previous = function;
	}
	return signs;
}

static bool has_several_processes(const prof_profile *profile)
{
	for (size_t i = 1; i < profile->snapshots.count; i++) {
		if (profile->snapshots.at[i].pid != profile->snapshots.at[0].pid)
			return true;
	}
	return false;
}

/*
 * A child never runs its own start-up code. So when two processes of one command each hold both
 * the start-up and the fork in a single dump, one has inherited the other's counters. With
 * --dump-before=fork, no dump holds both.
 */
prof_error *prof_advise_on_forks(const prof_profile *profile, const prof_options *opts)
{
	struct prof_keys commands = {0};
	PROF_ARRAY(uint32_t) first_pids = {0};
	prof_error *err = NULL;

	if (profile->has_stacks || prof_option_given(opts, PROF_OPT_PID) ||
	    !has_several_processes(profile))
		return NULL;
	for (size_t i = 0; i < profile->snapshots.count && !err; i++) {
		const struct prof_snapshot *snapshot = &profile->snapshots.at[i];
		prof_id command;

		if (signs_in(profile, snapshot) != (STARTED | FORKED) ||
		    (err = prof_keys_add(&commands, snapshot->command, &command)))
			continue;
		if (command >= first_pids.count) {
			err = PROF_APPEND(&first_pids, snapshot->pid);
		} else if (first_pids.at[command] != snapshot->pid) {
			prof_warn(opts,
				  "processes %" PRIu32 " and %" PRIu32 " both hold the costs from "
				  "before a fork, so their sum counts those twice; choose one with "
				  "--pid, or use `proftool record`, or Callgrind's "
				  "--dump-before=fork (and =vfork, ='posix_spawn*')",
				  first_pids.at[command], snapshot->pid);
			break;
		}
	}
	prof_keys_clear(&commands);
	free(first_pids.at);
	return err;
}

static bool are_known_to_differ(int64_t a, int64_t b)
{
	return a && b && a != b;
}

/* By their first snapshots. Forks, threads and dumps may well cost the same. */
static bool are_told_apart(const prof_profile *profile, const struct prof_snapshot *a,
			   const struct prof_snapshot *b)
{
	return are_known_to_differ(a->pid, b->pid) || are_known_to_differ(a->thread, b->thread) ||
	       are_known_to_differ(a->part, b->part) ||
	       are_known_to_differ(profile->inputs.at[a->input].taken_at,
				   profile->inputs.at[b->input].taken_at);
}

/* Two inputs, each by its first snapshot. */
struct copies {
	const struct prof_snapshot *earlier, *later;
};

static prof_error *find_copies(struct copies *copies, const prof_profile *profile, size_t event)
{
	const struct prof_snapshot *snapshots = profile->snapshots.at;
	struct prof_keys totals = {0};
	PROF_ARRAY(size_t) firsts = {0}; /* by total */
	prof_error *err = NULL;

	for (size_t first = 0, end = 0; end < profile->snapshots.count && !err; first = end) {
		uint64_t total = 0;
		prof_id id;

		for (; end < profile->snapshots.count &&
		       snapshots[end].input == snapshots[first].input;
		     end++)
			total += (uint64_t)prof_snapshot_totals(profile, (prof_id)end)[event];
		if (!total || (err = prof_keys_add(&totals, total, &id)))
			continue;
		if (id >= firsts.count)
			err = PROF_APPEND(&firsts, first);
		else if (!are_told_apart(profile, &snapshots[firsts.at[id]], &snapshots[first]))
			*copies = (struct copies){&snapshots[firsts.at[id]], &snapshots[first]};
	}
	prof_keys_clear(&totals);
	free(firsts.at);
	return err;
}

prof_error *prof_advise_on_copies(const prof_profile *profile, const prof_options *opts)
{
	struct copies copies = {0};

	/* Only flows add up, and to merge coverage twice changes no line's verdict. */
	for (size_t i = 0; i < profile->events.count && !prof_is_coverage(profile); i++) {
		if (profile->events.at[i].rule == PROF_FLOW)
			PROF_TRY(find_copies(&copies, profile, i));
		if (!copies.later)
			continue;
		prof_warn(
			opts,
			"%s and %s have the same total of %.60s, and are added up; if they are one "
			"recording, pass only one of them",
			profile->inputs.at[copies.earlier->input].path,
			profile->inputs.at[copies.later->input].path, profile->events.at[i].name);
		break;
	}
	return NULL;
}
