#include "libprof/symbols/tokens.h"

const char *prof_past_operator(const char *name, const char *at)
{
	static const char *const operators[] = {"()",  "<=>", "<<=", ">>=", "<<", ">>", "<=", ">=",
						"->*", "->",  "<",   ">",   "/",  " ",  ""};
	size_t i = 0;

	if (strncmp(at, "operator", strlen("operator")) != 0 ||
	    (at > name && prof_is_word_byte(at[-1])))
		return at + 1;
	at += strlen("operator");
	while (strncmp(at, operators[i], strlen(operators[i])) != 0)
		i++;
	at += strlen(operators[i]);

	/* As in "operator<< <char>". */
	return at + (at[0] == ' ' && at[1] == '<');
}

const char *prof_past_brackets(const char *name, const char *at)
{
	const char *pair = *at == '<' ? "<>" : *at == '(' ? "()" : *at == '[' ? "[]" : "{}";
	size_t depth = 0, parentheses = 0;

	do {
		/* In "enable_if<(a > b)>", the first '>' closes nothing. */
		if (pair[0] == '<') {
			parentheses += *at == '(';
			parentheses -= parentheses && *at == ')';
		}
		depth += !parentheses && *at == pair[0];
		depth -= !parentheses && *at == pair[1];
		at = prof_past_token(name, at);
	} while (depth && *at);
	return at;
}

bool prof_is_turbofish(const char *at)
{
	if (at[0] != ':' || at[1] != ':' || at[2] != '<')
		return false;

	struct prof_span rest = {at + 3, strnlen(at + 3, strlen("unnamed"))};

	return !prof_span_starts(rest, "impl ") && !prof_span_starts(rest, "lambda") &&
	       !prof_span_starts(rest, "unnamed");
}

bool prof_opens_arguments(const char *name, const char *at)
{
	if (at == name)
		return false;
	if (at - name > 2 && prof_is_turbofish(at - 2))
		return true;
	if (at[-1] == ' ')
		return *at == '<' && at - name > 1 && at[-2] == '<';
	return !strchr(":.<(&*'", at[-1]) || (*at == '(' && at[-1] == '<');
}
