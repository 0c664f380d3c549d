/* Formulas over named values: parsing them into steps, and running those. */
#ifndef PROF_ANALYSIS_FORMULA_H
#define PROF_ANALYSIS_FORMULA_H

#include "libprof/base/strings.h"
#include "libprof/base/value.h"

#define PROF_DEEPEST_FORMULA 256

/* Each level of nesting holds at most a sum, a product, a factor and an argument. */
#define PROF_MOST_OPERANDS (4 * (PROF_DEEPEST_FORMULA + 2))

enum prof_operation {
	PROF_OP_NUMBER,
	PROF_OP_NAME,
	PROF_OP_NEGATE,
	PROF_OP_ABS,
	PROF_OP_ADD, /* from here on, each takes two operands */
	PROF_OP_SUBTRACT,
	PROF_OP_MULTIPLY,
	PROF_OP_DIVIDE,
	PROF_OP_MIN,
	PROF_OP_MAX,
	PROF_OP_LESS,
	PROF_OP_AT_MOST,
	PROF_OP_EQUAL,
	PROF_OP_UNEQUAL,
	PROF_OP_AT_LEAST,
	PROF_OP_GREATER
};

struct prof_step {
	enum prof_operation operation;
	prof_id name;
	prof_value number;
};

/* The steps are in postfix order. A zeroed formula is empty; free(steps.at) releases it. */
struct prof_formula {
	PROF_ARRAY(struct prof_step) steps;
};

enum prof_grammar {
	PROF_EXPRESSION,
	PROF_LIST_ITEM, /* an expression that may end at a comma */
	PROF_CONDITION  /* two expressions compared; its value is 1 or 0 */
};

/*
 * Parse @text from *@offset, which is moved to where the formula ends. A mistake is a usage error
 * whose first line gives its column. @formula must be released even if this fails.
 */
prof_error *prof_formula_parse(struct prof_formula *formula, const char *text, size_t *offset,
			       enum prof_grammar grammar, const struct prof_strings *names);

/* Parse "NAME =" at the start of @text, and set *@offset to what follows. */
prof_error *prof_formula_parse_head(struct prof_span *name, const char *text, size_t *offset);

/*
 * @values is indexed as the names were. Integers stay exact until a division, a decimal or a
 * result past 64 bits. Null if there is no value, as after a division by zero.
 */
prof_value prof_formula_run(const struct prof_formula *formula, const prof_value *values);

/* -1, 0 or 1 for two numbers; exact if both are integers. */
int prof_compare_numbers(prof_value a, prof_value b);

/* One operation on numbers, by the rules of prof_formula_run(). With one operand, @b is unused. */
prof_value prof_calculate(enum prof_operation operation, prof_value a, prof_value b);

#endif
