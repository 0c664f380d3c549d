/* The stack in a text profile's row: addresses after an '@', and Go's comments that name them. */
#ifndef PROF_FORMATS_GPERFTOOLS_ROWS_H
#define PROF_FORMATS_GPERFTOOLS_ROWS_H

#include "formats/raw-stacks.h"

/*
 * Add the addresses in @text to the open stack. They are return addresses, which may belong to the
 * line after the call, so each is moved back into its call unless @as_recorded.
 */
prof_error *prof_push_addresses(struct prof_raw_stacks *stacks, struct prof_span text,
				bool as_recorded);

/* Append the frame, if @comment is like "0x4ba6a4	main.main+0xe4	./main.go:13". */
prof_error *prof_read_go_frame(struct prof_frame_list *frames, prof_builder *builder,
			       struct prof_span comment);

#endif
