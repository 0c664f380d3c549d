#include "formats/callgrind/write/common.h"

#include "formats/remarks.h"
#include "libprof/base/keys.h"

/* Count, for each description of the first slice, the slices from there on that have it too. */
static prof_error *count_descriptions(struct prof_tally *counts, const struct prof_export *job,
				      struct prof_range slices)
{
	for (uint32_t i = 0; i < slices.count; i++) {
		struct prof_range lines = prof_export_snapshot(job, slices.first + i)->descriptions;

		for (size_t line = lines.first; line < lines.first + (size_t)lines.count; line++) {
			prof_id row;

			PROF_TRY(prof_tally_row(counts, job->profile->descriptions.at[line], &row));
			if (*prof_tally_sums(counts, row) == i)
				++*prof_tally_sums(counts, row);
		}
	}
	return NULL;
}

prof_error *prof_put_descriptions(const struct prof_export *job, struct prof_range slices)
{
	const struct prof_snapshot *first = prof_export_snapshot(job, slices.first);
	struct prof_tally counts = {.width = 1};
	prof_error *err = count_descriptions(&counts, job, slices);

	for (size_t i = 0; i < first->descriptions.count && !err; i++) {
		prof_id text = job->profile->descriptions.at[first->descriptions.first + i];

		if (*prof_tally_sums(&counts, prof_keys_find(&counts.keys, text)) != slices.count ||
		    !prof_is_plain_description(prof_string(job->profile, text)) ||
		    strcmp(prof_string(job->profile, text), PROF_MADE_UP_COUNTS) == 0)
			continue;
		prof_put(job->out, "desc: ");
		prof_put_name(job->out, prof_string(job->profile, text));
		prof_put_char(job->out, '\n');
	}
	prof_tally_clear(&counts);
	if (job->view.unit_suffix)
		prof_printf(job->out, "desc: Spacetime: costs are amount%s over the whole run\n",
			    job->view.unit_suffix);
	else if (slices.count > 1)
		prof_printf(job->out, "desc: Merged: the sum of %u parts\n", slices.count);
	else if (prof_is_heap(job->profile) && job->view.origin.snapshot_count > 1 &&
		 !prof_was_read_as(job->profile, "callgrind"))
		prof_printf(job->out, "desc: Snapshot: %zu\n",
			    job->view.origin.number + slices.first);
	return err;
}

const char *prof_name_as_read(const char *name)
{
	for (struct prof_span rest = prof_span_of(name); rest.size; name = rest.at) {
		uint32_t character = prof_utf8_next(&rest);

		if (character != ' ' && !prof_is_control(character))
			return name;
	}
	return PROF_UNKNOWN_NAME;
}

void prof_put_events_line(const struct prof_export *job)
{
	prof_put(job->out, "events:");
	for (size_t i = 0; i < job->events.count; i++) {
		prof_put_char(job->out, ' ');
		prof_put_word(job->out, job->profile->events.at[job->events.at[i]].name);
	}
	prof_put_char(job->out, '\n');
}

prof_error *prof_sum_slices(int64_t **out, const struct prof_export *job, struct prof_range slices)
{
	const struct prof_view *view = &job->view;

	if (!(*out = prof_zeroed(view->event_count, sizeof **out)))
		return prof_no_memory();
	if (slices.count == view->slices.count && !prof_is_heap(job->profile)) {
		prof_add_costs(*out, view->totals, view->event_count);
		return NULL;
	}
	for (size_t i = 0; i < slices.count; i++) {
		struct prof_range cells = view->slices.at[slices.first + i].cells;

		for (size_t cell = cells.first; cell < cells.first + (size_t)cells.count; cell++)
			prof_add_costs(*out, prof_view_costs(view, cell), view->event_count);
	}
	return NULL;
}

void prof_put_totals_line(const struct prof_export *job, const char *key, const int64_t *totals)
{
	prof_printf(job->out, "%s:", key);
	for (size_t i = 0; i < job->events.count; i++) {
		prof_put_char(job->out, ' ');
		prof_put_integer(job->out, totals[job->events.at[i]]);
	}
	prof_put_char(job->out, '\n');
}
