#include "libprof/model/detail.h"
#include "libprof/questions/ask.h"
#include "libprof/questions/captions.h"
#include "libprof/questions/tree/layout.h"

#include <libprof/analysis.h>

/* What people are shown unless they ask for more or less. */
#define THRESHOLD 1.0
#define SPACETIME_THRESHOLD 0.5
#define NEIGHBOURS 20

static bool given(const prof_options *opts, enum prof_key key)
{
	return prof_option_given(opts, key);
}

static prof_error *check_options(const prof_options *opts)
{
	bool has_direction = given(opts, PROF_OPT_TOP_DOWN) || given(opts, PROF_OPT_BOTTOM_UP);

	if (given(opts, PROF_OPT_TOP_DOWN) && given(opts, PROF_OPT_BOTTOM_UP))
		return prof_fail(PROF_ERR_USAGE, "choose either --top-down or --bottom-up");
	if (given(opts, PROF_OPT_FUNCTION) && (has_direction || given(opts, PROF_OPT_DEPTH)))
		return prof_fail(PROF_ERR_USAGE,
				 "--function shows one level in both directions; for a deeper tree "
				 "around a function, use --focus");
	return NULL;
}

static struct prof_outline_request request_of(const prof_profile *profile, const prof_options *opts)
{
	bool is_brief = prof_for_people(opts) || prof_option_is(opts, PROF_OPT_FORMAT, "dot");
	bool of_function = given(opts, PROF_OPT_FUNCTION);
	bool is_bottom_up = given(opts, PROF_OPT_BOTTOM_UP) ||
			    (prof_is_of_memory(profile) && !given(opts, PROF_OPT_TOP_DOWN));
	double threshold = given(opts, PROF_OPT_SPACETIME) ? SPACETIME_THRESHOLD : THRESHOLD;

	return (struct prof_outline_request){
		.direction = is_bottom_up && !of_function ? PROF_BOTTOM_UP : PROF_TOP_DOWN,
		.depth = prof_option_count(opts, PROF_OPT_DEPTH, 0),
		.top = prof_option_count(opts, PROF_OPT_TOP,
					 is_brief && of_function ? NEIGHBOURS : 0),
		.threshold = prof_option_number(opts, PROF_OPT_THRESHOLD,
						is_brief && !of_function ? threshold : 0),
		.shows_greatest = is_brief && !given(opts, PROF_OPT_THRESHOLD) &&
				  !given(opts, PROF_OPT_WHERE),
		.stops_at_main = prof_for_people(opts),
		.drops_tiny_folds = prof_for_people(opts),
		.folds_runtime = prof_for_people(opts) && prof_is_of_memory(profile) &&
				 !profile->is_haskell &&
				 !given(opts, PROF_OPT_NO_DEFAULT_ALLOC_FNS)};
}

/* A tree needs its width for names, so unless asked it shows only what it is sorted by. */
static void show_less(struct prof_metrics *metrics, const prof_options *opts)
{
	size_t kept = 0;

	if (given(opts, PROF_OPT_SHOW))
		return;
	for (size_t i = 0; i < metrics->shown.count; i++) {
		size_t index = metrics->shown.at[i];
		struct prof_metric *metric = &metrics->all.at[index];

		metric->is_shown = index == metrics->measure ||
				   (metric->formula && given(opts, PROF_OPT_DERIVE));
		for (size_t key = 0; key < metrics->sort.count; key++)
			metric->is_shown |= index == metrics->sort.at[key];
		if (metric->is_shown)
			metrics->shown.at[kept++] = index;
	}
	metrics->shown.count = kept;
}

static void describe(prof_table *table, const struct prof_outline *outline,
		     const prof_options *opts)
{
	const struct prof_view *view = outline->view;
	bool is_bottom_up = outline->request.direction == PROF_BOTTOM_UP;

	prof_metrics_add_properties(outline->metrics, table, "totals", view->totals);
	if (!view->has_stacks && !view->profile->calls.count)
		prof_table_caption(table, "The profile records no calls, so the tree is flat");
	if (!given(opts, PROF_OPT_FUNCTION))
		prof_table_add_fact(table, "direction",
				    prof_text(is_bottom_up ? "bottom-up" : "top-down"));
}

static prof_error *lay_out(prof_table *table, const struct prof_outline *outline,
			   struct prof_selection *selection, const prof_options *opts)
{
	bool is_bottom_up = outline->request.direction == PROF_BOTTOM_UP;

	PROF_TRY(prof_caption_view(table, outline->view, opts));
	describe(table, outline, opts);
	if (prof_option_is(opts, PROF_OPT_FORMAT, "dot")) {
		const struct prof_links *links;

		PROF_TRY(prof_selection_links(&links, selection));
		return prof_lay_out_diagram(table, outline, links, opts);
	}
	if (prof_for_people(opts) && is_bottom_up && outline->view->unit_suffix)
		return prof_lay_out_contexts(table, outline, opts);
	if (is_bottom_up)
		prof_table_caption(table, "Bottom up: beneath each function are its callers");
	return prof_lay_out_rows(table, outline, opts);
}

prof_error *prof_ask_tree(prof_table **out, struct prof_selection *selection,
			  const prof_options *opts)
{
	const prof_profile *profile = selection->view.profile;
	struct prof_metrics metrics = {0};
	struct prof_outline outline = {0};
	prof_table *table = NULL;
	prof_error *err;

	if ((err = check_options(opts)) ||
	    (err = prof_metrics_open(&metrics, &selection->view, opts)) ||
	    (err = prof_fit_columns(&metrics, selection->view.totals, 1, opts)))
		goto done;
	show_less(&metrics, opts);
	if (!(err = prof_outline_open(&outline, selection, &metrics, request_of(profile, opts),
				      opts)) &&
	    !(err = prof_table_new(&table, "rows")))
		err = lay_out(table, &outline, selection, opts);
done:
	prof_outline_close(&outline);
	prof_metrics_close(&metrics);
	return prof_table_finish(out, table, err);
}

prof_error *prof_tree(prof_table **out, const prof_profile *profile, const prof_options *opts)
{
	struct prof_selection selection = {0};
	prof_error *err;

	*out = NULL;
	/* A mistake in the question is reported before any in the selection. */
	if (!(err = check_options(opts)) &&
	    !(err = prof_require_detail(profile, PROF_FOR_TREE, opts)) &&
	    !(err = prof_selection_open(&selection, profile, opts, 0)))
		err = prof_keep_new_names(out, opts, prof_ask_tree(out, &selection, opts));
	prof_selection_close(&selection);
	return err;
}
