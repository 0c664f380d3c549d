/* What the writers share: the costs to write, and their remarks. */
#ifndef PROF_FORMATS_EXPORT_H
#define PROF_FORMATS_EXPORT_H

#include "libprof/analysis/view/view.h"
#include "libprof/base/number.h"
#include "libprof/base/sink.h"

struct prof_export {
	const prof_profile *profile;
	const prof_options *opts;
	struct prof_sink *out;
	bool loses_callers; /* so a heap's memory is charged to the user's code, as in a report */

	struct prof_view view;
	PROF_ARRAY(prof_id) events;                  /* those of "show", else all; never empty */
	PROF_ARRAY(struct prof_definition) formulas; /* the profile's, and those of "derive" */
	struct prof_arena arena;
};

static inline struct prof_export prof_export_to(struct prof_sink *out, const prof_profile *profile,
						const prof_options *opts)
{
	return (struct prof_export){.profile = profile, .opts = opts, .out = out};
}

/* Choose the costs: with @series, every snapshot of a heap. @job must be closed if this fails. */
prof_error *prof_export_open(struct prof_export *job, bool series);

void prof_export_close(struct prof_export *job);

/* Whether the option "snapshot" is "all", which only writers know. */
bool prof_wants_all_snapshots(const prof_options *opts);

/* Whether "snapshot" or "spacetime" asks for one set of costs out of a series. */
bool prof_wants_one_snapshot(const prof_options *opts);

/* Whether "focus" or "hide" has changed the costs. */
bool prof_export_is_reshaped(const struct prof_export *job);

/* Whether the first input was in the format called @name. */
bool prof_was_read_as(const prof_profile *profile, const char *name);

static inline const struct prof_snapshot *prof_export_snapshot(const struct prof_export *job,
							       size_t slice)
{
	return &job->profile->snapshots.at[job->view.slices.at[slice].snapshot];
}

/* Whether the profile is a series, or has the shape of one as Massif and .hp files do. */
bool prof_is_heap_over_time(const prof_profile *profile);

/* Whether anything is known of a slice: "focus" cannot be applied to a bare total. */
bool prof_export_has_moment(const struct prof_export *job, size_t slice);

/* Refuse a series of the view's event that @format cannot hold. */
prof_error *prof_check_series(const struct prof_export *job, const char *format);

/* For a @format whose amounts have no sign: refuse if @event has a negative cost. */
prof_error *prof_refuse_negative(const struct prof_export *job, prof_id event, const char *format);

/* @name as one word: '_' for each blank or control code. */
void prof_put_word(struct prof_sink *out, const char *name);

/* A time that is not negative, in plain digits, with at least @decimals places. */
void prof_put_time(struct prof_sink *out, double time, int decimals);

/* Remarks: write-remarks.c. See formats/remarks.h. */

/* How a format frames each remark. */
struct prof_remark_style {
	const char *before, *after;
	char separator; /* if remarks share a line: what must not appear in one */
};

/* Whether a profile's description can be written with no risk of being read as a remark. */
bool prof_is_plain_description(const char *text);

/* One remark: @keyword, then @text unless that is NULL. */
void prof_put_remark(const struct prof_export *job, const struct prof_remark_style *style,
		     const char *keyword, const char *text);

void prof_put_rule_remark(const struct prof_export *job, const struct prof_remark_style *style,
			  prof_id event);

void prof_put_formula_remark(const struct prof_export *job, const struct prof_remark_style *style,
			     const struct prof_definition *formula);

/* For a series, if its last snapshot only closes the file. */
void prof_put_closing_remark(const struct prof_export *job, const struct prof_remark_style *style);

/* Of the events, the default one and any estimate. Plain flows need none if @flows_assumed. */
void prof_put_cost_remarks(const struct prof_export *job, const struct prof_remark_style *style,
			   bool flows_assumed);

#endif
