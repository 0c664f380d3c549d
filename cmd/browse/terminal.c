#include "cmd/browse/terminal.h"

#include "cmd/base-name.h"
#include "cmd/browse/memory.h"
#include "cmd/messages.h"

#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>
#include <utf8proc.h>
#include <wchar.h>

#define TAB_STOP 4 /* source must fit beside its costs */
#define ESCAPE_MILLISECONDS 25

/* Colour pairs: an ink's has its number. */
enum { NEUTRAL_PAIR = CURSOR + 1, FIRST_BAND_PAIR, FIRST_FLAME_PAIR = FIRST_BAND_PAIR + 16 };

static struct {
	SCREEN *screen;
	FILE *keys;
	int widest;
	size_t band_count, flame_count; /* 0 without colours */

	/* For a signal handler, which cannot call endwin(). */
	struct termios modes;
	char farewell[256];
} terminal;

static FILE *open_keys(void)
{
	return isatty(STDIN_FILENO) ? fdopen(dup(STDIN_FILENO), "r") : fopen("/dev/tty", "re");
}

int check_terminal(void)
{
	const char *name = getenv("TERM");
	FILE *keys = isatty(STDOUT_FILENO) ? open_keys() : NULL;

	if (keys)
		fclose(keys);
	if (keys && name && *name && strcmp(name, "dumb") != 0)
		return STATUS_OK;
	return fail(STATUS_USAGE, "browse needs a terminal%s; `proftool summary` prints a report",
		    keys ? " that TERM names, and that can move its cursor" : "");
}

static void restore_and_die(int number)
{
	ssize_t ignored = write(STDOUT_FILENO, terminal.farewell, strlen(terminal.farewell));

	(void)ignored;
	tcsetattr(STDOUT_FILENO, TCSAFLUSH, &terminal.modes);
	raise(number);
}

/* Ncurses sees to Ctrl-Z and resizing. It would turn Ctrl-C into status 1, and ignore the rest. */
static void handle_fatal_signals(void (*handler)(int))
{
	static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS};
	struct sigaction action = {.sa_handler = handler, .sa_flags = (int)SA_RESETHAND}, old;

	for (size_t i = 0; i < COUNT(fatal); i++) {
		if (sigaction(fatal[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
			sigaction(fatal[i], &action, NULL);
	}
}

static void compose_farewell(void)
{
	static const char *const capabilities[] = {"sgr0", "cnorm", "rmkx", "rmcup"};

	for (size_t i = 0; i < COUNT(capabilities); i++) {
		const char *code = tigetstr(capabilities[i]);
		size_t used = strlen(terminal.farewell);

		/* What follows "$<" is a delay, for tputs() to act on. */
		if (code)
			snprintf(terminal.farewell + used, sizeof terminal.farewell - used, "%.*s",
				 (int)strcspn(code, "$"), code);
	}
}

static size_t add_backgrounds(short first_pair, const short *colours)
{
	short count = 0;

	for (; colours[count]; count++)
		init_pair((short)(first_pair + count), COLORS >= 256 ? 16 : COLOR_BLACK,
			  colours[count]);
	return (size_t)count;
}

static void start_colours(void)
{
	static const short bands[] = {75, 215, 114, 211, 141, 80, 186, 174, 110, 149, 182, 37, 0};
	static const short flames[] = {209, 215, 221, 216, 179, 210, 0};
	static const short few_bands[] = {
		COLOR_CYAN, COLOR_YELLOW, COLOR_GREEN, COLOR_MAGENTA, COLOR_RED, COLOR_BLUE, 0};
	static const short few_flames[] = {COLOR_YELLOW, COLOR_RED, 0};

	if (!has_colors() || start_color() == ERR || use_default_colors() == ERR)
		return;
	/* These two can be read on light and on dark. */
	init_pair(BAD, COLORS >= 256 ? 203 : COLOR_RED, -1);
	init_pair(WARM, COLORS >= 256 ? 172 : COLOR_YELLOW, -1);
	init_pair(GOOD, COLOR_GREEN, -1);
	init_pair(LINK, COLOR_CYAN, -1);
	init_pair(NEUTRAL_PAIR, COLOR_BLACK, COLORS >= 256 ? 246 : COLOR_WHITE);
	terminal.band_count = add_backgrounds(FIRST_BAND_PAIR, COLORS >= 256 ? bands : few_bands);
	terminal.flame_count =
		add_backgrounds(FIRST_FLAME_PAIR, COLORS >= 256 ? flames : few_flames);
}

int open_terminal(const prof_options *opts)
{
	setlocale(LC_CTYPE, "");
	tcgetattr(STDOUT_FILENO, &terminal.modes);
	handle_fatal_signals(restore_and_die);
	if ((terminal.keys = open_keys()))
		terminal.screen = newterm(NULL, stdout, terminal.keys);
	if (!terminal.screen)
		return fail(STATUS_FAILED,
			    "cannot use the terminal \"%s\"; `proftool summary` prints a report",
			    getenv("TERM"));
	compose_farewell();
	cbreak();
	noecho();
	keypad(stdscr, TRUE);
	set_escdelay(ESCAPE_MILLISECONDS);
	curs_set(0);
	if (same_text(prof_options_get(opts, "color"), "always"))
		start_colours();

	/* A width that is not the terminal's is the user's own. */
	const char *width = prof_options_get(opts, "width");
	long columns = width ? strtol(width, NULL, 10) : 0;

	terminal.widest = columns > 0 && columns < COLS ? (int)columns : INT16_MAX;
	return STATUS_OK;
}

void close_terminal(void)
{
	if (terminal.screen) {
		endwin();
		handle_fatal_signals(SIG_DFL);
		delscreen(terminal.screen);
	}
	if (terminal.keys)
		fclose(terminal.keys);
	terminal.screen = NULL;
	terminal.keys = NULL;
}

struct area whole_screen(void)
{
	return (struct area){0, LINES, MIN(COLS, terminal.widest)};
}

static bool has_hung_up(void)
{
	struct pollfd keys = {.fd = fileno(terminal.keys), .events = POLLIN};

	return poll(&keys, 1, 0) > 0 && (keys.revents & (POLLHUP | POLLERR | POLLNVAL));
}

int read_key(int milliseconds)
{
	wint_t key;

	wtimeout(stdscr, milliseconds);

	int kind = wget_wch(stdscr, &key);

	if (kind == ERR)
		return has_hung_up() ? HUNG_UP : NO_KEY;
	if (kind == KEY_CODE_YES)
		return key == KEY_BACKSPACE ? BACKSPACE
		       : key == KEY_ENTER   ? ENTER
					    : FUNCTION_KEY((int)key);
	return key == '\b' ? BACKSPACE : key == '\r' ? ENTER : (int)key;
}

attr_t look_of(enum ink ink)
{
	static const attr_t styles[] = {[FAINT] = A_DIM,
					[STRONG] = A_BOLD,
					[BAR] = A_REVERSE,
					[CURSOR] = A_REVERSE | A_BOLD};

	if (ink >= BAD && ink <= LINK)
		return terminal.band_count ? (attr_t)COLOR_PAIR((int)ink)
		       : ink == BAD        ? A_BOLD
					   : A_NORMAL;
	return styles[ink];
}

static attr_t background(int first_pair, size_t index, size_t count)
{
	return count ? (attr_t)COLOR_PAIR(first_pair + (int)(index % count)) : A_NORMAL;
}

attr_t band_look(size_t index)
{
	return background(FIRST_BAND_PAIR, index, terminal.band_count);
}

attr_t neutral_look(void)
{
	return background(NEUTRAL_PAIR, 0, terminal.band_count);
}

attr_t flame_look(size_t index)
{
	return background(FIRST_FLAME_PAIR, index, terminal.flame_count);
}

static wchar_t in_ascii(int32_t code)
{
	static const wchar_t others[] = L"│├└─≥▸▾", ascii[] = L"|+`->+-";
	const wchar_t *known = wcschr(others, (wchar_t)code);

	return known ? ascii[known - others] : L'?';
}

/* Take a character off *@text. Returns it, or what stands for it in *@columns columns. */
static wchar_t next_character(const char **text, int used, int *columns)
{
	int32_t code;
	utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)*text, -1, &code);
	utf8proc_category_t category = utf8proc_category(code);

	*text += MAX(size, 1);
	*columns = code == '\t' ? TAB_STOP - used % TAB_STOP : 1;
	if (size < 0)
		return L'?';
	if (category == UTF8PROC_CATEGORY_CC)
		return L' ';
	/* These would reorder the line, or break it. */
	if (category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL ||
	    category == UTF8PROC_CATEGORY_ZP) {
		*columns = 0;
		return L'\0';
	}
	if ((*columns = wcwidth((wchar_t)code)) >= 0)
		return (wchar_t)code;
	*columns = utf8proc_charwidth(code);
	return *columns ? in_ascii(code) : L'\0';
}

int put_text(int y, int x, int width, attr_t look, const char *text)
{
	bool draws = wmove(stdscr, y, x) != ERR;
	int used = 0, columns;

	wattrset(stdscr, (int)look);
	while (*text) {
		wchar_t character = next_character(&text, used, &columns);

		if (used + columns > width)
			break;
		used += columns;
		for (int i = character < 0x80 ? columns : 1; draws && i > 0; i--)
			waddnwstr(stdscr, &character, 1);
	}
	return used;
}

static int put_name_and(int y, int x, int width, attr_t look, const prof_location *place,
			const char *ending)
{
	struct text name = {0};

	width = MAX(width, 0);
	prof_error_free(prof_print_name(place, (size_t)MAX(width - (int)strlen(ending), 1),
					add_text, &name));
	add_text(&name, ending, strlen(ending));

	int used = put_text(y, x, width, look, name.at);

	free(name.at);
	return used;
}

int put_name(int y, int x, int width, attr_t look, const prof_location *place)
{
	return put_name_and(y, x, width, look, place, "");
}

int put_source_place(int y, int x, int width, attr_t look, const prof_location *place)
{
	const char *path = place->file ? place->file : place->object;
	char line[16] = "";

	if (!path)
		return 0;
	if (place->line)
		snprintf(line, sizeof line, ":%u", (unsigned)place->line);
	return put_name_and(y, x, width, look, &(prof_location){.file = base_name(path)}, line);
}

void put_blanks(int y, int x, int width, attr_t look)
{
	wattrset(stdscr, A_NORMAL);
	if (wmove(stdscr, y, x) != ERR)
		whline(stdscr, ' ' | look, width);
}

void highlight_line(int y)
{
	if (wmove(stdscr, y, 0) != ERR)
		wchgat(stdscr, whole_screen().width, look_of(CURSOR), 0, NULL);
}

void show_work(const char *what)
{
	if (!terminal.screen)
		return;
	put_blanks(LINES - 2, 0, COLS, A_NORMAL);
	put_text(LINES - 2, 0, COLS, look_of(WARM), what);
	wrefresh(stdscr);
}
