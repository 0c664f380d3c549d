/* For both writers: a coverage profile's lines, branches and functions, in source order. */
#ifndef PROF_FORMATS_COVERAGE_LISTING_H
#define PROF_FORMATS_COVERAGE_LISTING_H

#include "libprof/analysis/hits/events.h"
#include "libprof/options/options.h"

/* A cell. The files of a folder are together, and a line comes before its branches. */
struct prof_listed {
	const char *file, *function; /* interned, so equal names are equal pointers */
	const char *symbol;          /* the function as its input named it, perhaps mangled */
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

/*
 * lcov-functions.c: the FN records of a @file. In @is_optimised code, a function ran if a line of
 * its own did. *@is_inconsistent is set if lcov 2 will object whatever is written.
 */
prof_error *prof_put_lcov_functions(struct prof_sink *out, struct prof_listed_run file,
				    bool is_optimised, bool *is_inconsistent);

/* The formats' writers. See prof_format.write. */
prof_error *prof_write_lcov(const prof_profile *profile, const prof_options *opts,
			    struct prof_sink *out);
prof_error *prof_write_cobertura(const prof_profile *profile, const prof_options *opts,
				 struct prof_sink *out);

/* Cobertura has no place for a remark but its version, which then ends in this and the reason. */
#define PROF_COBERTURA_ESTIMATE "; estimate: "

#define PROF_BRANCH_BITS 20

struct prof_lcov_branch {
	uint32_t block, index;
	bool is_exception, falls_through;
};

/* Never 0. Stored profiles hold these addresses, so their layout never changes. */
static inline uint64_t prof_branch_address(struct prof_lcov_branch branch)
{
	uint64_t block = (uint64_t)branch.is_exception << 32 | branch.block;

	return ((block << PROF_BRANCH_BITS | branch.index) + 1) |
	       (branch.falls_through ? PROF_FALLS_THROUGH : 0);
}

static inline struct prof_lcov_branch prof_branch_at(uint64_t address)
{
	uint64_t number = (address & ~PROF_FALLS_THROUGH) - 1;

	return (struct prof_lcov_branch){(uint32_t)(number >> PROF_BRANCH_BITS),
					 (uint32_t)number & ((1U << PROF_BRANCH_BITS) - 1),
					 number >> (PROF_BRANCH_BITS + 32) & 1,
					 address & PROF_FALLS_THROUGH};
}

static inline prof_error *prof_too_many_branches(void)
{
	return prof_fail(PROF_ERR_LIMIT, "more than the limit of 1,048,576 branches on a line");
}

#endif
