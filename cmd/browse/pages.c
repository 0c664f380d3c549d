/* Screens of text: the keys, and the notes that belong to the screen beneath. */
#include "cmd/browse/listing.h"

static const char help[] =
	"Screens\n"
	"  1 list    2 tree    3 flame graph    4 timeline    m notes and warnings\n"
	"  c calls   s source  a instructions   of the function under the cursor\n"
	"Moving\n"
	"  Up Down j k   PgUp PgDn Ctrl-B Ctrl-F   Ctrl-U Ctrl-D   Home End g G\n"
	"  Enter, Right, l  open the row         Backspace, Left, h  go back\n"
	"  /  search as you type; Enter keeps it, Esc ends it       q  leave\n"
	"Figures\n"
	"  e  event          =  formula, such as D1mr / Dr        o  order\n"
	"  i  self or inclusive      b  group by      v  growth and leak verdicts\n"
	"  F  focus on the row       H  hide the row  u  undo the last of those\n"
	"  [ ]  the previous and next snapshot of a heap    p  its peak\n"
	"Tree\n"
	"  Left Right Space  fold and unfold     *  unfold all     r  reverse\n"
	"Flame graph\n"
	"  Arrows  move      Enter  zoom in      Backspace  zoom out\n"
	"Timeline\n"
	"  Left Right  choose the snapshot that every other screen shows\n"
	"Source and instructions\n"
	"  n N  the next cooler or hotter line; in coverage, one that did not run\n"
	"  Enter  into the line's callee         < >  scroll sideways\n";

static void add_lines(struct screen *screen, const char *text, enum ink unindented)
{
	while (text && *text) {
		char *line = take_line_off(&text, whole_screen().width - 2);

		add_entry(screen, (struct entry){.text = keep_text(screen, line),
						 .ink = *line == ' ' ? PLAIN : unindented});
	}
}

static prof_error *load_help(struct screen *screen, struct session *session)
{
	(void)session;
	add_lines(screen, help, STRONG);
	return NULL;
}

static prof_error *load_notes(struct screen *screen, struct session *session)
{
	load_screen(screen->below, session);
	add_lines(screen, notes_of(screen->below, session)->page, PLAIN);
	for (size_t i = 0; i < session->messages.count; i++)
		add_lines(screen, session->messages.at[i], WARM);
	return NULL;
}

#define PAGE(title, loader)                                                                        \
	{                                                                                          \
		.name = (title), .keys = "Backspace back  / search",                               \
		.data_size = sizeof(struct listing), .is_passing = true, .load = (loader),         \
		LISTING_METHODS                                                                    \
	}

const struct screen_kind help_screen = PAGE("Keys", load_help);
const struct screen_kind notes_screen = PAGE("Notes", load_notes);
