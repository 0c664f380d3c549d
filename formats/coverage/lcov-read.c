/* lcov tracefiles, of versions 1 and 2. */
#include "formats/coverage/listing.h"
#include "formats/coverage/section.h"
#include "formats/format.h"
#include "formats/remarks.h"

struct reader {
	struct prof_section section;
	bool in_section, has_sections;
	struct prof_strings symbols; /* numbered as the section's functions are */
	struct prof_keys leaders;    /* the indexes of FNL records */
	PROF_ARRAY(struct prof_section_function) leader_lines, namesakes;
};

/* Take what follows the last comma off @rest: what comes before may hold commas of its own. */
static struct prof_span last_field(struct prof_span *rest)
{
	const char *comma = memrchr(rest->at, ',', rest->size), *end = prof_span_end(*rest);

	rest->size = comma ? (size_t)(comma - rest->at) : 0;
	return prof_span_between(comma ? comma + 1 : rest->at, end);
}

static prof_error *find_function(struct reader *reader, struct prof_span symbol,
				 struct prof_section_function **function)
{
	prof_id id;

	PROF_TRY(prof_strings_add(&reader->symbols, symbol, &id));
	if (id == reader->section.functions.count)
		PROF_TRY(prof_section_add_function(&reader->section, symbol,
						   (struct prof_section_function){0}));
	*function = &reader->section.functions.at[id];
	return NULL;
}

/* FN:line,[last line,]name */
static prof_error *read_function(struct reader *reader, struct prof_span rest)
{
	struct prof_section_function *function;
	uint32_t first_line;
	uint64_t last_line = 0;

	PROF_TRY(prof_parse_line_number(prof_span_field(&rest, ','), &first_line));

	struct prof_span name = rest;

	if (!prof_parse_u64(prof_span_field(&name, ','), &last_line) || !name.size) {
		name = rest;
		last_line = 0;
	}
	PROF_TRY(find_function(reader, name, &function));
	if (function->first_line && function->first_line != first_line) {
		/* Two functions of one name. Counts that follow are the later one's. */
		PROF_TRY(PROF_APPEND(&reader->namesakes, *function));
		function->calls = 0;
	}
	function->first_line = first_line;
	function->last_line = (uint32_t)PROF_MIN(last_line, UINT32_MAX);
	return NULL;
}

static prof_error *add_calls(struct reader *reader, struct prof_span rest,
			     struct prof_section_function **function)
{
	int64_t calls;

	PROF_TRY(prof_parse_hit_count(prof_span_field(&rest, ','), &calls));
	PROF_TRY(find_function(reader, rest, function));
	return prof_add_costs_checked(&(*function)->calls, &calls, 1);
}

/* FNDA:count,name */
static prof_error *read_calls(struct reader *reader, struct prof_span rest)
{
	struct prof_section_function *function;

	return add_calls(reader, rest, &function);
}

static prof_error *take_index(struct prof_span *rest, uint64_t *index)
{
	struct prof_span text = prof_span_field(rest, ',');

	return prof_parse_u64(text, index) ? NULL : prof_bad_count(text, "a function's index");
}

/* FNL:index,line[,last line] */
static prof_error *read_leader(struct reader *reader, struct prof_span rest)
{
	struct prof_section_function lines = {0};
	uint64_t index;
	prof_id id;

	PROF_TRY(take_index(&rest, &index));
	PROF_TRY(prof_parse_line_number(prof_span_field(&rest, ','), &lines.first_line));
	if (rest.size)
		PROF_TRY(prof_parse_line_number(rest, &lines.last_line));
	PROF_TRY(prof_keys_add(&reader->leaders, index, &id));
	PROF_TRY(PROF_EXTEND(&reader->leader_lines, (size_t)id + 1, 0));
	reader->leader_lines.at[id] = lines;
	return NULL;
}

/* FNA:index,count,name */
static prof_error *read_alias(struct reader *reader, struct prof_span rest)
{
	struct prof_section_function *function;
	uint64_t index;

	PROF_TRY(take_index(&rest, &index));

	prof_id id = prof_keys_find(&reader->leaders, index);

	if (id == PROF_NONE)
		return prof_fail(PROF_ERR_SYNTAX, "no FNL record has this function's index");
	PROF_TRY(add_calls(reader, rest, &function));
	function->first_line = reader->leader_lines.at[id].first_line;
	function->last_line = reader->leader_lines.at[id].last_line;
	return NULL;
}

/* DA:line,count[,checksum] */
static prof_error *read_line(struct reader *reader, struct prof_span rest)
{
	struct prof_section_record record = {0};

	PROF_TRY(prof_parse_line_number(prof_span_field(&rest, ','), &record.line));
	PROF_TRY(prof_parse_hit_count(prof_span_field(&rest, ','), &record.count));
	return PROF_APPEND(&reader->section.records, record);
}

/* A branch that is named by an expression is numbered by its place in its block. */
static uint64_t next_in_block(const struct prof_section *section, uint32_t line, uint64_t block)
{
	if (!section->records.count)
		return 0;

	const struct prof_section_record *last = PROF_LAST(&section->records);
	uint64_t index = last->branch - prof_branch_number(block, 0);

	return last->line == line && last->branch && !(index >> PROF_BRANCH_BITS) ? index + 1 : 0;
}

/* BRDA:line,[flags]block,branch,count or "-" */
static prof_error *read_branch(struct reader *reader, struct prof_span rest)
{
	struct prof_section_record record = {0};
	uint64_t block, index;

	PROF_TRY(prof_parse_line_number(prof_span_field(&rest, ','), &record.line));

	struct prof_span block_text = prof_span_field(&rest, ','), count = last_field(&rest);
	bool is_exception = prof_span_skip(&block_text, "e");

	prof_span_skip(&block_text, "f");
	prof_span_skip(&block_text, "U");
	if (!prof_parse_u64(block_text, &block) || block > UINT32_MAX || !rest.size)
		return prof_fail(PROF_ERR_SYNTAX, "expected BRDA:line,block,branch,count");
	block |= is_exception ? PROF_EXCEPTION_BLOCK : 0;
	if (!prof_parse_u64(rest, &index))
		index = next_in_block(&reader->section, record.line, block);
	if (index >> PROF_BRANCH_BITS)
		return prof_too_many_branches();
	if (!prof_span_is(count, "-"))
		PROF_TRY(prof_parse_hit_count(count, &record.count));
	record.branch = prof_branch_number(block, index);
	return PROF_APPEND(&reader->section.records, record);
}

static prof_error *end_section(struct reader *reader)
{
	for (size_t i = 0; i < reader->namesakes.count; i++)
		PROF_TRY(PROF_APPEND(&reader->section.functions, reader->namesakes.at[i]));
	reader->in_section = false;
	reader->namesakes.count = 0;
	prof_strings_clear(&reader->symbols);
	prof_keys_clear(&reader->leaders);
	return prof_section_flush(&reader->section);
}

static prof_error *begin_section(struct reader *reader, struct prof_span path)
{
	if (reader->in_section)
		return prof_fail(PROF_ERR_SYNTAX, "expected end_of_record before the next file");
	reader->in_section = reader->has_sections = true;
	return prof_intern_path(reader->section.builder, path, &reader->section.file);
}

/* Later versions of lcov add keys, and the tallies LF, LH and so on are worked out anew. */
static bool has_other_key(struct prof_span line)
{
	size_t size = 0;

	while (size < line.size && line.at[size] >= 'A' && line.at[size] <= 'Z')
		size++;
	return size && size < line.size && line.at[size] == ':';
}

static prof_error *read_record(struct reader *reader, struct prof_span line)
{
	static const struct {
		const char *key;
		prof_error *(*read)(struct reader *reader, struct prof_span rest);
	} records[] = {
		{"DA:", read_line},    {"BRDA:", read_branch}, {"FN:", read_function},
		{"FNDA:", read_calls}, {"FNL:", read_leader},  {"FNA:", read_alias},
	};

	for (size_t i = 0; i < PROF_COUNT(records); i++) {
		if (!prof_span_skip(&line, records[i].key))
			continue;
		if (!reader->in_section)
			return prof_fail(PROF_ERR_SYNTAX, "expected SF: and a file before %s",
					 records[i].key);
		return records[i].read(reader, line);
	}
	if (prof_span_skip(&line, "SF:") || prof_span_skip(&line, "KF:"))
		return begin_section(reader, line);
	if (prof_span_is(line, "end_of_record"))
		return end_section(reader);
	if (prof_span_skip(&line, "#"))
		return prof_read_remark(reader->section.builder, prof_span_trim(line));
	if (!line.size || has_other_key(line))
		return NULL;
	return prof_fail(PROF_ERR_SYNTAX, "expected an lcov record, found \"%.*s\"",
			 PROF_QUOTE(line));
}

static prof_error *read_records(struct reader *reader, struct prof_input *in)
{
	struct prof_span line;
	bool is_cut = false;

	while (prof_input_line(in, &line)) {
		line = prof_span_trim(line);
		if (in->line == 1 && memchr(line.at, '\r', line.size))
			return prof_fail(PROF_ERR_SYNTAX, "lines end in a bare carriage return");
		if (in->unterminated && line.size && !prof_span_is(line, "end_of_record"))
			is_cut = true;
		else
			PROF_TRY(read_record(reader, line));
	}
	if (is_cut || reader->in_section)
		PROF_TRY(prof_input_cut(in, "the last file has no end_of_record"));
	if (!reader->has_sections)
		PROF_TRY(prof_input_cut(in, "it lists no source file"));
	return end_section(reader);
}

static prof_error *read_lcov(prof_builder *builder, struct prof_input *in)
{
	struct reader reader = {0};
	prof_error *err = prof_section_open(&reader.section, builder);

	if (!err)
		err = read_records(&reader, in);
	prof_section_close(&reader.section);
	prof_strings_clear(&reader.symbols);
	prof_keys_clear(&reader.leaders);
	free(reader.leader_lines.at);
	free(reader.namesakes.at);
	return err;
}

static enum prof_bid bid_lcov(struct prof_span head)
{
	while (head.size) {
		struct prof_span line = prof_span_trim(prof_span_field(&head, '\n'));

		if (prof_span_starts(line, "TN:") || prof_span_starts(line, "SF:"))
			return PROF_BID_CERTAIN;
		if (line.size && *line.at != '#')
			break;
	}
	return prof_head_has_line(head, "SF:") && prof_head_has_line(head, "DA:") ? PROF_BID_LIKELY
										  : PROF_BID_NO;
}

const struct prof_format prof_format_lcov = {
	.info = {.name = "lcov", .suffixes = PROF_SUFFIXES(".info", ".lcov"), .is_writable = true},
	.bid = bid_lcov,
	.read = read_lcov,
	.write = prof_write_lcov,
	.unwritten_detail = PROF_KEEP_INSTRUCTIONS,
	.is_coverage = true,
};
