/*
 * Massif's heap trees. They are upside down: the root is the allocator, and a node's children are
 * its callers. Successive trees mostly repeat each other, so paths are remembered between them.
 */
#ifndef PROF_FORMATS_MASSIF_TREE_H
#define PROF_FORMATS_MASSIF_TREE_H

#include "formats/format.h"

/* Massif's own stacks end here. Ours stop indenting, lest a file grow by its depth squared. */
#define PROF_DEEPEST_INDENT 200

/* A way from the root to a node. */
struct massif_path {
	prof_id parent; /* PROF_NONE for the root's children */
	prof_id frame;
	prof_id stack; /* PROF_NONE until it is needed */
};

/* A node whose children are still being read. */
struct massif_node {
	prof_id path;
	uint64_t children_left;
	int64_t bytes_left;
};

/* The bytes of a node that none of its children has. */
struct massif_share {
	prof_id stack;
	int64_t bytes;
};

struct massif_trees {
	prof_builder *builder;
	struct prof_input *in;
	bool tolerates_broken_sums;

	/* The tree that was read last. */
	const char *root_label;
	PROF_ARRAY(struct massif_share) shares;

	struct prof_strings labels;
	PROF_ARRAY(prof_id) frame_of_label;
	struct prof_keys path_keys;
	PROF_ARRAY(struct massif_path) paths;
	PROF_ARRAY(struct massif_node) open;
	size_t frames_stacked;
};

/* Read a tree of @bytes from the next lines. *@whole is false if the input ended first. */
prof_error *prof_massif_read_tree(struct massif_trees *trees, int64_t bytes, bool *whole);

void prof_massif_clear_trees(struct massif_trees *trees);

#endif
