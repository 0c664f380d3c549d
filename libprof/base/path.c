#include "libprof/base/path.h"

#include <stdio.h>

size_t prof_path_normalise(char *path, size_t size)
{
	struct prof_span rest = {path, size};

	/* PHP names sources "phar://..." and the like, where the doubled slash has a meaning. */
	if (!size || prof_span_find(rest, "://"))
		return size;

	size_t root = path[0] == '/', length = root, removable = 0;

	while (rest.size) {
		struct prof_span part = prof_span_field(&rest, '/');
		bool upwards = prof_span_is(part, "..");

		if (!part.size || prof_span_is(part, ".") || (upwards && root && !removable))
			continue;
		if (upwards && removable) {
			const char *slash = memrchr(path + root, '/', length - root);

			length = slash ? (size_t)(slash - path) : root;
			removable--;
			continue;
		}
		if (length > root)
			path[length++] = '/';
		memmove(path + length, part.at, part.size);
		length += part.size;
		removable += !upwards;
	}
	if (!length)
		path[length++] = '.';
	return length;
}

const char *prof_path_base(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

bool prof_is_library_name(const char *path)
{
	const char *name = prof_path_base(path);

	return prof_span_ends(prof_span_of(name), ".so") || strstr(name, ".so.");
}

struct prof_span prof_path_unversioned(const char *name)
{
	const char *version = strstr(name, ".so.");

	if (!version)
		return prof_span_of(name);
	version += strlen(".so");
	return version[strspn(version, ".0123456789")] ? prof_span_of(name)
						       : prof_span_between(name, version);
}

struct prof_span prof_path_directory(const char *path)
{
	const char *slash = strrchr(path, '/');

	if (!slash)
		return prof_span_of(".");
	return prof_span_between(path, slash == path ? slash + 1 : slash);
}

prof_error *prof_path_join(char **out, const char *directory, const char *name)
{
	const char *slash = prof_span_ends(prof_span_of(directory), "/") ? "" : "/";

	if (asprintf(out, "%s%s%s", directory, slash, name) >= 0)
		return NULL;
	*out = NULL;
	return prof_no_memory();
}
