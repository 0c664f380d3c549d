/* The keys that work on every screen. */
#ifndef PROFTOOL_BROWSE_KEYS_H
#define PROFTOOL_BROWSE_KEYS_H

#include "cmd/browse/screen.h"

/* Draw and take keys, until the user leaves. */
void interact(struct browser *browser);

#endif
