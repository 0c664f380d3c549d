#include "libprof/table/wording.h"

#include "libprof/base/units.h"
#include "libprof/options/options.h"

#include <math.h>

#define DEFAULT_WIDTH 100
#define ELLIPSIS "..."

size_t prof_report_width(const prof_options *opts)
{
	size_t width = prof_option_count(opts, PROF_OPT_WIDTH, DEFAULT_WIDTH);

	return width ? width : SIZE_MAX;
}

static struct prof_digits joined(const char *first, const char *second)
{
	struct prof_digits result = {{0}};
	size_t size = strlen(first);

	memcpy(result.text, first, size + 1);
	if (size + strlen(second) < sizeof result.text)
		memcpy(result.text + size, second, strlen(second) + 1);
	return result;
}

static struct prof_digits grouped(int64_t value)
{
	struct prof_digits result = {{0}};
	char plain[PROF_INTEGER_SIZE], *at = result.text;
	const char *end =
		prof_store_decimal(plain, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);

	if (value < 0)
		*at++ = '-';
	for (const char *digit = plain; digit < end; digit++) {
		if (digit > plain && (end - digit) % 3 == 0)
			*at++ = ',';
		*at++ = *digit;
	}
	return result;
}

static struct prof_digits scaled(double value, struct prof_scale scale)
{
	double would_round_up = scale.step - 0.5 * pow(10, -scale.decimals);
	size_t power = 0;

	value *= scale.factor;
	for (; fabs(value) >= would_round_up && scale.suffixes[power + 1]; power++)
		value /= scale.step;

	int decimals = power || value != floor(value) ? scale.decimals : 0;

	return joined(prof_fixed(value, decimals).text, scale.suffixes[power]);
}

/* A real keeps about four significant digits. */
static struct prof_digits unscaled(prof_value value)
{
	if (value.type == PROF_INTEGER)
		return grouped(value.as.integer);

	double size = fabs(value.as.real);

	if (size >= 1e18 || size < 1e-12)
		return prof_shortest(value.as.real);
	if (size >= 1e4)
		return grouped(llround(value.as.real));
	if (size >= 10)
		return prof_fixed(value.as.real, size >= 1000 ? 1 : 2);
	return prof_fixed(value.as.real, size >= 0.001 ? 4 : 1 - (int)floor(log10(size)));
}

static struct prof_digits amount(prof_value value, const char *unit)
{
	struct prof_scale scale = prof_scale_of(unit);
	double number = prof_number_of(value);

	if (number == 0)
		return joined("0", "");
	if (prof_span_starts(prof_span_of(unit), "bytes "))
		return joined(scaled(number, prof_scale_of("bytes")).text, unit + strlen("bytes"));
	return scale.dimension == PROF_DIMENSION_COUNT ? unscaled(value) : scaled(number, scale);
}

struct prof_digits prof_amount(int64_t value, const char *unit)
{
	return amount(prof_integer(value), unit);
}

static struct prof_digits percent(double fraction, int decimals)
{
	double value = fraction == 0 ? 0 : 100 * fraction, least = pow(10, -decimals);

	if (!isfinite(value))
		return joined("n/a", "");
	if (value > 0 && value < least / 2)
		return joined(joined("<", prof_fixed(least, decimals).text).text, "%");
	if (value < 0 && value > -least / 2)
		value = 0;
	if (value < 100 && value > 100 - least)
		value = 100 - least;
	return joined(prof_fixed(value, decimals).text, "%");
}

struct prof_digits prof_percent(double fraction)
{
	return percent(fraction, 1);
}

struct prof_digits prof_figure(prof_value value, enum prof_look look, const char *unit)
{
	double number = prof_number_of(value);
	const char *sign = number > 0 ? "+" : "";

	if (isnan(number))
		return joined("n/a", "");
	switch (look) {
	case PROF_LOOK_AMOUNT:
		return amount(value, unit);
	case PROF_LOOK_CHANGE:
		return joined(sign, amount(value, unit).text);
	case PROF_LOOK_PERCENT:
		return percent(number, 1);
	case PROF_LOOK_RATE:
		return percent(number, 2);
	case PROF_LOOK_GROWTH:
	case PROF_LOOK_POINTS:
		return joined(joined(sign, prof_fixed(100 * number, 2).text).text,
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

/* wcwidth() depends on the locale. These are the main runs of combining and of wide characters. */
static size_t character_width(uint32_t character)
{
	static const struct {
		uint32_t first, last, width;
	} runs[] = {
		{0x0300, 0x036f, 0},   {0x1100, 0x115f, 2}, {0x200b, 0x200f, 0},
		{0x20d0, 0x20ff, 0},   {0x2e80, 0xa4cf, 2}, {0xac00, 0xd7a3, 2},
		{0xf900, 0xfaff, 2},   {0xfe00, 0xfe0f, 0}, {0xfe30, 0xfe6f, 2},
		{0xff00, 0xff60, 2},   {0xffe0, 0xffe6, 2}, {0x1f300, 0x1faff, 2},
		{0x20000, 0x3fffd, 2},
	};

	for (size_t i = 0; i < PROF_COUNT(runs) && character >= runs[i].first; i++) {
		if (character <= runs[i].last)
			return runs[i].width;
	}
	return 1;
}

size_t prof_span_width(struct prof_span text)
{
	size_t width = 0;

	while (text.size)
		width += character_width(prof_utf8_next(&text));
	return width;
}

size_t prof_text_width(const char *text)
{
	return prof_span_width(prof_span_of(text));
}

static void put_cut(struct prof_sink *sink, const char *text, size_t width, bool keeps_end)
{
	struct prof_span rest = prof_span_of(text);
	size_t remaining = prof_span_width(rest);

	if (remaining <= width) {
		prof_put_name(sink, text);
		return;
	}

	const char *gap = width > strlen(ELLIPSIS) + 1 ? ELLIPSIS : "";
	size_t room = width - strlen(gap), tail = *gap && keeps_end ? room / 2 : 0,
	       head = room - tail;

	while (rest.size) {
		uint32_t character = prof_utf8_next(&rest);
		size_t size = character_width(character);
		char bytes[4];

		remaining -= size;
		if (size > head)
			break;
		head -= size;
		size = prof_utf8_put(bytes, prof_is_control(character) ? ' ' : character);
		prof_put_span(sink, (struct prof_span){bytes, size});
	}
	while (remaining > tail)
		remaining -= character_width(prof_utf8_next(&rest));
	prof_put(sink, gap);
	prof_put_name(sink, rest.at);
}

void prof_put_short_text(struct prof_sink *sink, const char *text, size_t width)
{
	put_cut(sink, text, width, true);
}

void prof_put_text_start(struct prof_sink *sink, const char *text, size_t width)
{
	put_cut(sink, text, width, false);
}

void prof_put_short_path(struct prof_sink *sink, const char *path, size_t width)
{
	size_t remaining = prof_text_width(path);
	const char *rest = path;

	if (remaining <= width) {
		prof_put_name(sink, path);
		return;
	}
	for (const char *slash; *rest && (slash = strchr(rest + 1, '/')) && slash[1];) {
		remaining -= prof_span_width(prof_span_between(rest, slash));
		rest = slash;
		if (remaining + strlen(ELLIPSIS) <= width && strchr(rest + 1, '/')) {
			prof_put(sink, ELLIPSIS);
			prof_put_name(sink, rest);
			return;
		}
	}
	prof_put_short_text(sink, rest + (*rest == '/'), width);
}
