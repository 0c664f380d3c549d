/* Everything that can be done with a profile, for tests that ask only that nothing goes wrong. */
#ifndef PROF_TESTS_EXERCISE_H
#define PROF_TESTS_EXERCISE_H

#include <libprof/libprof.h>

#include <stdlib.h>
#include <string.h>

enum action {
	INFO,
	SUMMARY,
	TREE,
	ANNOTATE,
	DIFF,
	BANDS,
	GRAPH,
	FLAME,
	REPORT,
	CHANGES,
	CONVERT,
	WALK
};

static const struct exercise {
	enum action action;
	const char *options[5][2];
} exercises[] = {
	{INFO, {{"format", "text"}}},
	{SUMMARY, {{"format", "text"}, {"inclusive"}}},
	{SUMMARY, {{"format", "json"}, {"by", "dir"}, {"inclusive"}, {"derive", "Half = 1 / 2"}}},
	{SUMMARY, {{"format", "csv"}, {"by", "line"}, {"focus", "a"}, {"hide", "^[a-g]"}}},
	{SUMMARY, {{"format", "markdown"}, {"spacetime"}}},
	{SUMMARY, {{"format", "text"}, {"growth"}}},
	{TREE, {{"format", "text"}}},
	{TREE, {{"format", "dot"}}},
	{TREE, {{"format", "json"}, {"function", "."}}},
	{ANNOTATE, {{"format", "json"}}},
	{DIFF, {{"format", "text"}, {"inclusive"}}},
	{BANDS, {{"format", "json"}}},
	{GRAPH, {{"format", "text"}}},
	{WALK, {{"no-source"}}},
	{CONVERT, {{"to", "callgrind"}}},
	{CONVERT, {{"to", "cachegrind"}}},
	{CONVERT, {{"to", "massif"}}},
	{CONVERT, {{"to", "hp"}}},
	{CONVERT, {{"to", "pprof"}}},
	{CONVERT, {{"to", "folded"}}},
	{CONVERT, {{"to", "lcov"}}},
	{CONVERT, {{"to", "cobertura"}}},
	{REPORT, {{"no-source"}}},
	{CHANGES, {{"no-source"}}},
	{GRAPH, {{"format", "svg"}}},
	{FLAME, {{"format", "svg"}}},
};

#define EXERCISE_COUNT (sizeof exercises / sizeof *exercises)

struct walker {
	prof_write_fn *write;
	void *data;
	prof_location last; /* function */
};

static inline int write_cost(const struct walker *walker, const int64_t *costs)
{
	return costs ? walker->write(walker->data, costs, sizeof *costs) : 0;
}

static inline int walk_function(void *walker, const prof_function_info *info)
{
	((struct walker *)walker)->last = info->function;
	return write_cost(walker, info->inclusive);
}

static inline int walk_stack(void *walker, const prof_stack_info *stack)
{
	return write_cost(walker, stack->costs);
}

static inline int walk_call(void *walker, const prof_call_info *call)
{
	return write_cost(walker, call->site_count ? call->sites[0]->inclusive : call->inclusive);
}

static inline int walk_line(void *walker, const prof_line_info *line)
{
	return write_cost(walker, line->self);
}

static inline prof_error *walk(const prof_profile *profile, const prof_options *opts,
			       struct walker *walker)
{
	prof_view *view;
	prof_error *err = prof_view_new(&view, profile, opts);

	if (!err && !(err = prof_view_each_function(view, NULL, walk_function, walker)) &&
	    !(err = prof_view_each_stack(view, walk_stack, walker)) &&
	    !(err = prof_view_each_call(view, NULL, walk_call, walker)) &&
	    !(err = prof_view_each_line(view, &walker->last, walk_line, walker)))
		err = prof_print_name(&walker->last, 10, walker->write, walker->data);
	prof_view_free(view);
	return err;
}

static inline prof_error *perform(enum action action, const prof_profile *profile,
				  const prof_options *opts, prof_table **table,
				  prof_write_fn *write, void *data)
{
	switch (action) {
	case INFO:
		return prof_describe(table, profile, opts);
	case SUMMARY:
		return prof_summarize(table, profile, opts);
	case TREE:
		return prof_tree(table, profile, opts);
	case ANNOTATE:
		return prof_annotate(table, profile, opts);
	case DIFF:
		return prof_diff(table, profile, profile, opts);
	case WALK:
		return walk(profile, opts, &(struct walker){.write = write, .data = data});
	case BANDS:
		return prof_bands(table, profile, opts);
	case GRAPH:
		return prof_draw_bands(profile, opts, write, data);
	case FLAME:
		return prof_draw_flame(profile, NULL, opts, write, data);
	case REPORT:
		return prof_draw_report(profile, NULL, opts, write, data);
	case CHANGES:
		return prof_draw_report(profile, profile, opts, write, data);
	default:
		return prof_write(profile, opts, write, data);
	}
}

static inline prof_error *run_exercise(const struct exercise *exercise, const prof_profile *profile,
				       prof_write_fn *write, void *data)
{
	prof_options *opts;
	prof_table *table = NULL;
	prof_error *err = prof_options_new(&opts);

	for (size_t i = 0; !err && exercise->options[i][0]; i++)
		err = prof_options_set(opts, exercise->options[i][0], exercise->options[i][1]);
	if (!err)
		err = perform(exercise->action, profile, opts, &table, write, data);
	if (!err && table)
		err = prof_table_print(table, opts, write, data);
	prof_table_free(table);
	prof_options_free(opts);
	return err;
}

/* A prof_write_fn that keeps only an FNV-1a hash, in the uint64_t at @data. */
static inline int hash_output(void *data, const void *bytes, size_t size)
{
	uint64_t *hash = data;

	for (size_t i = 0; i < size; i++)
		*hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
	return 0;
}

#endif
