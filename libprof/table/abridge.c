/* Each step gives up a little more than the one before. */
#include "libprof/table/abridge.h"

#include "libprof/base/array.h"
#include "libprof/base/width.h"
#include "libprof/symbols/name.h"
#include "libprof/symbols/tokens.h"

typedef void step_fn(struct prof_sink *out, const char *name);

static void drop_clone_suffix(struct prof_sink *out, const char *name)
{
	if (prof_name_without(out, name, PROF_SUFFIX_CLONE) == name)
		prof_put(out, name);
}

/* GHC's "(310)inner/outer/main" becomes "inner". */
static void drop_outer_cost_centres(struct prof_sink *out, const char *name)
{
	const char *inner = name + prof_serial_size(name);

	prof_put_span(out, inner > name ? (struct prof_span){inner, 1 + strcspn(inner + 1, "/")}
					: prof_span_of(name));
}

/* Those of a place, and of PHP's "{closure:/src/shop.php:6-6}". */
static void drop_folders(struct prof_sink *out, const char *name)
{
	const char *closure = strstr(name, "{closure:");
	struct prof_span path =
		closure ? prof_span_of(closure + strlen("{closure:")) : prof_name_parse(name).place;
	const char *slash = memrchr(path.at, '/', path.size);

	if (!slash) {
		prof_put(out, name);
		return;
	}
	prof_put_span(out, prof_span_between(name, path.at + strspn(path.at, " (<")));
	prof_put(out, slash + 1);
}

/* "<method 'pop' of 'set' objects>" is "set.pop"; "<built-in method io.open>" is "io.open". */
static void drop_wrapping(struct prof_sink *out, const char *name)
{
	struct prof_span rest = prof_span_of(name);

	if (!prof_span_ends(rest, ">") || !prof_span_skip(&rest, "<")) {
		prof_put(out, name);
		return;
	}
	rest.size--;
	if (prof_span_skip(&rest, "method '")) {
		struct prof_span method = prof_span_field(&rest, '\'');

		if (prof_span_skip(&rest, " of '")) {
			prof_put_span(out, prof_span_field(&rest, '\''));
			prof_put_char(out, '.');
		}
		prof_put_span(out, method);
		return;
	}

	bool is_wrapped = prof_span_skip(&rest, "built-in method ") ||
			  prof_span_skip(&rest, "built-in function ") ||
			  (strchr(name, '.') && strcspn(rest.at, " <>") == rest.size);

	prof_put_span(out, is_wrapped ? rest : prof_span_of(name));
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
		size_t skipped = 0;

		if (at > name && (*at == ':' || *at == '@'))
			skipped = prof_suffix_size(at, PROF_SUFFIX_HASH | PROF_SUFFIX_VERSION);

		for (size_t i = 0; i < PROF_COUNT(spellings) && !skipped; i++) {
			const char *from = spellings[i].from;

			if (*at == *from && strncmp(at, from, strlen(from)) == 0) {
				prof_put(out, spellings[i].to);
				skipped = strlen(from);
			}
		}
		if (!skipped) {
			/* On to the next byte with which a suffix or a spelling begins. */
			skipped = 1 + strcspn(at + 1, ":@b(_[ ");
			prof_put_span(out, (struct prof_span){at, skipped});
		}
		at += skipped;
	}
}

/* Within angle brackets: "<alloc::string::String as anagram::Key>" becomes "<String as Key>". */
static void drop_scopes_of_types(struct prof_sink *out, const char *name)
{
	size_t depth = 0;

	for (const char *at = name, *next; *at; at = next) {
		const char *end = at;

		while (depth && prof_is_word_byte(*end))
			end++;
		if (end > at && end[0] == ':' && end[1] == ':' && prof_is_word_byte(end[2]) &&
		    out->size && out->bytes[out->size - 1] != ':') {
			next = end + 2;
			continue;
		}
		next = PROF_MAX(prof_past_token(name, at), end);
		depth += *at == '<';
		depth -= depth && *at == '>';
		prof_put_span(out, prof_span_between(at, next));
	}
}

/* Empty the brackets of the kind "<...>" or "(...)" that lie within @kept others of that kind. */
static void elide(struct prof_sink *out, const char *name, const char *elided, size_t kept)
{
	const char *unwritten = name, closer = elided[strlen(elided) - 1];
	size_t depth = 0;

	for (const char *at = name, *next; *at; at = next) {
		bool opens = *at == elided[0] && prof_opens_arguments(name, at);

		if (opens && depth == kept) {
			next = prof_past_group(name, at);
			if ((size_t)(next - at) > strlen(elided)) {
				prof_put_span(out, prof_span_between(unwritten, at));
				prof_put(out, elided);
				unwritten = next;
			}
		} else {
			next = prof_past_token(name, at);
			depth += opens;
			depth -= depth && *at == closer;
		}
	}
	prof_put(out, unwritten);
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

/* Only a C++ template function has its return type in its name, and then its lambdas have too. */
static void drop_return_type(struct prof_sink *out, const char *name)
{
	struct prof_name parts = prof_name_parse(name);
	bool is_template = prof_span_ends(parts.own, ">") || prof_span_find(parts.scope, ">(");

	prof_put(out, parts.arguments.size && is_template ? parts.scope.at : name);
}

static const char *past_qualifiers(const char *at)
{
	static const char *const qualifiers[] = {" const", " volatile", " &&", " &", "[inline]"};
	struct prof_span rest = {at, strnlen(at, strlen(" const volatile &&[inline]"))};

	for (size_t i = 0; i < PROF_COUNT(qualifiers); i++)
		prof_span_skip(&rest, qualifiers[i]);
	return rest.at;
}

/* All arguments and what stands for them, with the words before and after a signature. */
static void drop_signature(struct prof_sink *out, const char *name)
{
	struct prof_name parts = prof_name_parse(name);
	const char *at = parts.arguments.size ? parts.scope.at : name, *unwritten = at;

	while (at < parts.place.at) {
		const char *next = prof_past_token(name, at), *end = next;
		const char *bracket = at[0] == ':' && at[1] == ':' && at[2] == '<' ? at + 2 : at;

		if ((*bracket == '<' || *bracket == '(') && prof_opens_arguments(name, bracket)) {
			next = past_qualifiers(prof_past_group(name, bracket));
			end = at;
		} else if (next - at > 1 && next[-1] == ' ' && *next == '<') {
			end--; /* the blank of "operator<< <char>" */
		}
		if (end < next) {
			prof_put_span(out, prof_span_between(unwritten, end));
			unwritten = next;
		}
		at = next;
	}
	prof_put(out, unwritten);
}

/* A lambda has no other method worth telling from it. */
static void drop_call_operator(struct prof_sink *out, const char *name)
{
	for (const char *end; (end = strstr(name, "}::operator()"));
	     name = end + strlen("}::operator()"))
		prof_put_span(out, prof_span_between(name, end + 1));
	prof_put(out, name);
}

/* Rust's "<Type as Trait>::method" becomes "Type::method". */
static void drop_trait(struct prof_sink *out, const char *name)
{
	const char *end = *name == '<' ? prof_past_group(name, name) : name;

	if (end == name || strncmp(end, "::", 2) != 0) {
		prof_put(out, name);
		return;
	}

	const char *at = name + 1;

	while (at < end - 1 && strncmp(at, " as ", 4) != 0)
		at = prof_past_group(name, at);
	prof_put_span(out, prof_span_between(name + 1, PROF_MIN(at, end - 1)));
	prof_put(out, end);
}

static void drop_object(struct prof_sink *out, const char *name)
{
	const char *offset = strstr(name, ".so+0x");

	prof_put(out, offset ? offset + strlen(".so+") : name);
}

#define LAST_RESORTS 2

static const struct {
	step_fn *take;
	const char *signs; /* it changes only a name that has one of these bytes */
} steps[] = {
	{drop_outer_cost_centres, "("},
	{drop_folders, "/"},
	{drop_noise, ":@>"},
	{drop_wrapping, "<"},
	{drop_return_type, ">"},
	{drop_scopes_of_types, "<"},
	{drop_inner_templates, "<"},
	{drop_templates, "<"},
	{drop_parameters, "("},
	{drop_clone_suffix, "."},
	{drop_signature, "<("},
	{drop_call_operator, "}"},
	{drop_trait, "<"},
	{drop_object, "+"},
};

static bool take_steps(struct prof_abridgement *work, size_t end, size_t width)
{
	bool took_any = false;

	for (; work->steps < end && prof_text_width(work->name) > width; work->steps++) {
		step_fn *step = steps[work->steps].take;

		if (!strpbrk(work->name, steps[work->steps].signs))
			continue;
		/* What these take, drop_signature() takes too. */
		if (!width && (step == drop_inner_templates || step == drop_templates ||
			       step == drop_parameters))
			continue;

		struct prof_sink *draft = &work->drafts[work->name == work->drafts[0].bytes];

		draft->size = 0;
		step(draft, work->name);
		work->name = prof_sink_text(draft);
		took_any = true;
	}
	return took_any;
}

void prof_abridge(struct prof_abridgement *work, size_t width)
{
	take_steps(work, PROF_COUNT(steps) - LAST_RESORTS, width);
}

bool prof_abridge_further(struct prof_abridgement *work, size_t width)
{
	return take_steps(work, PROF_COUNT(steps), width);
}

void prof_abridgement_close(struct prof_abridgement *work, struct prof_sink *sink)
{
	free(work->drafts[0].bytes);
	free(work->drafts[1].bytes);
	if (!sink->failure)
		sink->failure =
			work->drafts[0].failure ? work->drafts[0].failure : work->drafts[1].failure;
}
