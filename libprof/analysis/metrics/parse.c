#include "libprof/analysis/metrics/formula.h"

#include "libprof/base/number.h"
#include "libprof/base/suggest.h"
#include "libprof/base/width.h"

#define LONGEST_BARE_NAME 128
#define LONGEST_QUOTED_FORMULA 200

struct parser {
	struct prof_formula *formula;
	const struct prof_strings *names;
	const char *text, *at;
	size_t depth;
};

static prof_error *mistake(const struct parser *parser, const char *what)
{
	size_t before = prof_span_width(prof_span_between(parser->text, parser->at));

	if (strlen(parser->text) > LONGEST_QUOTED_FORMULA)
		return prof_fail(PROF_ERR_USAGE, "%s at column %zu", what, before + 1);
	return prof_fail(PROF_ERR_USAGE, "%s at column %zu\n  %s\n  %*s^", what, before + 1,
			 parser->text, (int)before, "");
}

static char peek(struct parser *parser)
{
	while (prof_is_blank(*parser->at))
		parser->at++;
	return *parser->at;
}

static bool take(struct parser *parser, const char *token)
{
	if (peek(parser) != *token || strncmp(parser->at, token, strlen(token)) != 0)
		return false;
	parser->at += strlen(token);
	return true;
}

static prof_error *emit(const struct parser *parser, enum prof_operation operation)
{
	return PROF_APPEND(&parser->formula->steps, (struct prof_step){.operation = operation});
}

static bool starts_word(char c)
{
	return (unsigned)((c | 0x20) - 'a') < 26 || c == '_' || c & 0x80;
}

static bool is_quote(char c)
{
	return c == '"' || c == '\'' || c == '`';
}

static struct prof_span word_at(const char *at)
{
	const char *end = at;

	while (starts_word(*end) ||
	       (end > at && (prof_is_digit(*end) || *end == '.' || *end == '%')))
		end++;
	return prof_span_between(at, end);
}

static prof_error *take_name(struct parser *parser, struct prof_span *name)
{
	*name = word_at(parser->at);
	if (!is_quote(*parser->at)) {
		parser->at += name->size;
		return NULL;
	}

	const char *end = strchr(parser->at + 1, *parser->at);

	if (!end)
		return mistake(parser, "a quote that is never closed");
	*name = prof_span_between(parser->at + 1, end);
	parser->at = end + 1;
	return NULL;
}

/* Names such as Time_(10ns) and cache-misses need no quotes where they cannot be misread. */
static prof_id take_odd_name(struct parser *parser)
{
	const char *at = parser->at;
	size_t size = 0, first_bracket = 0;

	for (; size < LONGEST_BARE_NAME && !strchr(" \t,", at[size]); size++) {
		if (at[size] == ')' && !first_bracket)
			first_bracket = size + 1;
	}

	prof_id name = prof_strings_find(parser->names, (struct prof_span){at, size});

	if (name == PROF_NONE && first_bracket) {
		size = first_bracket;
		name = prof_strings_find(parser->names, (struct prof_span){at, size});
	}
	if (name != PROF_NONE)
		parser->at += size;
	return name;
}

static prof_error *unknown_event(const struct prof_strings *names, struct prof_span name)
{
	const char **known;
	char typed[LONGEST_BARE_NAME + 1] = "";

	PROF_TRY(PROF_NEW(&known, names->list.count));
	for (size_t i = 0; i < names->list.count; i++)
		known[i] = names->list.at[i].at;
	memcpy(typed, name.at, PROF_MIN(name.size, LONGEST_BARE_NAME));

	prof_error *err = prof_unknown_name("event", typed, known, names->list.count);

	free(known);
	return err;
}

static prof_error *parse_name(struct parser *parser)
{
	struct prof_step step = {.operation = PROF_OP_NAME, .name = take_odd_name(parser)};
	struct prof_span name;

	if (step.name == PROF_NONE) {
		PROF_TRY(take_name(parser, &name));
		step.name = prof_strings_find(parser->names, name);
		if (step.name == PROF_NONE)
			return unknown_event(parser->names, name);
	}
	return PROF_APPEND(&parser->formula->steps, step);
}

static const char *past_digits(const char *at)
{
	return at + strspn(at, "0123456789");
}

static prof_error *parse_number(struct parser *parser)
{
	struct prof_step step = {.operation = PROF_OP_NUMBER, .number.type = PROF_INTEGER};
	const char *end = past_digits(parser->at);

	if (*end == '.')
		end = past_digits(end + 1);
	if (*end == 'e' || *end == 'E') {
		const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');

		if (prof_is_digit(*exponent))
			end = past_digits(exponent);
	}

	struct prof_span digits = prof_span_between(parser->at, end);

	if (!prof_parse_i64(digits, &step.number.as.integer)) {
		step.number.type = PROF_REAL;
		if (!prof_parse_real(digits, &step.number.as.real))
			return mistake(parser, "a malformed number");
	}
	parser->at = end;
	return PROF_APPEND(&parser->formula->steps, step);
}

/* NOLINTBEGIN(misc-no-recursion): parse_nested() bounds the depth */

static prof_error *parse_sum(struct parser *parser);

static prof_error *parse_nested(struct parser *parser, prof_error *(*parse)(struct parser *))
{
	if (parser->depth == PROF_DEEPEST_FORMULA)
		return mistake(parser, "nesting past the limit of 256");
	parser->depth++;
	PROF_TRY(parse(parser));
	parser->depth--;
	return NULL;
}

static prof_error *close_bracket(struct parser *parser)
{
	return take(parser, ")") ? NULL : mistake(parser, "expected \")\"");
}

static prof_error *parse_arguments(struct parser *parser, enum prof_operation function)
{
	PROF_TRY(parse_nested(parser, parse_sum));
	if (function == PROF_OP_ABS) {
		PROF_TRY(emit(parser, function));
		return close_bracket(parser);
	}
	if (peek(parser) != ',')
		return mistake(parser, "expected a comma and a second argument");
	while (take(parser, ",")) {
		PROF_TRY(parse_nested(parser, parse_sum));
		PROF_TRY(emit(parser, function));
	}
	return close_bracket(parser);
}

static prof_error *parse_operand(struct parser *parser)
{
	static const struct {
		const char *name;
		enum prof_operation operation;
	} functions[] = {{"min", PROF_OP_MIN}, {"max", PROF_OP_MAX}, {"abs", PROF_OP_ABS}};

	if (take(parser, "(")) {
		PROF_TRY(parse_nested(parser, parse_sum));
		return close_bracket(parser);
	}
	for (size_t i = 0; i < PROF_COUNT(functions); i++) {
		const char *start = parser->at;

		if (take(parser, functions[i].name) && take(parser, "("))
			return parse_arguments(parser, functions[i].operation);
		parser->at = start;
	}
	if (starts_word(*parser->at) || is_quote(*parser->at))
		return parse_name(parser);
	return mistake(parser, "expected an event, a number or \"(\"");
}

static prof_error *parse_factor(struct parser *parser)
{
	if (take(parser, "-")) {
		PROF_TRY(parse_nested(parser, parse_factor));
		return emit(parser, PROF_OP_NEGATE);
	}
	if (take(parser, "+"))
		return parse_nested(parser, parse_factor);
	if (!prof_is_digit(*parser->at) && *parser->at != '.')
		return parse_operand(parser);
	PROF_TRY(parse_number(parser));

	/* Callgrind's files write a product as "10 L1m". */
	char next = peek(parser);

	if (!starts_word(next) && !is_quote(next) && next != '(')
		return NULL;
	PROF_TRY(parse_operand(parser));
	return emit(parser, PROF_OP_MULTIPLY);
}

static prof_error *parse_product(struct parser *parser)
{
	PROF_TRY(parse_factor(parser));
	for (char sign; (sign = peek(parser)) == '*' || sign == '/';) {
		parser->at++;
		PROF_TRY(parse_factor(parser));
		PROF_TRY(emit(parser, sign == '*' ? PROF_OP_MULTIPLY : PROF_OP_DIVIDE));
	}
	return NULL;
}

static prof_error *parse_sum(struct parser *parser)
{
	PROF_TRY(parse_product(parser));
	for (char sign; (sign = peek(parser)) == '+' || sign == '-';) {
		parser->at++;
		PROF_TRY(parse_product(parser));
		PROF_TRY(emit(parser, sign == '+' ? PROF_OP_ADD : PROF_OP_SUBTRACT));
	}
	return NULL;
}

/* NOLINTEND(misc-no-recursion) */

static prof_error *parse_comparison(struct parser *parser)
{
	static const struct {
		const char *token;
		enum prof_operation operation;
	} comparisons[] = {{"<=", PROF_OP_AT_MOST}, {">=", PROF_OP_AT_LEAST},
			   {"==", PROF_OP_EQUAL},   {"!=", PROF_OP_UNEQUAL},
			   {"<", PROF_OP_LESS},     {">", PROF_OP_GREATER},
			   {"=", PROF_OP_EQUAL}};

	for (size_t i = 0; i < PROF_COUNT(comparisons); i++) {
		if (take(parser, comparisons[i].token)) {
			PROF_TRY(parse_sum(parser));
			return emit(parser, comparisons[i].operation);
		}
	}
	return mistake(parser, "expected one of < <= == != >= >");
}

prof_error *prof_formula_parse(struct prof_formula *formula, const char *text, size_t *offset,
			       enum prof_grammar grammar, const struct prof_strings *names)
{
	struct parser parser = {formula, names, text, text + *offset, 0};

	PROF_TRY(parse_sum(&parser));
	if (grammar == PROF_CONDITION)
		PROF_TRY(parse_comparison(&parser));
	if (peek(&parser) && (grammar != PROF_LIST_ITEM || *parser.at != ','))
		return mistake(&parser, *parser.at == ')' ? "a \")\" that closes nothing"
							  : "expected one of + - * /");
	*offset = (size_t)(parser.at - text);
	return NULL;
}

prof_error *prof_formula_parse_head(struct prof_span *name, const char *text, size_t *offset)
{
	struct parser parser = {.text = text, .at = text};

	peek(&parser);
	PROF_TRY(take_name(&parser, name));
	if (!name->size)
		return mistake(&parser, "expected NAME = EXPRESSION, but found no name");
	if (!take(&parser, "="))
		return mistake(&parser, "expected NAME = EXPRESSION, but found no \"=\"");
	peek(&parser);
	*offset = (size_t)(parser.at - text);
	return NULL;
}
