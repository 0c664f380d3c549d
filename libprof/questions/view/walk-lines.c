/* Walking the lines and instructions of a function or a file. */
#include "libprof/analysis/annotate/instructions.h"
#include "libprof/analysis/hits/events.h"
#include "libprof/model/detail.h"
#include "libprof/questions/view/handle.h"

struct walk {
	struct prof_view_handle *handle;
	const struct prof_view *view;
	bool *sources, *functions; /* the flags of the choice */
	PROF_ARRAY(struct prof_range) cells;
	struct prof_line_choice choice;
	struct prof_call_groups callees;
};

/* A function's cells lie together, so this spares each later walk a pass over millions of them. */
static prof_error *find_runs(struct prof_view_handle *handle)
{
	const struct prof_view *view = &handle->selection.view;

	handle->runs.count = 0;
	for (uint32_t cell = 0; cell < view->cell_count; cell++) {
		prof_id function =
			prof_outermost_of_frame(view->profile, prof_view_frame(view, cell));

		if (!cell || PROF_LAST(&handle->runs)->function != function)
			PROF_TRY(PROF_APPEND(&handle->runs,
					     (struct prof_cell_run){function, {cell, 0}}));
		PROF_LAST(&handle->runs)->cells.count++;
	}
	return NULL;
}

static prof_error *prepare(struct prof_view_handle *handle)
{
	if (handle->texts)
		return NULL;
	PROF_TRY(find_runs(handle));
	prof_sources_clear(&handle->sources);
	PROF_TRY(prof_sources_find(&handle->sources, handle->selection.view.profile, handle->opts,
				   PROF_SOURCES_ANYWHERE));
	return PROF_NEW(&handle->texts, handle->sources.files.count);
}

static prof_error *choose_function(struct walk *walk, const prof_location *place)
{
	const prof_profile *profile = walk->view->profile;
	prof_id function = prof_function_at(profile, place);

	PROF_TRY(PROF_NEW(&walk->functions, profile->functions.count));
	for (size_t i = 0; i < profile->functions.count; i++)
		walk->functions[i] = profile->functions.at[i].outermost == function;
	PROF_TRY(PROF_RESERVE(&walk->cells, 1));
	for (size_t i = 0; i < walk->handle->runs.count; i++) {
		if (walk->handle->runs.at[i].function == function)
			PROF_TRY(PROF_APPEND(&walk->cells, walk->handle->runs.at[i].cells));
	}
	return NULL;
}

/* @walk must be closed even if this fails. */
static prof_error *open_walk(struct walk *walk, prof_view *view, const prof_location *place,
			     unsigned detail)
{
	*walk = (struct walk){.handle = prof_handle_of(view), .view = view};
	PROF_TRY(prof_require_kept(view->origin.profile, detail));
	PROF_TRY(prepare(walk->handle));

	const struct prof_sources *sources = &walk->handle->sources;
	prof_id file = prof_strings_find(&view->profile->strings, prof_span_of(place->file));

	PROF_TRY(PROF_NEW(&walk->sources, sources->files.count + 1));
	for (size_t i = 0; i < sources->files.count; i++)
		walk->sources[i] = place->function || sources->files.at[i].file == file;
	walk->sources[sources->files.count] = place->function;
	if (place->function)
		PROF_TRY(choose_function(walk, place));
	walk->choice =
		(struct prof_line_choice){walk->sources, walk->functions, .cells = walk->cells.at,
					  .range_count = walk->cells.count};
	return NULL;
}

static void close_walk(struct walk *walk)
{
	free(walk->sources);
	free(walk->functions);
	free(walk->cells.at);
	prof_call_groups_clear(&walk->callees);
}

static prof_error *list_calls(struct walk *walk, const struct prof_lines *lines,
			      struct prof_range calls)
{
	walk->callees.list.count = 0;
	for (size_t i = calls.first; i < calls.first + calls.count; i++) {
		const struct prof_line_call *call = &lines->calls.at[i];
		prof_call_group group = {
			prof_location_of_function(walk->view->profile, call->callee), call->count,
			call->has_costs ? call->inclusive : NULL};

		PROF_TRY(PROF_APPEND(&walk->callees.list, group));
	}
	return prof_point_at_groups(&walk->callees);
}

static prof_error *read_source(struct prof_view_handle *handle, const struct prof_lines *lines,
			       prof_id source)
{
	struct prof_source_text *text = &handle->texts[source];

	if (text->bytes || !handle->sources.files.at[source].found ||
	    prof_option_given(handle->opts, PROF_OPT_NO_SOURCE))
		return NULL;

	prof_error *err =
		prof_lines_read_source(text, lines, &handle->sources, source, handle->opts);

	if (err)
		prof_source_text_clear(text);
	return err;
}

static prof_error *describe_line(prof_line_info *info, struct walk *walk,
				 const struct prof_lines *lines, const struct prof_line *line)
{
	const prof_profile *profile = walk->view->profile;
	const struct prof_source_text *text = &walk->handle->texts[line->source];
	struct prof_frame frame = {.function = line->function,
				   .file = walk->handle->sources.files.at[line->source].file,
				   .line = line->number};

	if (line == lines->list.at || line[-1].source != line->source)
		PROF_TRY(read_source(walk->handle, lines, line->source));
	PROF_TRY(list_calls(walk, lines, line->calls));
	*info = (prof_line_info){.place = prof_location_of_frame(profile, frame),
				 .self = line->self,
				 .callees = walk->callees.pointers.at,
				 .callee_count = walk->callees.list.count,
				 .source = text->lines.at,
				 .source_line_count = text->lines.count};
	if (prof_is_coverage(profile)) {
		struct prof_coverage_events events = prof_coverage_events_of(profile);

		info->ran = prof_ran_word(prof_run_of(&events, line->self).ran);
	}
	return NULL;
}

prof_error *prof_view_each_line(prof_view *view, const prof_location *place,
				prof_line_visitor *visit, void *data)
{
	struct prof_lines lines = {0};
	prof_line_info info;
	struct walk walk;
	prof_error *err = open_walk(&walk, view, place, view->has_stacks ? 0 : PROF_KEEP_LINES);

	if (!err)
		err = prof_lines_collect(&lines, &walk.handle->selection, &walk.handle->sources,
					 walk.choice);
	for (size_t i = 0; !err && i < lines.list.count; i++) {
		if (!(err = describe_line(&info, &walk, &lines, &lines.list.at[i])))
			err = prof_visited(visit(data, &info));
	}
	prof_lines_clear(&lines);
	close_walk(&walk);
	return err;
}

prof_error *prof_view_each_instruction(prof_view *view, const prof_location *function,
				       prof_instruction_visitor *visit, void *data)
{
	struct prof_instructions instructions = {0};
	struct walk walk;
	prof_error *err = open_walk(&walk, view, function, PROF_KEEP_ADDRESSES);
	const struct prof_sources *sources = &walk.handle->sources;

	if (!err)
		err = prof_instructions_collect(&instructions, view, sources, walk.choice,
						walk.handle->opts);
	prof_instructions_sort_by_address(&instructions);
	for (size_t i = 0; !err && i < instructions.list.count; i++) {
		const struct prof_instruction *at = &instructions.list.at[i];
		struct prof_frame frame = {.function = at->function,
					   .file = at->source < sources->files.count
							   ? sources->files.at[at->source].file
							   : PROF_NO_TEXT,
					   .line = at->line,
					   .address = at->address};
		prof_instruction_info info = {prof_location_of_frame(view->profile, frame),
					      at->self, at->text};

		err = prof_visited(visit(data, &info));
	}
	prof_instructions_clear(&instructions);
	close_walk(&walk);
	return err;
}
