/* Tables of inputs, each with the model that it must give, spelt out as text. */
#ifndef PROF_TESTS_READING_H
#define PROF_TESTS_READING_H

#include "libprof/base/sink.h"
#include "libprof/model/profile.h"
#include "tests/unit/support.h"

#include <inttypes.h>
#include <stdio.h>

struct reading {
	const char *why, *input;
	/*
	 * Snapshots between " | ", each of "place=costs", "site->targetxCOUNT=costs" for a call and
	 * "source~>target=taken/executed" for a jump. A place is
	 * "object!function@file:line#address" without its unknown parts, and a stack is places
	 * between '<', innermost first. NULL if the input is to be refused.
	 */
	const char *model;
	const char *message; /* part of the error or the warning; NULL if there must be none */
};

static inline void spell_frame(struct prof_sink *out, const prof_profile *profile, prof_id id)
{
	const struct prof_frame *frame = &profile->frames.at[id];
	prof_id object = profile->functions.at[frame->function].object;

	if (object != PROF_NO_TEXT)
		prof_printf(out, "%s!", prof_string(profile, object));
	prof_put(out, prof_function_name(profile, frame->function));
	if (frame->file != PROF_NO_TEXT)
		prof_printf(out, "@%s", prof_string(profile, frame->file));
	if (frame->line)
		prof_printf(out, ":%" PRIu32, frame->line);
	if (frame->address)
		prof_printf(out, "#%" PRIx64, frame->address);
}

static inline void spell_costs(struct prof_sink *out, const prof_profile *profile,
			       const int64_t *costs)
{
	for (size_t event = 0; event < profile->events.count; event++)
		prof_printf(out, "%c%" PRId64, event ? ',' : '=', costs[event]);
	prof_put_char(out, ' ');
}

static inline void spell_key(struct prof_sink *out, const prof_profile *profile, prof_id key)
{
	if (!profile->has_stacks)
		spell_frame(out, profile, key);
	for (; profile->has_stacks && key != PROF_NONE; key = profile->stacks.at[key].caller) {
		spell_frame(out, profile, profile->stacks.at[key].frame);
		prof_put(out, profile->stacks.at[key].depth > 1 ? "<" : "");
	}
}

static inline void spell_snapshot(struct prof_sink *out, const prof_profile *profile, size_t index)
{
	const struct prof_snapshot *snapshot = &profile->snapshots.at[index];

	for (size_t i = snapshot->cells.first, n = snapshot->cells.count; n--; i++) {
		spell_key(out, profile, profile->cell_keys.at[i]);
		spell_costs(out, profile, prof_cell_costs(profile, i));
	}
	for (size_t i = snapshot->calls.first, n = snapshot->calls.count; n--; i++) {
		spell_frame(out, profile, profile->calls.at[i].site);
		prof_put(out, "->");
		spell_frame(out, profile, profile->calls.at[i].target);
		prof_printf(out, "x%" PRId64, profile->calls.at[i].count);
		spell_costs(out, profile, prof_call_costs(profile, i));
	}
	for (size_t i = snapshot->jumps.first, n = snapshot->jumps.count; n--; i++) {
		spell_frame(out, profile, profile->jumps.at[i].source);
		prof_put(out, "~>");
		spell_frame(out, profile, profile->jumps.at[i].target);
		prof_printf(out, "=%" PRId64 "/%" PRId64 " ", profile->jumps.at[i].taken,
			    profile->jumps.at[i].executed);
	}
	if (!snapshot->detailed) {
		prof_put(out, "total");
		spell_costs(out, profile, prof_snapshot_totals(profile, index));
	}
}

static inline const char *spell_model(struct prof_sink *out, const prof_profile *profile)
{
	for (size_t i = 0; i < profile->snapshots.count; i++) {
		prof_put(out, i ? "| " : "");
		spell_snapshot(out, profile, i);
	}
	out->size -= out->size > 0;
	return prof_sink_text(out);
}

static inline void check_readings(const struct reading *rows, size_t count)
{
	for (const struct reading *row = rows; row < rows + count; row++) {
		struct prof_sink text = {0};
		prof_profile *profile;
		prof_error *err =
			prof_read_memory(&profile, "in", row->input, strlen(row->input), NULL);
		const char *model = err ? "(refused)" : spell_model(&text, profile);
		const char *message = err                       ? prof_error_message(err)
				      : profile->warnings.count ? profile->warnings.at[0]
								: "";

		if (strcmp(model, row->model ? row->model : "(refused)") != 0)
			fail_msg("%s:\n got  %s\n want %s\n %s", row->why, model,
				 row->model ? row->model : "(refused)", message);
		if (row->message ? !strstr(message, row->message) : *message != '\0')
			fail_msg("%s: the message is \"%s\"", row->why, message);
		prof_error_free(err);
		prof_profile_free(profile);
		free(text.bytes);
	}
}

#endif
