#include "formats/massif/write-tree.h"

#include "formats/massif/tree.h"

#include <inttypes.h>

/* So few are sorted quicker by insertion than by qsort(). */
#define FEW_SIBLINGS 32

static void put_pruned_label(struct prof_sink *out, const prof_profile *profile, uint64_t places)
{
	if (places == 1)
		prof_put(out, "in 1 place, below massif's threshold (");
	else
		prof_printf(out, "in %" PRIu64 " places, all below massif's threshold (", places);
	prof_put_name(out, *profile->threshold_label ? profile->threshold_label : "1.00%");
	prof_put_char(out, ')');
}

/* The file tells readers which function is meant, so it cannot be that of code inlined there. */
static void put_label(struct prof_sink *out, const prof_profile *profile,
		      const struct prof_frame *frame)
{
	const struct prof_function *function = &profile->functions.at[frame->function];
	const char *name = prof_recorded_name(profile, function->outermost);

	prof_printf(out, "0x%" PRIX64 ": ", frame->address);
	prof_put_name(out, name);
	if (function->file != PROF_NO_TEXT) {
		prof_put(out, " (");
		prof_put_name(out, prof_string(profile, function->file));
		prof_printf(out, ":%u)", frame->file == function->file ? frame->line : 0);
	} else if (function->object != PROF_NO_TEXT) {
		prof_put(out, " (in ");
		prof_put_name(out, prof_string(profile, function->object));
		prof_put_char(out, ')');
	} else if (prof_span_ends(prof_span_of(name), ")") ||
		   (frame->address && strcmp(name, PROF_UNKNOWN_NAME) != 0)) {
		/* As Massif has it, and so that the end of a name is not taken for its place. */
		prof_put(out, " (in " PROF_UNKNOWN_NAME ")");
	}
}

static prof_error *make_label(struct prof_heap_tree *tree, prof_id frame)
{
	const prof_profile *profile = tree->job->profile;
	const struct prof_frame *place = &profile->frames.at[frame];

	tree->text.size = 0;
	if (place->function == PROF_BELOW_THRESHOLD)
		put_pruned_label(&tree->text, profile, place->address);
	else
		put_label(&tree->text, profile, place);
	if (tree->text.failure)
		return prof_no_memory();
	return prof_strings_add(&tree->labels, prof_span_of(prof_sink_text(&tree->text)),
				&tree->label_of_frame.at[frame]);
}

static struct prof_heap_node new_node(prof_id label, prof_id parent)
{
	return (struct prof_heap_node){.label = label,
				       .parent = parent,
				       .first_child = PROF_NONE,
				       .next_sibling = PROF_NONE};
}

prof_error *prof_heap_tree_reset(struct prof_heap_tree *tree)
{
	prof_keys_clear(&tree->branches);
	tree->nodes.count = tree->deep_nodes.count = 0;
	PROF_TRY(PROF_EXTEND(&tree->label_of_frame, tree->job->profile->frames.count, 0xff));
	return PROF_APPEND(&tree->nodes, new_node(PROF_NONE, PROF_NONE));
}

/* The child of @parent that has @label. One that is new is given the number of the next node. */
static prof_error *find_child(struct prof_heap_tree *tree, prof_id parent, prof_id label,
			      prof_id *child)
{
	const struct prof_heap_node *nodes = tree->nodes.at;
	prof_id next = (prof_id)tree->nodes.count, branch;

	if (tree->nodes.count >= PROF_NONE)
		return prof_too_many_items();
	if (parent == 0) {
		PROF_TRY(PROF_COVER(&tree->top_nodes, label));
		*child = tree->top_nodes.at[label];
		if (*child >= next || nodes[*child].label != label || nodes[*child].parent != 0)
			*child = tree->top_nodes.at[label] = next;
		return NULL;
	}
	PROF_TRY(prof_keys_add(&tree->branches, prof_pair(parent, label), &branch));
	if (branch == tree->deep_nodes.count)
		PROF_TRY(PROF_APPEND(&tree->deep_nodes, next));
	*child = tree->deep_nodes.at[branch];
	return NULL;
}

/* Move *@node to its child for @frame, and add @amount there. */
static prof_error *descend(struct prof_heap_tree *tree, prof_id *node, prof_id frame,
			   int64_t amount)
{
	const prof_id *label = &tree->label_of_frame.at[frame];
	prof_id parent = *node;

	if (*label == PROF_NONE)
		PROF_TRY(make_label(tree, frame));
	PROF_TRY(find_child(tree, parent, *label, node));
	if (*node == tree->nodes.count) {
		PROF_TRY(PROF_APPEND(&tree->nodes, new_node(*label, parent)));
		tree->nodes.at[*node].next_sibling = tree->nodes.at[parent].first_child;
		tree->nodes.at[parent].first_child = *node;
		tree->nodes.at[parent].child_count++;
	}
	tree->nodes.at[*node].amount += amount;
	return NULL;
}

prof_error *prof_heap_tree_add(struct prof_heap_tree *tree, size_t cell, int64_t amount,
			       size_t depth)
{
	const struct prof_view *view = &tree->job->view;
	prof_id node = 0;

	tree->nodes.at[0].amount += amount;
	if (!view->has_stacks)
		return descend(tree, &node, view->keys[cell], amount);
	for (prof_id stack = view->keys[cell]; stack != PROF_NONE && depth--;
	     stack = view->stacks[stack].caller)
		PROF_TRY(descend(tree, &node, view->stacks[stack].frame, amount));
	return NULL;
}

/* Greatest first, and equals in the order of the input. */
static int compare_siblings(const void *first, const void *second, void *context)
{
	const struct prof_heap_sibling *a = first, *b = second;

	(void)context;
	return a->amount != b->amount ? PROF_ORDER(b->amount, a->amount)
				      : PROF_ORDER(a->node, b->node);
}

static void sort_siblings(struct prof_heap_sibling *siblings, size_t count)
{
	if (count > FEW_SIBLINGS) {
		prof_sort(siblings, count, sizeof *siblings, compare_siblings, NULL);
		return;
	}
	for (size_t i = 1; i < count; i++) {
		struct prof_heap_sibling moved = siblings[i];
		size_t at = i;

		for (; at && compare_siblings(&moved, &siblings[at - 1], NULL) < 0; at--)
			siblings[at] = siblings[at - 1];
		siblings[at] = moved;
	}
}

static prof_error *sort_children(struct prof_heap_tree *tree, prof_id parent,
				 struct prof_heap_siblings *order)
{
	struct prof_heap_node *nodes = tree->nodes.at;
	prof_id *link = &nodes[parent].first_child;

	order->count = 0;
	if (nodes[parent].child_count < 2)
		return NULL;
	for (prof_id child = *link; child != PROF_NONE; child = nodes[child].next_sibling)
		PROF_TRY(
			PROF_APPEND(order, (struct prof_heap_sibling){nodes[child].amount, child}));
	sort_siblings(order->at, order->count);
	for (size_t i = 0; i < order->count; i++) {
		*link = order->at[i].node;
		link = &nodes[*link].next_sibling;
	}
	*link = PROF_NONE;
	return NULL;
}

static void put_figures(struct prof_sink *out, const struct prof_heap_node *node, size_t depth)
{
	size_t indent = PROF_MIN(depth, PROF_DEEPEST_INDENT);
	char *at = prof_sink_room(out, indent + 2 * (size_t)PROF_INTEGER_SIZE + sizeof "n:  ");

	if (!at)
		return;
	at = (char *)memset(at, ' ', indent) + indent;
	*at++ = 'n';
	at = prof_store_integer(stpcpy(prof_store_decimal(at, node->child_count), ": "),
				node->amount);
	*at++ = ' ';
	prof_sink_keep(out, at);
}

/* The node after @node in pre-order, or PROF_NONE. */
static prof_id next_node(const struct prof_heap_node *nodes, prof_id node, size_t *depth)
{
	if (nodes[node].first_child != PROF_NONE) {
		++*depth;
		return nodes[node].first_child;
	}
	for (; node && nodes[node].next_sibling == PROF_NONE; node = nodes[node].parent)
		--*depth;
	return nodes[node].next_sibling;
}

/* Sorted, the root's children lie all over memory. Fetch each in steps, well before its turn. */
static void fetch_tops_ahead(const struct prof_heap_tree *tree, size_t index)
{
	const struct prof_heap_sibling *top = &tree->tops.at[index];
	const struct prof_heap_node *nodes = tree->nodes.at;
	const struct prof_span *labels = tree->labels.list.at;

	if (index + PROF_LOOK_AHEAD >= tree->tops.count)
		return;
	prof_fetch_bytes(&nodes[top[PROF_LOOK_AHEAD].node], sizeof *nodes);
	prof_fetch(&labels[nodes[top[PROF_LOOK_AHEAD * 2 / 3].node].label]);

	struct prof_span label = labels[nodes[top[PROF_LOOK_AHEAD / 3].node].label];

	prof_fetch_bytes(label.at, label.size);
}

prof_error *prof_heap_tree_put(struct prof_heap_tree *tree, const char *name,
			       const char *description)
{
	struct prof_sink *out = tree->job->out;
	const struct prof_heap_node *nodes = tree->nodes.at;
	size_t depth = 0, top = 0;

	put_figures(out, nodes, depth);
	if (description) {
		prof_put_word(out, name);
		prof_put(out, *description ? " : " : " :");
	}
	prof_put_name(out, description ? description : name);
	prof_put_char(out, '\n');
	PROF_TRY(sort_children(tree, 0, &tree->tops));
	for (prof_id node = 0; (node = next_node(nodes, node, &depth)) != PROF_NONE;) {
		if (depth == 1 && top < tree->tops.count)
			fetch_tops_ahead(tree, top++);
		PROF_TRY(sort_children(tree, node, &tree->siblings));
		put_figures(out, &nodes[node], depth);
		prof_put_span(out, tree->labels.list.at[nodes[node].label]);
		prof_put_char(out, '\n');
	}
	return NULL;
}

void prof_heap_tree_clear(struct prof_heap_tree *tree)
{
	free(tree->nodes.at);
	prof_keys_clear(&tree->branches);
	free(tree->top_nodes.at);
	free(tree->deep_nodes.at);
	free(tree->tops.at);
	free(tree->siblings.at);
	prof_strings_clear(&tree->labels);
	free(tree->label_of_frame.at);
	free(tree->text.bytes);
}
