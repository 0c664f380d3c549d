/* The build's own program, which writes what must not drift from the tables of commands. */
#ifndef PROFTOOL_MANUAL_H
#define PROFTOOL_MANUAL_H

#include "cmd/flags.h"

#include <string.h>

void print_man_page(void);
void print_bash_completion(void);
void print_zsh_completion(void);

/* Whether the flag is an ordinary --long one, and not one that is shown as it stands. */
static inline bool is_long_flag(const struct flag *flag)
{
	return flag->info.key[0] != '-';
}

/* Whether its argument is a list of words, such as "text|json". */
static inline bool has_choices(const struct flag *flag)
{
	const char *argument = flag->info.argument;

	return is_long_flag(flag) && argument &&
	       !argument[strspn(argument, "abcdefghijklmnopqrstuvwxyz|")];
}

#endif
