/*
 * The report of +RTS -p, -P and -pa: a header, a table that only sums up, and a tree that is
 * indented by one blank a level. A row of the tree is
 *
 *	LABEL MODULE [SRC] no. entries %time %alloc %time %alloc [ticks bytes]
 *
 * with the node's own percentages, and then those that it inherits. SRC may hold blanks.
 */
#include "formats/ghc/report.h"
#include "formats/ghc/rounding.h"

#include <math.h>

struct ancestor {
	size_t indent;
	prof_id node;
};

struct reader {
	struct ghc_report *report;
	PROF_ARRAY(struct ancestor) path;     /* from the root to the latest row */
	PROF_ARRAY(struct ghc_shares) shares; /* by node, if there are only percentages */
	int64_t bytes;                        /* of the rows so far */
	bool has_total[GHC_TOTALS];
};

/* The count that follows @label in @line, which may have commas. */
static prof_error *find_count(struct prof_span line, const char *label, int64_t *count)
{
	const char *start = prof_span_find(line, label);
	struct prof_span rest = prof_span_between(
		start ? start + strlen(label) : prof_span_end(line), prof_span_end(line));
	struct prof_span word = prof_span_word(&rest);
	char digits[2 * PROF_INTEGER_SIZE];
	struct prof_span plain = {digits, 0};

	for (size_t i = 0; i < word.size && plain.size < sizeof digits; i++) {
		if (word.at[i] != ',')
			digits[plain.size++] = word.at[i];
	}
	return prof_parse_i64(plain, count) && *count >= 0 ? NULL
							   : prof_bad_count(plain, "a total");
}

/* "total time  =  0.12 secs   (125 ticks @ 1000 us, 1 processor)"; before GHC 7.4, "@ 20 ms". */
static prof_error *read_total_time(struct ghc_report *report, struct prof_span line)
{
	PROF_TRY(find_count(line, "(", &report->totals[GHC_TICKS]));
	return prof_span_find(line, " us") ? find_count(line, "@", &report->tick_microseconds)
					   : NULL;
}

static prof_error *read_header_line(struct reader *reader, struct prof_span line)
{
	prof_builder *builder = reader->report->builder;
	const char *title = prof_span_find(line, GHC_REPORT_TITLE);

	if (reader->has_total[GHC_ALLOC])
		return NULL;
	if (prof_span_starts(line, "total time ")) {
		reader->has_total[GHC_TICKS] = true;
		return read_total_time(reader->report, line);
	}
	if (prof_span_starts(line, "total alloc ")) {
		reader->has_total[GHC_ALLOC] = true;
		return find_count(line, "=", &reader->report->totals[GHC_ALLOC]);
	}
	if (builder->labels.command != PROF_NO_TEXT)
		return NULL;
	return title ? prof_intern_text(builder, prof_span_between(line.at, title),
					&builder->profile->date)
		     : prof_intern(builder, line, &builder->labels.command);
}

/* Read up to the titles of the tree's columns. */
static prof_error *read_header(struct reader *reader)
{
	struct prof_span line;

	while (prof_input_line(reader->report->in, &line)) {
		if (!prof_span_starts(line, "COST CENTRE") || !prof_span_find(line, " entries ")) {
			PROF_TRY(read_header_line(reader, prof_span_trim(line)));
			continue;
		}
		reader->report->is_estimate = !prof_span_ends(line, " bytes");
		return reader->has_total[GHC_TICKS] && reader->has_total[GHC_ALLOC]
			       ? NULL
			       : prof_fail(PROF_ERR_SYNTAX,
					   "the header lacks \"total time\" or \"total alloc\"");
	}
	return prof_fail(PROF_ERR_SYNTAX, "the report ends before its tree of cost centres");
}

static struct prof_span take_last_word(struct prof_span *rest)
{
	const char *end = prof_span_end(*rest), *start = end;

	while (start > rest->at && !prof_is_blank(start[-1]))
		start--;
	*rest = prof_span_trim_end(prof_span_between(rest->at, start));
	return prof_span_between(start, end);
}

static prof_error *take_count(struct prof_span *rest, const char *what, int64_t *count)
{
	struct prof_span word = take_last_word(rest);

	return prof_parse_i64(word, count) && *count >= 0 ? NULL : prof_bad_count(word, what);
}

/* Take a pair of percentages, each with its one decimal. */
static prof_error *take_shares(struct prof_span *rest, int *permille)
{
	for (size_t figure = GHC_TOTALS; figure--;) {
		struct prof_span word = take_last_word(rest);
		double percent;

		if (word.size < 3 || !strchr(".,", word.at[word.size - 2]) ||
		    !prof_parse_real(word, &percent) || percent < 0 || percent > 100)
			return prof_fail(PROF_ERR_SYNTAX, "expected a percentage, found \"%.*s\"",
					 PROF_QUOTE(word));
		permille[figure] = (int)lround(percent * 10);
	}
	return NULL;
}

struct row {
	size_t indent;
	struct prof_ghc_place place;
	int64_t figures[GHC_FIGURES];
	struct ghc_shares shares;
};

static prof_error *parse_row(struct row *row, struct prof_span line, bool is_estimate)
{
	struct prof_span rest = prof_span_trim(line);
	int64_t serial;

	*row = (struct row){.indent = (size_t)(rest.at - line.at)};
	if (!is_estimate) {
		PROF_TRY(take_count(&rest, "a count of bytes", &row->figures[GHC_ALLOC]));
		PROF_TRY(take_count(&rest, "a count of ticks", &row->figures[GHC_TICKS]));
	}
	PROF_TRY(take_shares(&rest, row->shares.inherited));
	PROF_TRY(take_shares(&rest, row->shares.own));
	PROF_TRY(take_count(&rest, "a count of entries", &row->figures[GHC_ENTRIES]));
	PROF_TRY(take_count(&rest, "the number of a stack", &serial));
	row->place.label = prof_span_word(&rest);
	row->place.module = prof_span_word(&rest);
	row->place.source = prof_span_trim(rest);
	return row->place.module.size
		       ? NULL
		       : prof_fail(PROF_ERR_SYNTAX, "expected a cost centre and its module");
}

static prof_error *add_row(struct reader *reader, const struct row *row)
{
	struct ghc_report *report = reader->report;
	struct ghc_node node = {0};

	while (reader->path.count && PROF_LAST(&reader->path)->indent >= row->indent)
		reader->path.count--;
	node.parent = reader->path.count ? PROF_LAST(&reader->path)->node : PROF_NONE;
	memcpy(node.figures, row->figures, sizeof node.figures);
	if (__builtin_add_overflow(reader->bytes, row->figures[GHC_ALLOC], &reader->bytes))
		return prof_overflow();
	if (report->nodes.count >= PROF_NONE / 2)
		return prof_too_many_items();
	PROF_TRY(prof_intern_ghc_place(report->builder, &row->place, &node.frame));
	PROF_TRY(PROF_APPEND(&reader->path,
			     (struct ancestor){row->indent, (prof_id)report->nodes.count}));
	if (report->is_estimate)
		PROF_TRY(PROF_APPEND(&reader->shares, row->shares));
	return PROF_APPEND(&report->nodes, node);
}

/* Whether a last line without a newline is all of @row: only the total vouches for its bytes. */
static bool is_whole(const struct reader *reader, const struct row *row)
{
	return reader->report->is_estimate ||
	       row->figures[GHC_ALLOC] == reader->report->totals[GHC_ALLOC] - reader->bytes;
}

static prof_error *read_row(struct reader *reader, struct prof_span line)
{
	struct prof_input *in = reader->report->in;
	struct row row;
	prof_error *err = parse_row(&row, line, reader->report->is_estimate);

	if (!in->unterminated || err == prof_no_memory() || (!err && is_whole(reader, &row)))
		return err ? err : add_row(reader, &row);
	prof_error_free(err);
	return prof_input_cut(in, "the last row is incomplete, and is left out");
}

static prof_error *read_lines(struct reader *reader)
{
	struct ghc_report *report = reader->report;
	struct prof_span line;

	PROF_TRY(read_header(reader));
	while (prof_input_line(report->in, &line)) {
		if (line.size)
			PROF_TRY(read_row(reader, line));
	}
	if (!report->nodes.count)
		return prof_input_cut(report->in, "the tree has no rows");
	return report->is_estimate ? prof_ghc_scale_shares(report, reader->shares.at) : NULL;
}

prof_error *prof_ghc_read_text(struct ghc_report *report)
{
	struct reader reader = {.report = report};
	prof_error *err = read_lines(&reader);

	free(reader.path.at);
	free(reader.shares.at);
	return err;
}
