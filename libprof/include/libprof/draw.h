/*
 * Pictures and pages. Each function takes the options of the proftool command named in its
 * comment. A picture's "format" is svg (the default), png, ps, eps or pdf.
 */
#ifndef LIBPROF_DRAW_H
#define LIBPROF_DRAW_H

#include <libprof/options.h>
#include <libprof/profile.h>

/** `graph`: stacked bands over time. The "format" text draws for a terminal. Since: 1.0 */
PROF_API prof_error *prof_draw_bands(const prof_profile *profile, const prof_options *opts,
				     prof_write_fn *write, void *data);

/** `flame`: a flame graph, coloured by change if @baseline is not NULL. Since: 1.0 */
PROF_API prof_error *prof_draw_flame(const prof_profile *profile, const prof_profile *baseline,
				     const prof_options *opts, prof_write_fn *write, void *data);

/** `report`: one HTML page. @baseline may be NULL. It reads the source files. Since: 1.0 */
PROF_API prof_error *prof_draw_report(const prof_profile *profile, const prof_profile *baseline,
				      const prof_options *opts, prof_write_fn *write, void *data);

#endif
