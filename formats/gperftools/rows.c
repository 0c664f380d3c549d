#include "formats/gperftools/rows.h"

prof_error *prof_push_addresses(struct prof_raw_stacks *stacks, struct prof_span text,
				bool as_recorded)
{
	struct prof_span word;
	uint64_t address;

	while ((word = prof_span_word(&text)).size) {
		if (!prof_parse_hex(word, &address))
			return prof_fail(PROF_ERR_SYNTAX, "expected an address, found \"%.*s\"",
					 PROF_QUOTE(word));
		PROF_TRY(prof_raw_stacks_push(stacks, address - !as_recorded));
	}
	return NULL;
}

prof_error *prof_read_go_frame(struct prof_frame_list *frames, prof_builder *builder,
			       struct prof_span comment)
{
	struct prof_span address = prof_span_word(&comment);
	prof_location place = {0};
	uint64_t number;

	if (!prof_span_starts(address, "0x") || !prof_parse_hex(address, &place.address))
		return NULL;

	const char *plus = prof_span_find(comment, "+0x");

	if (plus) {
		struct prof_span file = prof_span_between(plus, prof_span_end(comment));

		prof_span_word(&file);

		const char *colon = memrchr(file.at, ':', file.size);

		if (colon &&
		    prof_parse_u64(prof_span_between(colon + 1, prof_span_end(file)), &number) &&
		    number <= UINT32_MAX) {
			place.line = (uint32_t)number;
			file = prof_span_between(file.at, colon);
		}
		PROF_TRY(prof_intern_text(builder, prof_span_trim(file), &place.file));
		PROF_TRY(prof_intern_text(builder,
					  prof_span_trim(prof_span_between(comment.at, plus)),
					  &place.function));
	}
	return prof_frame_list_add(frames, builder, &place);
}
