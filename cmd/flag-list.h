/* The flags of a command: what it parses, and what help, the manual and completions offer. */
#ifndef PROFTOOL_FLAG_LIST_H
#define PROFTOOL_FLAG_LIST_H

#include "cmd/formats.h"

#include <string.h>

#define MOST_FLAGS 64

/* In the order in which help lists them. */
struct flag_list {
	struct flag {
		const char *key, *argument, *help; /* as in struct flag_text */
		bool repeatable;
		char letter; /* its short form, or 0 */
	} at[MOST_FLAGS];
	size_t count;
	struct format_names formats; /* the argument of --format or --to */
};

void list_flags(struct flag_list *flags, const struct command *command);

/* NULL if there is none. */
const struct flag *find_flag(const struct flag_list *flags, const char *key);

/* "to" if @command takes that, else "format". */
const char *format_key(const struct command *command);

/* Whether the flag is an ordinary --long one, and not one that is shown as it stands. */
static inline bool is_long_flag(const struct flag *flag)
{
	return flag->key[0] != '-';
}

/* Whether its argument is a list of words, such as "text|json". The last may be "label:KEY". */
static inline bool has_choices(const struct flag *flag)
{
	return is_long_flag(flag) && flag->argument &&
	       strchr(":", flag->argument[strspn(flag->argument, "abcdefghijklmnopqrstuvwxyz|")]);
}

#endif
