/* Making and reading the values of cells and formulas. */
#ifndef PROF_BASE_VALUE_H
#define PROF_BASE_VALUE_H

#include <libprof/table.h>

/* An integer or a real as a double; NaN for anything else. */
static inline double prof_number_of(prof_value value)
{
	if (value.type == PROF_INTEGER)
		return (double)value.as.integer;
	return value.type == PROF_REAL ? value.as.real : __builtin_nan("");
}

static inline prof_value prof_null(void)
{
	return (prof_value){.type = PROF_NULL};
}

static inline prof_value prof_boolean(bool value)
{
	return (prof_value){.type = PROF_BOOLEAN, .as.boolean = value};
}

static inline prof_value prof_integer(int64_t value)
{
	return (prof_value){.type = PROF_INTEGER, .as.integer = value};
}

/* Null unless @value is finite. */
static inline prof_value prof_real(double value)
{
	return __builtin_isfinite(value) ? (prof_value){.type = PROF_REAL, .as.real = value}
					 : prof_null();
}

/* Null for NULL. */
static inline prof_value prof_text(const char *value)
{
	return value ? (prof_value){.type = PROF_TEXT, .as.text = value} : prof_null();
}

/* An integer if @value is one. */
static inline prof_value prof_number(double value)
{
	return value > -0x1p63 && value < 0x1p63 && (double)(int64_t)value == value
		       ? prof_integer((int64_t)value)
		       : prof_real(value);
}

/* Null for the "" and the 0 that stand for what a profile does not say. */
static inline prof_value prof_known_text(const char *value)
{
	return prof_text(value && *value ? value : NULL);
}

static inline prof_value prof_known_integer(int64_t value)
{
	return value ? prof_integer(value) : prof_null();
}

#endif
