/* A function's instructions, in the order of their addresses. */
#include "cmd/browse/listing.h"

#include <inttypes.h>

struct reading {
	struct screen *screen;
	const struct session *session;
};

static int take_instruction(void *data, const prof_instruction_info *instruction)
{
	const struct reading *reading = data;
	struct entry entry = entry_costing(reading->session, instruction->self);

	snprintf(entry.margin, sizeof entry.margin, "%" PRIx64, instruction->place.address);
	entry.text =
		instruction->text ? keep_text(reading->screen, copy_of(instruction->text)) : "?";
	entry.topic = (struct topic){reading->screen->subject, instruction->place};
	entry.shows_place = instruction->place.file;
	add_entry(reading->screen, entry);
	return 0;
}

static prof_error *load(struct screen *screen, struct session *session)
{
	struct listing *listing = screen->data;

	show_work("Disassembling...");
	listing->heading = "instruction";
	listing->margin_heading = "address";
	TRY(prof_view_each_instruction(session->costs.view, &screen->subject, take_instruction,
				       &(struct reading){screen, session}));
	if (!screen->row_count)
		screen->problem = copy_of("The profile has no instructions of this function.");
	screen->first_row = hottest_row(screen);
	return NULL;
}

static bool take_key(struct screen *screen, struct browser *browser, int key)
{
	if (current_row(screen) == NO_ROW || (key != ENTER && key != RIGHT))
		return take_listing_key(screen, browser, key);
	push_screen(browser, &source_screen, current_topic(screen));
	return true;
}

const struct screen_kind instructions_screen = {
	.name = "Instructions",
	.keys = "n/N hot instructions  Enter its line  c calls  Backspace back",
	.data_size = sizeof(struct listing),
	.load = load,
	.take_key = take_key,
	LISTING_METHODS,
};
