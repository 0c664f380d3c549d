/* The state of the reader of Callgrind's syntax, which Cachegrind, xtree and Xdebug write too. */
#ifndef PROF_FORMATS_CALLGRIND_READER_H
#define PROF_FORMATS_CALLGRIND_READER_H

#include "formats/callgrind/fields.h"
#include "formats/callgrind/names.h"
#include "formats/callgrind/records.h"
#include "formats/format.h"

/* Who wrote the file decides how it must end, and settles what the syntax leaves open. */
enum producer {
	BY_UNKNOWN,
	BY_CACHEGRIND, /* assumed from a bare "cmd:", until what it never writes is seen */
	BY_CALLGRIND,
	BY_XTREE,
	BY_XDEBUG,
	BY_LIBPROF
};

struct long_name {
	const char *event, *text;
};

/* What the header says about the part being read. */
struct part {
	PROF_ARRAY(prof_id) columns; /* the event of each number on a cost line */
	struct line_layout layout;
	unsigned unfit_forms; /* what the scanner must not have found, given the layout */
	bool needs_positions; /* their values, and not only their soundness */
	size_t line_field, address_field; /* MOST_POSITIONS if there is none */
	PROF_ARRAY(prof_id) descriptions;
	PROF_ARRAY(struct long_name) long_names;
	PROF_ARRAY(int64_t) stated; /* the totals that the file gives, by column */
	PROF_ARRAY(int64_t) before; /* each column's sum when the part began */
	bool has_begun, has_trailer;
	bool has_made_up_counts; /* of calls, says a description */
	bool has_summary_ahead;  /* `stated` comes from a "summary:" before the costs */
};

/* The call or jump whose second line is still to come. */
struct pending {
	enum { NOTHING_PENDING, CALL_PENDING, JUMP_PENDING } kind;
	prof_id target; /* a frame */
	int64_t count, executed;
};

/* Where a call or jump leads. PROF_NONE stands for the current one. */
struct destination {
	prof_id object, file, name;
};

struct callgrind_reader {
	prof_builder *builder;
	struct prof_input *in;
	enum producer producer;
	bool declares_itself; /* it has a line that Cachegrind never writes */
	bool has_marker;      /* "# callgrind format" */
	bool in_command;
	struct prof_sink command;
	struct part part;

	struct prof_names names;
	prof_id object, function_file, file;
	struct prof_named_function function;
	bool has_seen_fl, has_seen_ob, has_seen_cob;
	struct destination callee, jump;

	struct position position;
	struct line_costs costs; /* of a line that was read from its text */
	struct pending pending;
	bool call_is_uncounted;
	struct prof_records records; /* Xdebug's */
	prof_id chain;               /* xtree: the stack of the calls so far */
	prof_id chain_callee;        /* xtree: the function that must go on with it */
};

static inline const char *text_of(const struct callgrind_reader *reader,
				  const struct scanned_line *line)
{
	return reader->in->cursor + line->start;
}

/* What follows the "=". */
static inline const char *value_of(const struct callgrind_reader *reader,
				   const struct scanned_line *line)
{
	return strchr(text_of(reader, line), '=') + 1;
}

/* Whether the numbers of @line, after @skipped counts, are a position and up to @columns more. */
PROF_INLINE bool suits_header(const struct part *part, const struct scanned_line *line,
			      size_t skipped, size_t columns)
{
	return !(line->form & part->unfit_forms) &&
	       line->count <= skipped + part->layout.position_count + columns;
}

/* header.c */
prof_error *prof_callgrind_header(struct callgrind_reader *reader, struct prof_span line);
prof_error *prof_callgrind_comment(struct callgrind_reader *reader, struct prof_span line);
void prof_callgrind_rule_out_cachegrind(struct callgrind_reader *reader);

/* part.c */
prof_error *prof_callgrind_begin_part(struct callgrind_reader *reader);
prof_error *prof_callgrind_end_part(struct callgrind_reader *reader, bool at_end);
bool prof_callgrind_awaits_trailer(const struct callgrind_reader *reader);

/* callee-objects.c: at the end of the input, whose calls start at @first_call. */
prof_error *prof_callgrind_find_callees(struct callgrind_reader *reader, size_t first_call);

/* excess-calls.c: advise if calls from @first_call on cost what the self costs cannot explain. */
prof_error *prof_callgrind_check_calls(const struct callgrind_reader *reader, size_t first_call);

/* costs.c */
prof_error *prof_callgrind_costs(struct callgrind_reader *reader, const struct scanned_line *line);
prof_error *prof_callgrind_call(struct callgrind_reader *reader, const struct scanned_line *line);
prof_error *prof_callgrind_jump(struct callgrind_reader *reader, const struct scanned_line *line);

/* Whether a call or jump awaits its second line. The specification gives a jump none. */
bool prof_callgrind_needs_origin(const struct callgrind_reader *reader);

/* Something else has followed a call or jump. A jump that may be is made from the last position. */
prof_error *prof_callgrind_no_origin(struct callgrind_reader *reader);

/* Whether the last line of a @group can be taken as it was scanned. */
static inline bool prof_callgrind_takes_group(const struct callgrind_reader *reader,
					      const struct scanned_line *group)
{
	const struct part *part = &reader->part;

	return reader->producer == BY_XDEBUG && part->has_begun && !reader->pending.kind &&
	       part->layout.position_count == 1 &&
	       suits_header(part, group, GROUP_IDS, part->layout.column_count);
}

/* What follows the names in such a group. */
prof_error *prof_callgrind_record(struct callgrind_reader *reader,
				  const struct scanned_line *group);
prof_error *prof_callgrind_single_call(struct callgrind_reader *reader,
				       const struct scanned_line *group);

/* Add a RUN as a whole, if that gives what its lines would. Otherwise *@is_added is left false. */
prof_error *prof_callgrind_run(struct callgrind_reader *reader, const struct scanned_line *run,
			       bool *is_added);

#endif
