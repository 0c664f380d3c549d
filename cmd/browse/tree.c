/* The rows of `tree`, which fold. */
#include "cmd/browse/table.h"

#define THRESHOLD "0.05" /* percent: far finer than a printed tree, as most of it is folded */
#define OPEN_SHARE 0.1   /* a branch that has this much is open at first */

struct branch {
	size_t parent, end; /* rows; `end` is past its last descendant */
	uint64_t path;
	bool is_folded, is_wanted;
};

struct tree {
	struct table_data table;
	struct branch *branches;
};

static struct branch *branches_of(const struct screen *screen)
{
	return ((struct tree *)screen->data)->branches;
}

static double number_in(const struct screen *screen, size_t row, const char *column)
{
	return number_of(prof_table_cell(table_of(screen), row, column));
}

static void link_branches(const struct screen *screen, const char *costs)
{
	struct branch *branches = branches_of(screen);
	double whole = number_in(screen, 0, costs);

	for (size_t row = 0; row < screen->row_count; row++) {
		size_t parent = row - 1;

		while (parent != NO_ROW &&
		       number_in(screen, parent, "depth") >= number_in(screen, row, "depth"))
			parent = branches[parent].parent;
		branches[row] = (struct branch){parent, row + 1,
						.is_folded = number_in(screen, row, costs) <
							     whole * OPEN_SHARE};
	}
	for (size_t row = screen->row_count; row-- > 1;) {
		size_t parent = branches[row].parent;

		if (parent != NO_ROW)
			branches[parent].end = MAX(branches[parent].end, branches[row].end);
	}
}

static void follow_trails(struct screen *screen)
{
	struct branch *branches = branches_of(screen);

	for (size_t row = 0; row < screen->row_count; row++) {
		struct branch *branch = &branches[row];

		branch->path = path_to(branch->parent == NO_ROW ? 0 : branches[branch->parent].path,
				       text_in(table_of(screen), row, "function"));
		if (has_trail(screen,
			      (struct trail){branch->path, branch->is_folded ? OPENED : FOLDED}))
			branch->is_folded = !branch->is_folded;
		if (!screen->first_row &&
		    has_trail(screen, (struct trail){branch->path, CURSOR_WAS_HERE}))
			screen->first_row = row;
	}
}

static prof_error *load(struct screen *screen, struct session *session)
{
	struct tree *tree = screen->data;
	bool is_bottom_up = (snapshot_in_view(session) >= 0) != screen->is_reversed;

	show_work("Growing the tree...");
	tree->table.pinned = NO_ROW;
	TRY(options_for_table(&tree->table.opts, session));
	TRY(prof_options_set(tree->table.opts, is_bottom_up ? "bottom-up" : "top-down", NULL));
	if (!prof_options_get(tree->table.opts, "threshold"))
		TRY(prof_options_set(tree->table.opts, "threshold", THRESHOLD));
	TRY(prof_view_tree(&tree->table.table, session->costs.view, tree->table.opts));
	screen->row_count = prof_table_row_count(tree->table.table);
	tree->branches = zeroed(screen->row_count * sizeof *tree->branches);

	char *costs = printed("costs.%s", evaluate(session, NULL).name);

	link_branches(screen, costs);
	free(costs);
	follow_trails(screen);
	return NULL;
}

static void unload(struct screen *screen)
{
	screen->trails.count = 0;
	for (size_t i = 0; i < screen->shown.count; i++) {
		const struct branch *branch = &branches_of(screen)[screen->shown.at[i]];

		if (branch->end > screen->shown.at[i] + 1)
			APPEND(&screen->trails,
			       (struct trail){branch->path, branch->is_folded ? FOLDED : OPENED});
		if (i == screen->cursor)
			APPEND(&screen->trails, (struct trail){branch->path, CURSOR_WAS_HERE});
	}
	free(branches_of(screen));
	unload_table(screen);
}

static bool has_children(const struct screen *screen, size_t row)
{
	return branches_of(screen)[row].end > row + 1;
}

static const char *sign(const struct screen *screen, size_t row)
{
	if (!has_children(screen, row) || *screen->search)
		return "";
	return branches_of(screen)[row].is_folded ? "▸" : "▾";
}

static void draw(struct screen *screen, struct session *session, struct area area)
{
	draw_table(screen, session, area, sign);
}

static struct topic topic(const struct screen *screen, size_t row)
{
	prof_location place = place_in(table_of(screen), row);

	return (struct topic){place, place};
}

/* A search looks into folded branches too, and shows the way to each match. */
static void choose(struct screen *screen)
{
	struct branch *branches = branches_of(screen);

	for (size_t row = 0; row < screen->row_count; row++)
		branches[row].is_wanted = topic_matches_search(screen, row);
	for (size_t row = screen->row_count; row--;) {
		if (branches[row].is_wanted && branches[row].parent != NO_ROW)
			branches[branches[row].parent].is_wanted = true;
	}
	for (size_t row = 0; row < screen->row_count;) {
		if (branches[row].is_wanted)
			APPEND(&screen->shown, row);
		row = branches[row].is_folded && !*screen->search ? branches[row].end : row + 1;
	}
}

static void set_folded(struct screen *screen, size_t first, size_t end, bool is_folded)
{
	for (size_t row = first; row < end; row++)
		branches_of(screen)[row].is_folded = is_folded;
	choose_rows(screen);
}

static void unfold_way_to(struct screen *screen, size_t row)
{
	struct branch *branches = branches_of(screen);

	while ((row = branches[row].parent) != NO_ROW)
		branches[row].is_folded = false;
}

static bool take_key(struct screen *screen, struct browser *browser, int key)
{
	size_t row = current_row(screen);

	if (key == 'r') {
		unload_screen(screen);
		screen->trails.count = 0;
		screen->is_reversed = !screen->is_reversed;
		return true;
	}
	if (row == NO_ROW)
		return false;

	const struct branch *branch = &branches_of(screen)[row];
	bool is_open = has_children(screen, row) && !branch->is_folded;

	if (key == ENTER)
		open_topic(browser, (struct topic){.subject = current_topic(screen).subject});
	else if (key == LEFT && !is_open && branch->parent != NO_ROW)
		move_to_row(screen, branch->parent);
	else if (key == RIGHT && is_open)
		move_to_row(screen, row + 1);
	else if (key == LEFT || key == RIGHT || key == ' ')
		set_folded(screen, row, row + 1, key == ' ' ? is_open : key == LEFT);
	else if (key == '*')
		set_folded(screen, row, branch->end, false);
	else
		return false;
	return true;
}

const struct screen_kind tree_screen = {
	.name = "Tree",
	.keys = "Left/Right fold  * unfold all  Enter open  r reverse  / search",
	.data_size = sizeof(struct tree),
	.load = load,
	.unload = unload,
	.draw = draw,
	.topic = topic,
	.choose_rows = choose,
	.reveal = unfold_way_to,
	.take_key = take_key,
	.table = table_of,
};
