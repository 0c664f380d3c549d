/* lcov tracefiles, in the records that both version 1 and version 2 read. */
#include "formats/coverage/listing.h"
#include "formats/remarks.h"

#include <inttypes.h>

static void put_functions(struct prof_sink *out, struct prof_listed_run file)
{
	int64_t found = 0, entered = 0;

	for (const struct prof_listed *cell = file.first; cell < file.end; cell++) {
		if (!cell->hits.of[PROF_COV_FUNCTIONS])
			continue;
		prof_printf(out, "FN:%" PRIu32 ",", cell->line);
		prof_put_name(out, cell->function);
		prof_printf(out, "\nFNDA:%" PRId64 ",", cell->hits.of[PROF_COV_CALLS]);
		prof_put_name(out, cell->function);
		prof_put_char(out, '\n');
		found++;
		entered += cell->hits.of[PROF_COV_CALLS] > 0;
	}
	if (found)
		prof_printf(out, "FNF:%" PRId64 "\nFNH:%" PRId64 "\n", found, entered);
}

static void put_branch(struct prof_sink *out, uint32_t line, uint64_t number, int64_t count,
		       bool line_ran)
{
	uint64_t block = (number - 1) >> PROF_BRANCH_BITS;

	prof_printf(out, "BRDA:%" PRIu32 ",%s%" PRIu32 ",%" PRIu64 ",", line,
		    block & PROF_EXCEPTION_BLOCK ? "e" : "", (uint32_t)block,
		    number - prof_branch_number(block, 0));
	if (count || line_ran)
		prof_put_integer(out, count);
	else
		prof_put_char(out, '-');
	prof_put_char(out, '\n');
}

/* Sets *@invented if the line's branches were only counted. */
static prof_error *put_line(struct prof_sink *out, struct prof_listed_run line, bool *invented)
{
	struct prof_hits sum = prof_listed_sum(line);
	uint32_t number = line.first->line;
	bool ran = sum.of[PROF_COV_LINES_RUN];

	if (sum.of[PROF_COV_LINES])
		prof_printf(out, "DA:%" PRIu32 ",%" PRId64 "\n", number,
			    sum.of[PROF_COV_LINE_COUNT]);
	for (const struct prof_listed *cell = line.first; cell < line.end; cell++) {
		const int64_t *hits = cell->hits.of;

		if (cell->branch) {
			put_branch(out, number, cell->branch, hits[PROF_COV_BRANCH_COUNT], ran);
			continue;
		}
		if (hits[PROF_COV_BRANCHES] >> PROF_BRANCH_BITS)
			return prof_too_many_branches();
		for (int64_t i = 0; i < hits[PROF_COV_BRANCHES]; i++) {
			put_branch(out, number, prof_branch_number(0, (uint64_t)i),
				   i < hits[PROF_COV_BRANCHES_TAKEN], ran);
			*invented = true;
		}
	}
	return NULL;
}

static prof_error *put_file(struct prof_sink *out, struct prof_listed_run file, bool *invented)
{
	struct prof_hits sum = prof_listed_sum(file);

	prof_put(out, "SF:");
	prof_put_name(out, file.first->file);
	prof_put_char(out, '\n');
	put_functions(out, file);
	for (struct prof_listed_run line; prof_listed_next(&file, PROF_LISTED_LINE, &line);)
		PROF_TRY(put_line(out, line, invented));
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
	bool invented = false;

	prof_put(out, "TN:\n");
	if (*profile->estimate) {
		prof_put(out, "# " PROF_REMARK "estimate ");
		prof_put_name(out, profile->estimate);
		prof_put_char(out, '\n');
	}
	for (struct prof_listed_run file; prof_listed_next(&all, PROF_LISTED_FILE, &file);)
		PROF_TRY(put_file(out, file, &invented));
	if (invented)
		prof_note(opts, "the input says only how many of a line's branches were taken, so "
				"the first ones are written as taken once");
	return NULL;
}

prof_error *prof_write_lcov(const prof_profile *profile, const prof_options *opts,
			    struct prof_sink *out)
{
	return prof_write_listing(profile, opts, out, put_all);
}
