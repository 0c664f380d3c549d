/* The build's own program, which writes what must not drift from the tables of commands. */
#ifndef PROFTOOL_MANUAL_H
#define PROFTOOL_MANUAL_H

#include "cmd/flag-list.h"

void print_man_page(void);
void print_bash_completion(void);
void print_zsh_completion(void);

#endif
