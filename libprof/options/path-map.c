#include "libprof/options/path-map.h"

#include "libprof/base/path.h"

/* What follows @prefix and its slash in @path, or NULL if @path is not in or at @prefix. */
static const char *beneath(const char *path, struct prof_span prefix)
{
	/* Recorded paths are normalised, so they have lost any leading "./". */
	if (prof_span_is(prefix, ".") || prof_span_is(prefix, "./"))
		return path[0] == '/' ? NULL : path;
	prof_span_skip(&prefix, "./");
	while (prof_span_ends(prefix, "/"))
		prefix.size--;
	if (strncmp(path, prefix.at, prefix.size) != 0)
		return NULL;
	path += prefix.size;
	return *path == '/' ? path + 1 : *path ? NULL : path;
}

prof_error *prof_map_path(char **out, const char *path, const prof_options *opts)
{
	const char *pair, *tail = NULL, *replacement = NULL;

	*out = NULL;
	for (size_t i = 0; (pair = prof_option_item(opts, PROF_OPT_PATH_MAP, i)); i++) {
		struct prof_span rest = prof_span_of(pair);
		const char *found = beneath(path, prof_span_field(&rest, '='));

		if (found && (!tail || found > tail)) {
			tail = found;
			replacement = rest.at;
		}
	}
	if (!tail)
		return NULL;
	if (*tail && *replacement)
		return prof_path_join(out, replacement, tail);
	*out = strdup(*tail ? tail : replacement);
	return *out ? NULL : prof_no_memory();
}
