/*
 * Properties of the call analyses. Random stacks are given to them in three shapes, and what they
 * work out is compared with what is counted from the stacks themselves.
 */
#include "libprof/analysis/calls/call-tree.h"
#include "libprof/analysis/calls/reshape.h"
#include "libprof/analysis/calls/shares.h"
#include "libprof/analysis/selection/selection.h"
#include "libprof/base/sink.h"
#include "tests/unit/support.h"

#include <inttypes.h>

#define SEEDS 400
#define FUNCTIONS 8
#define EVENTS 2
#define MOST_SAMPLES 24
#define MOST_DEPTH 9
#define ANY (-1)

enum shape { STACKS, GRAPH, GRAPH_WITH_LEVELS, SHAPES };

/* Function N is "fN", in a file that it shares, and uses lines 10N + 1 and 10N + 2. */
static const char *const names[FUNCTIONS] = {"f0", "f1", "f2", "f3", "f4", "f5", "f6", "f7"};
static const char *const files[] = {"app/a.c", "app/b.c", "lib/c.c", "lib/d.c"};
static const char *const dirs[] = {"app", "app", "lib", "lib"};
static const char *const objects[] = {"app", "app", "app", "lib.so"};

struct sample {
	size_t depth;
	int functions[MOST_DEPTH]; /* outermost first */
	uint32_t lines[MOST_DEPTH];
	int64_t costs[EVENTS];
};

struct trial {
	uint64_t seed;
	enum shape shape;
	bool recurses, is_signed;
	size_t count;
	struct sample samples[MOST_SAMPLES];
	prof_profile *profile;
};

#define check(trial, condition) ((condition) ? (void)0 : fail_trial((trial), #condition, __LINE__))

static void fail_trial(const struct trial *trial, const char *condition, int line)
{
	print_error("seed %" PRIu64 ", shape %d\n", trial->seed, trial->shape);
	fail_at(__FILE__, line, "false", condition);
}

/* Without recursion, functions call only those with greater numbers. */
static void make_sample(const struct trial *trial, struct sample *sample, uint64_t *seed)
{
	size_t depth = 1 + random_below(seed, MOST_DEPTH);
	int function = (int)random_below(seed, 2);

	for (; sample->depth < depth && function < FUNCTIONS; sample->depth++) {
		sample->functions[sample->depth] = function;
		sample->lines[sample->depth] =
			(uint32_t)(10 * function + 1) + (uint32_t)random_below(seed, 2);
		function = trial->recurses ? (int)random_below(seed, FUNCTIONS)
					   : function + 1 + (int)random_below(seed, 3);
	}
	sample->costs[0] = 1000 + (int64_t)random_below(seed, 9000);
	sample->costs[1] = random_below(seed, 3)
				   ? 0
				   : (int64_t)random_below(seed, 50) - (trial->is_signed ? 25 : 0);
}

static void build_stacks(struct trial *trial)
{
	prof_builder *builder;

	assert_ok(prof_builder_new(&builder, NULL, NULL));
	assert_ok(prof_builder_add_event(builder, "A", NULL, PROF_FLOW));
	assert_ok(prof_builder_add_event(builder, "B", NULL, PROF_FLOW));
	assert_ok(prof_builder_add_snapshot(builder, 0));
	for (const struct sample *sample = trial->samples; sample < trial->samples + trial->count;
	     sample++) {
		prof_location frames[MOST_DEPTH];

		for (size_t i = 0; i < sample->depth; i++) {
			int function = sample->functions[i];

			frames[sample->depth - 1 - i] =
				(prof_location){names[function], files[function / 2],
						objects[function / 2], sample->lines[i], 0};
		}
		assert_ok(prof_builder_add_stack(builder, frames, sample->depth, sample->costs));
	}
	assert_ok(prof_builder_finish(&trial->profile, builder));
	prof_builder_free(builder);
}

static void put_function(struct prof_sink *text, const struct trial *trial,
			 const struct sample *sample, size_t index, const char *prefix)
{
	int function = sample->functions[index];
	bool is_deeper = false;

	for (size_t i = 0; i < index; i++)
		is_deeper |= sample->functions[i] == function;
	prof_printf(text, "%sob=%s\n%sfl=%s\n%sfn=%s%s\n", prefix, objects[function / 2], prefix,
		    files[function / 2], prefix, names[function],
		    is_deeper && trial->shape == GRAPH_WITH_LEVELS ? "'2" : "");
}

static void build_graph(struct trial *trial)
{
	struct prof_sink text = {0};

	prof_put(&text, "# callgrind format\nevents: A B\n");
	for (const struct sample *sample = trial->samples; sample < trial->samples + trial->count;
	     sample++) {
		for (size_t i = 0; i < sample->depth; i++) {
			put_function(&text, trial, sample, i, "");
			if (i + 1 < sample->depth) {
				put_function(&text, trial, sample, i + 1, "c");
				prof_put(&text, "calls=1 1\n");
			}
			prof_printf(&text, "%" PRIu32 " %" PRId64 " %" PRId64 "\n",
				    sample->lines[i], sample->costs[0], sample->costs[1]);
		}
	}
	trial->profile = profile_from(prof_sink_text(&text));
	assert_ok(prof_sink_close(&text, NULL));
}

static void for_all_trials(void (*test)(const struct trial *, struct prof_selection *))
{
	for (uint64_t i = 0; i < (uint64_t)SEEDS * SHAPES; i++) {
		uint64_t seed = i / SHAPES;
		struct trial trial = {.seed = seed,
				      .shape = i % SHAPES,
				      .recurses = seed % 2,
				      .is_signed = seed % 5 == 0};
		struct prof_selection selection;

		trial.count = 1 + random_below(&seed, MOST_SAMPLES);
		for (size_t sample = 0; sample < trial.count; sample++)
			make_sample(&trial, &trial.samples[sample], &seed);
		(trial.shape == STACKS ? build_stacks : build_graph)(&trial);
		assert_ok(prof_selection_open(&selection, trial.profile, NULL, 0));
		test(&trial, &selection);
		prof_selection_close(&selection);
		prof_profile_free(trial.profile);
	}
}

/* The number of the function, or ANY for a synthetic one. */
static int number_of(const char *name)
{
	return name[0] == 'f' ? name[1] - '0' : ANY;
}

static bool is_in_group(const struct sample *sample, size_t index, enum prof_by by,
			struct prof_group group)
{
	int function = sample->functions[index];

	switch (by) {
	case PROF_BY_FUNCTION:
		return function == number_of(group.function);
	case PROF_BY_FILE:
		return strcmp(group.file, files[function / 2]) == 0;
	case PROF_BY_DIR:
		return strcmp(group.dir, dirs[function / 2]) == 0;
	case PROF_BY_OBJECT:
		return strcmp(group.object, objects[function / 2]) == 0;
	case PROF_BY_LINE:
		return group.line == sample->lines[index];
	default:
		return true;
	}
}

struct counted {
	int64_t self, inclusive;
};

static struct counted count_group(const struct trial *trial, enum prof_by by,
				  struct prof_group group, size_t event)
{
	struct counted counted = {0};

	for (const struct sample *sample = trial->samples; sample < trial->samples + trial->count;
	     sample++) {
		bool is_on_stack = false;

		for (size_t i = 0; i < sample->depth; i++)
			is_on_stack |= is_in_group(sample, i, by, group);
		counted.inclusive += is_on_stack ? sample->costs[event] : 0;
		counted.self += is_in_group(sample, sample->depth - 1, by, group)
					? sample->costs[event]
					: 0;
	}
	return counted;
}

static struct counted count_function(const struct trial *trial, int function, size_t event)
{
	return count_group(trial, PROF_BY_FUNCTION,
			   (struct prof_group){.function = names[function]}, event);
}

static int64_t sum_cells(const struct prof_view *view, size_t event)
{
	int64_t sum = 0;

	for (size_t cell = 0; cell < view->cell_count; cell++)
		sum += prof_view_costs(view, cell)[event];
	return sum;
}

static size_t unsigned_events(const struct trial *trial)
{
	return trial->is_signed ? 1 : EVENTS;
}

static void check_breakdown(const struct trial *trial, struct prof_selection *selection,
			    enum prof_by by)
{
	const struct prof_view *view = &selection->view;
	const struct prof_breakdown *rows;
	int64_t sums[EVENTS] = {0};

	assert_ok(prof_selection_breakdown(&rows, selection, by, true));
	for (size_t at = 0; at < rows->groups.count * EVENTS; at++) {
		size_t event = at % EVENTS;
		prof_id group = (prof_id)(at / EVENTS);
		struct counted counted =
			count_group(trial, by, prof_group_at(&rows->groups, group), event);
		uint32_t cycle = rows->cycles ? rows->cycles[group] : 0;

		sums[event] += rows->self[at];
		check(trial, rows->self[at] == counted.self);
		check(trial, cycle || rows->inclusive_estimated ||
				     rows->inclusive[at] == counted.inclusive);
		check(trial, !cycle || (!trial->profile->has_recursion_levels && trial->recurses));
		if (event >= unsigned_events(trial))
			continue;
		check(trial, rows->self[at] <= rows->inclusive[at] &&
				     rows->inclusive[at] <= view->totals[event]);
		if (!cycle)
			continue;

		int64_t whole = rows->cycle_costs[(size_t)(cycle - 1) * EVENTS + event];

		check(trial, rows->inclusive[at] <= counted.inclusive);
		check(trial, counted.inclusive <= whole && whole <= view->totals[event]);
	}
	check(trial, memcmp(sums, view->totals, sizeof sums) == 0);
	check(trial,
	      !rows->inclusive_estimated || (trial->shape != STACKS && by != PROF_BY_FUNCTION));
}

static void check_breakdowns(const struct trial *trial, struct prof_selection *selection)
{
	for (enum prof_by by = PROF_BY_FUNCTION; by <= PROF_BY_PART; by++)
		check_breakdown(trial, selection, by);
}

static void rows_add_up_and_match_the_stacks(void **state)
{
	(void)state;
	for_all_trials(check_breakdowns);
}

static void check_floors(const struct trial *trial, struct prof_selection *selection)
{
	const struct prof_breakdown *functions, *places;

	assert_ok(prof_selection_breakdown(&functions, selection, PROF_BY_FUNCTION, true));
	for (enum prof_by by = PROF_BY_FILE; by <= PROF_BY_OBJECT; by++) {
		assert_ok(prof_selection_breakdown(&places, selection, by, true));
		for (prof_id i = 0; i < functions->groups.count; i++) {
			struct sample alone = {
				.functions = {
					number_of(prof_group_at(&functions->groups, i).function)}};

			for (prof_id j = 0; j < places->groups.count; j++)
				check(trial,
				      !is_in_group(&alone, 0, by,
						   prof_group_at(&places->groups, j)) ||
					      places->inclusive[(size_t)j * EVENTS] >=
						      functions->inclusive[(size_t)i * EVENTS]);
		}
	}
}

static void a_place_costs_no_less_than_its_functions(void **state)
{
	(void)state;
	for_all_trials(check_floors);
}

/* The cost of the stacks on which @caller calls @callee, and the number of those calls. */
static int64_t count_link(const struct trial *trial, int caller, int callee, int64_t *calls)
{
	int64_t cost = 0;

	*calls = 0;
	for (const struct sample *sample = trial->samples; sample < trial->samples + trial->count;
	     sample++) {
		int64_t before = *calls;

		for (size_t i = 1; i < sample->depth; i++)
			*calls += sample->functions[i - 1] == caller &&
				  sample->functions[i] == callee;
		cost += *calls > before ? sample->costs[0] : 0;
	}
	return cost;
}

static int function_of(const struct prof_breakdown *functions, prof_id group)
{
	return number_of(prof_group_at(&functions->groups, group).function);
}

static void check_links(const struct trial *trial, struct prof_selection *selection)
{
	const struct prof_links *links;

	assert_ok(prof_selection_links(&links, selection));
	for (size_t i = 0; i < links->list.count; i++) {
		struct prof_link link = links->list.at[i];
		int64_t calls,
			cost = count_link(trial, function_of(links->functions, link.caller),
					  function_of(links->functions, link.callee), &calls);

		check(trial, link.count == (trial->shape == STACKS ? 0 : calls));
		check(trial, prof_link_costs(links, i)[0] <= cost);
		if (trial->shape == STACKS || !trial->recurses)
			check(trial, link.has_costs && prof_link_costs(links, i)[0] == cost);
	}
}

static void links_count_nothing_twice(void **state)
{
	(void)state;
	for_all_trials(check_links);
}

/* Open @selection anew, with the option @key set to match the function @number. */
static void reopen(const struct trial *trial, struct prof_selection *selection, const char *key,
		   int number)
{
	prof_options *opts;

	assert_ok(prof_options_new(&opts));
	assert_ok(prof_options_set(opts, key, names[number]));
	prof_selection_close(selection);
	assert_ok(prof_selection_open(selection, trial->profile, opts, 0));
	prof_options_free(opts);
}

/* The self cost of @function on the stacks that hold @focus. */
static int64_t count_beneath(const struct trial *trial, int function, int focus)
{
	int64_t cost = 0;

	for (const struct sample *sample = trial->samples; sample < trial->samples + trial->count;
	     sample++) {
		bool is_beneath = false;

		for (size_t i = 0; i < sample->depth; i++)
			is_beneath |= sample->functions[i] == focus;
		cost += is_beneath && sample->functions[sample->depth - 1] == function
				? sample->costs[0]
				: 0;
	}
	return cost;
}

static void check_focus(const struct trial *trial, struct prof_selection *selection)
{
	const struct prof_view *view = &selection->view;
	int focus = (int)(trial->seed / 2 % FUNCTIONS);
	const struct prof_breakdown *rows;

	reopen(trial, selection, "focus", focus);
	for (size_t event = 0; event < unsigned_events(trial); event++) {
		if (!trial->recurses || !view->estimate)
			check(trial, sum_cells(view, event) ==
					     count_function(trial, focus, event).inclusive);
	}
	assert_ok(prof_selection_breakdown(&rows, selection, PROF_BY_FUNCTION, true));
	for (prof_id group = 0; group < rows->groups.count; group++) {
		int function = function_of(rows, group);
		int64_t self = rows->self[(size_t)group * EVENTS];

		check(trial, self >= 0 && self <= count_function(trial, function, 0).self);
		if (function == focus || !view->estimate)
			check(trial, self == count_beneath(trial, function, focus));
		check(trial, trial->recurses ||
				     rows->inclusive[(size_t)group * EVENTS] <= view->totals[0]);
	}
}

static void focus_keeps_the_inclusive_cost(void **state)
{
	(void)state;
	for_all_trials(check_focus);
}

/* The self cost of @function, which may be ANY for what has no caller, once @hidden is gone. */
static int64_t count_without(const struct trial *trial, int function, int hidden)
{
	int64_t cost = 0;

	for (const struct sample *sample = trial->samples; sample < trial->samples + trial->count;
	     sample++) {
		size_t depth = sample->depth;

		while (depth && sample->functions[depth - 1] == hidden)
			depth--;
		cost += (depth ? sample->functions[depth - 1] : ANY) == function ? sample->costs[0]
										 : 0;
	}
	return cost;
}

static void check_hide(const struct trial *trial, struct prof_selection *selection)
{
	const struct prof_view *view = &selection->view;
	int hidden = (int)(trial->seed / 2 % FUNCTIONS);
	int64_t totals[EVENTS] = {view->totals[0], view->totals[1]};
	const struct prof_breakdown *rows;

	reopen(trial, selection, "hide", hidden);
	check(trial, sum_cells(view, 0) == totals[0] && sum_cells(view, 1) == totals[1]);
	assert_ok(prof_selection_breakdown(&rows, selection, PROF_BY_FUNCTION, true));
	for (prof_id group = 0; group < rows->groups.count; group++) {
		int function = function_of(rows, group);
		size_t at = (size_t)group * EVENTS;

		check(trial, function != hidden);
		check(trial,
		      view->estimate || rows->self[at] == count_without(trial, function, hidden));
		if (function != ANY && !trial->recurses)
			check(trial,
			      rows->inclusive[at] == count_function(trial, function, 0).inclusive);
	}
}

static void hiding_loses_nothing(void **state)
{
	(void)state;
	for_all_trials(check_hide);
}

static void check_expansion(const struct trial *trial, struct prof_selection *selection)
{
	const struct prof_view *view = &selection->view;
	const struct prof_breakdown *rows;
	const struct prof_links *links;
	int64_t calls;

	assert_ok(prof_expand_calls(&selection->view));
	check(trial, view->has_stacks && view->slices.count == 1 && !view->call_count);
	check(trial, !view->estimate == !trial->profile->calls.count);
	check(trial,
	      sum_cells(view, 0) == view->totals[0] && sum_cells(view, 1) == view->totals[1]);
	assert_ok(prof_selection_breakdown(&rows, selection, PROF_BY_LINE, true));
	for (size_t at = 0; at < rows->groups.count * EVENTS; at++) {
		struct prof_group line = prof_group_at(&rows->groups, (prof_id)(at / EVENTS));
		struct counted counted = count_group(trial, PROF_BY_LINE, line, at % EVENTS);

		check(trial, rows->self[at] == counted.self);
		/* Only rounding moves an inclusive cost, unless there is recursion. */
		if (!trial->recurses && at % EVENTS == 0)
			check(trial, llabs(rows->inclusive[at] - counted.inclusive) <=
					     view->totals[0] / 50);
	}
	assert_ok(prof_selection_links(&links, selection));
	for (size_t i = 0; i < links->list.count; i++)
		check(trial,
		      count_link(trial, function_of(links->functions, links->list.at[i].caller),
				 function_of(links->functions, links->list.at[i].callee),
				 &calls) > 0);
}

static void expansion_keeps_self_costs_and_invents_no_call(void **state)
{
	(void)state;
	for_all_trials(check_expansion);
}

/* Each leaf is too light to be divided, yet on the whole "a" must get its quarter of them. */
static void light_functions_go_to_callers_in_proportion(void **state)
{
	enum { LEAVES = 4000 };
	struct prof_sink text = {0};
	struct prof_view view;
	int64_t under_a = 0;

	(void)state;
	prof_put(&text, "events: A\nfn=heavy\n1 1000000000\n");
	for (int i = 0; i < LEAVES; i++)
		prof_printf(&text,
			    "fn=f%d\n1 4\nfn=a\ncfn=f%d\ncalls=1 1\n1 1\nfn=b\ncfn=f%d\ncalls=1 "
			    "1\n1 3\n",
			    i, i, i);

	prof_profile *profile = profile_from(prof_sink_text(&text));

	assert_ok(prof_view_open(&view, profile, NULL, 0));
	assert_ok(prof_expand_calls(&view));
	assert_int_equal(view.cell_count, 1 + LEAVES);
	assert_int_equal(sum_cells(&view, 0), 1000000000 + 4 * LEAVES);
	for (size_t cell = 0; cell < view.cell_count; cell++) {
		prof_id caller = view.stacks[view.keys[cell]].caller;

		if (caller != PROF_NONE &&
		    *prof_function_name(
			    profile, prof_outermost_of_frame(profile, view.stacks[caller].frame)) ==
			    'a')
			under_a += *prof_view_costs(&view, cell);
	}
	assert_in_range(under_a, LEAVES * 0.95, LEAVES * 1.05);
	prof_view_close(&view);
	prof_profile_free(profile);
	free(text.bytes);
}

/* The cost of the stacks that begin, or end, with the functions on the way to @node. */
static int64_t count_node(const struct trial *trial, const struct prof_call_tree *tree,
			  prof_id node, enum prof_direction direction)
{
	int64_t cost = 0;

	for (const struct sample *sample = trial->samples; sample < trial->samples + trial->count;
	     sample++) {
		bool matches = tree->nodes.at[node].depth <= sample->depth;

		for (prof_id i = node; matches && i; i = tree->nodes.at[i].parent) {
			size_t depth = tree->nodes.at[i].depth;

			matches = sample->functions[direction == PROF_TOP_DOWN
							    ? depth - 1
							    : sample->depth - depth] ==
				  number_of(prof_function_name(trial->profile,
							       tree->nodes.at[i].function));
		}
		cost += matches ? sample->costs[0] : 0;
	}
	return cost;
}

static void check_trees(const struct trial *trial, struct prof_selection *selection)
{
	const struct prof_view *view = &selection->view;

	for (enum prof_direction way = PROF_TOP_DOWN; view->has_stacks && way <= PROF_BOTTOM_UP;
	     way++) {
		struct prof_call_tree tree;

		assert_ok(prof_call_tree_build(&tree, &(struct prof_tree_source){.view = view}, 1,
					       way, (struct prof_tree_limits){0}));
		for (prof_id node = 0; node < tree.nodes.count; node++)
			check(trial, *prof_node_costs(&tree, 0, node) ==
					     count_node(trial, &tree, node, way));
		prof_call_tree_clear(&tree);
	}
}

static void trees_match_the_stacks(void **state)
{
	(void)state;
	for_all_trials(check_trees);
}

static void shares_are_exact_past_64_bits(void **state)
{
	static const struct {
		uint64_t amount, part, whole, want;
	} cases[] = {
		{UINT64_MAX, UINT64_MAX - 1, UINT64_MAX, UINT64_MAX - 1},
		{UINT64_MAX, UINT64_C(1) << 63, UINT64_MAX - 2, (UINT64_C(1) << 63) + 1},
		{9000000000000000002, 3, 9, 3000000000000000000},
		{9000000000000000000, 1000000000000000001, 3000000000000000000,
		 3000000000000000003},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++)
		assert_int_equal(prof_scale(cases[i].amount, cases[i].part, cases[i].whole),
				 cases[i].want);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(rows_add_up_and_match_the_stacks),
		cmocka_unit_test(a_place_costs_no_less_than_its_functions),
		cmocka_unit_test(links_count_nothing_twice),
		cmocka_unit_test(focus_keeps_the_inclusive_cost),
		cmocka_unit_test(hiding_loses_nothing),
		cmocka_unit_test(expansion_keeps_self_costs_and_invents_no_call),
		cmocka_unit_test(light_functions_go_to_callers_in_proportion),
		cmocka_unit_test(trees_match_the_stacks),
		cmocka_unit_test(shares_are_exact_past_64_bits),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
