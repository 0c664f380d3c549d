/* The table that prof_tree() makes for the format "dot": a row for each box, and its arrows. */
#ifndef PROF_QUESTIONS_TREE_DIAGRAM_H
#define PROF_QUESTIONS_TREE_DIAGRAM_H

/* Costs are text, ready to show; shares are real numbers, where 1 is the total. */
enum prof_box_column {
	PROF_BOX_FUNCTION,
	PROF_BOX_PLACE,
	PROF_BOX_INCLUSIVE,
	PROF_BOX_SELF,
	PROF_BOX_SHARE,
	PROF_BOX_CYCLE /* 0 for none */
};

/* The property that holds the table of arrows. */
#define PROF_ARROWS "arrows"

enum prof_arrow_column {
	PROF_ARROW_CALLER, /* the row of a box */
	PROF_ARROW_CALLEE,
	PROF_ARROW_COST,  /* null where unknown */
	PROF_ARROW_CALLS, /* 0 where unknown */
	PROF_ARROW_SHARE,
	PROF_ARROW_RECURSIVE
};

#endif
