#include "libprof/analysis/bands/aux-file.h"

#include "libprof/base/number.h"

#include <math.h>

static const struct prof_aux_entry unlisted = {.order = 0, .shade = -1};

static prof_error *read_number(struct prof_span text, double *value)
{
	if (prof_parse_real(text, value) && *value >= 0)
		return NULL;
	return prof_fail(PROF_ERR_SYNTAX, "expected a number, found \"%.*s\"", PROF_QUOTE(text));
}

/* The number comes last, since a name may hold blanks. */
static prof_error *read_entry(struct prof_aux *aux, struct prof_span rest, bool is_order)
{
	const char *end = prof_span_end(rest), *number = end;
	prof_id id;

	while (number > rest.at && !prof_is_blank(number[-1]))
		number--;
	PROF_TRY(prof_strings_add(&aux->names, prof_span_trim(prof_span_between(rest.at, number)),
				  &id));
	if (id == aux->entries.count)
		PROF_TRY(PROF_APPEND(&aux->entries, unlisted));
	return read_number(prof_span_between(number, end),
			   is_order ? &aux->entries.at[id].order : &aux->entries.at[id].shade);
}

static prof_error *read_line(struct prof_aux *aux, struct prof_span line)
{
	struct prof_span keyword = prof_span_word(&line), rest = prof_span_trim(line);

	if (!keyword.size)
		return NULL;
	if (prof_span_is(keyword, "X_RANGE"))
		return read_number(rest, &aux->x_range);
	if (prof_span_is(keyword, "Y_RANGE"))
		return read_number(rest, &aux->y_range);
	if (prof_span_is(keyword, "ORDER") || prof_span_is(keyword, "SHADE"))
		return read_entry(aux, rest, prof_span_is(keyword, "ORDER"));
	return prof_fail(PROF_ERR_SYNTAX,
			 "expected X_RANGE, Y_RANGE, ORDER or SHADE, found \"%.*s\"",
			 PROF_QUOTE(keyword));
}

prof_error *prof_aux_read(struct prof_aux *aux, const char *text)
{
	struct prof_span rest = prof_span_of(text);

	for (uint64_t line = 1; rest.size; line++)
		PROF_TRY(prof_error_locate(read_line(aux, prof_span_field(&rest, '\n')), ".aux",
					   line));
	return NULL;
}

struct prof_aux_entry prof_aux_find(const struct prof_aux *aux, const char *name)
{
	prof_id id = prof_strings_find(&aux->names, prof_span_of(name));

	return id < aux->entries.count ? aux->entries.at[id] : unlisted;
}

void prof_aux_clear(struct prof_aux *aux)
{
	prof_strings_clear(&aux->names);
	free(aux->entries.at);
}

static void put_range(struct prof_sink *sink, const char *keyword, double range)
{
	prof_printf(sink, "%s %s\n", keyword, prof_fixed(range > 0 ? range : 1, 2).text);
}

void prof_put_aux(struct prof_sink *sink, const struct prof_bands *bands)
{
	const struct prof_sample *samples = bands->timeline.samples;

	put_range(sink, "X_RANGE",
		  fmax(samples[bands->timeline.count - 1].time - samples[0].time,
		       bands->least_duration));
	put_range(sink, "Y_RANGE",
		  fmax((double)samples[bands->timeline.peak].total, bands->least_height));
	for (size_t i = 0; i < bands->list.count; i++)
		prof_printf(sink, "ORDER %s %zu\n", bands->list.at[i].name, i + 1);
	for (size_t i = 0; i < bands->list.count; i++)
		prof_printf(sink, "SHADE %s %s\n", bands->list.at[i].name,
			    prof_fixed(bands->list.at[i].shade, 2).text);
}
