/* Screens on which Enter makes a choice, and returns. */
#ifndef PROFTOOL_BROWSE_MENU_H
#define PROFTOOL_BROWSE_MENU_H

#include "cmd/browse/screen.h"

extern const struct screen_kind event_menu, order_menu, grouping_menu;

#endif
