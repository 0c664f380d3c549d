/* Shortening a function's name by steps, each of which gives up a little more. */
#include "libprof/table/wording.h"

typedef void step_fn(struct prof_sink *out, const char *name);

static bool is_word(char c)
{
	return prof_is_digit(c) || (unsigned)((c | 0x20) - 'a') < 26 || c == '_' || c & 0x80;
}

/* The size of the token at @at: all of "operator<<" or "->", whose brackets pair with nothing. */
static size_t token_size(const char *name, const char *at)
{
	static const char *const operators[] = {
		"()", "<=>", "<<=", ">>=", "<<", ">>", "<=", ">=", "->*", "->", "<", ">", " ", ""};
	const size_t keyword = strlen("operator");

	if (at[0] == '-' && at[1] == '>')
		return 2;
	if (*at != 'o' || strncmp(at, "operator", keyword) != 0 || (at > name && is_word(at[-1])))
		return 1;

	size_t i = 0;

	while (strncmp(at + keyword, operators[i], strlen(operators[i])) != 0)
		i++;

	size_t size = keyword + strlen(operators[i]);

	/* As in "operator<< <char>". */
	return size + (at[size] == ' ' && at[size + 1] == '<');
}

/* Just past the bracket that closes the one at @at, or the end of the name if none does. */
static const char *past_brackets(const char *name, const char *at)
{
	const char *pair = strchr("<>(){}[]", *at);
	size_t depth = 0;

	do {
		depth += *at == pair[0];
		depth -= *at == pair[1];
		at += token_size(name, at);
	} while (depth && *at);
	return at;
}

/* The next token that is outside any brackets. */
static const char *next_outer(const char *name, const char *at)
{
	return strchr("<({[", *at) ? past_brackets(name, at) : at + token_size(name, at);
}

/* Not Python's "<module>", Rust's "<T as Trait>", Go's "pkg.(*T)" nor "(below main)". */
static bool follows_a_name(const char *name, const char *at)
{
	if (at == name)
		return false;
	if (at[-1] == ' ')
		return *at == '<' && at - name > 1 && at[-2] == '<';
	return !strchr(":.<(&*", at[-1]) || (*at == '(' && at[-1] == '<');
}

size_t prof_rust_hash_size(const char *at)
{
	bool is_hash = strncmp(at, "::h", 3) == 0 && strspn(at + 3, "0123456789abcdef") == 16;

	return is_hash && !is_word(at[19]) ? 19 : 0;
}

/* A symbol's version, "@@GLIBC_2.34", or the zeros that pad an address which stands for a name. */
static size_t padding_size(const char *name, const char *at)
{
	if (at == name + 2 && name[0] == '0' && name[1] == 'x') {
		size_t zeros = strspn(at, "0");

		return zeros - (zeros && !is_word(at[zeros]));
	}
	if (at[0] == '@' && at[1] == '@' && at > name)
		return strcspn(at, "' ");
	return 0;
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
		size_t skipped = prof_rust_hash_size(at) + padding_size(name, at);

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
		bool opens = *at == elided[0] && follows_a_name(name, at);

		if (opens && depth == kept) {
			next = past_brackets(name, at);
			if ((size_t)(next - at) > strlen(elided)) {
				prof_put(out, elided);
				continue;
			}
		} else {
			next = at + token_size(name, at);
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
	const char *start = name, *at = name;

	for (; *at && *at != '('; at = next_outer(name, at)) {
		if (*at == ' ')
			start = at + 1;
	}
	prof_put(out, *at && at > name && at[-1] == '>' ? start : name);
}

/* GCC's " [clone .isra.0]". */
static void drop_clone_suffix(struct prof_sink *out, const char *name)
{
	for (const char *at = name; *at;) {
		if (strncmp(at, " [clone ", strlen(" [clone ")) == 0)
			at = past_brackets(name, at + 1);
		else
			prof_put_char(out, *at++);
	}
}

/* Rust's "<Type as Trait>::method" becomes "Type::method". */
static void drop_trait(struct prof_sink *out, const char *name)
{
	const char *end = *name == '<' ? past_brackets(name, name) : name;

	if (end == name || *end != ':') {
		prof_put(out, name);
		return;
	}

	const char *at = name + 1;

	while (at < end - 1 && strncmp(at, " as ", 4) != 0)
		at = next_outer(name, at);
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
static const char *inner_scopes(const char *name, size_t width)
{
	size_t remaining = prof_text_width(name);
	const char *start = name;

	for (const char *at = name; *at && remaining > width; at = next_outer(name, at)) {
		size_t separator = at[0] == ':' && at[1] == ':' ? 2 : *at == '/' || *at == '\\';
		const char *scope = at + separator;

		if (separator && *scope && !is_closure(scope)) {
			remaining -= prof_span_width(prof_span_between(start, scope));
			start = scope;
		}
	}
	return start;
}

void prof_put_short_function(struct prof_sink *sink, const char *name, size_t width)
{
	static step_fn *const steps[] = {drop_noise,     drop_return_type, drop_inner_templates,
					 drop_templates, drop_parameters,  drop_clone_suffix,
					 drop_trait,     drop_marks};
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
	prof_put_short_text(sink, inner_scopes(name, width), width);
	for (size_t i = 0; i < PROF_COUNT(drafts); i++) {
		if (!sink->failure)
			sink->failure = drafts[i].failure;
		free(drafts[i].bytes);
	}
}
