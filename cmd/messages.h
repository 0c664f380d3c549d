/* Everything that goes to standard error. */
#ifndef PROFTOOL_MESSAGES_H
#define PROFTOOL_MESSAGES_H

#include "cmd/command.h"

/* Print "proftool: ...", without control codes. */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

/* The same, returning @status. */
__attribute__((format(printf, 2, 3))) int fail(int status, const char *format, ...);

/* Print and free @err, if there is one, and return the status that it calls for. */
int status_of(prof_error *err);

/* Print the library's notes and warnings, and its progress if that is slow and on a terminal. */
void listen_to(prof_options *opts);

/* Whether it has given a warning. */
bool has_warned(void);

/* Keep messages back until they are released, as while the screen is about to be erased. */
void hold_messages(void);
void release_messages(void);

/* Take any progress line off the terminal. */
void end_progress(void);

#endif
