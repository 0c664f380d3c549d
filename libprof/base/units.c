#include "libprof/base/units.h"

#include "libprof/base/array.h"
#include "libprof/base/number.h"

#define THOUSAND INT64_C(1000)
#define MILLION (THOUSAND * THOUSAND)
#define BILLION (THOUSAND * MILLION)

#define MOST_NAMES 4

/* Each may be recorded in a profile or follow a number. Sizes are in bytes or nanoseconds. */
static const struct unit {
	enum prof_dimension dimension;
	int64_t size;
	const char *names[MOST_NAMES];
} units[] = {
	{PROF_DIMENSION_COUNT, 1, {""}},
	{PROF_DIMENSION_COUNT, THOUSAND, {"k", "K"}},
	{PROF_DIMENSION_COUNT, MILLION, {"M"}},
	{PROF_DIMENSION_COUNT, BILLION, {"G"}},
	{PROF_DIMENSION_COUNT, THOUSAND *BILLION, {"T"}},
	{PROF_DIMENSION_BYTES, 1, {"B", "bytes"}},
	{PROF_DIMENSION_BYTES, THOUSAND, {"kB", "KB"}},
	{PROF_DIMENSION_BYTES, MILLION, {"MB"}},
	{PROF_DIMENSION_BYTES, BILLION, {"GB"}},
	{PROF_DIMENSION_BYTES, THOUSAND *BILLION, {"TB"}},
	{PROF_DIMENSION_BYTES, INT64_C(1) << 10, {"KiB", "kiB"}},
	{PROF_DIMENSION_BYTES, INT64_C(1) << 20, {"MiB"}},
	{PROF_DIMENSION_BYTES, INT64_C(1) << 30, {"GiB"}},
	{PROF_DIMENSION_BYTES, INT64_C(1) << 40, {"TiB"}},
	{PROF_DIMENSION_TIME, 1, {"ns", "nanoseconds"}},
	{PROF_DIMENSION_TIME, 10, {"10ns"}},
	{PROF_DIMENSION_TIME, THOUSAND, {"us", "microseconds", "\u00b5s", "\u03bcs"}},
	{PROF_DIMENSION_TIME, MILLION, {"ms", "milliseconds"}},
	{PROF_DIMENSION_TIME, BILLION, {"s", "seconds"}},
	{PROF_DIMENSION_TIME, 60 * BILLION, {"min", "minutes"}},
	{PROF_DIMENSION_TIME, 3600 * BILLION, {"h", "hours"}},
};

static const struct unit *const plain_count = &units[0];

static const struct unit *find_unit(struct prof_span name)
{
	for (const struct unit *unit = units; unit < units + PROF_COUNT(units); unit++) {
		for (size_t i = 0; i < MOST_NAMES && unit->names[i]; i++) {
			if (prof_span_is(name, unit->names[i]))
				return unit;
		}
	}
	return NULL;
}

/* A profile's "K" or "M" need not be a multiple, so it counts as any other unknown word. */
static const struct unit *recorded_unit(const char *name)
{
	const struct unit *unit = find_unit(prof_span_of(name));

	return unit && unit->dimension != PROF_DIMENSION_COUNT ? unit : plain_count;
}

struct prof_scale prof_scale_of(const char *unit)
{
	static const char *const counts[] = {"", " k", " M", " G", " T", " P", " E", NULL};
	static const char *const sizes[] = {" B",   " KiB", " MiB", " GiB",
					    " TiB", " PiB", " EiB", NULL};
	static const char *const times[] = {" ns", " us", " ms", " s", NULL};
	static const struct prof_scale scales[] = {
		{PROF_DIMENSION_COUNT, 1, 1000, 1, counts, ""},
		{PROF_DIMENSION_BYTES, 1, 1024, 1, sizes, ""},
		{PROF_DIMENSION_TIME, 1, 1000, 2, times, ""},
	};
	bool is_product = prof_span_starts(prof_span_of(unit), "bytes ");
	const struct unit *recorded = recorded_unit(is_product ? "bytes" : unit);
	struct prof_scale scale = scales[recorded->dimension];

	if (is_product)
		scale.tail = unit + strlen("bytes");
	scale.factor = (double)recorded->size;
	for (; scale.factor >= scale.step && scale.suffixes[1]; scale.suffixes++)
		scale.factor /= scale.step;
	return scale;
}

const char *prof_event_unit(const prof_event *event)
{
	const char *bracket = strrchr(event->name, '(');
	struct prof_span rest = prof_span_of(bracket);

	if (*event->unit || !prof_span_ends(rest, ")"))
		return event->unit;

	const struct unit *unit = find_unit((struct prof_span){rest.at + 1, rest.size - 2});

	return unit && unit->dimension == PROF_DIMENSION_TIME ? unit->names[0] : event->unit;
}

const char *prof_time_unit_words(const char *unit)
{
	static const struct {
		const char *recorded, *words;
	} axes[] = {{"i", "instructions"},
		    {"instrs", "instructions"},
		    {"B", "bytes of traffic"},
		    {"", "time"}};
	const struct unit *known = recorded_unit(unit);

	for (size_t i = 0; i < PROF_COUNT(axes); i++) {
		if (strcmp(unit, axes[i].recorded) == 0)
			return axes[i].words;
	}
	return known->dimension == PROF_DIMENSION_TIME ? known->names[0] : unit;
}

/* @number times @multiplier over @divisor, by integers: in doubles, 1.1k is not 1100. */
static bool multiply_exactly(prof_value *product, struct prof_span number, int64_t multiplier,
			     int64_t divisor)
{
	char digits[PROF_INTEGER_SIZE];
	size_t count = 0;
	bool past_point = false;
	int64_t whole;

	for (size_t i = 0; i < number.size && count < sizeof digits; i++) {
		if (number.at[i] == '.' || number.at[i] == ',') {
			past_point = true;
			continue;
		}
		digits[count++] = number.at[i];
		if (past_point && __builtin_mul_overflow(divisor, 10, &divisor))
			return false;
	}

	for (; multiplier % 10 == 0 && divisor % 10 == 0; divisor /= 10)
		multiplier /= 10;
	if (count == sizeof digits || !prof_parse_i64((struct prof_span){digits, count}, &whole) ||
	    __builtin_mul_overflow(whole, multiplier, &whole))
		return false;
	*product = whole % divisor ? prof_real((double)whole / (double)divisor)
				   : prof_integer(whole / divisor);
	return true;
}

/* Why @number of the unit @given is no amount of @recorded; or NULL. */
static const char *objection(struct prof_span number, const struct unit *given,
			     const struct unit *recorded)
{
	const char *comma = memchr(number.at, ',', number.size);

	if (comma && prof_span_end(number) - comma > 3)
		return "a comma may be a point or may group digits: write 1000 or 1.000";
	if (given->dimension == PROF_DIMENSION_TIME && recorded->dimension != PROF_DIMENSION_TIME)
		return "the profile does not measure this in a unit of time";
	if (given->dimension == PROF_DIMENSION_BYTES && recorded->dimension == PROF_DIMENSION_TIME)
		return "the profile measures this in time, not in bytes";
	return NULL;
}

prof_error *prof_parse_amount(prof_value *amount, bool *is_percentage, struct prof_span text,
			      const char *unit, const char *option)
{
	static const char *const examples[] = {"5000 or 2.5M", "5000, 2.5M or 64MiB",
					       "5000, 100ms or 1.5s"};
	struct prof_span number = prof_span_trim(text);
	const char *end = prof_span_end(number);

	while (number.size && !prof_is_digit(number.at[number.size - 1]) &&
	       number.at[number.size - 1] != '.')
		number.size--;

	struct prof_span suffix = prof_span_trim(prof_span_between(prof_span_end(number), end));
	bool percent = is_percentage && prof_span_is(suffix, "%");
	const struct unit *recorded = recorded_unit(unit);
	const struct unit *given = percent ? plain_count : find_unit(suffix);
	const char *why = given ? objection(number, given, recorded) : NULL;
	double real;

	if (prof_span_is(suffix, "m"))
		why = "millions are M, milliseconds ms and minutes min";
	if (why)
		return prof_fail(PROF_ERR_USAGE, "--%s: found \"%.*s\", but %s", option,
				 PROF_QUOTE(text), why);
	*amount = prof_null();
	if (given && prof_parse_real(number, &real)) {
		/* A bare multiple, such as 2M, counts the recorded unit. */
		int64_t divisor = given->dimension == recorded->dimension ? recorded->size : 1;

		divisor *= percent ? 100 : 1;
		if (!multiply_exactly(amount, number, given->size, divisor))
			*amount = prof_number(real * (double)given->size / (double)divisor);
	}
	if (amount->type == PROF_NULL)
		return prof_fail(PROF_ERR_USAGE,
				 "--%s: expected a number such as %s, found \"%.*s\"", option,
				 examples[recorded->dimension], PROF_QUOTE(text));
	if (is_percentage)
		*is_percentage = percent;
	return NULL;
}
