#include "libprof/analysis/timeline/window.h"

#include "libprof/base/number.h"
#include "libprof/base/units.h"

#include <math.h>

const char *prof_view_time_unit(const struct prof_view *view)
{
	const char *unit = view->profile->time_unit;

	return *unit && !prof_is_timed_by_number(view, 0) ? unit : "dumps";
}

struct prof_window prof_span_of_steps(const struct prof_view *view, double first, double last)
{
	double step = prof_view_time_step(view);
	/* By way of nanoseconds, so that three steps of 0.1 make 0.3. */
	double start = round(floor(first / step) * step * 1e9) / 1e9;
	double end = round((floor(last / step) + 1) * step * 1e9) / 1e9;

	return (struct prof_window){fmax(start, view->window.start), fmin(end, view->window.end),
				    true};
}

static bool is_given(const prof_options *opts)
{
	return prof_option_given(opts, PROF_OPT_START) || prof_option_given(opts, PROF_OPT_END);
}

static prof_error *read_time(double *time, const char *unit, const prof_options *opts,
			     enum prof_key key)
{
	const char *text = prof_option_text(opts, key, NULL), *flag = prof_option_at(key)->key;
	prof_value amount;

	if (!text)
		return NULL;
	PROF_TRY(prof_parse_amount(&amount, NULL, prof_span_of(text), unit, flag));
	*time = prof_number_of(amount);
	return *time >= 0 ? NULL : prof_fail(PROF_ERR_USAGE, "--%s: a time is not negative", flag);
}

prof_error *prof_parse_window(struct prof_window *window, const char *unit,
			      const prof_options *opts)
{
	*window = (struct prof_window){-INFINITY, INFINITY, is_given(opts)};
	PROF_TRY(read_time(&window->start, unit, opts, PROF_OPT_START));
	return read_time(&window->end, unit, opts, PROF_OPT_END);
}

prof_error *prof_read_window(struct prof_view *view, const prof_options *opts)
{
	double earliest = INFINITY, latest = -INFINITY;
	bool holds_any = false;

	if (!is_given(opts))
		return NULL;
	for (size_t i = 0; i < view->slices.count; i++) {
		earliest = fmin(earliest, prof_slice_time(view, i));
		latest = fmax(latest, prof_slice_time(view, i));
	}
	if (earliest == latest && !prof_has_clock(view->profile) &&
	    !prof_is_timed_by_number(view, 0))
		return prof_fail(PROF_ERR_UNSUITABLE, "this profile has no timeline: --start and "
						      "--end need " PROF_TIMELINE_INPUTS);
	PROF_TRY(prof_parse_window(&view->window, prof_view_time_unit(view), opts));
	for (size_t i = 0; i < view->slices.count && !holds_any; i++)
		holds_any = prof_slice_in_window(view, i);
	if (holds_any)
		return NULL;
	return prof_fail(PROF_ERR_USAGE,
			 "no snapshot lies between --start and --end: times run from %s to %s (%s)",
			 prof_shortest(earliest).text, prof_shortest(latest).text,
			 prof_view_time_unit(view));
}
