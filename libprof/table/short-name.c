/* Fitting a function's name to a width. Its own name goes last, and is cut in one place. */
#include "libprof/table/wording.h"

#include "libprof/symbols/name.h"
#include "libprof/symbols/tokens.h"
#include "libprof/table/abridge.h"

/* Callers or a place are left out, rather than cut to fewer columns than this. */
#define LEAST_CONTEXT 10

/* In fewer columns, the start of a name says more than a little of each end. */
#define LEAST_FOR_BOTH_ENDS 20

/* The longest tail of whole scopes that fits, or else the shortest. */
static struct prof_span inner_scopes(const char *name, const struct prof_name *parts, size_t width)
{
	struct prof_span kept = prof_span_between(name, parts->callers.at);
	size_t remaining = prof_span_width(kept);

	for (const char *next;
	     remaining > width && (next = prof_name_inner_part(name, parts, kept.at));) {
		remaining -= PROF_MIN(prof_span_width(prof_span_between(kept.at, next)), remaining);
		kept = prof_span_between(next, parts->callers.at);
	}
	return kept;
}

/* Callers and a place tell a function's rows apart, so they come before its outer scopes. */
static void put_function_first(struct prof_sink *sink, const char *name, size_t width)
{
	struct prof_name parts = prof_name_parse(name);
	size_t context = prof_text_width(parts.callers.at);
	size_t reserved = PROF_MIN(context, PROF_MAX(width / 3, LEAST_CONTEXT));
	struct prof_span function = inner_scopes(name, &parts, width - PROF_MIN(reserved, width));
	size_t room = width - PROF_MIN(prof_span_width(function), width);

	if (room >= PROF_MIN(context, LEAST_CONTEXT) && context) {
		prof_put_name_span(sink, function);
		(parts.callers.size ? prof_put_text_start
				    : prof_put_short_text)(sink, parts.callers.at, room);
	} else {
		(width < LEAST_FOR_BOTH_ENDS ? prof_put_span_start : prof_put_short_span)(
			sink, inner_scopes(name, &parts, width), width);
	}
}

/* The shortest tail that keeps Rust's "<Type as Trait>" or "<impl Trait for Type>", if any. */
static struct prof_span from_trait(const char *name, const struct prof_name *parts)
{
	struct prof_span kept = {name, 0};

	for (const char *at = name; at && strchr(at, '<');
	     at = prof_name_inner_part(name, parts, at)) {
		struct prof_span scope = {at, *at == '<' ? (size_t)(prof_past_group(name, at) - at)
							 : 0};

		if (prof_span_find(scope, " as ") || prof_span_starts(scope, "<impl "))
			kept = prof_span_between(at, parts->callers.at);
	}
	return kept;
}

static size_t own_width(const char *name, const struct prof_name *parts)
{
	return prof_span_width(inner_scopes(name, parts, 0));
}

/* Put as many of GHC's "(310)inner/outer/main" as fit, if even the first does with "/...". */
static bool put_cost_centres(struct prof_sink *sink, const char *name, size_t width)
{
	const char *kept = NULL, *slash;
	size_t used = strlen("/...");

	for (const char *at = name; (slash = strchr(at + 1, '/')); at = kept = slash) {
		used += prof_span_width(prof_span_between(at, slash));
		if (used > width)
			break;
	}
	if (kept) {
		prof_put_name_span(sink, prof_span_between(name, kept));
		prof_put(sink, "/...");
	}
	return kept;
}

/* @work is that of @name, and may have been fitted to a greater width. */
static void put_abridged(struct prof_sink *sink, const char *name, struct prof_abridgement *work,
			 size_t width)
{
	if (prof_serial_size(name) && prof_text_width(name) > width &&
	    put_cost_centres(sink, name, width))
		return;
	prof_abridge(work, width);
	prof_abridge_further(work, width);
	if (prof_text_width(work->name) <= width)
		prof_put_name(sink, work->name);
	else
		put_function_first(sink, work->name, width);
}

void prof_put_short_function(struct prof_sink *sink, const char *name, size_t width)
{
	struct prof_abridgement work = {.name = name};

	put_abridged(sink, name, &work, width);
	prof_abridgement_close(&work, sink);
}

void prof_put_function_twice(struct prof_sink *sink, const char *name, size_t width, size_t less)
{
	struct prof_abridgement work = {.name = name};

	put_abridged(sink, name, &work, width);
	prof_put_char(sink, '\0');
	put_abridged(sink, name, &work, less);
	prof_abridgement_close(&work, sink);
}

struct prof_name_needs prof_name_needs(struct prof_sink *sink, const char *name)
{
	struct prof_abridgement work = {.name = name};

	prof_abridge(&work, 0);

	struct prof_name parts = prof_name_parse(work.name);
	struct prof_name_needs needs = {.own = own_width(work.name, &parts)};

	needs.clear = PROF_MAX(needs.own, prof_span_width(from_trait(work.name, &parts)));
	if (prof_abridge_further(&work, 0)) {
		parts = prof_name_parse(work.name);
		needs.own = PROF_MIN(own_width(work.name, &parts), needs.clear);
	}
	prof_abridgement_close(&work, sink);
	return needs;
}

size_t prof_width_to_know(struct prof_sink *sink, const char *name, size_t usual)
{
	size_t needed = prof_text_width(name) > usual ? prof_name_needs(sink, name).clear : 0;

	return needed > usual && needed - usual <= usual ? needed : usual;
}
