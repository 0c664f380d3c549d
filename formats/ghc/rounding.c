#include "formats/ghc/rounding.h"

#include <math.h>

/* What a node and all beneath it come to, in one figure. */
struct subtree {
	int64_t found;  /* in ticks or bytes, with what is lost */
	int64_t listed; /* the shares that its children inherit */
	size_t children;
};

static int64_t share_of(int64_t total, int permille)
{
	return total / 1000 * permille + (total % 1000 * permille + 500) / 1000;
}

/* Each percentage is within half a step of the truth, so any more has gone with a missing row. */
static bool lacks_rows(const struct subtree *subtree, int own, int inherited)
{
	return 2 * (inherited - own - subtree->listed) > (int64_t)subtree->children + 2;
}

/* Rows that were rounded up have taken part of what is lost. Each fraction goes on to the next. */
static void shrink_losses(struct ghc_node *losses, size_t count, enum ghc_figure figure,
			  double factor)
{
	double carried = 0;

	for (size_t i = 0; i < count; i++) {
		int64_t *loss = &losses[i].figures[figure];

		if (!*loss)
			continue;
		carried += (double)*loss * factor;
		*loss = PROF_MAX(llround(carried), 0);
		carried -= (double)*loss;
	}
}

/* Store the own figure of each node, and what each has lost in @losses. */
static prof_error *scale_figure(struct ghc_report *report, const struct ghc_shares *shares,
				enum ghc_figure figure, struct subtree *subtrees,
				struct ghc_node *losses)
{
	int64_t total = report->totals[figure], unlisted = total;
	double lost = 0;

	for (size_t i = report->nodes.count; i--;) {
		struct ghc_node *node = &report->nodes.at[i];
		struct subtree *subtree = &subtrees[i];
		int own = shares[i].own[figure], inherited = shares[i].inherited[figure];
		int64_t *loss = &losses[i].figures[figure];

		if (lacks_rows(subtree, own, inherited))
			PROF_TRY(prof_input_cut(report->in, "rows of the tree are missing"));
		node->figures[figure] = share_of(total, own);
		PROF_TRY(prof_add_costs_checked(&subtree->found, &node->figures[figure], 1));
		*loss = PROF_MAX(share_of(total, inherited) - subtree->found, 0);
		lost += (double)*loss;
		unlisted = PROF_MAX(unlisted - node->figures[figure], 0);
		subtree->found += *loss;
		if (node->parent == PROF_NONE)
			continue;
		subtrees[node->parent].listed += inherited;
		subtrees[node->parent].children++;
		PROF_TRY(prof_add_costs_checked(&subtrees[node->parent].found, &subtree->found, 1));
	}
	if (lost > (double)unlisted)
		shrink_losses(losses, report->nodes.count, figure, (double)unlisted / lost);
	return NULL;
}

static prof_error *add_losses(struct ghc_report *report, struct ghc_node *losses)
{
	static const prof_location place = {.function = "(lost in rounding)"};

	for (size_t i = 0, count = report->nodes.count; i < count; i++) {
		if (prof_all_zero(losses[i].figures, GHC_TOTALS))
			continue;
		losses[i].parent = (prof_id)i;
		PROF_TRY(prof_intern_location(report->builder, &place, &losses[i].frame));
		PROF_TRY(PROF_APPEND(&report->nodes, losses[i]));
	}
	return NULL;
}

prof_error *prof_ghc_scale_shares(struct ghc_report *report, const struct ghc_shares *shares)
{
	size_t count = report->nodes.count;
	struct subtree *subtrees = NULL;
	struct ghc_node *losses = NULL;
	prof_error *err;

	if ((err = PROF_NEW(&subtrees, count)) || (err = PROF_NEW(&losses, count)))
		goto done;
	for (enum ghc_figure figure = 0; !err && figure < GHC_TOTALS; figure++) {
		memset(subtrees, 0, count * sizeof *subtrees);
		err = scale_figure(report, shares, figure, subtrees, losses);
	}
	if (!err)
		err = add_losses(report, losses);
done:
	free(subtrees);
	free(losses);
	return err;
}
