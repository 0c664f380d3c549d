#include "cmd/drawing.h"

/* The infix keeps the picture from replacing that of `graph`. */
static int run_flame(struct invocation *call)
{
	return run_drawing(call, prof_draw_flame, "flame.");
}

const struct command flame_command = {
	.name = "flame",
	.summary = "draw a flame graph",
	.usage = "[FLAGS] [PROFILE...]",
	.description =
		"Draw each function as a box as wide as its cost, with what it calls on top of "
		"it. A Callgrind profile records calls and not stacks, so its stacks are "
		"estimated, and the picture says so.\n"
		"Against a baseline, red boxes grew and blue ones shrank, and each is as wide as "
		"the greater of its two costs.",
	.examples =
		(const struct example[]){
			{"proftool flame callgrind.out.4242 -o flame.svg", "Where the time goes."},
			{"proftool flame --reverse massif.out.4242",
			 "The heap at its peak, from the allocating functions outwards."},
			{"proftool flame --show D1mr --focus parse callgrind.out.4242 -o "
			 "misses.png",
			 "Cache misses in and beneath one function."},
			{"proftool flame --baseline old.out new.out", "What grew and what shrank."},
			{0}},
	.formats = (const char *const[]){PICTURE_FORMATS, NULL},
	.options = (const char *const[]){"reverse", "title", "size", "dpi", "theme", "show",
					 "derive", "series", TIME_OPTIONS, "spacetime",
					 STACK_OPTIONS, PROCESS_OPTIONS, READING_OPTIONS, NULL},
	.reworded =
		(const struct flag_text[]){
			{"show", "EVENT",
			 "The event, or weighted sum of events, that gives the widths."},
			{0},
		},
	.own_flags = baseline_flags,
	.run = run_flame,
};
