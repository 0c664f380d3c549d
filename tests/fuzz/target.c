/*
 * The libFuzzer target for every parser. FUZZ_TARGET names a format to read the input as, or
 * "detect" to find it by content, or "formula". What is read goes on through the analyses and the
 * writers, and what is written must read back with no flaw and the same totals. With FUZZ_ALL set,
 * each input goes through all of them.
 */
#include "libprof/model/profile.h"
#include "tests/unit/exercise.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void must(prof_error *err)
{
	if (err) {
		fprintf(stderr, "%s\n", prof_error_message(err));
		abort();
	}
}

static int write_to_stream(void *stream, const void *bytes, size_t size)
{
	fwrite(bytes, 1, size, stream);
	return 0;
}

static bool is_one_detailed_snapshot(const prof_profile *profile)
{
	return profile->snapshots.count == 1 && profile->snapshots.at[0].detailed;
}

static void compare_totals(const prof_profile *before, const prof_profile *after)
{
	/* The coverage formats each count branches and functions in their own way. */
	if (!is_one_detailed_snapshot(before) || !is_one_detailed_snapshot(after) ||
	    prof_is_coverage(before))
		return;
	for (size_t i = 0; i < after->events.count; i++) {
		const char *name = after->events.at[i].name;
		prof_id event = prof_find_event(before, prof_span_of(name));

		if (event != PROF_NONE && before->totals.at[event] != after->totals.at[i])
			must(prof_fail(PROF_ERR_SYNTAX, "the total of %s has changed", name));
	}
}

static void read_back(const prof_profile *profile, const char *format, struct prof_span written)
{
	prof_options *opts;
	prof_profile *again;

	must(prof_options_new(&opts));
	must(prof_options_set(opts, "from", format));
	/* A file that lists nothing looks cut in some formats. */
	if (profile->cell_keys.count)
		must(prof_options_set(opts, "strict", NULL));

	prof_error *err = prof_read_memory(&again, format, written.at, written.size, opts);

	if (!err)
		compare_totals(profile, again);
	else if (prof_error_kind_of(err) != PROF_ERR_LIMIT)
		must(err);
	prof_error_free(err);
	prof_profile_free(again);
	prof_options_free(opts);
}

static void carry_on(const prof_profile *profile, const struct exercise *exercise)
{
	char *output = NULL;
	size_t size = 0;
	FILE *stream = open_memstream(&output, &size);
	prof_error *err = run_exercise(exercise, profile, write_to_stream, stream);

	fclose(stream);
	if (!err && exercise->action == CONVERT)
		read_back(profile, exercise->options[0][1], (struct prof_span){output, size});
	prof_error_free(err);
	free(output);
}

/* A reader takes short cuts when it may fold detail away, but must come to the same totals. */
static void read_folded(const prof_profile *whole, const char *question, prof_options *opts,
			struct prof_span input)
{
	prof_profile *folded;

	must(prof_options_set(opts, "read-for", question));

	prof_error *err = prof_read_memory(&folded, "input", input.at, input.size, opts);

	if (whole && folded)
		compare_totals(whole, folded);
	else if (whole && prof_error_kind_of(err) != PROF_ERR_LIMIT)
		must(err);
	if (folded)
		carry_on(folded, &exercises[1]);
	prof_error_free(err);
	prof_profile_free(folded);
}

static void fuzz_reader(const char *format, const uint8_t *bytes, size_t size)
{
	prof_options *opts;
	prof_profile *profile;
	uint64_t choice = 0;

	must(prof_options_new(&opts));
	if (strcmp(format, "detect") != 0)
		must(prof_options_set(opts, "from", format));
	hash_output(&choice, bytes, size);
	choice >>= 32;
	prof_error_free(prof_read_memory(&profile, "input", bytes, size, opts));
	if (choice % 4 == 0)
		read_folded(profile, choice % 8 ? "annotate" : "summary", opts,
			    (struct prof_span){(const char *)bytes, size});

	/* Doing all with every input would leave no time for the parser. Annotate opens files. */
	for (size_t i = 0; profile && i < EXERCISE_COUNT; i++) {
		bool is_chosen = i == 1 || i == choice / 8 % EXERCISE_COUNT || getenv("FUZZ_ALL");

		if (is_chosen && exercises[i].action != ANNOTATE)
			carry_on(profile, &exercises[i]);
	}
	prof_profile_free(profile);
	prof_options_free(opts);
}

static void fuzz_formula(const uint8_t *bytes, size_t size)
{
	static const char text[] =
		"events: Ir Dr Time_(10ns)\nfn=f\n1 9223372036854775807 -3\nfn=g\n1 0 2 5\n";
	char *formula = strndup((const char *)bytes, size);
	prof_profile *profile;

	must(prof_read_memory(&profile, "input", text, sizeof text - 1, NULL));
	carry_on(profile, &(struct exercise){SUMMARY, {{"derive", formula}, {"format", "json"}}});
	carry_on(profile, &(struct exercise){DIFF, {{"show", formula}, {"format", "text"}}});
	carry_on(profile, &(struct exercise){SUMMARY, {{"where", formula}}});
	carry_on(profile, &(struct exercise){CONVERT, {{"to", "callgrind"}, {"derive", formula}}});
	prof_profile_free(profile);
	free(formula);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	const char *target = getenv("FUZZ_TARGET");

	/* What starts as perf.data does would be handed to perf, which is not ours to fuzz. */
	setenv("PATH", "/no/such", true);
	if (target && strcmp(target, "formula") == 0)
		fuzz_formula(bytes, size);
	else
		fuzz_reader(target ? target : "detect", bytes, size);
	return 0;
}
