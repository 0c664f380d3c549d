#include "libprof/analysis/annotate/lines.h"

#include "libprof/base/number.h"

/* Until they are sorted, lines and calls lie in the order of their sums. */
struct collector {
	struct prof_lines *lines;
	struct prof_selection *selection;
	const struct prof_view *view;
	const struct prof_sources *sources;
	struct prof_line_choice choice;
};

/* The key of the line of @frame, or false if that is not to be collected. */
static bool line_key(const struct collector *collector, prof_id frame, uint64_t *key)
{
	const struct prof_frame *place = &collector->view->profile->frames.at[frame];
	struct prof_line_choice choice = collector->choice;

	if (choice.functions && !choice.functions[place->function])
		return false;

	prof_id source = prof_source_of(collector->sources, frame);

	*key = prof_pair(source, place->line);
	return source != PROF_NONE && (!choice.sources || choice.sources[source]);
}

/* Sets *@line to PROF_NONE if it is not to be collected. */
static prof_error *add_line(const struct collector *collector, prof_id frame, prof_id *line)
{
	struct prof_lines *lines = collector->lines;
	uint64_t key;

	*line = PROF_NONE;
	if (!line_key(collector, frame, &key))
		return NULL;

	struct prof_line met = {.number = (uint32_t)key,
				.source = (prof_id)(key >> 32),
				.function =
					prof_outermost_of_frame(collector->view->profile, frame)};

	if (collector->choice.by_function) {
		prof_id place;

		PROF_TRY(prof_keys_add(&lines->places, key, &place));
		key = prof_pair(place, met.function);
	}
	PROF_TRY(prof_tally_row(&lines->line_sums, key, line));
	if (*line == lines->list.count)
		return PROF_APPEND(&lines->list, met);
	lines->list.at[*line].is_shared |= lines->list.at[*line].function != met.function;
	return NULL;
}

static prof_error *add_cells(const struct collector *collector, struct prof_range cells)
{
	const struct prof_view *view = collector->view;
	prof_id line;

	for (size_t cell = cells.first; cell < cells.first + cells.count; cell++) {
		PROF_TRY(add_line(collector, prof_view_frame(view, cell), &line));
		if (line != PROF_NONE)
			prof_add_costs(prof_tally_sums(&collector->lines->line_sums, line),
				       prof_view_costs(view, cell), view->event_count);
	}
	return NULL;
}

/* Sets *@call to PROF_NONE if its line is not to be collected. */
static prof_error *add_call(const struct collector *collector, prof_id site, prof_id target,
			    prof_id *call)
{
	struct prof_lines *lines = collector->lines;
	prof_id callee = prof_outermost_of_frame(collector->view->profile, target), line;

	*call = PROF_NONE;
	PROF_TRY(add_line(collector, site, &line));
	if (line == PROF_NONE)
		return NULL;
	PROF_TRY(prof_tally_row(&lines->call_sums, prof_pair(line, callee), call));
	if (*call < lines->calls.count)
		return NULL;
	return PROF_APPEND(&lines->calls, (struct prof_line_call){.line = line, .callee = callee});
}

static prof_error *add_calls_of_stacks(const struct collector *collector)
{
	struct prof_lines *lines = collector->lines;
	const struct prof_stack_walk *walk;
	prof_error *err = NULL;
	prof_id *counted, call;

	PROF_TRY(prof_selection_walk(&walk, collector->selection));
	PROF_TRY(PROF_NEW(&counted, walk->tree.rows.count));
	for (size_t row = 0; !err && row < walk->tree.rows.count; row++) {
		prof_id site = prof_stack_walk_site(walk, row);

		if (site == PROF_NONE ||
		    (err = add_call(collector, site, walk->tree.rows.at[row].frame, &call)) ||
		    call == PROF_NONE)
			continue;
		lines->calls.at[call].has_costs = true;
		lines->calls.at[call].count += prof_stack_tree_calls(&walk->tree, row).count;
		err = prof_stack_walk_count(walk, row, prof_tally_sums(&lines->call_sums, call),
					    &counted[call]);
	}
	free(counted);
	return err;
}

/*
 * Whether a call cannot be on a stack twice, so that its recorded cost counts nothing twice.
 * Recursion levels tell that; @graph is for a profile that has none, or has merged functions.
 */
static bool is_once_a_stack(const struct prof_view *view, const struct prof_graph *graph,
			    size_t call)
{
	const prof_profile *profile = view->profile;

	if (graph && prof_graph_leaves(graph, call))
		return true;

	prof_id caller = profile->frames.at[view->calls[call].site].function;
	prof_id callee = profile->frames.at[view->calls[call].target].function;

	return caller != callee && profile->has_recursion_levels &&
	       (prof_is_first_level(profile, caller) || prof_is_first_level(profile, callee));
}

static prof_error *add_recorded_call(const struct collector *collector,
				     const struct prof_graph *graph, size_t index)
{
	const struct prof_view *view = collector->view;
	struct prof_lines *lines = collector->lines;
	prof_id id;

	PROF_TRY(add_call(collector, view->calls[index].site, view->calls[index].target, &id));
	if (id == PROF_NONE)
		return NULL;
	PROF_TRY(prof_add_costs_checked(&lines->calls.at[id].count, &view->calls[index].count, 1));
	if (!is_once_a_stack(view, graph, index))
		return NULL;
	lines->calls.at[id].has_costs = true;
	return prof_add_costs_checked(prof_tally_sums(&lines->call_sums, id),
				      prof_view_call_costs(view, index), view->event_count);
}

static prof_error *add_recorded_calls(const struct collector *collector)
{
	const struct prof_view *view = collector->view;
	const struct prof_graph *graph = NULL;

	if (view->call_count && (!view->profile->has_recursion_levels || view->profile->nesting))
		PROF_TRY(prof_selection_graph(&graph, collector->selection));
	for (size_t i = 0; i < view->call_count; i++)
		PROF_TRY(add_recorded_call(collector, graph, i));
	return NULL;
}

static prof_error *add_jump(const struct collector *collector, struct prof_jump jump)
{
	const struct prof_frame *frames = collector->view->profile->frames.at;
	struct prof_lines *lines = collector->lines;
	struct prof_line_jump sum = {.target = jump.target};
	uint64_t key;

	if (!line_key(collector, jump.source, &key) ||
	    (sum.line = prof_keys_find(&lines->line_sums.keys, key)) == PROF_NONE)
		return NULL;
	/* How the compiler laid out one line is of no interest. */
	if (!jump.executed && frames[jump.source].line == frames[jump.target].line &&
	    frames[jump.source].file == frames[jump.target].file)
		return NULL;
	sum.taken = jump.taken;
	sum.executed = jump.executed;
	return PROF_APPEND(&lines->jumps, sum);
}

static prof_error *add_jumps(const struct collector *collector)
{
	const struct prof_view *view = collector->view;

	for (size_t slice = 0; slice < view->slices.count; slice++) {
		struct prof_range jumps =
			view->profile->snapshots.at[view->slices.at[slice].snapshot].jumps;

		for (size_t i = jumps.first; i < jumps.first + jumps.count; i++)
			PROF_TRY(add_jump(collector, view->profile->jumps.at[i]));
	}
	return NULL;
}

static int by_place(const void *first, const void *second, void *unused)
{
	const struct prof_line *a = first, *b = second;

	(void)unused;
	if (a->source == b->source && a->number == b->number)
		return PROF_ORDER(a->function, b->function);
	return PROF_ORDER(prof_pair(a->source, a->number), prof_pair(b->source, b->number));
}

static int by_line_and_cost(const void *first, const void *second, void *view)
{
	const struct prof_line_call *a = first, *b = second;
	size_t event = ((const struct prof_view *)view)->event;

	if (a->line != b->line)
		return PROF_ORDER(a->line, b->line);
	if (a->inclusive[event] != b->inclusive[event])
		return PROF_ORDER(b->inclusive[event], a->inclusive[event]);
	return PROF_ORDER(a->callee, b->callee);
}

static int by_line_and_target(const void *first, const void *second, void *profile)
{
	const struct prof_line_jump *a = first, *b = second;
	const struct prof_frame *frames = ((const prof_profile *)profile)->frames.at;

	if (a->line != b->line)
		return PROF_ORDER(a->line, b->line);
	if (!a->executed != !b->executed)
		return a->executed ? -1 : 1;
	return PROF_ORDER(prof_pair(frames[a->target].file, frames[a->target].line),
			  prof_pair(frames[b->target].file, frames[b->target].line));
}

static void extend(struct prof_range *range, size_t index)
{
	if (!range->count++)
		range->first = (uint32_t)index;
}

/* Sort the lines, and renumber the calls and jumps that point at them. */
static prof_error *sort_lines(struct prof_lines *lines)
{
	prof_id *moved;

	PROF_TRY(PROF_NEW(&moved, lines->list.count));
	for (size_t i = 0; i < lines->list.count; i++)
		lines->list.at[i].self = prof_tally_sums(&lines->line_sums, i);
	prof_sort(lines->list.at, lines->list.count, sizeof *lines->list.at, by_place, NULL);
	for (prof_id i = 0; i < lines->list.count; i++) {
		const struct prof_line *line = &lines->list.at[i];

		moved[(size_t)(line->self - lines->line_sums.sums.at) / lines->line_sums.width] = i;
		extend(&lines->of_source[line->source], i);
	}
	for (size_t i = 0; i < lines->calls.count; i++) {
		lines->calls.at[i].line = moved[lines->calls.at[i].line];
		lines->calls.at[i].inclusive = prof_tally_sums(&lines->call_sums, i);
	}
	for (size_t i = 0; i < lines->jumps.count; i++)
		lines->jumps.at[i].line = moved[lines->jumps.at[i].line];
	free(moved);
	return NULL;
}

static prof_error *merge_jumps(struct prof_lines *lines, const prof_profile *profile)
{
	struct prof_line_jump *jumps = lines->jumps.at;
	size_t count = 0;

	prof_sort(jumps, lines->jumps.count, sizeof *jumps, by_line_and_target, profile);
	for (size_t i = 0; i < lines->jumps.count; i++) {
		if (count && !by_line_and_target(&jumps[count - 1], &jumps[i], (void *)profile)) {
			PROF_TRY(prof_add_costs_checked(&jumps[count - 1].taken, &jumps[i].taken,
							1));
			PROF_TRY(prof_add_costs_checked(&jumps[count - 1].executed,
							&jumps[i].executed, 1));
		} else {
			extend(&lines->list.at[jumps[i].line].jumps, count);
			jumps[count++] = jumps[i];
		}
	}
	lines->jumps.count = count;
	return NULL;
}

prof_error *prof_lines_collect(struct prof_lines *lines, struct prof_selection *selection,
			       const struct prof_sources *sources, struct prof_line_choice choice)
{
	const struct prof_view *view = &selection->view;
	struct collector collector = {lines, selection, view, sources, choice};

	*lines = (struct prof_lines){.line_sums.width = view->event_count,
				     .call_sums.width = view->event_count};
	PROF_TRY(PROF_NEW(&lines->of_source, sources->files.count));
	for (size_t i = 0; prof_chosen_cells(choice, view, i).count; i++)
		PROF_TRY(add_cells(&collector, prof_chosen_cells(choice, view, i)));
	PROF_TRY(view->has_stacks ? add_calls_of_stacks(&collector)
				  : add_recorded_calls(&collector));
	if (!choice.by_function)
		PROF_TRY(add_jumps(&collector));
	PROF_TRY(sort_lines(lines));
	prof_sort(lines->calls.at, lines->calls.count, sizeof *lines->calls.at, by_line_and_cost,
		  view);
	for (size_t i = 0; i < lines->calls.count; i++)
		extend(&lines->list.at[lines->calls.at[i].line].calls, i);
	return merge_jumps(lines, view->profile);
}

void prof_lines_clear(struct prof_lines *lines)
{
	free(lines->of_source);
	free(lines->list.at);
	free(lines->calls.at);
	free(lines->jumps.at);
	prof_tally_clear(&lines->line_sums);
	prof_tally_clear(&lines->call_sums);
	prof_keys_clear(&lines->places);
	*lines = (struct prof_lines){0};
}

prof_error *prof_lines_read_source(struct prof_source_text *text, const struct prof_lines *lines,
				   const struct prof_sources *sources, prof_id source,
				   const prof_options *opts)
{
	const char *path = sources->files.at[source].found;
	struct prof_range own = lines->of_source[source];
	size_t last = own.count ? lines->list.at[own.first + own.count - 1].number : 0;
	prof_error *err = prof_source_text_read(text, path);

	if (err && prof_error_kind_of(err) == PROF_ERR_IO) {
		prof_warn(opts, "%s", prof_error_message(err));
		prof_error_free(err);
		return NULL;
	}
	if (!err && last > text->lines.count)
		prof_warn(opts,
			  "%s is shorter than the profile says: it ends at line %zu, and has costs "
			  "up to line %zu",
			  path, text->lines.count, last);
	if (!err && sources->recorded && text->modified > sources->recorded)
		prof_warn(opts, "%s is newer than the profile, so its lines may have moved", path);
	return err;
}
