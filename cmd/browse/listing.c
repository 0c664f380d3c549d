#include "cmd/browse/listing.h"

#include <math.h>
#include <string.h>

#define GAP 2
#define PAN_STEP 16
#define HOT_SHARE 0.05
#define WARM_SHARE 0.005

static struct listing *listing_of(const struct screen *screen)
{
	return screen->data;
}

struct entry *add_entry(struct screen *screen, struct entry entry)
{
	struct listing *listing = listing_of(screen);

	APPEND(&listing->entries, entry);
	return &listing->entries.at[screen->row_count++];
}

const char *keep_text(struct screen *screen, char *text)
{
	APPEND(&listing_of(screen)->texts, text);
	return text;
}

struct entry entry_costing(const struct session *session, const int64_t *costs)
{
	struct entry entry = {0};

	if (!costs)
		return entry;

	prof_evaluation cost = evaluate(session, costs);

	entry.cost = figure_of(cost);
	entry.heat = fabs(number_of(cost.value));
	if (cost.adds_up && entry.heat > 0) {
		double share = entry.heat / fabs(number_of(evaluate(session, NULL).value));

		entry.ink = share >= HOT_SHARE ? BAD : share >= WARM_SHARE ? WARM : PLAIN;
	}
	return entry;
}

void unload_listing(struct screen *screen)
{
	struct listing *listing = listing_of(screen);

	for (size_t i = 0; i < listing->texts.count; i++)
		free(listing->texts.at[i]);
	free(listing->texts.at);
	free(listing->entries.at);
}

struct topic topic_of_entry(const struct screen *screen, size_t row)
{
	return listing_of(screen)->entries.at[row].topic;
}

void choose_entries(struct screen *screen)
{
	for (size_t row = 0; row < screen->row_count; row++) {
		const struct entry *entry = &listing_of(screen)->entries.at[row];

		if (!*screen->search || (entry->text ? matches_search(screen, entry->text)
						     : topic_matches_search(screen, row)))
			APPEND(&screen->shown, row);
	}
}

enum { AMOUNT, SHARE, CALLS, MARGIN, FIGURE_COUNT };

struct figures {
	char text[FIGURE_COUNT][64];
};

static struct figures figures_of(const struct entry *entry)
{
	struct figures figures = {0};

	snprintf(figures.text[AMOUNT], sizeof *figures.text, "%s%s",
		 entry->is_lower_bound ? "≥" : "", entry->cost.amount.text);
	snprintf(figures.text[SHARE], sizeof *figures.text, "%s", entry->cost.share.text);
	snprintf(figures.text[MARGIN], sizeof *figures.text, "%s", entry->margin);
	if (entry->calls)
		snprintf(figures.text[CALLS], sizeof *figures.text, "%s",
			 amount_in_words(entry->calls, NULL).text);
	return figures;
}

static int width_of(const char *text)
{
	return put_text(-1, 0, INT16_MAX, 0, text);
}

struct layout {
	int widths[FIGURE_COUNT], place, width;
};

static const prof_location *place_of(const struct entry *entry)
{
	return entry->topic.spot.file ? &entry->topic.spot : &entry->topic.subject;
}

/* Figures are measured over all rows, so that they stand still; places over those in sight. */
static struct layout lay_out(const struct screen *screen, size_t count, struct figures *headings,
			     int width)
{
	const struct listing *listing = listing_of(screen);
	struct layout layout = {.width = width};

	for (size_t row = 0; row < screen->row_count; row++) {
		const struct entry *entry = &listing->entries.at[row];
		const int widths[] = {(int)strlen(entry->cost.amount.text) + entry->is_lower_bound,
				      (int)strlen(entry->cost.share.text),
				      entry->calls ? (int)strlen(figures_of(entry).text[CALLS]) : 0,
				      (int)strlen(entry->margin)};

		for (int i = 0; i < FIGURE_COUNT; i++)
			layout.widths[i] = MAX(layout.widths[i], widths[i]);
	}
	for (int i = 0; i < FIGURE_COUNT; i++) {
		if (layout.widths[i])
			layout.widths[i] =
				MAX(layout.widths[i], MIN(width_of(headings->text[i]), 16));
	}
	for (size_t i = 0; i < count; i++) {
		const struct entry *entry = &listing->entries.at[screen->shown.at[screen->top + i]];
		int place = entry->shows_place
				    ? put_source_place(-1, 0, width / 4, 0, place_of(entry))
				    : 0;

		layout.place = MAX(layout.place, place);
	}
	return layout;
}

/* Returns the column after them. */
static int put_figures(int y, const struct layout *layout, const struct figures *figures,
		       attr_t look, attr_t margin_look)
{
	int x = 1;

	for (int i = 0; i < FIGURE_COUNT; i++) {
		int width = layout->widths[i], used = MIN(width_of(figures->text[i]), width);

		if (!width)
			continue;
		put_text(y, x + width - used, MIN(used, layout->width - x - width + used),
			 i == MARGIN ? margin_look : look, figures->text[i]);
		x += width + GAP;
	}
	return x;
}

static const char *panned(const char *text, size_t pan)
{
	for (; *text && (pan || (*text & 0xc0) == 0x80); text++)
		pan -= pan && (*text & 0xc0) != 0x80;
	return text;
}

static void put_entry(int y, const struct layout *layout, const struct entry *entry, size_t pan)
{
	struct figures figures = figures_of(entry);
	attr_t look = look_of(entry->ink);
	int x = put_figures(y, layout, &figures, look, look_of(FAINT));
	int end = layout->width - (entry->shows_place && layout->place ? layout->place + GAP : 0);

	if (entry->lead)
		x += put_text(y, x, end - x, look_of(FAINT), entry->lead);
	if (entry->text)
		put_text(y, x, end - x, look, panned(entry->text, pan));
	else
		put_name(y, x, end - x, look, &entry->topic.subject);
	if (end < layout->width)
		put_source_place(y, end + GAP, layout->place, look_of(FAINT), place_of(entry));
}

void draw_listing(struct screen *screen, struct session *session, struct area area)
{
	const struct listing *listing = listing_of(screen);
	struct figures headings = {{[SHARE] = "%", [CALLS] = "calls"}};
	int top = area.top + (listing->heading != NULL);
	size_t count = scroll_to_cursor(screen, area.top + area.height - top);

	snprintf(headings.text[AMOUNT], sizeof *headings.text, "%s",
		 listing->cost_heading ? listing->cost_heading : evaluate(session, NULL).name);
	if (listing->margin_heading)
		snprintf(headings.text[MARGIN], sizeof *headings.text, "%s",
			 listing->margin_heading);

	struct layout layout = lay_out(screen, count, &headings, area.width);

	if (listing->heading) {
		int x = put_figures(area.top, &layout, &headings, look_of(STRONG), look_of(STRONG));

		put_text(area.top, x, area.width - x, look_of(STRONG), listing->heading);
	}
	for (size_t i = 0; i < count; i++)
		put_entry(top + (int)i, &layout,
			  &listing->entries.at[screen->shown.at[screen->top + i]], listing->pan);
	if (count)
		highlight_line(top + (int)(screen->cursor - screen->top));
}

/* Of two that are as hot, the upper one comes first. */
static bool is_hotter(const struct entry *a, const struct entry *b)
{
	return a->heat > b->heat || (a->heat == b->heat && a < b);
}

/* The hottest that is cooler than @row, or the coolest that is hotter; or NO_ROW. */
static size_t next_by_heat(const struct screen *screen, size_t row, bool cooler)
{
	const struct entry *entries = listing_of(screen)->entries.at;
	size_t best = NO_ROW;

	for (size_t i = 0; i < screen->row_count; i++) {
		if (!(entries[i].heat > 0) || i == row ||
		    (row != NO_ROW && is_hotter(&entries[row], &entries[i]) != cooler))
			continue;
		if (best == NO_ROW || is_hotter(&entries[i], &entries[best]) == cooler)
			best = i;
	}
	return best;
}

size_t hottest_row(const struct screen *screen)
{
	size_t row = next_by_heat(screen, NO_ROW, true);

	return row == NO_ROW ? 0 : row;
}

static void step_by_heat(struct screen *screen, bool cooler)
{
	size_t row = next_by_heat(screen, current_row(screen), cooler);

	if (row == NO_ROW)
		row = next_by_heat(screen, NO_ROW, cooler);
	if (row == NO_ROW)
		return;
	end_search(screen);
	move_to_row(screen, row);
}

bool take_listing_key(struct screen *screen, struct browser *browser, int key)
{
	struct listing *listing = listing_of(screen);

	(void)browser;
	if (key == 'n' || key == 'N')
		step_by_heat(screen, key == 'n');
	else if (key == '>')
		listing->pan += PAN_STEP;
	else if (key == '<')
		listing->pan -= MIN(listing->pan, PAN_STEP);
	else
		return false;
	return true;
}
