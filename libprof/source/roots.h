/* The folders of the option "src-root", and the walk through them. */
#ifndef PROF_SOURCE_ROOTS_H
#define PROF_SOURCE_ROOTS_H

#include "libprof/base/strings.h"
#include "libprof/options/options.h"

struct prof_root {
	struct prof_span object; /* from "OBJECT=DIR"; otherwise empty */
	const char *given;
	char *real;
	uint32_t binding; /* roots that are searched together share it; 0 without an object */
};

struct prof_roots {
	PROF_ARRAY(struct prof_root) list;
	const prof_options *opts;
	bool confine;
};

/* @roots must be cleared even if this fails. */
prof_error *prof_roots_load(struct prof_roots *roots, const prof_options *opts, bool confine);

void prof_roots_clear(struct prof_roots *roots);

/* Whether @path is a regular file, and one that confinement allows. */
prof_error *prof_roots_allow(const struct prof_roots *roots, const char *path, bool *allowed);

/* Number the file at @path, the same by whichever name it is reached; PROF_NONE if it is gone. */
prof_error *prof_identify_file(struct prof_strings *known, const char *path, prof_id *id);

/* Called for each entry that is not a folder. It need not be a regular file. */
typedef prof_error *prof_visit_fn(void *data, const struct prof_root *root, const char *folder,
				  const char *name);

/* Visit all beneath the roots with @binding, each folder once. @folder is "" or ends in '/'. */
prof_error *prof_roots_walk(const struct prof_roots *roots, uint32_t binding, prof_visit_fn *visit,
			    void *data);

#endif
