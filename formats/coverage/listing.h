/* For both writers: a coverage profile's lines, branches and functions, in source order. */
#ifndef PROF_FORMATS_COVERAGE_LISTING_H
#define PROF_FORMATS_COVERAGE_LISTING_H

#include "libprof/analysis/coverage/events.h"
#include "libprof/options/options.h"

/* A cell. The files of a folder are together, and a line comes before its branches. */
struct prof_listed {
	const char *file, *function; /* interned, so equal names are equal pointers */
	uint32_t line;
	uint64_t branch;
	struct prof_hits hits;
};

struct prof_listed_run {
	const struct prof_listed *first, *end;
};

typedef prof_error *prof_listing_fn(struct prof_sink *out, struct prof_listed_run all,
				    const prof_profile *profile, const prof_options *opts);

/* Hand @write the cells that @opts choose, or refuse a profile that is not coverage. */
prof_error *prof_write_listing(const prof_profile *profile, const prof_options *opts,
			       struct prof_sink *out, prof_listing_fn *write);

enum prof_listed_level { PROF_LISTED_FOLDER, PROF_LISTED_FILE, PROF_LISTED_LINE };

/* Take the cells of the next folder, file or line off @rest. False when there are no more. */
bool prof_listed_next(struct prof_listed_run *rest, enum prof_listed_level level,
		      struct prof_listed_run *run);

struct prof_hits prof_listed_sum(struct prof_listed_run run);

/* The formats' writers. See prof_format.write. */
prof_error *prof_write_lcov(const prof_profile *profile, const prof_options *opts,
			    struct prof_sink *out);
prof_error *prof_write_cobertura(const prof_profile *profile, const prof_options *opts,
				 struct prof_sink *out);

/* Cobertura has no place for a remark but its version, which then ends in this and the reason. */
#define PROF_COBERTURA_ESTIMATE "; estimate: "

/* An lcov branch as an address, which is never 0. */
#define PROF_BRANCH_BITS 20
#define PROF_EXCEPTION_BLOCK ((uint64_t)1 << 32)

static inline uint64_t prof_branch_number(uint64_t block, uint64_t index)
{
	return (block << PROF_BRANCH_BITS | index) + 1;
}

static inline prof_error *prof_too_many_branches(void)
{
	return prof_fail(PROF_ERR_LIMIT, "more than the limit of 1,048,576 branches on a line");
}

#endif
