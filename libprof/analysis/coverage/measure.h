/* The steps from a Callgrind profile to coverage, which are taken for one binary at a time. */
#ifndef PROF_ANALYSIS_COVERAGE_MEASURE_H
#define PROF_ANALYSIS_COVERAGE_MEASURE_H

#include "libprof/analysis/coverage/result.h"
#include "libprof/debuginfo/contents.h"

/* What the profile says of an instruction. One instruction may have several samples. */
struct prof_code_sample {
	uint64_t address;
	int64_t executed, calls;
	prof_id frame, object;
};

/* The samples of one object, by address. */
struct prof_code_samples {
	const struct prof_code_sample *at;
	size_t count;
};

typedef PROF_ARRAY(struct prof_code_sample) prof_sample_list;

struct prof_decoded {
	uint64_t address;
	bool is_padding;
	uint64_t jump_target; /* 0 unless it always jumps */
};

/* A binary, and what ran of it. */
struct prof_covered {
	const prof_profile *profile;
	const char *name; /* as recorded */
	struct prof_code_samples samples;
	struct prof_binary *binary;
	/* Those that the line table covers, by address; none without objdump. */
	PROF_ARRAY(struct prof_decoded) instructions;
};

/* samples.c */

/* All that @view has, by object and then by address. */
prof_error *prof_list_samples(prof_sample_list *list, const struct prof_view *view, prof_id event);

int64_t prof_times_run(const struct prof_code_samples *samples, uint64_t address);

/* verify.c */

/* Read the line tables and the instructions of covered->binary. */
prof_error *prof_covered_read(struct prof_covered *covered, const prof_options *opts);

/* Refuse a binary that is not the one that ran. */
prof_error *prof_covered_verify(const struct prof_covered *covered);

/* measure.c */

prof_error *prof_measure(struct prof_coverage_result *result, const struct prof_covered *covered);

#endif
