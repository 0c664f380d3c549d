/* Massif's trees, which are stacks turned over: the innermost frames hang from the root. */
#ifndef PROF_FORMATS_MASSIF_WRITE_TREE_H
#define PROF_FORMATS_MASSIF_WRITE_TREE_H

#include "formats/export/export.h"
#include "libprof/base/keys.h"

struct prof_heap_node {
	int64_t amount; /* its descendants' included */
	prof_id label, first_child, next_sibling, parent;
	uint32_t child_count;
};

struct prof_heap_sibling {
	int64_t amount;
	prof_id node;
};

struct prof_heap_siblings {
	struct prof_heap_sibling *at;
	size_t count, capacity;
};

/* Zero it and set the job. It serves for one tree after another. */
struct prof_heap_tree {
	const struct prof_export *job;
	PROF_ARRAY(struct prof_heap_node) nodes; /* the root is the first */
	PROF_ARRAY(prof_id) top_nodes;  /* by label: the root's child, if it is of this tree */
	struct prof_keys branches;      /* pairs of a parent and a label, for the deeper nodes */
	PROF_ARRAY(prof_id) deep_nodes; /* by number in branches */
	struct prof_heap_siblings tops, siblings; /* sorted: the root's children; any others */

	/* Frames that differ only in what a label cannot show share their nodes. */
	struct prof_strings labels;
	PROF_ARRAY(prof_id) label_of_frame;
	struct prof_sink text;
};

/* Start again with a bare root. */
prof_error *prof_heap_tree_reset(struct prof_heap_tree *tree);

/* Add @amount to the innermost @depth frames, or fewer, of a @cell of the view. */
prof_error *prof_heap_tree_add(struct prof_heap_tree *tree, size_t cell, int64_t amount,
			       size_t depth);

/* Write the tree. Its root is labelled @name, and " : @description" unless that is NULL. */
prof_error *prof_heap_tree_put(struct prof_heap_tree *tree, const char *name,
			       const char *description);

void prof_heap_tree_clear(struct prof_heap_tree *tree);

#endif
