/* Shortening a function's name by steps, each of which gives up a little more. */
#include "libprof/table/wording.h"

#include "libprof/symbols/name.h"
#include "libprof/symbols/tokens.h"

/* Callers or a place are left out, rather than cut to fewer columns than this. */
#define LEAST_CONTEXT 10

typedef void step_fn(struct prof_sink *out, const char *name);

/* The zeros that pad an address which stands for a name. */
static size_t padding_size(const char *name, const char *at)
{
	if (at != name + 2 || name[0] != '0' || name[1] != 'x')
		return 0;

	size_t zeros = strspn(at, "0");

	return zeros - (zeros && !prof_is_word_byte(at[zeros]));
}

static void drop_clone_suffix(struct prof_sink *out, const char *name)
{
	if (prof_name_without(out, name, PROF_SUFFIX_CLONE) == name)
		prof_put(out, name);
}

static void drop_folders(struct prof_sink *out, const char *name)
{
	struct prof_span place = prof_name_parse(name).place;
	const char *slash = memrchr(place.at, '/', place.size);

	if (!slash) {
		prof_put(out, name);
		return;
	}
	prof_put_span(out, prof_span_between(name, place.at));
	prof_put(out, place.at[1] == '(' ? " (" : " ");
	prof_put(out, slash + 1);
}

/* What nobody wrote in the source. */
static void drop_noise(struct prof_sink *out, const char *name)
{
	static const struct {
		const char *from, *to;
	} spellings[] = {
		{"basic_string<char, std::char_traits<char>, std::allocator<char> >", "string"},
		{"basic_string_view<char, std::char_traits<char> >", "string_view"},
		{"basic_ostream<char, std::char_traits<char> >", "ostream"},
		{"basic_istream<char, std::char_traits<char> >", "istream"},
		{"(anonymous namespace)::", ""},
		{"__cxx11::", ""},
		{"__1::", ""},
		{"[abi:cxx11]", ""},
		{" >", ">"},
	};

	for (const char *at = name; *at;) {
		size_t skipped = padding_size(name, at);

		if (at > name && (*at == ':' || *at == '@'))
			skipped = prof_suffix_size(at, PROF_SUFFIX_HASH | PROF_SUFFIX_VERSION);

		for (size_t i = 0; i < PROF_COUNT(spellings) && !skipped; i++) {
			const char *from = spellings[i].from;

			if (*at == *from && strncmp(at, from, strlen(from)) == 0) {
				prof_put(out, spellings[i].to);
				skipped = strlen(from);
			}
		}
		if (!skipped)
			prof_put_char(out, *at++);
		at += skipped;
	}
}

/* Empty the brackets of the kind "<...>" or "(...)" that lie within @kept others of that kind. */
static void elide(struct prof_sink *out, const char *name, const char *elided, size_t kept)
{
	size_t depth = 0;

	for (const char *at = name, *next; *at; at = next) {
		bool opens = *at == elided[0] && prof_opens_arguments(name, at);

		if (opens && depth == kept) {
			next = prof_past_group(name, at);
			if ((size_t)(next - at) > strlen(elided)) {
				prof_put(out, elided);
				continue;
			}
		} else {
			next = prof_past_token(name, at);
			depth += opens;
			depth -= depth && *at == elided[strlen(elided) - 1];
		}
		prof_put_span(out, prof_span_between(at, next));
	}
}

static void drop_inner_templates(struct prof_sink *out, const char *name)
{
	elide(out, name, "<...>", 1);
}

static void drop_templates(struct prof_sink *out, const char *name)
{
	elide(out, name, "<...>", 0);
}

static void drop_parameters(struct prof_sink *out, const char *name)
{
	elide(out, name, "(...)", 0);
}

/* Only a C++ template function has its return type in its name. */
static void drop_return_type(struct prof_sink *out, const char *name)
{
	struct prof_name parts = prof_name_parse(name);

	prof_put(out,
		 parts.arguments.size && prof_span_ends(parts.own, ">") ? parts.scope.at : name);
}

/* Rust's "<Type as Trait>::method" becomes "Type::method". */
static void drop_trait(struct prof_sink *out, const char *name)
{
	const char *end = *name == '<' ? prof_past_group(name, name) : name;

	if (end == name || *end != ':') {
		prof_put(out, name);
		return;
	}

	const char *at = name + 1;

	while (at < end - 1 && strncmp(at, " as ", 4) != 0)
		at = prof_past_group(name, at);
	prof_put_span(out, prof_span_between(name + 1, PROF_MIN(at, end - 1)));
	prof_put(out, end);
}

/* Even the marks of what was dropped. */
static void drop_marks(struct prof_sink *out, const char *name)
{
	for (const char *at = name; *at;) {
		if (strncmp(at, "<...>", 5) == 0 || strncmp(at, "(...)", 5) == 0)
			at += 5;
		else
			prof_put_char(out, *at++);
	}
}

/* A closure is known only by the function that holds it. */
static bool is_closure(const char *scope)
{
	return *scope == '{' || strncmp(scope, "operator()", strlen("operator()")) == 0;
}

/* The longest tail of whole scopes that fits, or else the shortest. */
static struct prof_span inner_scopes(const char *name, const struct prof_name *parts, size_t width)
{
	struct prof_span kept = prof_span_between(name, parts->callers.at);
	size_t remaining = prof_span_width(kept);

	for (const char *at = name; at < parts->own.at && remaining > width;
	     at = prof_past_group(name, at)) {
		const char *scope = prof_next_scope(at);

		if (scope && !is_closure(scope)) {
			remaining -= PROF_MIN(prof_span_width(prof_span_between(kept.at, scope)),
					      remaining);
			kept = prof_span_between(scope, parts->callers.at);
		}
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

	prof_put_short_span(sink, function, width);
	if (room >= PROF_MIN(context, LEAST_CONTEXT))
		(parts.callers.size ? prof_put_text_start
				    : prof_put_short_text)(sink, parts.callers.at, room);
}

void prof_put_short_function(struct prof_sink *sink, const char *name, size_t width)
{
	static step_fn *const steps[] = {drop_folders,         drop_noise,     drop_return_type,
					 drop_inner_templates, drop_templates, drop_parameters,
					 drop_clone_suffix,    drop_trait,     drop_marks};
	struct prof_sink drafts[2] = {{0}};

	/* GHC's "(306)insert/build/main" is a stack of cost centres, innermost first. */
	if (name[0] == '(' && prof_is_digit(name[1])) {
		prof_put_text_start(sink, name, width);
		return;
	}
	for (size_t i = 0; i < PROF_COUNT(steps) && prof_text_width(name) > width; i++) {
		struct prof_sink *draft = &drafts[i % 2];

		draft->size = 0;
		steps[i](draft, name);
		name = prof_sink_text(draft);
	}
	if (prof_text_width(name) <= width)
		prof_put_name(sink, name);
	else
		put_function_first(sink, name, width);
	for (size_t i = 0; i < PROF_COUNT(drafts); i++) {
		if (!sink->failure)
			sink->failure = drafts[i].failure;
		free(drafts[i].bytes);
	}
}
