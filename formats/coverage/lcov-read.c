/* lcov tracefiles, of versions 1 and 2. */
#include "formats/coverage/listing.h"
#include "formats/coverage/numbers.h"
#include "formats/coverage/section.h"
#include "formats/format.h"
#include "formats/input/digits.h"
#include "formats/remarks.h"

struct reader {
	struct prof_section section;
	struct prof_odd_values odd;
	bool in_section, has_sections;
	struct prof_strings symbols; /* numbered as the section's functions are */
	struct prof_keys leaders;    /* the indexes of FNL records */
	PROF_ARRAY(struct prof_section_function) leader_lines, namesakes;
	struct prof_tally blocks; /* by line and block: its branches so far, and if any is named */
	struct prof_sink true_name; /* from a remark on the next function; see lcov-functions.c */
	uint32_t true_line;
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
		PROF_TRY(prof_section_add_function(
			&reader->section,
			reader->true_name.size ? prof_span_of(prof_sink_text(&reader->true_name))
					       : symbol,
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
	if (reader->true_name.size)
		first_line = reader->true_line;
	reader->true_name.size = 0;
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

	PROF_TRY(prof_parse_hit_count(&reader->odd, prof_span_field(&rest, ','), &calls));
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
	bool is_known;

	PROF_TRY(prof_parse_needed_line(&reader->odd, prof_span_field(&rest, ','), &record.line,
					&is_known));
	PROF_TRY(prof_parse_hit_count(&reader->odd, prof_span_field(&rest, ','), &record.count));
	if (rest.size)
		PROF_TRY(prof_builder_pass_over(reader->section.builder, "the checksums of lines"));
	return is_known ? PROF_APPEND(&reader->section.records, record) : NULL;
}

/* In a block that names a branch by an expression, branches go by their place, as in lcov 2. */
static prof_error *number_branch(struct reader *reader, uint32_t line, uint32_t block,
				 struct prof_span name, uint64_t *index)
{
	enum { COUNT, HAS_NAMES };
	bool is_named = !prof_parse_u64(name, index);
	prof_id row;

	if (is_named)
		PROF_TRY(prof_builder_pass_over(
			reader->section.builder,
			"the names of branches, which are numbered instead"));
	else if (!reader->blocks.keys.list.count)
		return NULL;
	PROF_TRY(prof_tally_row(&reader->blocks, prof_pair(line, block), &row));

	int64_t *seen = prof_tally_sums(&reader->blocks, row);

	if ((seen[HAS_NAMES] |= is_named))
		*index = (uint64_t)seen[COUNT];
	seen[COUNT]++;
	return NULL;
}

/* BRDA:line,[e|f][U]block,branch,count or "-" */
static prof_error *read_branch(struct reader *reader, struct prof_span rest)
{
	struct prof_section_record record = {0};
	uint64_t block = UINT32_MAX, index;
	bool is_known;

	PROF_TRY(prof_parse_needed_line(&reader->odd, prof_span_field(&rest, ','), &record.line,
					&is_known));

	struct prof_span block_text = prof_span_field(&rest, ','), count = last_field(&rest);
	bool is_exception = prof_span_skip(&block_text, "e");
	bool falls_through = prof_span_skip(&block_text, "f");

	record.is_unreachable = prof_span_skip(&block_text, "U");
	if ((!prof_span_is(block_text, "-1") && !prof_parse_u64(block_text, &block)) ||
	    block > UINT32_MAX || !rest.size)
		return prof_fail(PROF_ERR_SYNTAX, "expected BRDA:line,block,branch,count");
	PROF_TRY(number_branch(reader, record.line, (uint32_t)block, rest, &index));
	if (index >> PROF_BRANCH_BITS)
		return prof_too_many_branches();
	if (!prof_span_is(count, "-"))
		PROF_TRY(prof_parse_hit_count(&reader->odd, count, &record.count));
	record.branch = prof_branch_address((struct prof_lcov_branch){
		(uint32_t)block, (uint32_t)index, is_exception, falls_through});
	return is_known ? PROF_APPEND(&reader->section.records, record) : NULL;
}

static prof_error *read_version(struct reader *reader, struct prof_span rest)
{
	(void)rest;
	return prof_builder_pass_over(reader->section.builder, "the versions of files (VER)");
}

static prof_error *read_conditions(struct reader *reader, struct prof_span rest)
{
	(void)rest;
	return prof_builder_pass_over(reader->section.builder, "the coverage of conditions (MCDC)");
}

static prof_error *read_comment(struct reader *reader, struct prof_span text)
{
	if (!prof_span_skip(&text, PROF_REMARK "function "))
		return prof_read_remark(reader->section.builder, text);
	PROF_TRY(prof_parse_line_number(prof_span_word(&text), &reader->true_line));
	reader->true_name.size = 0;
	prof_put_span(&reader->true_name, prof_span_trim(text));
	return NULL;
}

static prof_error *end_section(struct reader *reader)
{
	for (size_t i = 0; i < reader->namesakes.count; i++)
		PROF_TRY(PROF_APPEND(&reader->section.functions, reader->namesakes.at[i]));
	reader->in_section = false;
	reader->namesakes.count = 0;
	prof_strings_clear(&reader->symbols);
	prof_keys_clear(&reader->leaders);
	prof_tally_clear(&reader->blocks);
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
		{"DA:", read_line},     {"BRDA:", read_branch},     {"FN:", read_function},
		{"FNDA:", read_calls},  {"FNL:", read_leader},      {"FNA:", read_alias},
		{"VER:", read_version}, {"MCDC:", read_conditions},
	};

	for (size_t i = 0; i < PROF_COUNT(records); i++) {
		if (!prof_span_skip(&line, records[i].key))
			continue;
		if (!reader->in_section && records[i].read != read_version)
			return prof_fail(PROF_ERR_SYNTAX, "expected SF: and a file before %s",
					 records[i].key);
		return records[i].read(reader, line);
	}
	if (prof_span_skip(&line, "SF:") || prof_span_skip(&line, "KF:"))
		return begin_section(reader, line);
	if (prof_span_is(line, "end_of_record"))
		return end_section(reader);
	if (prof_span_skip(&line, "#"))
		return read_comment(reader, prof_span_trim(line));
	if (prof_span_skip(&line, "TN:"))
		return line.size ? prof_builder_pass_over(reader->section.builder,
							  "the names of tests")
				 : NULL;
	if (!line.size || has_other_key(line))
		return NULL;
	return prof_fail(PROF_ERR_SYNTAX, "expected an lcov record, found \"%.*s\"",
			 PROF_QUOTE(line));
}

/* What read_line() and read_branch() make of nearly all lines: those of a few short numbers. */
PROF_INLINE bool take_plain_record(const struct reader *reader, const char **cursor,
				   struct prof_section_record *record)
{
	uint64_t line, block, index, count = 0;
	bool is_branch = memcmp(*cursor, "BRDA:", 5) == 0;

	if (!is_branch && memcmp(*cursor, "DA:", 3) != 0)
		return false;
	*cursor += is_branch ? 5 : 3;
	if (!take_number(cursor, ',', &line))
		return false;
	*record = (struct prof_section_record){.line = (uint32_t)line};
	if (is_branch) {
		if (!take_number(cursor, ',', &block) || !take_number(cursor, ',', &index) ||
		    index >> PROF_BRANCH_BITS || reader->blocks.keys.list.count)
			return false;
		record->branch = prof_branch_address(
			(struct prof_lcov_branch){(uint32_t)block, (uint32_t)index, false, false});
	}
	if (is_branch && memcmp(*cursor, "-\n", 2) == 0)
		*cursor += 2;
	else if (!take_number(cursor, '\n', &count))
		return false;
	record->count = (int64_t)count;
	return true;
}

/* Up to the first line that needs more care. */
static prof_error *read_plain_records(struct reader *reader, struct prof_input *in)
{
	struct prof_section_record record;

	for (const char *at = in->cursor; at < in->limit && take_plain_record(reader, &at, &record);
	     in->cursor = at) {
		in->line++;
		PROF_TRY(PROF_APPEND(&reader->section.records, record));
	}
	return NULL;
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
		if (reader->in_section)
			PROF_TRY(read_plain_records(reader, in));
	}
	if (is_cut || reader->in_section)
		PROF_TRY(prof_input_cut(in, "the last file has no end_of_record"));
	if (!reader->has_sections)
		PROF_TRY(prof_input_cut(in, "it lists no source file"));
	return end_section(reader);
}

static prof_error *read_lcov(prof_builder *builder, struct prof_input *in)
{
	struct reader reader = {.odd.in = in, .blocks.width = 2};
	prof_error *err = prof_section_open(&reader.section, builder);

	if (!err)
		err = read_records(&reader, in);
	prof_section_close(&reader.section);
	prof_strings_clear(&reader.symbols);
	prof_keys_clear(&reader.leaders);
	free(reader.leader_lines.at);
	free(reader.namesakes.at);
	prof_tally_clear(&reader.blocks);
	return prof_report_odd_values(&reader.odd, prof_sink_close(&reader.true_name, err));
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
