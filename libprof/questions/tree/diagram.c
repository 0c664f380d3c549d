/* An outline as boxes and arrows: each function that it shows, once, and the links among them. */
#include "libprof/questions/tree/diagram.h"

#include "libprof/questions/labels.h"
#include "libprof/questions/tree/layout.h"
#include "libprof/table/wording.h"

#include <math.h>

struct diagram {
	prof_table *table;
	const struct prof_outline *outline;
	const struct prof_links *links;
	prof_id *group_of; /* by function */
	prof_id *row_of;   /* by group: PROF_NONE if it has no box */
	bool *is_subject;  /* by group: whether the links that touch it are wanted */
};

/* The value of the metric that comes first in the sort, with its share if that has a meaning. */
static prof_value label(const struct diagram *diagram, const int64_t *costs)
{
	const struct prof_metrics *metrics = diagram->outline->metrics;
	size_t metric = metrics->sort.at[0];
	const char *words = prof_metric_words(metrics, metric, diagram->table,
					      prof_metric_value(metrics, metric, costs));

	if (metric != metrics->measure)
		return prof_text(words);
	return prof_text(
		prof_table_printf(diagram->table, "%s (%s)", words,
				  prof_percent(prof_outline_share(diagram->outline, costs)).text));
}

static void add_columns(prof_table *table, const char *const *keys, size_t count)
{
	for (size_t i = 0; i < count; i++)
		prof_table_add_key(table, keys[i]);
}

static prof_value inclusive_label(const struct diagram *diagram, prof_id group)
{
	const struct prof_breakdown *functions = diagram->links->functions;
	prof_value words =
		label(diagram, functions->inclusive + group * diagram->outline->view->event_count);

	if (!prof_is_lower_bound(functions, group))
		return words;
	return prof_text(prof_table_printf(diagram->table, "≥%s", words.as.text));
}

static void add_box(struct diagram *diagram, prof_id group)
{
	const struct prof_outline *outline = diagram->outline;
	const struct prof_breakdown *functions = diagram->links->functions;
	struct prof_group about = prof_group_at(&functions->groups, group);
	size_t row = group * outline->view->event_count;
	prof_table *table = diagram->table;

	diagram->row_of[group] = (prof_id)table->rows.count;
	prof_table_add_row(table, (struct prof_row_style){0});
	prof_table_set(table, PROF_BOX_FUNCTION,
		       prof_text(prof_function_label(table, about.function, about.object)));
	prof_table_set(table, PROF_BOX_PLACE, prof_text(*about.file ? about.file : about.object));
	prof_table_set(table, PROF_BOX_INCLUSIVE, inclusive_label(diagram, group));
	prof_table_set(table, PROF_BOX_SELF, label(diagram, functions->self + row));
	prof_table_set(table, PROF_BOX_SHARE,
		       prof_real(fabs(prof_outline_share(outline, functions->inclusive + row))));
	prof_table_set(table, PROF_BOX_CYCLE,
		       prof_integer(functions->cycles ? functions->cycles[group] : 0));
}

static void add_boxes(struct diagram *diagram, bool all_are_subjects)
{
	static const char *const keys[] = {"function", "place", "inclusive",
					   "self",     "share", "cycle"};
	const struct prof_outline *outline = diagram->outline;

	add_columns(diagram->table, keys, PROF_COUNT(keys));
	for (prof_id i = PROF_ROOT; i != PROF_NONE; i = prof_outline_next(outline, i)) {
		const struct prof_branch *branch = &outline->branches.at[i];

		if (branch->function == PROF_NONE)
			continue;

		prof_id group = diagram->group_of[branch->function];

		if (diagram->row_of[group] == PROF_NONE)
			add_box(diagram, group);
		diagram->is_subject[group] |= all_are_subjects || branch->depth == 1;
	}
}

/* Between boxes that are there anyway, an arrow may be lighter than the threshold. */
static bool is_drawn(const struct diagram *diagram, size_t index)
{
	const struct prof_outline *outline = diagram->outline;
	const struct prof_link *link = &diagram->links->list.at[index];

	if (diagram->row_of[link->caller] == PROF_NONE ||
	    diagram->row_of[link->callee] == PROF_NONE ||
	    !(diagram->is_subject[link->caller] || diagram->is_subject[link->callee]))
		return false;
	return !link->has_costs ||
	       prof_metrics_reach(outline->metrics, prof_link_costs(diagram->links, index),
				  outline->view->totals, outline->request.threshold / 10);
}

static void add_arrows(const struct diagram *diagram)
{
	static const char *const keys[] = {"caller", "callee", "cost",
					   "calls",  "share",  "recursive"};
	const struct prof_links *links = diagram->links;
	prof_table *arrows = prof_table_new_inner(diagram->table);

	add_columns(arrows, keys, PROF_COUNT(keys));
	for (size_t i = 0; i < links->list.count; i++) {
		struct prof_link link = links->list.at[i];
		const int64_t *costs = prof_link_costs(links, i);

		if (!is_drawn(diagram, i))
			continue;
		prof_table_add_row(arrows, (struct prof_row_style){0});
		prof_table_set(arrows, PROF_ARROW_CALLER,
			       prof_integer(diagram->row_of[link.caller]));
		prof_table_set(arrows, PROF_ARROW_CALLEE,
			       prof_integer(diagram->row_of[link.callee]));
		prof_table_set(arrows, PROF_ARROW_COST,
			       link.has_costs ? label(diagram, costs) : prof_null());
		prof_table_set(arrows, PROF_ARROW_CALLS, prof_integer(link.count));
		prof_table_set(arrows, PROF_ARROW_SHARE,
			       prof_real(fabs(prof_outline_share(diagram->outline, costs))));
		prof_table_set(arrows, PROF_ARROW_RECURSIVE, prof_boolean(link.recursive));
	}
	prof_table_add_property(diagram->table, (struct prof_column){.key = PROF_ARROWS},
				prof_inner(arrows));
}

prof_error *prof_lay_out_diagram(prof_table *table, const struct prof_outline *outline,
				 const struct prof_links *links, const prof_options *opts)
{
	const struct prof_metrics *metrics = outline->metrics;
	struct diagram diagram = {.table = table, .outline = outline, .links = links};
	size_t groups = links->functions->groups.count;
	prof_error *err;

	if (!(err = prof_groups_of_functions(&diagram.group_of, links->functions)) &&
	    !(err = prof_new_ids(&diagram.row_of, groups)) &&
	    !(err = PROF_NEW(&diagram.is_subject, groups))) {
		prof_table_caption(table, "%s: %s", metrics->all.at[metrics->sort.at[0]].name,
				   label(&diagram, outline->view->totals).as.text);
		add_boxes(&diagram, !prof_option_given(opts, PROF_OPT_FUNCTION));
		add_arrows(&diagram);
	}
	free(diagram.group_of);
	free(diagram.row_of);
	free(diagram.is_subject);
	return err;
}
