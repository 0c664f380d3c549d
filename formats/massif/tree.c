#include "formats/massif/tree.h"

#include "formats/valgrind-frame.h"

#include <inttypes.h>

/*
 * Stacks share their outer frames, and a tree its inner ones. So a very deep tree with bytes left
 * at every level stands for stacks whose size is the square of its own.
 */
#define FRAMES_FOR_ANY_TREE 16000000
#define FRAMES_FOR_EACH_NODE 64

/* "n2: 1000 label" */
struct node_line {
	size_t indent;
	uint64_t children;
	int64_t bytes;
	struct prof_span label;
};

static const char *after_indent(const char *line)
{
	while (*line == ' ')
		line++;
	while (prof_is_blank(*line))
		line++;
	return line;
}

static bool is_node(const char *line)
{
	return line[0] == 'n' && prof_is_digit(line[1]);
}

static prof_error *parse_node(struct prof_span line, const char *start, struct node_line *node)
{
	struct prof_span rest = prof_span_between(start + 1, prof_span_end(line));
	struct prof_span children = prof_span_word(&rest), bytes = prof_span_word(&rest);

	node->indent = (size_t)(start - line.at);
	node->label = prof_span_trim(rest);
	if (!prof_span_ends(children, ":") ||
	    !prof_parse_u64((struct prof_span){children.at, children.size - 1}, &node->children))
		return prof_bad_count(children, "a number of children and a colon");
	if (!prof_parse_i64(bytes, &node->bytes) || node->bytes < 0)
		return prof_bad_count(bytes, "a number of bytes");
	return NULL;
}

/* "in 2 places, all below massif's threshold (1.00%)" */
static bool is_pruned(struct prof_span label)
{
	return prof_span_starts(label, "in ") && prof_span_find(label, "below massif's threshold");
}

static prof_error *intern_pruned(prof_builder *builder, struct prof_span label, prof_id *frame)
{
	struct prof_frame place = {.function = PROF_BELOW_THRESHOLD};

	prof_span_word(&label);
	if (!prof_parse_u64(prof_span_word(&label), &place.address))
		place.address = 0;
	prof_span_field(&label, '(');
	PROF_TRY(prof_intern_text(builder, prof_span_field(&label, ')'),
				  &builder->profile->threshold_label));
	return prof_intern_frame(builder, place, frame);
}

static prof_error *frame_of(struct massif_trees *trees, struct prof_span label, prof_id *frame)
{
	prof_id number;

	PROF_TRY(prof_strings_add(&trees->labels, label, &number));
	if (number < trees->frame_of_label.count) {
		*frame = trees->frame_of_label.at[number];
		return NULL;
	}
	PROF_TRY(is_pruned(label) ? intern_pruned(trees->builder, label, frame)
				  : prof_intern_valgrind_frame(trees->builder, label, frame));
	return PROF_APPEND(&trees->frame_of_label, *frame);
}

static prof_error *extend_path(struct massif_trees *trees, prof_id parent, struct prof_span label,
			       prof_id *path)
{
	prof_id frame;

	PROF_TRY(frame_of(trees, label, &frame));
	PROF_TRY(prof_keys_add(&trees->path_keys, prof_pair(parent, frame), path));
	if (*path < trees->paths.count)
		return NULL;
	return PROF_APPEND(&trees->paths, (struct massif_path){parent, frame, PROF_NONE});
}

static prof_error *stack_of(struct massif_trees *trees, prof_id path, prof_id *stack)
{
	struct massif_path *paths = trees->paths.at;

	/* Bytes that the root keeps for itself come from callers that the file does not list. */
	if (path == PROF_NONE)
		return prof_intern_stack(trees->builder, PROF_BELOW_THRESHOLD, PROF_NONE, stack);
	*stack = paths[path].stack;
	if (*stack != PROF_NONE)
		return NULL;
	if (trees->frames_stacked > FRAMES_FOR_ANY_TREE + FRAMES_FOR_EACH_NODE * trees->paths.count)
		return prof_fail(PROF_ERR_LIMIT, "the stacks of this tree pass the limit of "
						 "16,000,000 frames and 64 for each node");
	for (prof_id step = path; step != PROF_NONE; step = paths[step].parent) {
		PROF_TRY(prof_intern_stack(trees->builder, paths[step].frame, *stack, stack));
		trees->frames_stacked++;
	}
	paths[path].stack = *stack;
	return NULL;
}

static prof_error *add_share(struct massif_trees *trees, prof_id path, int64_t bytes)
{
	struct massif_share share = {.bytes = bytes};

	PROF_TRY(stack_of(trees, path, &share.stack));
	return PROF_APPEND(&trees->shares, share);
}

/* Close the nodes that have all their children, or every node if @all. */
static prof_error *close_nodes(struct massif_trees *trees, bool all)
{
	for (; trees->open.count; trees->open.count--) {
		const struct massif_node *node = PROF_LAST(&trees->open);

		if (node->children_left && !all)
			break;
		if (node->bytes_left)
			PROF_TRY(add_share(trees, node->path, node->bytes_left));
	}
	return NULL;
}

static prof_error *add_root(struct massif_trees *trees, const struct node_line *root, int64_t bytes)
{
	if (root->bytes != bytes && !trees->tolerates_broken_sums)
		return prof_fail(PROF_ERR_SYNTAX,
				 "the tree holds %" PRId64 " bytes, but mem_heap_B is %" PRId64,
				 root->bytes, bytes);
	PROF_TRY(prof_intern_text(trees->builder, root->label, &trees->root_label));
	return PROF_APPEND(&trees->open, (struct massif_node){PROF_NONE, root->children, bytes});
}

static prof_error *take_from_parent(struct massif_trees *trees, int64_t bytes)
{
	struct massif_node *parent = PROF_LAST(&trees->open);

	if (bytes > parent->bytes_left && !trees->tolerates_broken_sums)
		return prof_fail(PROF_ERR_SYNTAX,
				 "this node holds more bytes than its parent has left");
	if (bytes > parent->bytes_left)
		PROF_TRY(prof_input_flaw(trees->in, "this node holds more bytes than its parent"));
	parent->children_left--;
	if (__builtin_sub_overflow(parent->bytes_left, bytes, &parent->bytes_left))
		return prof_overflow();
	return NULL;
}

static prof_error *add_child(struct massif_trees *trees, const struct node_line *node)
{
	size_t depth = trees->open.count;
	prof_id path;

	if (node->indent && node->indent != depth && depth <= PROF_DEEPEST_INDENT)
		return prof_fail(PROF_ERR_SYNTAX,
				 "this node is indented by %zu, but the numbers of children above "
				 "put it at depth %zu",
				 node->indent, depth);
	if (depth > PROF_MOST_FRAMES)
		return prof_stack_too_deep();
	PROF_TRY(take_from_parent(trees, node->bytes));
	PROF_TRY(extend_path(trees, PROF_LAST(&trees->open)->path, node->label, &path));
	if (!node->children)
		return add_share(trees, path, node->bytes);
	return PROF_APPEND(&trees->open, (struct massif_node){path, node->children, node->bytes});
}

/* Whether the last line of the file, which has no newline, is all there. */
static bool is_whole(const struct massif_trees *trees, struct prof_span line)
{
	prof_span_word(&line);
	prof_span_word(&line);
	line = prof_span_trim(line);
	if (!trees->open.count)
		return prof_span_ends(line, "etc.") || prof_span_find(line, " : ");
	return is_pruned(line) ? prof_span_ends(line, ")") : prof_valgrind_frame_is_whole(line);
}

/* heaptrack promises children that it does not write. The line is left for the caller. */
static prof_error *end_early(struct massif_trees *trees, struct prof_span line)
{
	struct prof_input *in = trees->in;
	bool starts_record = prof_span_starts(line, "#-") || prof_span_starts(line, "snapshot=") ||
			     prof_span_starts(line, "desc:");

	if (!trees->open.count || !starts_record)
		return prof_fail(PROF_ERR_SYNTAX,
				 "expected a node of the heap tree, found \"%.*s\"",
				 PROF_QUOTE(line));
	PROF_TRY(prof_input_flaw(in, "the heap tree ends before all its nodes are listed"));
	in->cursor = line.at;
	in->line--;
	return close_nodes(trees, true);
}

prof_error *prof_massif_read_tree(struct massif_trees *trees, int64_t bytes, bool *whole)
{
	struct prof_span line;
	struct node_line node = {0};

	trees->shares.count = trees->open.count = 0;
	for (*whole = false; !*whole && prof_input_line(trees->in, &line);) {
		const char *start = after_indent(line.at);

		if (!line.size)
			continue;
		if (trees->in->unterminated && !is_whole(trees, line))
			return NULL;
		if (!is_node(start)) {
			PROF_TRY(end_early(trees, line));
		} else {
			PROF_TRY(parse_node(line, start, &node));
			PROF_TRY(trees->open.count ? add_child(trees, &node)
						   : add_root(trees, &node, bytes));
			PROF_TRY(close_nodes(trees, false));
		}
		*whole = !trees->open.count;
	}
	return NULL;
}

void prof_massif_clear_trees(struct massif_trees *trees)
{
	free(trees->shares.at);
	prof_strings_clear(&trees->labels);
	free(trees->frame_of_label.at);
	prof_keys_clear(&trees->path_keys);
	free(trees->paths.at);
	free(trees->open.at);
}
