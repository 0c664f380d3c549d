#include "libprof/symbols/name.h"

#include "libprof/base/array.h"
#include "libprof/symbols/tokens.h"

#define DIGITS "0123456789"
#define HASH_DIGITS 16
#define SUFFIX_STARTS ":. @"
#define ANY_SUFFIX (PROF_SUFFIXES_OF_A_BUILD | PROF_SUFFIX_VERSION)

/* Just past @word if it stands at @at, or NULL. */
static const char *past(const char *at, const char *word)
{
	return *at == *word && strncmp(at, word, strlen(word)) == 0 ? at + strlen(word) : NULL;
}

static const char *past_hash(const char *at)
{
	at = at[0] == ':' && at[1] == ':' ? past(at + 2, "h") : NULL;
	if (!at || strspn(at, DIGITS "abcdef") != HASH_DIGITS || prof_is_word_byte(at[HASH_DIGITS]))
		return NULL;
	return at + HASH_DIGITS;
}

/* Past the word that names a kind of clone, and its number if it has one. */
static const char *past_clone_word(const char *at)
{
	/* Without its number, "pkg.part" is rather a function of Go's. */
	static const struct {
		const char *word;
		bool needs_number;
	} kinds[] = {{".isra", true},        {".constprop", true}, {".part", true},
		     {".llvm", true},        {".lto_priv", true},  {".specialized", true},
		     {".localalias", false}, {".cold", false}};

	for (size_t i = 0; *at == '.' && i < PROF_COUNT(kinds); i++) {
		const char *end = past(at, kinds[i].word);

		if (end && end[0] == '.' && prof_is_digit(end[1]))
			return end + 1 + strspn(end + 1, DIGITS);
		if (end && !kinds[i].needs_number)
			return end;
	}
	return NULL;
}

/* Past the bracket that closes the @opening at @at, or NULL. */
static const char *past_tag(const char *at, const char *opening)
{
	const char *end = past(at, opening);

	if (end)
		end += strcspn(end, "[]");
	return end && *end == ']' ? end + 1 : NULL;
}

static const char *past_clone(const char *at)
{
	const char *end = past_tag(at, " [clone .");

	if (end)
		return end;
	end = past_clone_word(at);
	if (end && *end == '.') /* but not Go's "pkg.cold.func1" */
		return prof_is_digit(end[-1]) || past_clone_word(end) ? end : NULL;
	return end && strchr("' @", *end) ? end : NULL;
}

/* With one '@', only such as "@GLIBC_2.2.5": PHP has "class@anonymous", and "f@plt" is not f. */
static const char *past_version(const char *at)
{
	if (*at != '@')
		return NULL;

	size_t capitals = strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");

	if (at[1] == '@' || (capitals && at[capitals] == '_' && prof_is_digit(at[capitals + 1])))
		return at + strcspn(at, "' ");
	return NULL;
}

size_t prof_suffix_size(const char *at, unsigned kinds)
{
	const char *end = kinds & PROF_SUFFIX_HASH ? past_hash(at) : NULL;

	if (!end && kinds & PROF_SUFFIX_CLONE)
		end = past_clone(at);
	if (!end && kinds & PROF_SUFFIX_VERSION)
		end = past_version(at);
	if (!end && kinds & PROF_SUFFIX_ADDRESS)
		end = past_tag(at, PROF_ADDRESS_SUFFIX);
	return end ? (size_t)(end - at) : 0;
}

size_t prof_serial_size(const char *text)
{
	size_t digits = *text == '(' ? strspn(text + 1, DIGITS) : 0;

	return digits && text[digits + 1] == ')' && text[digits + 2] ? digits + 2 : 0;
}

/* The first run of suffixes from @at on, or else the empty end of the text. */
static struct prof_span next_suffixes(const char *at, unsigned kinds)
{
	for (; *(at += strcspn(at, SUFFIX_STARTS)); at++) {
		const char *end = at;

		for (size_t size; (size = prof_suffix_size(end, kinds));)
			end += size;
		if (end > at)
			return prof_span_between(at, end);
	}
	return (struct prof_span){at, 0};
}

const char *prof_name_without(struct prof_sink *scratch, const char *text, unsigned kinds)
{
	struct prof_span run = next_suffixes(text + (*text != '\0'), kinds);

	if (!run.size)
		return text;
	for (scratch->size = 0; run.size; run = next_suffixes(text, kinds)) {
		prof_put_span(scratch, prof_span_between(text, run.at));
		text = prof_span_end(run);
	}
	prof_put(scratch, text);
	return prof_sink_text(scratch);
}

struct prof_span prof_name_level(const char *text)
{
	for (const char *mark = strchr(text, '\''); mark; mark = strchr(mark + 1, '\'')) {
		const char *end = mark + 1 + strspn(mark + 1, DIGITS);

		/* A character in a template's arguments, '2', is followed by no caller's name. */
		if (mark > text && end > mark + 1 &&
		    (!*end || (*end == '\'' && !strchr(",>)", end[1]))))
			return prof_span_between(mark, end);
	}
	return (struct prof_span){text, 0};
}

static bool ends_in_line_number(struct prof_span text)
{
	text.size -= prof_span_ends(text, ")");

	const char *colon = memrchr(text.at, ':', text.size);

	return colon && prof_is_digit(colon[1]) &&
	       colon + 1 + strspn(colon + 1, DIGITS) == prof_span_end(text);
}

/* A place is set off by a blank, and is an absolute path or else ends in a line number. */
static const char *find_place(const char *text, const char *end)
{
	const char *last_blank = end;

	if (!strchr(text, '/') && !ends_in_line_number(prof_span_between(text, end)))
		return end;
	for (const char *at = text; at < end; at = prof_past_group(text, at)) {
		if (at == text || *at != ' ')
			continue;
		if (past(at, " /") || past(at, " (/") || past(at, " (in /") || past(at, " - /"))
			return at;
		last_blank = at;
	}
	return ends_in_line_number(prof_span_between(last_blank, end)) ? last_blank : end;
}

/*
 * Rust's lifetimes are within brackets, no name follows the prime of Haskell's "foldl'", and LLVM's
 * "f()::'lambda'(int)" is a scope.
 */
static const char *find_callers(const char *text, const char *end)
{
	if (!memchr(text, '\'', (size_t)(end - text)))
		return end;
	for (const char *at = text; at < end; at = prof_past_group(text, at)) {
		if (past(at, "::'lambda") && strchr(at + strlen("::'"), '\''))
			at = strchr(at + strlen("::'"), '\'');
		else if (at > text && *at == '\'' && at[1] &&
			 (prof_is_word_byte(at[1]) || strchr("(<{?", at[1])))
			return at;
	}
	return end;
}

static const char *find_suffixes(const char *text, const char *end)
{
	struct prof_span run = {text, text < end};

	do
		run = next_suffixes(prof_span_end(run), ANY_SUFFIX);
	while (run.size && prof_span_end(run) < end);
	return PROF_MIN(run.at, end);
}

/* Whether the blank at @at comes before what qualifies a type or a method, not before a name. */
static bool precedes_qualifier(const char *at)
{
	const char *end = past(at, " const");

	if (!end)
		end = past(at, " volatile");
	return end ? !prof_is_word_byte(*end) : at[1] == '&' || at[1] == '[';
}

/* Divide the text before @end into prefix, scope, own name and arguments. */
static void divide_function(struct prof_name *name, const char *text, const char *end)
{
	const char *scope = text, *own = text, *arguments = end;
	bool in_operator = false; /* "operator std::string const&" is all one name */

	for (const char *at = text; at < end; at = prof_past_group(text, at)) {
		const char *next_scope = in_operator ? NULL : prof_next_scope(at);

		if (at == own && past(at, "operator") && !prof_is_word_byte(at[strlen("operator")]))
			in_operator = *past(at, "operator") != '.';
		if (*at == '(' && (in_operator || prof_opens_arguments(text, at))) {
			arguments = PROF_MIN(arguments, at);
			in_operator = false;
		} else if (next_scope && next_scope < end) {
			own = next_scope;
			arguments = end;
		} else if (*at == ' ' && !in_operator && !precedes_qualifier(at)) {
			scope = own = at + 1;
			arguments = end;
		}
	}
	name->prefix = prof_span_between(text, scope);
	name->scope = prof_span_between(scope, own);
	name->own = prof_span_between(own, arguments);
	name->arguments = prof_span_between(arguments, end);
}

struct prof_name prof_name_parse(const char *text)
{
	const char *end = text + strlen(text), *place = find_place(text, end);
	struct prof_name name = {.level = prof_name_level(text),
				 .place = prof_span_between(place, end)};

	if (!name.level.size || name.level.at > place)
		name.level = (struct prof_span){find_callers(text, place), 0};
	name.callers = prof_span_between(prof_span_end(name.level), place);
	name.suffixes = prof_span_between(find_suffixes(text, name.level.at), name.level.at);
	divide_function(&name, text, name.suffixes.at);
	return name;
}

static bool is_closure(const char *scope)
{
	static const char *const numbered[] = {"func", "gowrap", "deferwrap", "$_"};

	for (size_t i = 0; i < PROF_COUNT(numbered); i++) {
		const char *number = past(scope, numbered[i]);

		if (number && prof_is_digit(*number))
			return true;
	}
	return *scope == '{' || (*scope == '<' && !past(scope, "<impl ")) ||
	       past(scope, "operator()") || past(scope, "'lambda");
}

/* Whether the dots in @own are those of a file, as in "index.php" or "libz.so+0x1a0". */
static bool names_file(struct prof_span own)
{
	static const char *const extensions[] = {".so",    ".dylib", ".dll", ".exe", ".php",
						 ".phtml", ".inc",   ".py",  ".js",  ".rb",
						 ".pl",    ".lua",   ".sh"};

	for (size_t i = 0; i < PROF_COUNT(extensions) && memchr(own.at, '.', own.size); i++) {
		const char *found = prof_span_find(own, extensions[i]);

		if (found && !prof_is_word_byte(found[strlen(extensions[i])]))
			return true;
	}
	return prof_span_find(own, "+0x");
}

/* Past the '.' of Java, Go, Python or Haskell, or the "->" of PHP, if a name follows; or NULL. */
static const char *past_member_mark(const char *at)
{
	const char *next = *at == '.' && at[-1] != '.' ? at + 1 : past(at, "->");

	if (!next || prof_is_digit(*next) || past_clone_word(at))
		return NULL;
	return prof_is_word_byte(*next) || *next == '$' || past(next, "(*") ? next : NULL;
}

const char *prof_name_inner_part(const char *text, const struct prof_name *parts, const char *from)
{
	const char *at = from;

	/* The slash of Haskell's "GHC.Classes./=" ends no scope. */
	for (; at < parts->own.at; at = prof_past_group(text, at)) {
		const char *next = at > text && at[-1] == '.' ? NULL : prof_next_scope(at);

		if (next && !is_closure(next))
			return next;
	}
	if (parts->prefix.size || (at == parts->own.at && names_file(parts->own)))
		return NULL;
	for (; at < parts->arguments.at; at = prof_past_group(text, at)) {
		const char *next = at > parts->own.at ? past_member_mark(at) : NULL;

		if (next && !is_closure(next))
			return next;
	}
	return NULL;
}
