/* An outline as one table, depth first, with lines that guide the eye from parent to child. */
#include "libprof/questions/cycles.h"
#include "libprof/questions/tree/layout.h"
#include "libprof/table/wording.h"

#include <inttypes.h>

#define GUIDE_WIDTH 3

/* The columns that follow the costs. Those for programs come first. */
enum column {
	DEPTH,
	FUNCTION,
	FILE_NAME,
	LINE,
	OBJECT,
	RELATION,
	CYCLE,
	FOLDED,
	RECURSIVE,
	REPEATED,
	SHARED,
	ESTIMATED,
	CUT,
	COSTS, /* the first of several, like the next */
	SELF,
	CALLS,
	CALL_SITES,
	NAME,
	NOTE,
	PLACE,
	COLUMN_COUNT
};

struct layout {
	prof_table *table;
	const struct prof_outline *outline;
	size_t columns[COLUMN_COUNT];
	const char **paths;
	bool for_people, has_self, shows_root, lists_sites;

	size_t most_levels;     /* of guides on one line */
	bool straightens;       /* an only child stands straight beneath its parent */
	uint32_t *levels;       /* by branch: how many guides it has */
	PROF_ARRAY(bool) forks; /* by level: whether a sibling is still to come */
	struct prof_sink prefix;
	bool any_repeated, any_shared, any_estimated, any_run, any_lower_bound;
	struct prof_cycles_seen cycles_seen;
};

static void add_columns(struct layout *layout)
{
	static const char *const keys[] = {
		"depth",  "function",  "file",     "line",   "object",    "relation", "cycle",
		"folded", "recursive", "repeated", "shared", "estimated", "cut"};
	const struct prof_outline *outline = layout->outline;
	prof_table *table = layout->table;
	size_t *columns = layout->columns;

	for (enum column i = 0; i < COSTS; i++)
		columns[i] = prof_table_add_column(
			table, (struct prof_column){.key = keys[i],
						    .audience = PROF_PROGRAMS,
						    .omitted_if_null = i == LINE || i > OBJECT});
	columns[COSTS] =
		prof_metrics_add_columns(outline->metrics, table, "costs", outline->view->totals);
	if (layout->has_self && layout->for_people)
		columns[SELF] =
			prof_table_add_column(table, (struct prof_column){.key = "self",
									  .look = PROF_LOOK_PERCENT,
									  .omitted_if_null = true});
	else if (layout->has_self)
		columns[SELF] = prof_metrics_add_columns(outline->metrics, table, "self", NULL);
	columns[CALLS] = prof_table_add_column(
		table, (struct prof_column){
			       .key = "calls", .look = PROF_LOOK_AMOUNT, .omitted_if_null = true});
	columns[CALL_SITES] =
		prof_table_add_column(table, (struct prof_column){.key = "call_sites",
								  .audience = PROF_PROGRAMS,
								  .omitted_if_null = true});
	columns[NAME] =
		prof_table_add_column(table, (struct prof_column){.key = "name",
								  .heading = "function",
								  .look = PROF_LOOK_FUNCTION,
								  .audience = PROF_PEOPLE,
								  .indented = true});
	columns[NOTE] = prof_table_add_column(table, (struct prof_column){.key = "note",
									  .heading = "",
									  .audience = PROF_PEOPLE,
									  .omitted_if_null = true});
	columns[PLACE] =
		prof_table_add_column(table, (struct prof_column){.key = "place",
								  .heading = "location",
								  .look = PROF_LOOK_PATH,
								  .audience = PROF_PEOPLE,
								  .omitted_if_null = true});
}

static void set(struct layout *layout, enum column column, prof_value value)
{
	prof_table_set(layout->table, layout->columns[column], value);
}

static void set_number(struct layout *layout, enum column column, int64_t number)
{
	set(layout, column, prof_known_integer(number));
}

static void set_flag(struct layout *layout, enum column column, bool flag)
{
	set(layout, column, flag ? prof_boolean(true) : prof_null());
}

static void set_string(struct layout *layout, enum column column, prof_id string)
{
	set(layout, column, prof_known_text(prof_string(layout->outline->view->profile, string)));
}

/* For people it is only a share, which leaves the width to the names. */
static void set_self(struct layout *layout, const int64_t *self)
{
	double share = prof_outline_share(layout->outline, self);

	if (!layout->for_people)
		prof_metrics_set(layout->outline->metrics, layout->table, layout->columns[SELF],
				 self);
	else if (share != 0)
		set(layout, SELF, prof_real(share));
}

static bool shows_lower_bound(const struct prof_branch *branch)
{
	return branch->is_lower_bound && !branch->lacks_costs;
}

static prof_table *tabulate_sites(const struct layout *layout, const struct prof_branch *branch)
{
	const struct prof_outline *outline = layout->outline;
	const struct prof_call_site *sites = prof_branch_sites(outline, branch);
	prof_table *table = prof_table_new_inner(layout->table);
	size_t file = prof_table_add_key(table, "file"), line = prof_table_add_key(table, "line");
	size_t calls = prof_table_add_key(table, "calls");
	size_t costs = prof_metrics_add_columns(outline->metrics, table, "costs", NULL);

	for (size_t i = 0; i < branch->sites.count; i++) {
		prof_table_add_row(table, (struct prof_row_style){0});
		prof_table_set(table, file,
			       prof_text(prof_string(outline->view->profile, sites[i].file)));
		prof_table_set(table, line, prof_integer(sites[i].line));
		prof_table_set(table, calls, prof_known_integer(sites[i].calls));
		if (sites[i].has_costs)
			prof_metrics_set(outline->metrics, table, costs, sites[i].costs);
	}
	return table;
}

static void fill_for_programs(struct layout *layout, prof_id index)
{
	static const char *const relations[] = {NULL, "caller", "callee"};
	const prof_profile *profile = layout->outline->view->profile;
	const struct prof_branch *branch = &layout->outline->branches.at[index];

	if (branch->function != PROF_NONE) {
		set_string(layout, FUNCTION, profile->functions.at[branch->function].name);
		set_string(layout, FILE_NAME, prof_branch_frame(profile, branch).file);
		set_number(layout, LINE, prof_branch_frame(profile, branch).line);
		set_string(layout, OBJECT, profile->functions.at[branch->function].object);
	}
	set_number(layout, DEPTH, branch->depth);
	set(layout, RELATION, prof_text(relations[branch->relation]));
	set_number(layout, CYCLE, prof_branch_cycle(layout->outline, index));
	set_number(layout, FOLDED, branch->folded);
	set_flag(layout, RECURSIVE, branch->recursive);
	set_flag(layout, REPEATED, branch->repeated);
	set_flag(layout, SHARED, branch->shared);
	set_flag(layout, ESTIMATED, branch->estimated || shows_lower_bound(branch));
	set_flag(layout, CUT, branch->cut);
	if (branch->sites.count && layout->lists_sites)
		set(layout, CALL_SITES, prof_inner(tabulate_sites(layout, branch)));
}

static const char *note_of(struct layout *layout, prof_id index)
{
	const struct prof_outline *outline = layout->outline;
	const struct prof_branch *branch = &outline->branches.at[index];
	uint32_t cycle = prof_branch_cycle(outline, index);

	prof_see_cycle(&layout->cycles_seen, cycle);
	if (cycle)
		return prof_table_printf(layout->table, "%scycle %" PRIu32,
					 branch->estimated ? "~ " : "", cycle);
	if (branch->estimated)
		return "~";
	if (branch->recursive)
		return "recursive";
	layout->any_repeated |= branch->repeated;
	layout->any_shared |= branch->shared;
	if (!branch->shared)
		return branch->repeated ? "*" : NULL;

	const int64_t *all =
		outline->links->functions->inclusive + branch->group * outline->view->event_count;

	return prof_table_printf(layout->table, "of %s",
				 prof_percent(prof_outline_share(outline, all)).text);
}

static bool is_straight(const struct layout *layout, prof_id index)
{
	const struct prof_branch *branches = layout->outline->branches.at,
				 *branch = &branches[index];

	return index == PROF_ROOT || (branch->parent == PROF_ROOT && !layout->shows_root) ||
	       (layout->straightens && branch->next_sibling == PROF_NONE &&
		branches[branch->parent].first_child == index);
}

/* When the guides run out of room they start again from the left, saying how many are not shown. */
static prof_error *draw_guides(struct layout *layout, prof_id index)
{
	static const char *const relations[] = {"", "called by ", "calls "};
	const struct prof_branch *branch = &layout->outline->branches.at[index];
	bool straight = is_straight(layout, index);
	size_t level = index == PROF_ROOT ? 0 : layout->levels[branch->parent] + !straight;
	size_t first = level ? (level - 1) / layout->most_levels * layout->most_levels : 0;

	layout->levels[index] = (uint32_t)level;
	PROF_TRY(PROF_EXTEND(&layout->forks, level + 1, 0));
	if (!straight)
		layout->forks.at[level] = branch->next_sibling != PROF_NONE;
	layout->prefix.size = 0;
	if (first)
		prof_printf(&layout->prefix, "+%zu ", first);
	for (size_t i = first + 1; i <= level; i++) {
		if (i == level && !straight)
			prof_put(&layout->prefix, layout->forks.at[i] ? "├─ " : "└─ ");
		else
			prof_put(&layout->prefix, layout->forks.at[i] ? "│  " : "   ");
	}
	prof_put(&layout->prefix, relations[branch->relation]);
	return NULL;
}

static prof_error *add_row(struct layout *layout, prof_id index)
{
	const struct prof_outline *outline = layout->outline;
	const struct prof_branch *branch = &outline->branches.at[index];
	prof_table *table = layout->table;
	struct prof_row_style row = {.emphasis = branch->folded || branch->run_length ||
								 branch->lacks_costs
							 ? PROF_ROW_FAINT
							 : PROF_ROW_NORMAL};

	if (layout->for_people) {
		PROF_TRY(draw_guides(layout, index));
		row.prefix = prof_table_printf(table, "%s", prof_sink_text(&layout->prefix));
	}
	prof_table_add_row(table, row);
	if (!branch->lacks_costs)
		prof_metrics_set_bounded(outline->metrics, table, layout->columns[COSTS],
					 prof_branch_costs(outline, index),
					 prof_branch_ceiling(outline, index));
	if (branch->has_self)
		set_self(layout, prof_branch_self(outline, index));
	set_number(layout, CALLS, branch->calls);
	fill_for_programs(layout, index);
	layout->any_estimated |= branch->estimated;
	layout->any_run |= branch->run_length > 0;
	layout->any_lower_bound |= shows_lower_bound(branch);
	if (layout->for_people) {
		set(layout, NAME, prof_text(prof_branch_name(table, outline, index)));
		set(layout, NOTE, prof_text(note_of(layout, index)));
		set(layout, PLACE,
		    prof_text(prof_branch_place(table, outline, layout->paths, index)));
	}
	return NULL;
}

static void explain_marks(const struct layout *layout)
{
	if (layout->outline->call_sites.list.count)
		prof_table_footnote(layout->table,
				    "Lines are where the calls are made, the costliest first.");
	if (layout->straightens)
		prof_table_footnote(
			layout->table, "A name straight beneath another is its only %s.",
			layout->outline->request.direction == PROF_TOP_DOWN ? "callee" : "caller");
	if (layout->any_run)
		prof_table_footnote(layout->table, "--no-default-alloc-fns shows every frame.");
	if (layout->any_shared)
		prof_table_footnote(layout->table,
				    "of N%%: the function has other callers, and its "
				    "self cost and callees are those of all N%%.");
	if (layout->any_repeated)
		prof_table_footnote(layout->table, "*: its callees are under another call to it.");
	if (layout->any_estimated)
		prof_table_footnote(layout->table,
				    "~: an estimate, in proportion to the calls' costs.");
}

static void choose_style(struct layout *layout, const prof_options *opts)
{
	const struct prof_outline *outline = layout->outline;
	size_t width = prof_report_width(opts);

	layout->shows_root = layout->for_people && !prof_option_given(opts, PROF_OPT_FUNCTION);
	/* CSV would repeat a row for each of its sites. */
	layout->lists_sites = !layout->for_people && !prof_option_is(opts, PROF_OPT_FORMAT, "csv");
	layout->most_levels = PROF_MIN(PROF_MAX(width / 4 / GUIDE_WIDTH, 4), 32);
	for (prof_id i = PROF_ROOT; i != PROF_NONE; i = prof_outline_next(outline, i)) {
		layout->straightens |= outline->branches.at[i].depth > layout->most_levels * 3 / 4;
		layout->has_self |= outline->branches.at[i].has_self;
	}
}

prof_error *prof_lay_out_rows(prof_table *table, const struct prof_outline *outline,
			      const prof_options *opts)
{
	struct layout layout = {
		.table = table, .outline = outline, .for_people = prof_for_people(opts)};
	prof_error *err = prof_name_paths(&layout.paths, outline, opts);

	if (!err)
		err = PROF_NEW(&layout.levels, outline->branches.count);
	choose_style(&layout, opts);
	add_columns(&layout);
	for (prof_id i = PROF_ROOT; !err && i != PROF_NONE; i = prof_outline_next(outline, i)) {
		if (i != PROF_ROOT || layout.shows_root)
			err = add_row(&layout, i);
	}
	explain_marks(&layout);
	if ((layout.any_estimated || layout.any_lower_bound) && !outline->view->estimate)
		prof_table_add_fact(table, "estimated", prof_boolean(true));
	if (!err && outline->links)
		err = prof_explain_cycles(table, outline->links->functions, &layout.cycles_seen,
					  outline->view, outline->metrics);
	free(layout.paths);
	free(layout.levels);
	free(layout.forks.at);
	return prof_sink_close(&layout.prefix, err);
}
