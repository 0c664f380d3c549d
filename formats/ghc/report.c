/* The .prof file of +RTS -p, -P, -pa and -pj. */
#include "formats/ghc/report.h"

#include "formats/format.h"
#include "formats/input/json.h"

#include <inttypes.h>

static bool is_json(struct prof_span head)
{
	return prof_json_head_has(head, "\"rts_arguments\"") ||
	       prof_json_head_has(head, "\"cost_centres\"");
}

static enum prof_bid report_bid(struct prof_span head)
{
	return is_json(head) || prof_span_find(prof_head_first_line(head), GHC_REPORT_TITLE)
		       ? PROF_BID_CERTAIN
		       : PROF_BID_NO;
}

static prof_error *declare_events(const struct ghc_report *report, prof_id *events)
{
	prof_builder *builder = report->builder;

	PROF_TRY(prof_declare_ghc_ticks(builder, (uint64_t)report->tick_microseconds * 1000,
					&events[GHC_TICKS]));
	PROF_TRY(prof_builder_event(builder, prof_span_of("alloc"), "bytes", PROF_FLOW,
				    &events[GHC_ALLOC]));
	return prof_builder_event(builder, prof_span_of("entries"), "", PROF_FLOW,
				  &events[GHC_ENTRIES]);
}

static prof_error *add_nodes(const struct ghc_report *report, prof_id *stack_of_node, int64_t *sums)
{
	prof_builder *builder = report->builder;
	prof_id events[GHC_FIGURES];

	PROF_TRY(declare_events(report, events));
	PROF_TRY(prof_builder_begin(builder));
	for (size_t i = 0; i < report->nodes.count; i++) {
		const struct ghc_node *node = &report->nodes.at[i];
		prof_id caller =
			node->parent == PROF_NONE ? PROF_NONE : stack_of_node[node->parent];

		PROF_TRY(prof_intern_stack(builder, node->frame, caller, &stack_of_node[i]));
		/* -pj and -pa list the CAF of every module that was linked. */
		if (prof_all_zero(node->figures, GHC_FIGURES))
			continue;
		for (size_t figure = 0; figure < GHC_FIGURES; figure++)
			PROF_TRY(prof_builder_add_one(builder, stack_of_node[i], events[figure],
						      node->figures[figure]));
		prof_add_costs(sums, node->figures, GHC_TOTALS);
	}
	return NULL;
}

/* The text has no mark at its end, so this is what tells of a cut between two rows. */
static prof_error *check_totals(const struct ghc_report *report, const int64_t *sums)
{
	for (size_t figure = 0; figure < GHC_TOTALS; figure++) {
		if (sums[figure] != report->totals[figure])
			return prof_input_flaw(
				report->in,
				"cut short or damaged: the tree's %s come to %" PRId64
				", but the header says %" PRId64,
				figure == GHC_ALLOC ? "bytes" : "ticks", sums[figure],
				report->totals[figure]);
	}
	return NULL;
}

static prof_error *report_read(prof_builder *builder, struct prof_input *in)
{
	struct ghc_report report = {.builder = builder, .in = in};
	int64_t sums[GHC_TOTALS] = {0};
	prof_id *stack_of_node = NULL;
	prof_error *err;

	if ((err = prof_builder_set_shape(builder, true)) ||
	    (err = is_json(prof_input_head(in)) ? prof_ghc_read_json(&report)
						: prof_ghc_read_text(&report)))
		goto done;
	in->line = 0;
	if ((err = prof_new_ids(&stack_of_node, report.nodes.count)) ||
	    (err = add_nodes(&report, stack_of_node, sums)))
		goto done;
	if (report.is_estimate)
		builder->profile->estimate = "scaled from rounded percentages; +RTS -P is exact";
	else if (!in->said_cut)
		err = check_totals(&report, sums);
done:
	free(stack_of_node);
	free(report.nodes.at);
	return err;
}

const struct prof_format prof_format_ghc_prof = {
	.info = {.name = "ghc-prof"},
	.bid = report_bid,
	.read = report_read,
};
