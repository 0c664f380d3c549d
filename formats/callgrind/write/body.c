/* The body of a Callgrind part: for each function its own costs, then its calls, then its jumps. */
#include "formats/callgrind/write/blocks.h"
#include "formats/callgrind/write/common.h"
#include "formats/callgrind/write/cost-printer.h"
#include "formats/callgrind/write/part.h"
#include "formats/remarks.h"

/* A position this close to the last one is written as a difference, as Callgrind does. */
#define NEARBY 100

struct writer {
	const struct prof_export *job;
	const prof_profile *profile;
	const struct prof_part *part;
	struct prof_sink *out;
	struct prof_cost_printer printer;
	const bool *namesakes;
	bool is_only_part;

	/*
	 * What has an id in this part. KCachegrind binds a function's id to its object and file, so
	 * functions are numbered, and not their names.
	 */
	struct prof_keys objects, files;
	struct prof_numbering *functions;

	/* The current fn=, ob=, fl= and fi=. A file is a result of file_key(). */
	prof_id function, object;
	uint64_t home_file, file;
	const struct prof_frame *last; /* NULL when the next position is to be absolute */
};

/* The profile's function behind one of the part's. */
static prof_id recorded(const struct writer *w, prof_id function)
{
	return w->part->activations ? w->part->activations[function].function : function;
}

static struct prof_function function_at(const struct writer *w, prof_id function)
{
	prof_id id = recorded(w, function);

	return id == PROF_NONE ? (struct prof_function){0} : w->profile->functions.at[id];
}

/*
 * callgrind_annotate ignores objects. So where functions with no file share a name, the name of
 * their unknown file is made to include their object.
 */
PROF_INLINE uint64_t file_key(const struct writer *w, prof_id function, prof_id file)
{
	if (!w->namesakes || file != PROF_NO_TEXT || recorded(w, function) == PROF_NONE ||
	    !w->namesakes[recorded(w, function)])
		return file;
	return prof_pair(function_at(w, function).object, file);
}

/* Start the line "@key=(id)", which ends there unless the name @is_new. */
PROF_INLINE void put_id(struct writer *w, const char *key, prof_id id, bool is_new)
{
	prof_put(w->out, key);
	prof_put_span(w->out, (struct prof_span){"=(", 2});
	prof_put_integer(w->out, (int64_t)id + 1);
	prof_put_span(w->out, (struct prof_span){is_new ? ") " : ")\n", 2});
}

static prof_error *put_path(struct writer *w, const char *key, struct prof_keys *ids, uint64_t path)
{
	prof_id object = (prof_id)(path >> 32), id;
	size_t known = ids->list.count;

	PROF_TRY(prof_keys_add(ids, path, &id));
	put_id(w, key, id, id == known);
	if (id < known)
		return NULL;
	if (object == PROF_NO_TEXT) {
		prof_put_name(w->out,
			      prof_name_as_read(prof_path_or_unknown(w->profile, (prof_id)path)));
	} else {
		prof_put(w->out, PROF_UNKNOWN_FILE_IN);
		prof_put_name(w->out, prof_string(w->profile, object));
		prof_put_char(w->out, ')');
	}
	prof_put_char(w->out, '\n');
	return NULL;
}

static prof_error *put_function(struct writer *w, const char *key, prof_id function)
{
	prof_id id = recorded(w, function), number;
	size_t known = w->functions->list.count;

	PROF_TRY(prof_numbering_add(w->functions, function, &number));
	put_id(w, key, number, number == known);
	if (number < known)
		return NULL;
	prof_put_name(w->out, id == PROF_NONE
				      ? PROF_UNKNOWN_CALLER
				      : prof_name_as_read(prof_function_name(w->profile, id)));
	if (w->part->activations && w->part->activations[function].level > 1)
		prof_printf(w->out, "'%u", w->part->activations[function].level);
	prof_put_char(w->out, '\n');
	return NULL;
}

static char *store_hex(char *at, uint64_t value)
{
	int shift = 60;

	while (shift && !(value >> shift))
		shift -= 4;
	*at++ = '0';
	*at++ = 'x';
	for (; shift >= 0; shift -= 4)
		*at++ = "0123456789abcdef"[value >> shift & 15];
	return at;
}

/* Store @value as a difference from @last, or return NULL if that is not near. */
PROF_INLINE char *store_difference(char *at, uint64_t value, uint64_t last)
{
	uint64_t distance = value > last ? value - last : last - value;

	if (distance >= NEARBY)
		return NULL;

	size_t has_tens = distance > 9;

	at[0] = "-*+"[1 + PROF_ORDER(value, last)];
	at[1] = (char)('0' + distance / 10);
	at[1 + has_tens] = (char)('0' + distance % 10);
	return at + 1 + has_tens + (distance > 0);
}

PROF_INLINE char *store_position(char *at, const struct prof_frame *frame,
				 const struct prof_frame *last, bool has_address)
{
	uint32_t line = frame->line;
	char *end;

	if (has_address) {
		end = last ? store_difference(at, frame->address, last->address) : NULL;
		at = end ? end : store_hex(at, frame->address);
		*at++ = ' ';
	}
	end = last ? store_difference(at, line, last->line) : NULL;
	return end ? end : prof_store_decimal(at, line);
}

/* Room for a line, or NULL after a failure. */
PROF_INLINE char *start_line(struct writer *w)
{
	return prof_sink_room(w->out, PROF_COST_LINE_SIZE(w->job));
}

/* Where a call or jump was made from, with the @costs of a call. */
static void put_origin(struct writer *w, const struct prof_frame *frame, const int64_t *costs)
{
	char *at = start_line(w);

	if (!at)
		return;
	at = store_position(at, frame, w->last, w->profile->has_addresses);
	prof_sink_keep(w->out, costs ? prof_print_costs(&w->printer, at, costs) : stpcpy(at, "\n"));
	w->last = frame;
}

/* End a line with the position of a @target, which does not become the last one. */
static void put_target(struct writer *w, const struct prof_frame *target)
{
	char *at = start_line(w);

	if (!at)
		return;
	*at++ = ' ';
	at = store_position(at, target, w->last, w->profile->has_addresses);
	*at++ = '\n';
	prof_sink_keep(w->out, at);
}

static inline prof_error *enter_file(struct writer *w, uint64_t file)
{
	if (file == w->file)
		return NULL;
	w->file = file;
	return put_path(w, file == w->home_file ? "fe" : "fi", &w->files, file);
}

/* Cells mostly come in the order of their frames. */
PROF_INLINE void fetch_frames_after(const struct prof_frame *frame)
{
	prof_fetch_beyond(frame, sizeof *frame * 4 * PROF_LOOK_AHEAD);
}

/*
 * Write from @cell on, up to @end, while the file stays the same and the sink has room. Returns the
 * next cell. The loop works on local copies, since after each store through a char pointer the
 * compiler would have to reload members of @w.
 */
PROF_OUT_OF_LINE size_t put_some_cells(struct writer *w, size_t cell, size_t end)
{
	const struct prof_cost_printer printer = w->printer;
	const struct prof_frame *frames = w->part->frames, *last = w->last;
	const prof_id *keys = w->part->keys, file = frames[keys[cell]].file;
	const bool has_address = w->profile->has_addresses;
	char *at = start_line(w);

	if (!at)
		return end;

	const char *full = w->out->bytes + w->out->capacity - PROF_COST_LINE_SIZE(w->job);

	for (; cell < end && at < full && frames[keys[cell]].file == file; cell++) {
		const struct prof_frame *frame = &frames[keys[cell]];

		fetch_frames_after(frame);
		at = prof_print_cell(&printer, store_position(at, frame, last, has_address), cell);
		last = frame;
	}
	prof_sink_keep(w->out, at);
	w->last = last;
	return cell;
}

static prof_error *put_cells(struct writer *w, size_t cell, size_t end)
{
	while (cell < end) {
		prof_id file = w->part->frames[w->part->keys[cell]].file;

		PROF_TRY(enter_file(w, file_key(w, w->function, file)));
		cell = put_some_cells(w, cell, end);
	}
	return NULL;
}

/* Callees lie all over memory. Ask first for the frame of one, and later for its function. */
static void fetch_callees_ahead(const struct writer *w, size_t index)
{
	const struct prof_part *part = w->part;

	if (index + PROF_LOOK_AHEAD >= part->call_count)
		return;

	prof_id function = part->frames[part->calls[index + PROF_LOOK_AHEAD / 2].target].function;

	prof_fetch_bytes(&part->frames[part->calls[index + PROF_LOOK_AHEAD].target],
			 sizeof *part->frames);
	if (recorded(w, function) != PROF_NONE)
		prof_fetch(&w->profile->functions.at[recorded(w, function)]);
	prof_numbering_fetch(w->functions, function);
}

static prof_error *put_call(struct writer *w, size_t index)
{
	const struct prof_call *call = &w->part->calls[index];
	const struct prof_frame *site = &w->part->frames[call->site];
	const struct prof_frame *target = &w->part->frames[call->target];
	struct prof_function callee = function_at(w, target->function);
	uint64_t callee_file = file_key(w, target->function, callee.file);
	/* callgrind_annotate, which reads one part, gives the cost of 0 calls to the caller. */
	bool uncounted = call->count == 0 && w->is_only_part && !w->part->has_made_up_counts;

	fetch_callees_ahead(w, index);
	PROF_TRY(enter_file(w, file_key(w, w->function, site->file)));
	if (callee.object != w->object)
		PROF_TRY(put_path(w, "cob", &w->objects, callee.object));
	/* Readers disagree on which file is the default inside inlined code. */
	if (callee_file != w->file || w->file != w->home_file)
		PROF_TRY(put_path(w, "cfi", &w->files, callee_file));
	PROF_TRY(put_function(w, "cfn", target->function));
	prof_put(w->out, uncounted ? "# " PROF_REMARK "uncounted\ncalls=" : "calls=");
	prof_put_integer(w->out, uncounted || w->part->has_made_up_counts ? 1 : call->count);
	put_target(w, target);
	put_origin(w, site, w->part->call_costs + index * w->job->view.event_count);
	return NULL;
}

static prof_error *put_jump(struct writer *w, size_t index)
{
	const struct prof_jump *jump = &w->part->jumps[index];
	const struct prof_frame *source = &w->part->frames[jump->source];
	const struct prof_frame *target = &w->part->frames[jump->target];

	PROF_TRY(enter_file(w, source->file));
	if (target->file != source->file)
		PROF_TRY(put_path(w, "jfi", &w->files, target->file));
	if (target->function != source->function)
		PROF_TRY(put_function(w, "jfn", target->function));
	prof_put(w->out, jump->executed ? "jcnd=" : "jump=");
	prof_put_integer(w->out, jump->taken);
	if (jump->executed) {
		prof_put_char(w->out, '/');
		prof_put_integer(w->out, jump->executed);
	}
	put_target(w, target);
	put_origin(w, source, NULL);
	return NULL;
}

static prof_error *open_function(struct writer *w, prof_id function)
{
	struct prof_function about = function_at(w, function);
	uint64_t file = file_key(w, function, about.file);

	prof_put_char(w->out, '\n');
	if (about.object != w->object)
		PROF_TRY(put_path(w, "ob", &w->objects, about.object));
	if (file != w->home_file)
		PROF_TRY(put_path(w, "fl", &w->files, file));
	w->function = function;
	w->object = about.object;
	w->home_file = w->file = file;
	w->last = NULL;
	return put_function(w, "fn", function);
}

/* Cells, calls and jumps are numbered in one sequence, in that order. */
static prof_error *put_run(struct writer *w, const struct prof_item_run *run)
{
	size_t first_call = w->part->cell_count, first_jump = first_call + w->part->call_count;

	PROF_TRY(put_cells(w, run->first, PROF_MIN(run->end, first_call)));
	for (size_t item = PROF_MAX(run->first, first_call); item < run->end; item++) {
		if (item < first_jump)
			PROF_TRY(put_call(w, item - first_call));
		else
			PROF_TRY(put_jump(w, item - first_jump));
	}
	return NULL;
}

static prof_error *gather(struct prof_blocks *blocks, const struct prof_part *part)
{
	const struct prof_frame *frames = part->frames;
	size_t item = 0;

	for (size_t end = 0; item < part->cell_count; item = end) {
		prof_id function = frames[part->keys[item]].function;

		for (; end < part->cell_count && frames[part->keys[end]].function == function;
		     end++)
			fetch_frames_after(&frames[part->keys[end]]);
		PROF_TRY(prof_blocks_add(blocks, function, item, end));
	}
	for (size_t i = 0; i < part->call_count; i++, item++) {
		if (i + PROF_LOOK_AHEAD < part->call_count)
			prof_fetch(&frames[part->calls[i + PROF_LOOK_AHEAD].site]);
		PROF_TRY(prof_blocks_add(blocks, frames[part->calls[i].site].function, item,
					 item + 1));
	}
	for (size_t i = 0; i < part->jump_count; i++, item++) {
		if (i + PROF_LOOK_AHEAD < part->jump_count)
			prof_fetch(&frames[part->jumps[i + PROF_LOOK_AHEAD].source]);
		PROF_TRY(prof_blocks_add(blocks, frames[part->jumps[i].source].function, item,
					 item + 1));
	}
	return NULL;
}

static prof_error *put_blocks(struct writer *w, const struct prof_blocks *blocks)
{
	for (size_t block = 0; block < blocks->list.count && !w->out->failure; block++) {
		PROF_TRY(open_function(w, (prof_id)blocks->keys.list.at[block]));
		for (prof_id run = blocks->list.at[block].first_run; run != PROF_NONE;
		     run = blocks->runs.at[run].next)
			PROF_TRY(put_run(w, &blocks->runs.at[run]));
		/* callgrind_annotate would give the next function the inlined file. */
		PROF_TRY(enter_file(w, w->home_file));
	}
	return NULL;
}

prof_error *prof_put_part(const struct prof_export *job, const struct prof_part *part,
			  struct prof_parts *parts)
{
	bool is_only_part = parts->count == 1;
	struct writer w = {.job = job,
			   .profile = job->profile,
			   .part = part,
			   .out = job->out,
			   .printer = {job, part->rows, part->cell_count, .drops_last_zeros = true},
			   .functions = &parts->functions,
			   .namesakes = parts->namesakes,
			   .is_only_part = is_only_part,
			   .object = is_only_part ? PROF_NO_TEXT : PROF_NONE,
			   .home_file = PROF_NONE};
	struct prof_blocks blocks = {0};
	prof_error *err;

	if (!(err = prof_cost_printer_open(&w.printer)) && !(err = gather(&blocks, part)))
		err = put_blocks(&w, &blocks);
	free(w.printer.cache);
	prof_blocks_clear(&blocks);
	prof_keys_clear(&w.objects);
	prof_keys_clear(&w.files);
	prof_numbering_restart(w.functions);
	return err;
}
