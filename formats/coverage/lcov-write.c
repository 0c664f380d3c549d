/* lcov tracefiles, in the records that both version 1 and version 2 read. */
#include "formats/coverage/listing.h"
#include "formats/remarks.h"

#include <inttypes.h>

struct writer {
	struct prof_sink *out;
	bool is_optimised;
	bool has_invented, has_flags, is_inconsistent; /* for the notes */
};

static void put_branch(struct writer *writer, uint32_t line, struct prof_lcov_branch branch,
		       struct prof_hits hits, bool line_ran)
{
	const char *kind = branch.is_exception ? "e" : branch.falls_through ? "f" : "";
	bool is_unreachable = hits.of[PROF_COV_UNREACHABLE] && !hits.of[PROF_COV_BRANCHES];

	writer->has_flags |= *kind || is_unreachable;
	prof_printf(writer->out, "BRDA:%" PRIu32 ",%s%s%" PRIu32 ",%" PRIu32 ",", line, kind,
		    is_unreachable ? "U" : "", branch.block, branch.index);
	if (hits.of[PROF_COV_BRANCH_COUNT] || line_ran)
		prof_put_integer(writer->out, hits.of[PROF_COV_BRANCH_COUNT]);
	else
		prof_put_char(writer->out, '-');
	prof_put_char(writer->out, '\n');
}

static prof_error *put_line(struct writer *writer, struct prof_listed_run line)
{
	struct prof_hits sum = prof_listed_sum(line);
	uint32_t number = line.first->line;
	bool ran = sum.of[PROF_COV_LINES_RUN];

	if (sum.of[PROF_COV_LINES])
		prof_printf(writer->out, "DA:%" PRIu32 ",%" PRId64 "\n", number,
			    sum.of[PROF_COV_LINE_COUNT]);
	if (sum.of[PROF_COV_BRANCHES])
		writer->is_inconsistent |=
			!sum.of[PROF_COV_LINES] || ran != (sum.of[PROF_COV_BRANCHES_TAKEN] > 0);
	for (const struct prof_listed *cell = line.first; cell < line.end; cell++) {
		const int64_t *hits = cell->hits.of;

		if (cell->branch) {
			put_branch(writer, number, prof_branch_at(cell->branch), cell->hits, ran);
			continue;
		}
		if (hits[PROF_COV_BRANCHES] >> PROF_BRANCH_BITS)
			return prof_too_many_branches();
		for (uint32_t i = 0; i < hits[PROF_COV_BRANCHES]; i++) {
			struct prof_hits once = {
				{[PROF_COV_BRANCH_COUNT] = i < hits[PROF_COV_BRANCHES_TAKEN]}};

			put_branch(writer, number, (struct prof_lcov_branch){.index = i}, once,
				   ran);
			writer->has_invented = true;
		}
	}
	return NULL;
}

static prof_error *put_file(struct writer *writer, struct prof_listed_run file)
{
	struct prof_hits sum = prof_listed_sum(file);
	struct prof_sink *out = writer->out;

	prof_put(out, "SF:");
	prof_put_name(out, file.first->file);
	prof_put_char(out, '\n');
	PROF_TRY(
		prof_put_lcov_functions(out, file, writer->is_optimised, &writer->is_inconsistent));
	for (struct prof_listed_run line; prof_listed_next(&file, PROF_LISTED_LINE, &line);)
		PROF_TRY(put_line(writer, line));
	if (sum.of[PROF_COV_BRANCHES])
		prof_printf(out, "BRF:%" PRId64 "\nBRH:%" PRId64 "\n", sum.of[PROF_COV_BRANCHES],
			    sum.of[PROF_COV_BRANCHES_TAKEN]);
	prof_printf(out, "LF:%" PRId64 "\nLH:%" PRId64 "\nend_of_record\n", sum.of[PROF_COV_LINES],
		    sum.of[PROF_COV_LINES_RUN]);
	return NULL;
}

static prof_error *put_all(struct prof_sink *out, struct prof_listed_run all,
			   const prof_profile *profile, const prof_options *opts)
{
	/* Only a binary says for sure which function a line belongs to. */
	bool is_of_binaries =
		prof_coverage_events_of(profile).index[PROF_COV_INSTRUCTIONS] != PROF_NONE;
	struct writer writer = {.out = out, .is_optimised = is_of_binaries && *profile->estimate};

	prof_put(out, "TN:\n");
	if (*profile->estimate) {
		prof_put(out, "# " PROF_REMARK "estimate ");
		prof_put_name(out, profile->estimate);
		prof_put_char(out, '\n');
	}
	for (struct prof_listed_run file; prof_listed_next(&all, PROF_LISTED_FILE, &file);)
		PROF_TRY(put_file(&writer, file));
	if (writer.has_invented)
		prof_note(opts, "the input says only how many of a line's branches were taken, so "
				"the first ones are written as taken once");
	if (writer.has_flags)
		prof_note(opts, "some branches keep the flags of lcov 2, and lcov 1 skips those");
	if (writer.is_inconsistent)
		prof_note(opts,
			  "the input's lines disagree with its functions or branches, so lcov 2 "
			  "needs --ignore-errors inconsistent");
	return NULL;
}

prof_error *prof_write_lcov(const prof_profile *profile, const prof_options *opts,
			    struct prof_sink *out)
{
	return prof_write_listing(profile, opts, out, put_all);
}
