/* The flame graph, from either end of the stacks. */
#include "render/report/report.h"

#define FLAME_KILOBYTES 1200
#define MOST_FLAME_DEPTH 300
#define LEAST_FLAME_SHARE 1e-6
#define LARGE_CELL_COUNT 20000

struct box {
	const struct prof_flame *flame;
	size_t node;
};

static struct prof_change change_of_box(const struct prof_report *report, size_t metric,
					const void *item)
{
	const struct box *box = item;

	return prof_box_change(box->flame, &report->subject, box->node, metric);
}

static void write_node(struct prof_report *report, const struct prof_flame *flame, size_t index)
{
	struct prof_page_writer *out = &report->out;

	prof_report_begin_node(report, flame, index);
	if (report->baseline) {
		prof_report_costs(report, PROF_BASELINE,
				  prof_node_costs(&flame->tree, PROF_BASELINE, index));
		prof_page_open(out, '[');
		prof_page_value(
			out, prof_boolean(prof_box_is_of_function(flame, &report->subject, index)));
		prof_report_change(report, change_of_box, &(struct box){flame, index});
		prof_page_close(out, ']');
	}
	prof_page_close(out, ']');
}

void prof_report_begin_node(struct prof_report *report, const struct prof_flame *flame,
			    size_t index)
{
	const struct prof_node *node = &flame->tree.nodes.at[index];
	struct prof_page_writer *out = &report->out;

	prof_page_open(out, '[');
	prof_page_id(out, node->parent);
	prof_page_id(out,
		     prof_page_function(out, prof_flame_profile(flame, index), node->function));
	prof_page_value(out, prof_boolean(node->cut));
	prof_report_costs(report, PROF_CURRENT, prof_node_costs(&flame->tree, PROF_CURRENT, index));
}

static void write_flame(struct prof_report *report, const char *key, const struct prof_flame *flame)
{
	prof_page_key(&report->out, key);
	prof_page_open(&report->out, '[');
	for (size_t i = 0; i < flame->tree.nodes.count; i++)
		write_node(report, flame, i);
	prof_page_close(&report->out, ']');
}

/* The places of the functions that are a library's. */
static prof_error *write_libraries(struct prof_report *report)
{
	struct prof_page_writer *out = &report->out;
	const prof_profile *profile = report->flames[0].profiles[PROF_CURRENT];
	bool *is_written;

	PROF_TRY(PROF_NEW(&is_written, profile->functions.count));
	prof_page_key(out, "libraries");
	prof_page_open(out, '[');
	for (size_t direction = 0; direction < report->flame_count; direction++) {
		const struct prof_flame *flame = &report->flames[direction];

		for (size_t i = 0; i < flame->tree.nodes.count; i++) {
			prof_id function = flame->tree.nodes.at[i].function;

			if (!prof_flame_in_library(flame, i) || is_written[function])
				continue;
			is_written[function] = true;
			prof_page_id(out, prof_page_function(out, profile, function));
		}
	}
	prof_page_close(out, ']');
	free(is_written);
	return NULL;
}

prof_error *prof_report_flames(struct prof_report *report)
{
	static const char *const keys[] = {
		[PROF_TOP_DOWN] = "topDown", [PROF_BOTTOM_UP] = "bottomUp"};
	struct prof_page_writer *out = &report->out;
	bool too_deep = false;

	if (!report->flame_count)
		return NULL;
	report->has_flames = true;
	PROF_TRY(prof_subject_compare_functions(&report->subject));
	prof_page_key(out, "flames");
	prof_page_open(out, '{');
	prof_page_member(out, "estimate", prof_text(prof_subject_estimate(&report->subject)));
	for (size_t direction = 0; direction < PROF_MIN(report->flame_count, PROF_COUNT(keys));
	     direction++) {
		write_flame(report, keys[direction], &report->flames[direction]);
		too_deep |= report->flames[direction].too_deep;
	}
	PROF_TRY(write_libraries(report));
	prof_page_close(out, '}');
	if (!too_deep)
		return NULL;
	return prof_remark(&report->remarks, PROF_REMARK_OMISSION, "flame",
			   "The flame graph is cut off at %d levels.", MOST_FLAME_DEPTH);
}

struct prof_flame_limits prof_report_flame_limits(const struct prof_report *report,
						  const struct prof_view *stacks)
{
	size_t nodes = prof_report_room(report, FLAME_KILOBYTES, report->baseline ? 3 : 1);
	bool is_large = stacks->cell_count > LARGE_CELL_COUNT;

	/* A large tree has enough great nodes to fill the room, so small ones stay closed. */
	return (struct prof_flame_limits){.nodes = nodes,
					  .depth = MOST_FLAME_DEPTH,
					  .share =
						  is_large ? 1 / (double)nodes : LEAST_FLAME_SHARE};
}

prof_error *prof_report_build_flames(struct prof_report *report)
{
	struct prof_subject *subject = &report->subject;
	bool knows_calls = false;

	report->flame_count = 0;
	for (size_t side = 0; side < subject->side_count; side++)
		knows_calls |= prof_knows_calls(prof_subject_view(subject, side));
	if (prof_is_coverage(report->profile) || !(report->baseline || knows_calls))
		return NULL;
	PROF_TRY(prof_subject_expand(subject));
	report->flame_count = knows_calls ? 2 : 1;
	for (enum prof_direction direction = 0; direction < report->flame_count; direction++)
		PROF_TRY(prof_subject_flame(
			&report->flames[direction], subject, direction,
			prof_report_flame_limits(report, subject->stacks[PROF_CURRENT])));
	return NULL;
}
