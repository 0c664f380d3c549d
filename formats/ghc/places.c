#include "formats/ghc/places.h"

#include <stdio.h>

/* Take what follows the last colon, and the colon, off the end of @text. */
static struct prof_span take_last_field(struct prof_span *text)
{
	const char *colon = text->size ? memrchr(text->at, ':', text->size) : NULL;
	const char *end = prof_span_end(*text);

	*text = prof_span_between(text->at, colon ? colon : text->at);
	return prof_span_between(colon ? colon + 1 : end, end);
}

/* Leave only the file in @source, or nothing, and return its first line. */
static uint32_t take_line(struct prof_span *source)
{
	struct prof_span position = take_last_field(source);
	struct prof_span digits = prof_span_skip(&position, "(") ? prof_span_field(&position, ',')
								 : take_last_field(source);
	uint64_t line;

	if (prof_parse_u64(digits, &line))
		return line <= UINT32_MAX ? (uint32_t)line : 0;
	source->size = 0;
	return 0;
}

prof_error *prof_intern_ghc_place(prof_builder *builder, const struct prof_ghc_place *place,
				  prof_id *frame)
{
	struct prof_span file = place->source.size ? place->source : prof_span_of("");
	struct prof_frame found = {.line = take_line(&file)};
	prof_id name, module;

	builder->profile->is_haskell = true;
	PROF_TRY(prof_intern_name(builder, place->label, &name));
	PROF_TRY(prof_intern_path(builder, file, &found.file));
	PROF_TRY(prof_intern_path(builder, place->module, &module));
	PROF_TRY(prof_intern_function(builder, name, found.file, module, &found.function));
	return prof_intern_frame(builder, found, frame);
}

prof_error *prof_declare_ghc_ticks(prof_builder *builder, uint64_t nanoseconds, prof_id *event)
{
	char description[80];

	PROF_TRY(prof_builder_event(builder, prof_span_of("ticks"), "", PROF_FLOW, event));
	if (!nanoseconds)
		return NULL;
	snprintf(description, sizeof description, "ticks of %s ms",
		 prof_shortest((double)nanoseconds / 1e6).text);
	return prof_intern_text(builder, prof_span_of(description),
				&builder->profile->events.at[*event].description);
}
