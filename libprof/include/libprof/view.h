/*
 * A view: the costs that a set of options chooses from a profile. Open one to ask many questions
 * with no work repeated, or to walk the costs themselves.
 *
 * A view works things out as they are first needed, so it is for one thread at a time. Costs come
 * as one value for each of the profile's events. A walk gives its visitor structs that may grow,
 * and that are valid during the call only; but their names, and the lines of a source, live as long
 * as the view. A visitor returns 0, or an errno value to end the walk with an error.
 */
#ifndef LIBPROF_VIEW_H
#define LIBPROF_VIEW_H

#include <libprof/profile.h>
#include <libprof/table.h>

/** It borrows from its profile: free it first, and the tables made from it before that. */
typedef struct prof_view prof_view;

/**
 * Choose costs by the options snapshot, start, end, spacetime, pid, thread, part, label, focus,
 * hide, alloc-fn, no-default-alloc-fns and rename. The others serve the walks: derive, src-root,
 * path-map, binary, no-source. Release the view with prof_view_free(). Since: 1.1
 */
PROF_API prof_error *prof_view_new(prof_view **out, const prof_profile *profile,
				   const prof_options *opts);

/** Release @view. Since: 1.1 */
PROF_API void prof_view_free(prof_view *view);

/** As prof_summarize(), but the options that choose costs are those of @view. Since: 1.1 */
PROF_API prof_error *prof_view_summarize(prof_table **out, prof_view *view,
					 const prof_options *opts);

/** The same for prof_tree(). Since: 1.1 */
PROF_API prof_error *prof_view_tree(prof_table **out, prof_view *view, const prof_options *opts);

/** The same for prof_annotate(). Since: 1.1 */
PROF_API prof_error *prof_view_annotate(prof_table **out, prof_view *view,
					const prof_options *opts);

/** What a formula comes to. It may grow. */
typedef struct prof_evaluation {
	const char *name; /* the formula's; this and the unit live as long as the view */
	const char *unit;
	prof_notation notation; /* for prof_print_figure() */
	bool adds_up;           /* it is no ratio */
	prof_value value;       /* an integer, a real, or null after a division by zero */
	prof_value share;       /* a fraction of the view's total; null where reports show none */
} prof_evaluation;

/**
 * Work out @formula, which may be just an event's name, for @costs. A NULL @formula is the first
 * that `summary` would show, and NULL @costs are the view's totals. *@out is valid until the next
 * evaluation in @view. A visitor may call this. Since: 1.1
 */
PROF_API prof_error *prof_view_evaluate(const prof_evaluation **out, prof_view *view,
					const char *formula, const int64_t *costs);

typedef struct prof_function_info {
	prof_location function; /* its name, file and object, which together identify it */
	size_t index;           /* from 0, in the order of the walk */
	const int64_t *self, *inclusive;
	int64_t calls;       /* how often it was called; 0 if the profile does not say */
	bool is_lower_bound; /* it is in a cycle, so its true inclusive costs may be more */
} prof_function_info;

typedef int prof_function_visitor(void *data, const prof_function_info *function);

/** Visit every function, or only @function if that is not NULL and is there. Since: 1.1 */
PROF_API prof_error *prof_view_each_function(prof_view *view, const prof_location *function,
					     prof_function_visitor *visit, void *data);

typedef struct prof_stack_info {
	const prof_location *frames; /* innermost first; in inlined code, the file is that code's */
	const size_t *functions;     /* of each frame: its prof_function_info's index */
	size_t depth;
	const int64_t *costs;
	bool is_estimated; /* from a call graph, by the costs of its calls; it has no lines */
} prof_stack_info;

typedef int prof_stack_visitor(void *data, const prof_stack_info *stack);

/** Visit stacks whose costs add up to the view's. One may come more than once. Since: 1.1 */
PROF_API prof_error *prof_view_each_stack(prof_view *view, prof_stack_visitor *visit, void *data);

/** Some calls that have a place in common. */
typedef struct prof_call_group {
	prof_location place;
	int64_t calls;            /* how many; 0 if the profile does not say */
	const int64_t *inclusive; /* NULL where recursion would count a cost twice */
} prof_call_group;

/** All the calls from one function to another, or to itself. */
typedef struct prof_call_info {
	prof_location caller, callee;
	int64_t calls; /* these two as in prof_call_group */
	const int64_t *inclusive;
	const prof_call_group *const *sites; /* the caller's lines, if known; the costliest first */
	size_t site_count;
} prof_call_info;

typedef int prof_call_visitor(void *data, const prof_call_info *call);

/** Visit the calls to and from @function, or all calls if that is NULL. Since: 1.1 */
PROF_API prof_error *prof_view_each_call(prof_view *view, const prof_location *function,
					 prof_call_visitor *visit, void *data);

typedef struct prof_line_info {
	prof_location place; /* the line is 0 for costs in the file that have none */
	const int64_t *self;
	const prof_call_group *const *callees; /* the costliest first */
	size_t callee_count;
	const char *ran; /* in a coverage profile: "never", "partly" or "fully"; otherwise NULL */
	const char *const *source; /* all the lines of the file, or NULL if it was not found */
	size_t source_line_count;  /* line N is at N - 1 */
} prof_line_info;

typedef int prof_line_visitor(void *data, const prof_line_info *line);

/**
 * Visit the lines that have costs or calls, by file and number: those of the function @place, with
 * what was inlined into it; or, if @place names no function, those of its file. It reads the source
 * files. Since: 1.1
 */
PROF_API prof_error *prof_view_each_line(prof_view *view, const prof_location *place,
					 prof_line_visitor *visit, void *data);

typedef struct prof_instruction_info {
	prof_location place;
	const int64_t *self;
	const char *text; /* as objdump prints it, or NULL if the binary could not tell */
} prof_instruction_info;

typedef int prof_instruction_visitor(void *data, const prof_instruction_info *instruction);

/**
 * Visit the instructions of @function that have costs, by address. It runs objdump. If they were
 * not recorded, that is a PROF_ERR_UNSUITABLE. Since: 1.1
 */
PROF_API prof_error *prof_view_each_instruction(prof_view *view, const prof_location *function,
						prof_instruction_visitor *visit, void *data);

#endif
