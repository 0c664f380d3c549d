#include "formats/raw-stacks.h"

/* pprof and DHAT count from 1, so most numbers can be their own ids. Addresses get later ones. */
#define SMALL_NUMBERS ((prof_id)1 << 18)

struct name {
	prof_id first, count; /* in the list of frames */
	bool is_known;
};

struct naming {
	prof_naming_fn *name;
	void *data;
	struct prof_frame_list frames;
	struct name *names; /* of the small numbers, and then of the large ones */
};

static prof_error *id_of_number(struct prof_raw_stacks *stacks, uint64_t number, prof_id *id)
{
	if (number < SMALL_NUMBERS) {
		*id = (prof_id)number;
		stacks->small_count = PROF_MAX(stacks->small_count, *id + 1);
		return NULL;
	}
	PROF_TRY(prof_keys_add(&stacks->large_numbers, number, id));
	return __builtin_add_overflow(*id, SMALL_NUMBERS, id) ? prof_too_many_items() : NULL;
}

static void fetch_large_numbers(const struct prof_raw_stacks *stacks)
{
	for (size_t i = 0; i < stacks->open.count; i++)
		prof_keys_fetch(&stacks->large_numbers, stacks->open.at[i]);
	for (size_t i = 0; i < stacks->open.count; i++)
		prof_keys_guess(&stacks->large_numbers, stacks->open.at[i]);
}

uint64_t prof_raw_number(const struct prof_raw_stacks *stacks, prof_id node)
{
	prof_id id = stacks->nodes.at[node].frame;

	return id < SMALL_NUMBERS ? id : stacks->large_numbers.list.at[id - SMALL_NUMBERS];
}

prof_error *prof_raw_stacks_flush(struct prof_raw_stacks *stacks)
{
	const struct prof_raw_sample *samples = stacks->queue.samples;
	struct prof_descent descents[PROF_MOST_DESCENTS];
	size_t count = stacks->queue.count;

	for (size_t i = 0, first = 0; i < count; first += samples[i++].depth)
		descents[i] = (struct prof_descent){stacks->queue.ids.at + first, samples[i].depth,
						    .stack = PROF_NONE};
	stacks->queue.count = stacks->queue.ids.count = stacks->queue.costs.count = 0;
	PROF_TRY(prof_stacks_intern_many(&stacks->nodes, &stacks->branches, descents, count));
	for (size_t i = 0; i < count; i++)
		prof_keys_fetch(&stacks->costs.keys,
				prof_pair(samples[i].labels, descents[i].stack));
	for (size_t i = 0; i < count; i++) {
		prof_error *err = prof_tally_add(&stacks->costs,
						 prof_pair(samples[i].labels, descents[i].stack),
						 stacks->queue.costs.at + i * stacks->costs.width);

		if (err && stacks->line)
			*stacks->line = samples[i].line;
		PROF_TRY(err);
	}
	return NULL;
}

prof_error *prof_raw_stacks_queue(struct prof_raw_stacks *stacks, const int64_t *costs,
				  prof_id labels)
{
	size_t depth = stacks->open.count;

	/* One more, so that even empty stacks have somewhere to point. */
	PROF_TRY(PROF_RESERVE(&stacks->queue.ids, depth + 1));
	if (stacks->large_numbers.list.count)
		fetch_large_numbers(stacks);
	for (size_t i = 0; i < depth; i++)
		PROF_TRY(id_of_number(stacks, stacks->open.at[i],
				      &stacks->queue.ids.at[stacks->queue.ids.count++]));
	for (size_t i = 0; i < stacks->costs.width; i++)
		PROF_TRY(PROF_APPEND(&stacks->queue.costs, costs[i]));
	stacks->open.count = 0;
	stacks->queue.samples[stacks->queue.count++] =
		(struct prof_raw_sample){depth, stacks->line ? *stacks->line : 0, labels};
	return stacks->queue.count < PROF_MOST_DESCENTS ? NULL : prof_raw_stacks_flush(stacks);
}

prof_error *prof_raw_stacks_add(struct prof_raw_stacks *stacks, const int64_t *costs)
{
	PROF_TRY(prof_raw_stacks_queue(stacks, costs, 0));
	return prof_raw_stacks_flush(stacks);
}

static struct name *name_of(const struct prof_raw_stacks *stacks, const struct naming *naming,
			    prof_id id)
{
	return &naming->names[id < SMALL_NUMBERS ? id : id - SMALL_NUMBERS + stacks->small_count];
}

static prof_error *name_number(struct naming *naming, uint64_t number, struct name *name)
{
	size_t first = naming->frames.ids.count;

	PROF_TRY(naming->name(naming->data, number, &naming->frames));
	if (naming->frames.ids.count >= PROF_NONE)
		return prof_too_many_items();
	*name = (struct name){(prof_id)first, (prof_id)(naming->frames.ids.count - first), true};
	return NULL;
}

/* Of a node that has been interned, or PROF_NONE. */
static prof_id stack_of(const struct prof_raw_stacks *stacks, prof_id node)
{
	return node == PROF_NONE ? PROF_NONE : stacks->nodes.at[node].frame;
}

/* A node that does not follow its caller has it anywhere: fetch that, and later its stack. */
static void fetch_ahead(const struct prof_raw_stacks *stacks, const struct naming *naming,
			const prof_builder *builder, prof_id node)
{
	const size_t step = 2 * (size_t)PROF_LOOK_AHEAD;

	if (stacks->nodes.count - node <= 2 * step)
		return;

	struct prof_stack near = stacks->nodes.at[node + step],
			  far = stacks->nodes.at[node + 2 * step];
	const struct name *name = name_of(stacks, naming, near.frame);

	prof_fetch(name_of(stacks, naming, far.frame));
	if (far.caller < node)
		prof_fetch(&stacks->nodes.at[far.caller]);
	if (near.caller < node && name->count)
		prof_fetch_branch(builder, naming->frames.ids.at[name->first + name->count - 1],
				  stack_of(stacks, near.caller));
}

/* There are millions, so each is overwritten with its stack. */
static prof_error *intern_nodes(struct prof_raw_stacks *stacks, prof_builder *builder,
				struct naming *naming)
{
	PROF_TRY(PROF_NEW(&naming->names, stacks->small_count + stacks->large_numbers.list.count));
	PROF_TRY(PROF_RESERVE(&naming->frames.ids, 1));
	for (prof_id node = 0; node < stacks->nodes.count; node++) {
		struct name *name = name_of(stacks, naming, stacks->nodes.at[node].frame);
		prof_id stack = stack_of(stacks, stacks->nodes.at[node].caller);

		fetch_ahead(stacks, naming, builder, node);
		if (!name->is_known)
			PROF_TRY(name_number(naming, prof_raw_number(stacks, node), name));
		for (size_t i = name->count; i--;)
			PROF_TRY(prof_intern_stack(builder, naming->frames.ids.at[name->first + i],
						   stack, &stack));
		stacks->nodes.at[node].frame = stack;
	}
	return NULL;
}

static prof_error *charge_row(const struct prof_tally *costs, size_t row, prof_builder *builder,
			      const prof_id *events, prof_id stack)
{
	for (size_t column = 0; column < costs->width; column++) {
		if (events[column] != PROF_NONE)
			PROF_TRY(prof_builder_add_one(builder, stack, events[column],
						      prof_tally_sums(costs, row)[column]));
	}
	return NULL;
}

static prof_error *charge_nodes(const struct prof_raw_stacks *stacks, prof_builder *builder,
				const prof_id *events)
{
	const struct prof_tally *costs = &stacks->costs;

	for (size_t row = 0; row < costs->keys.list.count; row++) {
		prof_id labels = (prof_id)(costs->keys.list.at[row] >> 32);
		prof_id stack = stack_of(stacks, (prof_id)costs->keys.list.at[row]);

		if (stack == PROF_NONE)
			PROF_TRY(prof_intern_frames(builder, NULL, 0, &stack));
		if (labels)
			PROF_TRY(prof_label_stack(builder, stacks->labels.at[labels - 1], &stack));
		PROF_TRY(charge_row(costs, row, builder, events, stack));
	}
	return NULL;
}

prof_error *prof_add_stack_tally(prof_builder *builder, const struct prof_tally *costs,
				 const prof_id *events)
{
	for (size_t row = 0; row < costs->keys.list.count; row++)
		PROF_TRY(
			charge_row(costs, row, builder, events, (prof_id)costs->keys.list.at[row]));
	return NULL;
}

prof_error *prof_raw_stacks_resolve(struct prof_raw_stacks *stacks, prof_builder *builder,
				    const prof_id *events, prof_naming_fn *name, void *data)
{
	struct naming naming = {.name = name, .data = data};

	prof_index_clear(&stacks->branches);

	prof_error *err = intern_nodes(stacks, builder, &naming);

	free(naming.names);
	free(naming.frames.ids.at);
	return err ? err : charge_nodes(stacks, builder, events);
}

void prof_raw_stacks_clear(struct prof_raw_stacks *stacks)
{
	prof_keys_clear(&stacks->large_numbers);
	free(stacks->nodes.at);
	prof_index_clear(&stacks->branches);
	prof_tally_clear(&stacks->costs);
	free(stacks->labels.at);
	free(stacks->open.at);
	free(stacks->queue.ids.at);
	free(stacks->queue.costs.at);
}

prof_error *prof_frame_list_add(struct prof_frame_list *frames, prof_builder *builder,
				const prof_location *place)
{
	prof_id frame;

	PROF_TRY(prof_intern_location(builder, place, &frame));
	return PROF_APPEND(&frames->ids, frame);
}
