#include "libprof/analysis/annotate/instructions.h"

#include "libprof/base/number.h"
#include "libprof/base/path.h"
#include "libprof/debuginfo/binary.h"
#include "libprof/debuginfo/disassemble.h"
#include "libprof/model/machine-code.h"

static prof_error *add_cell(struct prof_instructions *instructions, const struct prof_view *view,
			    size_t cell, prof_id source)
{
	const struct prof_frame *frame = &view->profile->frames.at[view->keys[cell]];
	const struct prof_function *function = &view->profile->functions.at[frame->function];

	PROF_TRY(
		prof_tally_add(&instructions->sums, view->keys[cell], prof_view_costs(view, cell)));
	if (instructions->sums.keys.list.count == instructions->list.count)
		return NULL;
	return PROF_APPEND(&instructions->list,
			   (struct prof_instruction){.source = source,
						     .line = frame->file ? frame->line : 0,
						     .object = function->object,
						     .function = function->outermost,
						     .address = frame->address});
}

static prof_error *add_cells(struct prof_instructions *instructions, const struct prof_view *view,
			     const struct prof_sources *sources, struct prof_line_choice choice,
			     struct prof_range cells)
{
	for (size_t cell = cells.first; cell < cells.first + cells.count; cell++) {
		const struct prof_frame *frame = &view->profile->frames.at[view->keys[cell]];
		prof_id source = prof_source_of(sources, view->keys[cell]);

		source = PROF_MIN(source, (prof_id)sources->files.count);
		if (frame->function >= PROF_SYNTHETIC_COUNT && frame->address &&
		    choice.sources[source] &&
		    (!choice.functions || choice.functions[frame->function]))
			PROF_TRY(add_cell(instructions, view, cell, source));
	}
	return NULL;
}

static int by_address(const void *first, const void *second, void *unused)
{
	const struct prof_instruction *a = first, *b = second;

	(void)unused;
	return a->object != b->object ? PROF_ORDER(a->object, b->object)
				      : PROF_ORDER(a->address, b->address);
}

void prof_instructions_sort_by_address(struct prof_instructions *instructions)
{
	prof_sort(instructions->list.at, instructions->list.count, sizeof *instructions->list.at,
		  by_address, NULL);
}

static uint64_t line_key(const struct prof_instruction *instruction)
{
	return prof_pair(instruction->source, instruction->line);
}

static int by_line(const void *first, const void *second, void *unused)
{
	const struct prof_instruction *a = first, *b = second;
	int order = PROF_ORDER(line_key(a), line_key(b));

	if (!order)
		order = by_address(a, b, unused);
	return order ? order : PROF_ORDER(a->function, b->function);
}

/* An instruction has a frame for each recursion level and each calling context. */
static void merge_copies(struct prof_instructions *instructions)
{
	struct prof_instruction *list = instructions->list.at;
	size_t count = 0;

	prof_sort(list, instructions->list.count, sizeof *list, by_line, NULL);
	for (size_t i = 0; i < instructions->list.count; i++) {
		if (count && line_key(&list[count - 1]) == line_key(&list[i]) &&
		    !by_address(&list[count - 1], &list[i], NULL))
			prof_add_costs(list[count - 1].self, list[i].self,
				       instructions->sums.width);
		else
			list[count++] = list[i];
	}
	instructions->list.count = count;
}

/* The instructions of one object, by address. */
struct stretch {
	struct prof_instruction *next, *end;
	struct prof_arena *texts;
	size_t named;
};

static prof_error *take_text(void *data, uint64_t address, struct prof_span text)
{
	struct stretch *stretch = data;

	for (; stretch->next < stretch->end && stretch->next->address <= address; stretch->next++) {
		if (stretch->next->address < address)
			continue;
		if (!(stretch->next->text = prof_arena_copy(stretch->texts, text)))
			return prof_no_memory();
		stretch->named++;
	}
	return NULL;
}

static prof_error *disassemble(struct stretch stretch, const char *path, const prof_options *opts)
{
	size_t count = (size_t)(stretch.end - stretch.next), extent_count = 0;
	struct prof_extent *extents;

	PROF_TRY(PROF_NEW(&extents, count));
	for (size_t i = 0; i < count; i++) {
		uint64_t address = stretch.next[i].address;

		if (!i || address != stretch.next[i - 1].address)
			extents[extent_count++] = (struct prof_extent){address, address + 1};
	}

	prof_error *err = prof_disassemble(path, extents, extent_count, take_text, &stretch);

	if (!err && stretch.named < count)
		prof_warn(opts,
			  "%s has no instruction at %zu of %zu recorded addresses: if it was "
			  "rebuilt, the others are wrong too",
			  path, count - stretch.named, count);
	free(extents);
	return err;
}

static prof_error *read_object(struct stretch stretch, const char *object, const prof_options *opts)
{
	char *path;

	if (!*object)
		return NULL;
	PROF_TRY(prof_binary_find(&path, object, !prof_is_library_name(object), opts));
	if (!path) {
		prof_warn(opts, "cannot find %s to disassemble; say where it is with --binary",
			  object);
		return NULL;
	}

	prof_error *err = disassemble(stretch, path, opts);

	free(path);
	return err;
}

static prof_error *read_objects(struct prof_instructions *instructions, const prof_profile *profile,
				const prof_options *opts)
{
	struct prof_instruction *list = instructions->list.at;
	size_t count = instructions->list.count;

	prof_instructions_sort_by_address(instructions);
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && list[end].object == list[first].object)
			end++;
		PROF_TRY(read_object(
			(struct stretch){list + first, list + end, &instructions->texts, 0},
			prof_recorded_path(profile, list[first].object), opts));
	}
	prof_sort(list, count, sizeof *list, by_line, NULL);
	return NULL;
}

prof_error *prof_instructions_collect(struct prof_instructions *instructions,
				      const struct prof_view *view,
				      const struct prof_sources *sources,
				      struct prof_line_choice choice, const prof_options *opts)
{
	*instructions = (struct prof_instructions){.sums.width = view->event_count};
	if (view->has_stacks || !view->profile->has_addresses)
		return prof_fail(
			PROF_ERR_UNSUITABLE, "--asm needs %s",
			prof_is_of_machine_code(view->profile)
				? "a Callgrind profile that was recorded with --dump-instr=yes"
				: "a profile of machine code, and this one names no binary");
	for (size_t i = 0; prof_chosen_cells(choice, view, i).count; i++)
		PROF_TRY(add_cells(instructions, view, sources, choice,
				   prof_chosen_cells(choice, view, i)));
	for (size_t i = 0; i < instructions->list.count; i++)
		instructions->list.at[i].self = prof_tally_sums(&instructions->sums, i);
	merge_copies(instructions);
	return read_objects(instructions, view->profile, opts);
}

struct prof_range prof_instructions_between(const struct prof_instructions *instructions,
					    prof_id source, uint32_t first, uint32_t last)
{
	const struct prof_instruction *list = instructions->list.at;
	size_t low = 0, high = instructions->list.count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (line_key(&list[middle]) < prof_pair(source, first))
			low = middle + 1;
		else
			high = middle;
	}
	while (high < instructions->list.count && line_key(&list[high]) <= prof_pair(source, last))
		high++;
	return (struct prof_range){(uint32_t)low, (uint32_t)(high - low)};
}

void prof_instructions_clear(struct prof_instructions *instructions)
{
	free(instructions->list.at);
	prof_tally_clear(&instructions->sums);
	prof_arena_clear(&instructions->texts);
	*instructions = (struct prof_instructions){0};
}
