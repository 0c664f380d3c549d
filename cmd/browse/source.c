/* The source of a function or a file, with each line's costs and calls. */
#include "cmd/browse/listing.h"

#include <string.h>

#define USUAL_CONTEXT 3
#define LONGEST_BRIDGE 40 /* lines without costs that are shown, between two of one function */

struct reading {
	struct screen *screen;
	const struct session *session;
	size_t context;
	prof_line_info file; /* the latest line */
	size_t own_start;    /* the first row of the function's own file */
	size_t next;         /* the number of the first that is not yet shown */
};

static struct entry *add_line(const struct reading *reading, struct entry entry, size_t number)
{
	const prof_line_info *file = &reading->file;

	entry.topic = (struct topic){reading->screen->subject,
				     {.file = file->place.file, .line = (uint32_t)number}};
	entry.text = !number                             ? "(costs with no line)"
		     : number <= file->source_line_count ? file->source[number - 1]
							 : "";
	if (number)
		snprintf(entry.margin, sizeof entry.margin, "%zu", number);
	return add_entry(reading->screen, entry);
}

static void add_plain_lines(struct reading *reading, size_t end)
{
	for (; reading->next < end && reading->next <= reading->file.source_line_count;
	     reading->next++)
		add_line(reading, (struct entry){0}, reading->next);
}

static void end_file(struct reading *reading)
{
	add_plain_lines(reading, reading->screen->subject.function
					 ? reading->next + reading->context
					 : SIZE_MAX);
}

static void begin_file(struct reading *reading, const prof_line_info *line)
{
	const char *note =
		line->source ? "" : " was not found; try --src-root DIR or --path-map OLD=NEW";

	end_file(reading);
	reading->file = *line;
	reading->next = 1;
	if (same_text(line->place.file, reading->screen->subject.file))
		reading->own_start = reading->screen->row_count;
	add_entry(reading->screen,
		  (struct entry){.text = keep_text(reading->screen,
						   printed("%s%s", line->place.file, note)),
				 .topic.subject = reading->screen->subject,
				 .ink = STRONG});
}

/* A whole file is shown whole, and a function's own file without small gaps. */
static void lead_up_to(struct reading *reading, size_t number)
{
	const prof_location *subject = &reading->screen->subject;
	size_t bridge = same_text(subject->file, reading->file.place.file) ? LONGEST_BRIDGE : 0;
	bool is_first = reading->next == 1;

	if (subject->function &&
	    number >
		    reading->next + (is_first ? reading->context : 2 * reading->context + bridge)) {
		if (!is_first && reading->file.source) {
			add_plain_lines(reading, reading->next + reading->context);
			add_entry(reading->screen, (struct entry){.text = "...",
								  .topic.subject = *subject,
								  .ink = FAINT});
		}
		reading->next = number - reading->context;
	}
	add_plain_lines(reading, number);
	reading->next = MAX(reading->next, number + 1);
}

/* In coverage, the figure is how often a line ran, and the hot ones are those that did not. */
static struct entry entry_for_coverage(struct reading *reading, const prof_line_info *line)
{
	struct listing *listing = reading->screen->data;
	bool is_full = strcmp(line->ran, "fully") == 0;
	struct entry entry = entry_costing(reading->session, line->self);

	if (!reading->session->formula) {
		listing->cost_heading = "runs";
		entry.cost = figure_of(evaluate_formula(reading->session, "ExecCount", line->self));
	}
	if (!is_full)
		snprintf(entry.cost.share.text, sizeof entry.cost.share.text, "%s", line->ran);
	entry.ink = is_full ? PLAIN : strcmp(line->ran, "never") == 0 ? BAD : WARM;
	entry.heat = !is_full;
	return entry;
}

static int take_line(void *data, const prof_line_info *line)
{
	struct reading *reading = data;
	struct entry entry = line->ran ? entry_for_coverage(reading, line)
				       : entry_costing(reading->session, line->self);

	if (line->place.file != reading->file.place.file || line->source != reading->file.source)
		begin_file(reading, line);
	lead_up_to(reading, line->place.line);
	if (!line->ran && !(entry.heat > 0) && evaluate(reading->session, NULL).adds_up)
		entry = (struct entry){0};
	if (line->place.line || entry.heat > 0)
		add_line(reading, entry, line->place.line);
	for (size_t i = 0; i < line->callee_count; i++) {
		const prof_call_group *callee = line->callees[i];
		struct entry call = entry_costing(reading->session, callee->inclusive);

		call.lead = callee->calls
				    ? keep_text(reading->screen,
						printed("=> %sx ",
							amount_in_words(callee->calls, NULL).text))
				    : "=> ";
		call.topic = (struct topic){callee->place,
					    {.file = line->place.file, .line = line->place.line}};
		call.ink = LINK;
		add_entry(reading->screen, call);
	}
	return 0;
}

/* The files above the function's own, whose code was inlined into it, go to the end. */
static void bring_forward(struct listing *listing, size_t start)
{
	for (size_t row = 0; row < start; row++) {
		struct entry entry = listing->entries.at[row];

		APPEND(&listing->entries, entry);
	}
	listing->entries.count -= start;
	if (start)
		memmove(listing->entries.at, listing->entries.at + start,
			listing->entries.count * sizeof *listing->entries.at);
}

static prof_error *load(struct screen *screen, struct session *session)
{
	const char *context = prof_options_get(session->given, "context");
	struct reading reading = {screen, session, .next = 1,
				  .context = context ? MIN(strtoul(context, NULL, 10), INT32_MAX)
						     : USUAL_CONTEXT};
	struct listing *listing = screen->data;

	listing->heading = "";
	listing->margin_heading = "line";
	TRY(prof_view_each_line(session->costs.view, &screen->subject, take_line, &reading));
	end_file(&reading);
	bring_forward(listing, reading.own_start);
	if (!screen->row_count)
		screen->problem = copy_of("The profile has no source lines for this.");
	screen->first_row = hottest_row(screen);
	return NULL;
}

/* On a line, go into the costliest of its calls, which is the next row. */
static void enter_callee(struct screen *screen, struct browser *browser)
{
	const struct entry *entries = ((struct listing *)screen->data)->entries.at;
	size_t row = current_row(screen);

	if (row != NO_ROW && !entries[row].lead)
		row++;
	if (row < screen->row_count && entries[row].lead)
		push_screen(browser, &source_screen,
			    (struct topic){.subject = entries[row].topic.subject});
	else
		notify(&browser->session, "This line makes no call.");
}

static bool take_key(struct screen *screen, struct browser *browser, int key)
{
	if (key != ENTER && key != RIGHT)
		return take_listing_key(screen, browser, key);
	enter_callee(screen, browser);
	return true;
}

const struct screen_kind source_screen = {
	.name = "Source",
	.keys = "n/N hot lines  Enter into callee  c calls  a instructions  < > scroll",
	.data_size = sizeof(struct listing),
	.load = load,
	.take_key = take_key,
	LISTING_METHODS,
};
