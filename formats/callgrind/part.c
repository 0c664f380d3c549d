/* Beginning a part, and checking at its end that all of it was there. */
#include "formats/callgrind/reader.h"

#include <inttypes.h>

static int64_t sum_so_far(const struct callgrind_reader *reader, size_t column)
{
	const struct prof_reach *reach =
		&reader->builder->reach.at[reader->part.columns.at[column]];

	return reach->above + reach->below;
}

static void apply_long_names(struct part *part, prof_profile *profile)
{
	for (size_t i = 0; i < part->long_names.count; i++) {
		prof_id event =
			prof_find_event(profile, prof_span_of(part->long_names.at[i].event));

		if (event != PROF_NONE)
			profile->events.at[event].description = part->long_names.at[i].text;
	}
	part->long_names.count = 0;
}

prof_error *prof_callgrind_begin_part(struct callgrind_reader *reader)
{
	prof_builder *builder = reader->builder;
	struct part *part = &reader->part;
	unsigned positions = (1U << part->layout.position_count) - 1;

	if (!part->columns.count)
		return prof_fail(PROF_ERR_SYNTAX, "the header has no \"events:\" line");
	if (reader->command.failure)
		return prof_no_memory();
	PROF_TRY(prof_intern(builder, prof_span_of(prof_sink_text(&reader->command)),
			     &builder->labels.command));
	PROF_TRY(prof_builder_begin(builder));
	PROF_TRY(prof_builder_set_shape(builder, reader->producer == BY_XTREE));
	for (size_t i = 0; i < part->descriptions.count; i++)
		PROF_TRY(prof_builder_describe(builder, part->descriptions.at[i]));
	part->before.count = 0;
	for (size_t column = 0; column < part->columns.count; column++)
		PROF_TRY(PROF_APPEND(&part->before, sum_so_far(reader, column)));
	part->layout.column_count = part->columns.count;
	part->unfit_forms = RELATIVE_FIELDS(ALL_POSITIONS & ~positions) | MISSING_FIELDS(positions);
	part->needs_positions = prof_keeps_positions(builder->profile);
	if (part->line_field < MOST_POSITIONS)
		builder->profile->folded |= PROF_KEEP_LINES & ~builder->profile->kept;
	if (part->address_field < MOST_POSITIONS)
		builder->profile->folded |= PROF_KEEP_ADDRESSES & ~builder->profile->kept;
	reader->names.expands_contexts = reader->producer == BY_CALLGRIND;
	reader->names.strips_ordinals = reader->producer == BY_UNKNOWN;
	part->has_begun = true;
	return reader->producer == BY_XDEBUG ? prof_records_begin(&reader->records, builder) : NULL;
}

bool prof_callgrind_awaits_trailer(const struct callgrind_reader *reader)
{
	if (reader->part.has_trailer || reader->producer == BY_UNKNOWN)
		return false;
	return reader->producer != BY_CACHEGRIND || !reader->names.uses_ids;
}

static prof_error *check_totals(const struct callgrind_reader *reader, bool at_end)
{
	const struct part *part = &reader->part;
	struct prof_input *in = reader->in;

	for (size_t column = 0; column < part->stated.count; column++) {
		const char *event =
			reader->builder->profile->events.at[part->columns.at[column]].name;
		int64_t sum = sum_so_far(reader, column) - part->before.at[column];
		int64_t stated = part->stated.at[column];

		if (part->has_summary_ahead ? sum >= stated : sum == stated)
			continue;
		if (at_end && in->unterminated && !part->has_summary_ahead)
			return prof_input_cut(in, "the file ends inside its totals");
		return prof_input_flaw(in,
				       "the costs add up to %" PRId64
				       " %s, but the file says %" PRId64 ": lines may be missing",
				       sum, event, stated);
	}
	return NULL;
}

prof_error *prof_callgrind_end_part(struct callgrind_reader *reader, bool at_end)
{
	struct part *part = &reader->part;
	bool ends_in_summary = reader->producer == BY_CACHEGRIND || reader->producer == BY_XDEBUG;
	const char *trailer = ends_in_summary ? "summary:" : "totals:";

	if (!part->has_begun)
		PROF_TRY(prof_callgrind_begin_part(reader));
	if (prof_callgrind_awaits_trailer(reader))
		PROF_TRY(prof_input_cut(reader->in, "the %s ends without its \"%s\" line",
					at_end ? "profile" : "part before this line", trailer));
	else if (!reader->builder->merges_by_union)
		PROF_TRY(check_totals(reader, at_end));
	PROF_TRY(prof_records_end(&reader->records, reader->builder,
				  (struct prof_columns){part->columns.at, part->columns.count},
				  !part->has_trailer));
	apply_long_names(part, reader->builder->profile);
	part->descriptions.count = part->stated.count = 0;
	part->has_begun = part->has_trailer = part->has_summary_ahead = false;
	part->has_made_up_counts = false;
	reader->builder->labels.trigger = PROF_NO_TEXT;
	return NULL;
}
