/* A heap's allocation tree: under each function its callers, with their lines. */
#include "render/report/report.h"

static prof_error *write_nodes(struct prof_report *report, const struct prof_flame *flame)
{
	struct prof_page_writer *out = &report->out;
	int64_t *remainders;

	PROF_TRY(prof_flame_remainders(&remainders, flame));
	prof_page_key(out, "allocations");
	prof_page_open(out, '[');
	for (size_t i = 0; i < flame->tree.nodes.count; i++) {
		const struct prof_node *node = &flame->tree.nodes.at[i];

		prof_report_begin_node(report, flame, i);
		prof_page_spot(out, prof_flame_profile(flame, i), node->frame);
		if (node->cut)
			prof_report_costs(report, PROF_CURRENT, remainders + i * flame->tree.width);
		prof_page_close(out, ']');
	}
	prof_page_close(out, ']');
	free(remainders);
	return NULL;
}

prof_error *prof_report_allocations(struct prof_report *report)
{
	struct prof_tree_source source = {.view = prof_report_view(report)};
	struct prof_flame_limits limits = prof_report_flame_limits(report, source.view);
	struct prof_flame flame;

	if (!prof_is_heap(report->profile) || !source.view->has_stacks)
		return NULL;
	limits.frames = true;

	prof_error *err = prof_flame_build(&flame, &source, 1, PROF_BOTTOM_UP, limits);

	if (!err)
		err = write_nodes(report, &flame);
	prof_flame_clear(&flame);
	return err;
}
