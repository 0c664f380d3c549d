/* The flame graph, from either end of the stacks. */
#include "render/report/report.h"

#define FLAME_KILOBYTES 1200
#define MOST_FLAME_DEPTH 300
#define LEAST_FLAME_SHARE 1e-6
#define LARGE_CELL_COUNT 20000

static void write_differences(struct prof_report *report, const int64_t *old, const int64_t *now)
{
	prof_page_open(&report->out, '[');
	for (size_t i = 0; i < report->metrics.count; i++) {
		const struct prof_subject *subject = &report->subject;
		size_t metric = report->metrics.at[i];

		prof_page_value(
			&report->out,
			prof_change_between(prof_subject_value(subject, PROF_BASELINE, metric, old),
					    prof_subject_value(subject, PROF_CURRENT, metric, now))
				.difference);
	}
	prof_page_close(&report->out, ']');
}

static void write_node(struct prof_report *report, const struct prof_flame *flame, size_t index)
{
	const int64_t *costs = prof_node_costs(&flame->tree, PROF_CURRENT, index);

	prof_report_begin_node(report, flame, index);
	prof_report_costs(report, PROF_CURRENT, costs);
	if (report->baseline) {
		const int64_t *old = prof_node_costs(&flame->tree, PROF_BASELINE, index);

		prof_report_costs(report, PROF_BASELINE, old);
		write_differences(report, old, costs);
	}
	prof_page_close(&report->out, ']');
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
}

/* What was left out of either graph. */
struct omissions {
	bool small_frames, deep_frames;
};

static void write_flame(struct prof_report *report, const char *key, const struct prof_flame *flame,
			struct omissions *omissions)
{
	prof_page_key(&report->out, key);
	prof_page_open(&report->out, '[');
	for (size_t i = 0; i < flame->tree.nodes.count; i++) {
		write_node(report, flame, i);
		omissions->small_frames |= flame->tree.nodes.at[i].cut;
	}
	omissions->deep_frames |= flame->too_deep;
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

static prof_error *tell_omissions(struct prof_report *report, struct omissions omissions)
{
	if (omissions.small_frames)
		PROF_TRY(prof_report_fold(report, "flame",
					  "The flame graph leaves out its smallest frames; those "
					  "that lead to them include their costs."));
	if (!omissions.deep_frames)
		return NULL;
	return prof_report_fold(report, "flame", "The flame graph is cut off at %d levels.",
				MOST_FLAME_DEPTH);
}

prof_error *prof_report_flames(struct prof_report *report)
{
	static const char *const keys[] = {
		[PROF_TOP_DOWN] = "topDown", [PROF_BOTTOM_UP] = "bottomUp"};
	struct prof_page_writer *out = &report->out;
	struct omissions omissions = {0};

	if (!report->flame_count)
		return NULL;
	prof_page_key(out, "flames");
	prof_page_open(out, '{');
	prof_page_member(out, "estimate", prof_text(prof_subject_estimate(&report->subject)));
	for (size_t direction = 0; direction < PROF_MIN(report->flame_count, PROF_COUNT(keys));
	     direction++)
		write_flame(report, keys[direction], &report->flames[direction], &omissions);
	PROF_TRY(write_libraries(report));
	prof_page_close(out, '}');
	return tell_omissions(report, omissions);
}

static struct prof_flame_limits limits_of(const struct prof_report *report)
{
	size_t nodes = prof_report_room(report, FLAME_KILOBYTES, report->baseline ? 3 : 1);
	bool is_large = report->subject.stacks[PROF_CURRENT]->cell_count > LARGE_CELL_COUNT;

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

	for (size_t side = 0; side < subject->side_count; side++)
		knows_calls |= prof_knows_calls(prof_subject_view(subject, side));
	if (prof_is_coverage(report->profile) || !(report->baseline || knows_calls))
		return NULL;
	PROF_TRY(prof_subject_expand(subject));
	report->flame_count = knows_calls ? 2 : 1;
	for (enum prof_direction direction = 0; direction < report->flame_count; direction++)
		PROF_TRY(prof_subject_flame(&report->flames[direction], subject, direction,
					    limits_of(report)));
	return NULL;
}
