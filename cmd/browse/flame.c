/*
 * A flame graph that hangs from the top. The stacks are sorted from their outermost frames, so a
 * box is a range of them that agree down to its depth, and no tree is needed.
 */
#include "cmd/browse/screen.h"

#include <math.h>
#include <string.h>

#define DEEPEST 1000

struct stack {
	size_t frames; /* where its functions begin, the outermost first */
	size_t depth;
	size_t costs;
	double weight, before; /* its own, and that of all the stacks before it */
};

struct box {
	size_t first, end; /* stacks */
	size_t depth;      /* 0 for the box of all */
	int left, right;
};

struct flame {
	const struct session *session;
	size_t event_count;
	bool is_estimated;
	ARRAY(prof_location) functions;
	ARRAY(size_t) frames;
	ARRAY(int64_t) costs;
	ARRAY(struct stack) stacks;
	ARRAY(struct box) zooms; /* the last fills the width */
	ARRAY(struct box) boxes; /* the screen's rows: by depth, and then from the left */
	int width;
};

static int take_function(void *data, const prof_function_info *function)
{
	APPEND(&((struct flame *)data)->functions, function->function);
	return 0;
}

static int take_stack(void *data, const prof_stack_info *info)
{
	struct flame *flame = data;
	struct stack stack = {flame->frames.count, MIN(info->depth, DEEPEST), flame->costs.count,
			      number_of(evaluate(flame->session, info->costs).value), 0};

	flame->is_estimated = info->is_estimated;
	stack.weight = fmax(stack.weight, 0);
	for (size_t i = 1; i <= stack.depth; i++)
		APPEND(&flame->frames, info->functions[info->depth - i]);
	for (size_t event = 0; event < flame->event_count; event++)
		APPEND(&flame->costs, info->costs[event]);
	APPEND(&flame->stacks, stack);
	return 0;
}

/* The function of a stack in the boxes of @depth, or NO_ROW if it ends above them. */
static size_t function_at(const struct flame *flame, size_t stack, size_t depth)
{
	const struct stack *own = &flame->stacks.at[stack];

	return depth && depth <= own->depth ? flame->frames.at[own->frames + depth - 1] : NO_ROW;
}

static int by_names(const void *first, const void *second, void *data)
{
	const struct flame *flame = data;
	const struct stack *a = first, *b = second;

	for (size_t i = 0; i < a->depth && i < b->depth; i++) {
		size_t x = flame->frames.at[a->frames + i], y = flame->frames.at[b->frames + i];

		if (x == y)
			continue;

		int order =
			strcmp(flame->functions.at[x].function, flame->functions.at[y].function);

		return order ? order : x < y ? -1 : 1;
	}
	return (a->depth < b->depth) - (a->depth > b->depth);
}

static double weight_before(const struct flame *flame, size_t stack)
{
	const struct stack *last = &flame->stacks.at[flame->stacks.count - 1];

	return stack < flame->stacks.count ? flame->stacks.at[stack].before
					   : last->before + last->weight;
}

/* The box of @depth that begins with the stack @first, and ends by @end. */
static struct box box_from(const struct flame *flame, size_t first, size_t end, size_t depth)
{
	size_t function = function_at(flame, first, depth), low = first + 1;

	while (low < end) {
		size_t middle = low + (end - low) / 2;

		if (function_at(flame, middle, depth) == function)
			low = middle + 1;
		else
			end = middle;
	}
	return (struct box){.first = first, .end = low, .depth = depth};
}

static const struct box *zoom_of(const struct flame *flame)
{
	return &flame->zooms.at[flame->zooms.count - 1];
}

static int column_of(const struct flame *flame, size_t stack)
{
	double start = weight_before(flame, zoom_of(flame)->first);
	double whole = weight_before(flame, zoom_of(flame)->end) - start;
	double column =
		whole > 0 ? (weight_before(flame, stack) - start) / whole * flame->width : 0;

	return (int)lround(fmin(fmax(column, 0), flame->width));
}

static void add_children(struct flame *flame, struct box parent)
{
	for (size_t first = parent.first; first < parent.end;) {
		struct box child = box_from(flame, first, parent.end, parent.depth + 1);

		child.left = column_of(flame, child.first);
		child.right = column_of(flame, child.end);
		if (child.right > child.left && function_at(flame, first, child.depth) != NO_ROW)
			APPEND(&flame->boxes, child);
		first = child.end;
	}
}

/* Boxes outside the zoom come out with no width. The cursor goes to @wanted. */
static void place_boxes(struct screen *screen, struct box wanted)
{
	struct flame *flame = screen->data;

	flame->boxes.count = 0;
	APPEND(&flame->boxes, (struct box){0, flame->stacks.count, 0, 0, flame->width});
	for (size_t i = 0; i < flame->boxes.count; i++)
		add_children(flame, flame->boxes.at[i]);
	screen->row_count = flame->boxes.count;
	choose_rows(screen);
	screen->cursor = 0;
	for (size_t i = 0; i < flame->boxes.count; i++) {
		if (flame->boxes.at[i].depth == wanted.depth &&
		    flame->boxes.at[i].first == wanted.first)
			screen->cursor = i;
	}
}

static uint64_t path_of(const struct flame *flame, size_t stack, size_t depth)
{
	uint64_t path = 0;

	for (size_t i = 1; i <= depth; i++)
		path = path_to(path, flame->functions.at[function_at(flame, stack, i)].function);
	return path;
}

/* Zoom in as before, as far as the same functions are there, and find the cursor's box. */
static void follow_trails(struct screen *screen)
{
	struct flame *flame = screen->data;

	place_boxes(screen, *zoom_of(flame));
	for (size_t i = 0; i < screen->trails.count; i++) {
		struct trail trail = screen->trails.at[i];
		const struct box *box = flame->boxes.at, *end = box + flame->boxes.count;

		while (box < end && path_of(flame, box->first, box->depth) != trail.path)
			box++;
		if (box < end && trail.kind == OPENED)
			APPEND(&flame->zooms, *box);
		if (box < end)
			place_boxes(screen, *box);
	}
	screen->first_row = screen->cursor;
}

static prof_error *load(struct screen *screen, struct session *session)
{
	struct flame *flame = screen->data;
	double sum = 0;

	if (!evaluate(session, NULL).adds_up) {
		screen->problem = copy_of("A ratio gives no widths: choose an event with e.");
		return NULL;
	}
	show_work("Stacking...");
	flame->session = session;
	flame->width = whole_screen().width;
	while (prof_profile_event(session->profile, flame->event_count))
		flame->event_count++;
	TRY(prof_view_each_function(session->costs.view, NULL, take_function, flame));
	TRY(prof_view_each_stack(session->costs.view, take_stack, flame));
	if (!flame->stacks.count)
		return NULL;
	qsort_r(flame->stacks.at, flame->stacks.count, sizeof *flame->stacks.at, by_names, flame);
	for (size_t i = 0; i < flame->stacks.count; i++) {
		flame->stacks.at[i].before = sum;
		sum += flame->stacks.at[i].weight;
	}
	APPEND(&flame->zooms, (struct box){.end = flame->stacks.count});
	follow_trails(screen);
	return NULL;
}

static void unload(struct screen *screen)
{
	struct flame *flame = screen->data;

	screen->trails.count = 0;
	for (size_t i = 1; screen->row_count && i <= flame->zooms.count; i++) {
		bool is_zoom = i < flame->zooms.count;
		struct box box = is_zoom ? flame->zooms.at[i] : flame->boxes.at[screen->cursor];

		APPEND(&screen->trails, (struct trail){path_of(flame, box.first, box.depth),
						       is_zoom ? OPENED : CURSOR_WAS_HERE});
	}
	free(flame->functions.at);
	free(flame->frames.at);
	free(flame->costs.at);
	free(flame->stacks.at);
	free(flame->zooms.at);
	free(flame->boxes.at);
}

static struct topic topic(const struct screen *screen, size_t row)
{
	const struct flame *flame = screen->data;
	size_t function =
		function_at(flame, flame->boxes.at[row].first, flame->boxes.at[row].depth);

	return function == NO_ROW ? (struct topic){0}
				  : (struct topic){.subject = flame->functions.at[function]};
}

/* A search takes no box away: it marks those that match. */
static void choose(struct screen *screen)
{
	for (size_t row = 0; row < screen->row_count; row++)
		APPEND(&screen->shown, row);
}

static attr_t look_of_box(const struct screen *screen, size_t row)
{
	const struct flame *flame = screen->data;
	const struct box *box = &flame->boxes.at[row];
	bool is_above_zoom = box->depth < zoom_of(flame)->depth;

	if (row == screen->cursor)
		return look_of(CURSOR);
	if (*screen->search)
		return topic_matches_search(screen, row) ? band_look(0) | A_UNDERLINE | A_BOLD
							 : neutral_look();
	return is_above_zoom || !box->depth
		       ? neutral_look()
		       : flame_look(function_at(flame, box->first, box->depth));
}

static void put_box(const struct screen *screen, size_t row, int y)
{
	const struct box *box = &((const struct flame *)screen->data)->boxes.at[row];
	prof_location function = topic(screen, row).subject;
	attr_t look = look_of_box(screen, row);
	int room = box->right - box->left - 1;

	put_blanks(y, box->left, room + 1, look);
	put_text(y, box->left, 1, look, "│");
	if (!function.function)
		put_text(y, box->left + 1, room, look, "all");
	else if (room >= 6)
		put_name(y, box->left + 1, room, look, &function);
}

static void put_figure(const struct flame *flame, const struct box *box, int y, int width)
{
	int64_t *sums = zeroed(flame->event_count * sizeof *sums);

	for (size_t stack = box->first; stack < box->end; stack++) {
		for (size_t event = 0; event < flame->event_count; event++)
			sums[event] += flame->costs.at[flame->stacks.at[stack].costs + event];
	}

	prof_evaluation cost = evaluate(flame->session, sums);
	struct figure figure = figure_of(cost);
	char *words = printed(
		"%s %s  %s%s", figure.amount.text, cost.name, figure.share.text,
		flame->is_estimated ? "  (an estimate: the profile has calls, not stacks)" : "");

	put_text(y, 1, width - 1, look_of(STRONG), words);
	free(words);
	free(sums);
}

static void draw(struct screen *screen, struct session *session, struct area area)
{
	const struct flame *flame = screen->data;
	const struct box *cursor = &flame->boxes.at[screen->cursor];
	size_t levels = (size_t)MAX(area.height - 1, 1);
	size_t deepest = flame->boxes.at[flame->boxes.count - 1].depth;

	/* What the cursor's function calls matters more than how it was reached. */
	size_t first = MIN(cursor->depth - MIN(cursor->depth, levels / 3),
			   deepest + 1 - MIN(deepest + 1, levels));

	(void)session;
	for (size_t row = 0; row < flame->boxes.count; row++) {
		size_t depth = flame->boxes.at[row].depth;

		if (depth >= first && depth < first + levels)
			put_box(screen, row, area.top + (int)(depth - first));
	}
	put_figure(flame, cursor, area.top + area.height - 1, area.width);
}

/* The widest box at @depth that overlaps the cursor's, or else that. */
static size_t neighbour_at(const struct screen *screen, size_t depth)
{
	const struct flame *flame = screen->data;
	const struct box *boxes = flame->boxes.at, *cursor = &boxes[screen->cursor];
	size_t best = screen->cursor;
	int widest = 0;

	for (size_t i = 0; i < flame->boxes.count; i++) {
		if (boxes[i].depth == depth && boxes[i].first < cursor->end &&
		    boxes[i].end > cursor->first && boxes[i].right - boxes[i].left > widest) {
			widest = boxes[i].right - boxes[i].left;
			best = i;
		}
	}
	return best;
}

static void step_to_match(struct screen *screen)
{
	for (size_t i = 1; *screen->search && i <= screen->row_count; i++) {
		if (topic_matches_search(screen, (screen->cursor + i) % screen->row_count)) {
			screen->cursor = (screen->cursor + i) % screen->row_count;
			return;
		}
	}
}

static bool take_key(struct screen *screen, struct browser *browser, int key)
{
	struct flame *flame = screen->data;

	(void)browser;
	if (!screen->row_count)
		return false;

	struct box cursor = flame->boxes.at[screen->cursor];
	size_t beside = screen->cursor + (key == LEFT ? NO_ROW : 1);

	if (key == UP || key == DOWN) {
		screen->cursor =
			neighbour_at(screen, key == UP ? cursor.depth - 1 : cursor.depth + 1);
	} else if (key == LEFT || key == RIGHT) {
		if (beside < flame->boxes.count && flame->boxes.at[beside].depth == cursor.depth)
			screen->cursor = beside;
	} else if (key == ENTER) {
		if (cursor.depth != zoom_of(flame)->depth)
			APPEND(&flame->zooms, cursor);
		place_boxes(screen, cursor);
	} else if (key == BACKSPACE && flame->zooms.count > 1) {
		place_boxes(screen, flame->zooms.at[--flame->zooms.count]);
	} else if (key == 'n') {
		step_to_match(screen);
	} else {
		return false;
	}
	return true;
}

const struct screen_kind flame_screen = {
	.name = "Flame",
	.keys = "Arrows move  Enter zoom  Backspace out  c calls  s source  / search",
	.data_size = sizeof(struct flame),
	.load = load,
	.unload = unload,
	.draw = draw,
	.topic = topic,
	.choose_rows = choose,
	.take_key = take_key,
};
