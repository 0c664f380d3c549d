#include "libprof/table/wording.h"

#include "libprof/options/options.h"

#include <math.h>

#define DEFAULT_WIDTH 100

size_t prof_report_width(const prof_options *opts)
{
	size_t width = prof_option_count(opts, PROF_OPT_WIDTH, DEFAULT_WIDTH);

	return width ? width : SIZE_MAX;
}

struct prof_digits prof_figure(prof_value value, enum prof_look look, const char *unit)
{
	double number = prof_number_of(value);
	const char *sign = number > 0 ? "+" : "";

	if (isnan(number))
		return prof_digits_join("n/a", "");
	switch (look) {
	case PROF_LOOK_AMOUNT:
		return prof_amount_of(value, unit);
	case PROF_LOOK_CHANGE:
		return prof_digits_join(sign, prof_amount_of(value, unit).text);
	case PROF_LOOK_PERCENT:
		return prof_percent_to(number, 1);
	case PROF_LOOK_RATE:
		return prof_percent_to(number, 2);
	case PROF_LOOK_GROWTH:
	case PROF_LOOK_POINTS:
		return prof_digits_join(
			prof_digits_join(sign, prof_fixed(100 * number, 2).text).text,
			look == PROF_LOOK_POINTS ? " pt" : "%");
	default:
		break;
	}
	if (value.type == PROF_REAL)
		return prof_shortest(number);

	struct prof_digits plain;

	*prof_store_integer(plain.text, value.as.integer) = '\0';
	return plain;
}

prof_value prof_share_value(prof_value value, double whole)
{
	if (whole == 0 || (value.type != PROF_INTEGER && value.type != PROF_REAL) ||
	    prof_number_of(value) == 0)
		return prof_null();
	return prof_real(prof_number_of(value) / whole);
}

struct prof_digits prof_share_of(prof_value value, double whole)
{
	prof_value share = prof_share_value(value, whole);

	return share.type == PROF_NULL ? (struct prof_digits){""} : prof_percent(share.as.real);
}
