/* Changing what every screen shows: the event, the order, the snapshot and the filters. */
#ifndef PROFTOOL_BROWSE_CHOICES_H
#define PROFTOOL_BROWSE_CHOICES_H

#include "cmd/browse/screen.h"

/* One that is refused leaves a notice, and changes nothing. */
void choose_formula(struct browser *browser, const char *formula);
void choose_order(struct browser *browser, const char *formula);
void choose_snapshot(struct browser *browser, const char *which);

/* To the next detailed snapshot in @direction, which is 1 or -1. */
void step_snapshot(struct browser *browser, int direction);

/* Returns whether it was taken. */
bool add_filter(struct browser *browser, const char *key, const char *value, const char *words);

/* @key is "focus" or "hide". */
void filter_by_place(struct browser *browser, const char *key, const prof_location *place);

void undo_filter(struct browser *browser);

/* Under --watch. An input that cannot be read now leaves the figures as they are. */
void read_again(struct browser *browser);

/* A pattern that matches @text alone. Release it with free(). */
char *pattern_for(const char *text);

#endif
