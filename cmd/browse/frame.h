/* What surrounds every screen: the tabs and captions above, the row's name and the keys below. */
#ifndef PROFTOOL_BROWSE_FRAME_H
#define PROFTOOL_BROWSE_FRAME_H

#include "cmd/browse/screen.h"

/* Load the top screen if need be, and draw all. With a @prompt, the foot shows what is @typed. */
void draw_browser(struct browser *browser, const char *prompt, const char *typed);

/* How many lines a screen has to itself. */
int body_height(void);

/* The screens of the keys 1, 2, 3 and 4. */
extern const struct screen_kind *const tabs[4];

#endif
