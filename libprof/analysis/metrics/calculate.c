#include "libprof/analysis/metrics/formula.h"

#include <math.h>

int prof_compare_numbers(prof_value a, prof_value b)
{
	if (a.type == PROF_INTEGER && b.type == PROF_INTEGER)
		return PROF_ORDER(a.as.integer, b.as.integer);
	return PROF_ORDER(prof_number_of(a), prof_number_of(b));
}

static prof_value arithmetic(enum prof_operation operation, prof_value a, prof_value b)
{
	bool whole = a.type == PROF_INTEGER && b.type == PROF_INTEGER;
	double x = prof_number_of(a), y = prof_number_of(b);
	int64_t exact = 0;

	switch (operation) {
	case PROF_OP_ADD:
		whole = whole && !__builtin_add_overflow(a.as.integer, b.as.integer, &exact);
		return whole ? prof_integer(exact) : prof_real(x + y);
	case PROF_OP_SUBTRACT:
		whole = whole && !__builtin_sub_overflow(a.as.integer, b.as.integer, &exact);
		return whole ? prof_integer(exact) : prof_real(x - y);
	case PROF_OP_MULTIPLY:
		whole = whole && !__builtin_mul_overflow(a.as.integer, b.as.integer, &exact);
		return whole ? prof_integer(exact) : prof_real(x * y);
	default:
		return y == 0 ? prof_null() : prof_real(x / y);
	}
}

prof_value prof_calculate(enum prof_operation operation, prof_value a, prof_value b)
{
	if (operation == PROF_OP_ABS && !(prof_number_of(a) < 0))
		return a;
	if (operation == PROF_OP_ABS || operation == PROF_OP_NEGATE)
		return arithmetic(PROF_OP_SUBTRACT, prof_integer(0), a);
	if (a.type == PROF_NULL || b.type == PROF_NULL)
		return prof_null();

	int order = prof_compare_numbers(a, b);

	switch (operation) {
	case PROF_OP_MIN:
		return order <= 0 ? a : b;
	case PROF_OP_MAX:
		return order >= 0 ? a : b;
	case PROF_OP_LESS:
		return prof_integer(order < 0);
	case PROF_OP_AT_MOST:
		return prof_integer(order <= 0);
	case PROF_OP_EQUAL:
		return prof_integer(order == 0);
	case PROF_OP_UNEQUAL:
		return prof_integer(order != 0);
	case PROF_OP_AT_LEAST:
		return prof_integer(order >= 0);
	case PROF_OP_GREATER:
		return prof_integer(order > 0);
	default:
		return arithmetic(operation, a, b);
	}
}

prof_value prof_formula_run(const struct prof_formula *formula, const prof_value *values)
{
	prof_value beneath[PROF_MOST_OPERANDS], top = prof_null();
	size_t count = 0;

	for (size_t i = 0; i < formula->steps.count; i++) {
		const struct prof_step *step = &formula->steps.at[i];

		if (step->operation <= PROF_OP_NAME) {
			beneath[count++] = top;
			top = step->operation == PROF_OP_NAME ? values[step->name] : step->number;
		} else if (step->operation < PROF_OP_ADD) {
			top = prof_calculate(step->operation, top, top);
		} else if (count) {
			top = prof_calculate(step->operation, beneath[--count], top);
		}
	}
	return top;
}
