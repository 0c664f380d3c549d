/* What the page tells its reader besides the figures, and beside what it is to say it. */
#ifndef PROF_REPORT_REMARKS_H
#define PROF_REPORT_REMARKS_H

#include "libprof/base/strings.h"
#include "render/report/writer.h"

enum prof_remark_kind { PROF_REMARK_WARNING, PROF_REMARK_NOTE, PROF_REMARK_OMISSION };

struct prof_remark {
	enum prof_remark_kind kind;
	const char *view; /* the page's name for the one that it concerns; NULL for all */
	const char *file; /* the source file that it concerns, or NULL */
};

/* Zero it, and set the given options. */
struct prof_remarks {
	const prof_options *given;
	const char *file; /* the one that messages are about at present, or NULL */

	struct prof_strings texts;
	PROF_ARRAY(struct prof_remark) list; /* for each text */
	bool lost_one;                       /* for lack of memory */
};

/* Make a copy of the given options whose messages are kept, as well as passed on. */
prof_error *prof_remarks_listen(struct prof_remarks *remarks, prof_options **opts);

/* Keep the messages that reading @profile gave. It may be NULL. */
prof_error *prof_remarks_of_reading(struct prof_remarks *remarks, const prof_profile *profile);

PROF_PRINTF(4, 5)
prof_error *prof_remark(struct prof_remarks *remarks, enum prof_remark_kind kind, const char *view,
			const char *format, ...);

/* Add the member "remarks". */
prof_error *prof_remarks_write(const struct prof_remarks *remarks, struct prof_page_writer *out);

void prof_remarks_clear(struct prof_remarks *remarks);

#endif
