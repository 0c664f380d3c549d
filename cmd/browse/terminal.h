/* The terminal: taking and restoring it, keys, colours, and text that stays text. */
#ifndef PROFTOOL_BROWSE_TERMINAL_H
#define PROFTOOL_BROWSE_TERMINAL_H

#include "cmd/command.h"

#define NCURSES_WIDECHAR 1
#define NCURSES_NOMACROS
#include <curses.h>

/* A character is its code point. A function key is FUNCTION_KEY(KEY_UP), which is beyond those. */
#define FUNCTION_KEY(key) (0x110000 + (key))
#define CONTROL(letter) ((letter)&0x1f)

enum {
	NO_KEY = -1,  /* the wait is over */
	HUNG_UP = -2, /* there will be no more keys */
	ENTER = '\n',
	ESCAPE = 0x1b,
	BACKSPACE = 0x7f,
	RESIZED = FUNCTION_KEY(KEY_RESIZE),
	UP = FUNCTION_KEY(KEY_UP),
	DOWN = FUNCTION_KEY(KEY_DOWN),
	LEFT = FUNCTION_KEY(KEY_LEFT),
	RIGHT = FUNCTION_KEY(KEY_RIGHT),
	PAGE_UP = FUNCTION_KEY(KEY_PPAGE),
	PAGE_DOWN = FUNCTION_KEY(KEY_NPAGE),
	HOME = FUNCTION_KEY(KEY_HOME),
	END = FUNCTION_KEY(KEY_END)
};

enum ink { PLAIN, FAINT, STRONG, BAD, GOOD, WARM, LINK, BAR, CURSOR };

/* Lines of the screen, at its full width. */
struct area {
	int top, height, width;
};

/* Says what to use instead, if there is no terminal to browse in. */
int check_terminal(void);

/* Keys come from the terminal even if standard input is the profile. */
int open_terminal(const prof_options *opts);

/* It does nothing if the terminal is not open. */
void close_terminal(void);

struct area whole_screen(void);

/* Wait for up to @milliseconds, or for ever if that is negative. */
int read_key(int milliseconds);

attr_t look_of(enum ink ink);

/* A background for the @index'th band or box; 0 without colours. */
attr_t band_look(size_t index);
attr_t neutral_look(void);
attr_t flame_look(size_t index);

/*
 * Show UTF-8 @text at a line and column, in at most @width columns, and return how many it took.
 * Control codes are blanks, and what the locale lacks is spelt in ASCII.
 */
int put_text(int y, int x, int width, attr_t look, const char *text);

/* The same for what reports call @place. */
int put_name(int y, int x, int width, attr_t look, const prof_location *place);

/* "file:line", of which the line is never given up. With @y at -1, this only measures. */
int put_source_place(int y, int x, int width, attr_t look, const prof_location *place);

void put_blanks(int y, int x, int width, attr_t look);

/* Turn line @y into the cursor's. */
void highlight_line(int y);

/* Say at once that something slow has begun. */
void show_work(const char *what);

#endif
