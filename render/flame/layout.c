#include "render/flame/layout.h"

#include <math.h>

/*
 * A box is as wide as its children and its own cost, which counts by its size, and against a
 * baseline by the greater of old and new. So savings and vanished code stay in sight.
 */
static prof_error *weigh_boxes(struct prof_flame_box *boxes, const struct prof_flame *flame)
{
	struct prof_flame_box *children;

	PROF_TRY(PROF_NEW(&children, flame->tree.nodes.count));
	for (size_t node = flame->tree.nodes.count; node--;) {
		struct prof_flame_box *box = &boxes[node];
		prof_id parent = flame->tree.nodes.at[node].parent;

		box->width = children[node].width + fmax(fabs(box->now - children[node].now),
							 fabs(box->old - children[node].old));
		if (parent == PROF_NONE)
			continue;
		children[parent].width += box->width;
		children[parent].now += box->now;
		children[parent].old += box->old;
	}
	free(children);
	return NULL;
}

struct ordering {
	const struct prof_flame *flame;
	const struct prof_flame_box *boxes;
};

static int by_parent_then_width(const void *a, const void *b, void *context)
{
	const struct ordering *ordering = context;
	const struct prof_node *nodes = ordering->flame->tree.nodes.at;
	prof_id x = *(const prof_id *)a, y = *(const prof_id *)b;

	if (nodes[x].parent != nodes[y].parent)
		return PROF_ORDER(nodes[x].parent, nodes[y].parent);

	int order = PROF_ORDER(ordering->boxes[y].width, ordering->boxes[x].width);

	return order ? order : PROF_ORDER(x, y);
}

static prof_error *place_boxes(struct prof_flame_box *boxes, const struct prof_flame *flame)
{
	const struct prof_node *nodes = flame->tree.nodes.at;
	size_t count = flame->tree.nodes.count;
	double whole = boxes[0].width;
	prof_id *order;

	PROF_TRY(prof_new_ids(&order, count));
	for (prof_id node = 0; node < count; node++) {
		order[node] = node;
		boxes[node].width = whole > 0 ? boxes[node].width / whole : 0;
	}
	prof_sort(order + 1, count - 1, sizeof *order, by_parent_then_width,
		  &(struct ordering){flame, boxes});
	for (size_t i = 1; i < count; i++) {
		prof_id node = order[i], previous = order[i - 1];

		boxes[node].left = nodes[node].parent == nodes[previous].parent
					   ? boxes[previous].left + boxes[previous].width
					   : boxes[nodes[node].parent].left;
	}
	free(order);
	return NULL;
}

prof_error *prof_flame_lay_out(struct prof_flame_box **out, const struct prof_flame *flame,
			       const struct prof_subject *subject)
{
	struct prof_flame_box *boxes;
	prof_error *err;

	*out = NULL;
	PROF_TRY(PROF_NEW(&boxes, flame->tree.nodes.count));
	for (size_t node = 0; node < flame->tree.nodes.count; node++) {
		boxes[node].now =
			prof_number_of(prof_flame_cost(flame, subject, PROF_CURRENT, node));
		if (prof_has_baseline(subject))
			boxes[node].old = prof_number_of(
				prof_flame_cost(flame, subject, PROF_BASELINE, node));
	}
	if ((err = weigh_boxes(boxes, flame)) || (err = place_boxes(boxes, flame))) {
		free(boxes);
		return err;
	}
	*out = boxes;
	return NULL;
}
