/* The formats that a command writes, and what the name of its output suggests. */
#ifndef PROFTOOL_FORMATS_H
#define PROFTOOL_FORMATS_H

#include "cmd/command.h"

/* Names with '|' between them, as in "text|json". */
struct format_names {
	char text[512];
};

/* NULL if @name is not a format of profiles, but one of tables or pictures. */
const prof_format_info *find_profile_format(const char *name);

bool writes_format(const struct command *command, const char *name);

/* What @command writes, with its default first. */
struct format_names output_formats(const struct command *command);

/* The formats of profiles that pass @test, or all if that is NULL. */
struct format_names profile_formats(bool (*test)(const prof_format_info *format));

/* What @path suggests, which @command may not be able to write; or else its default. */
const char *format_suggested_by(const char *path, const struct command *command);

/* Whether the suffix of @path promises a compression that @format does not have. */
bool suggests_compression(const char *path, const char *format);

#endif
