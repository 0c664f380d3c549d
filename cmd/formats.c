#include "cmd/formats.h"

#include "cmd/base-name.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Of tables and pictures. The library knows those of profiles. */
static const struct {
	const char *suffix, *format;
} suffixes[] = {
	{".txt", "text"}, {".json", "json"}, {".csv", "csv"},  {".md", "markdown"}, {".dot", "dot"},
	{".gv", "dot"},   {".svg", "svg"},   {".png", "png"},  {".ps", "ps"},       {".eps", "eps"},
	{".pdf", "pdf"},  {".html", "html"}, {".htm", "html"},
};

const prof_format_info *find_profile_format(const char *name)
{
	const prof_format_info *format;

	for (size_t i = 0; (format = prof_format_at(i)) && strcmp(format->name, name) != 0;)
		i++;
	return format;
}

static bool is_among(const char *const *list, const char *name)
{
	while (list && *list && strcmp(*list, name) != 0)
		list++;
	return list && *list;
}

bool writes_format(const struct command *command, const char *name)
{
	const prof_format_info *format = find_profile_format(name);

	return is_among(command->formats, name) ||
	       (command->writes_any_profile && format && format->is_writable);
}

static void add_name(struct format_names *names, const char *name)
{
	size_t used = strlen(names->text);

	snprintf(names->text + used, sizeof names->text - used, "%s%s", used ? "|" : "", name);
}

struct format_names output_formats(const struct command *command)
{
	struct format_names names = {""};
	const prof_format_info *format;

	for (const char *const *name = command->formats; name && *name; name++)
		add_name(&names, *name);
	for (size_t i = 0; (format = prof_format_at(i)); i++) {
		if (writes_format(command, format->name) &&
		    !is_among(command->formats, format->name))
			add_name(&names, format->name);
	}
	return names;
}

struct format_names profile_formats(bool (*test)(const prof_format_info *format))
{
	struct format_names names = {""};
	const prof_format_info *format;

	for (size_t i = 0; (format = prof_format_at(i)); i++) {
		if (!test || test(format))
			add_name(&names, format->name);
	}
	return names;
}

static bool ends_with(const char *name, const char *suffix)
{
	size_t length = strlen(name), size = strlen(suffix);

	return length >= size && strcasecmp(name + length - size, suffix) == 0;
}

static const char *format_of_suffix(const char *name)
{
	const prof_format_info *format;

	for (size_t i = 0; i < sizeof suffixes / sizeof *suffixes; i++) {
		if (ends_with(name, suffixes[i].suffix))
			return suffixes[i].format;
	}
	for (size_t i = 0; (format = prof_format_at(i)); i++) {
		for (const char *const *suffix = format->suffixes; suffix && *suffix; suffix++) {
			if (ends_with(name, *suffix))
				return format->name;
		}
	}
	return NULL;
}

const char *format_suggested_by(const char *path, const struct command *command)
{
	const char *name = base_name(path), *by_suffix = format_of_suffix(name);
	const prof_format_info *format;

	if (by_suffix && writes_format(command, by_suffix))
		return by_suffix;
	for (size_t i = 0; (format = prof_format_at(i)); i++) {
		if (format->prefix && writes_format(command, format->name) &&
		    strncasecmp(name, format->prefix, strlen(format->prefix)) == 0)
			return format->name;
	}
	/* Anything may be saved as .txt, but the suffix of another command's format is wrong. */
	return by_suffix && strcmp(by_suffix, "text") != 0 ? by_suffix : command->formats[0];
}

bool suggests_compression(const char *path, const char *format)
{
	const prof_format_info *info = find_profile_format(format);
	const char *suffix = strrchr(path, '.');

	if (!suffix || strcmp(suffix, ".gz") == 0)
		return suffix && !(info && info->is_gzipped);
	return strcmp(suffix, ".zst") == 0 || strcmp(suffix, ".bz2") == 0;
}
