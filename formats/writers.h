/* The writers that are not in the file of their format's entry. See prof_format.write. */
#ifndef PROF_FORMATS_WRITERS_H
#define PROF_FORMATS_WRITERS_H

#include "formats/format.h"

prof_error *prof_write_callgrind(const prof_profile *profile, const prof_options *opts,
				 struct prof_sink *out);
prof_error *prof_write_cachegrind(const prof_profile *profile, const prof_options *opts,
				  struct prof_sink *out);
prof_error *prof_write_massif(const prof_profile *profile, const prof_options *opts,
			      struct prof_sink *out);
prof_error *prof_write_hp(const prof_profile *profile, const prof_options *opts,
			  struct prof_sink *out);

#endif
