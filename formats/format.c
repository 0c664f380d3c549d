#include "formats/format.h"

#include "libprof/base/suggest.h"
#include "libprof/model/detail.h"

/* Of equal bids, the first wins. */
static const struct prof_format *const formats[] = {
	&prof_format_cachegrind,     &prof_format_callgrind,
	&prof_format_massif,         &prof_format_hp,
	&prof_format_ghc_eventlog,   &prof_format_ghc_prof,
	&prof_format_memcheck,       &prof_format_dhat,
	&prof_format_pprof,          &prof_format_gperftools_heap,
	&prof_format_gperftools_cpu, &prof_format_heaptrack,
	&prof_format_jemalloc,       &prof_format_go_text,
	&prof_format_perf,           &prof_format_lcov,
	&prof_format_cobertura,      &prof_format_folded,
};

const prof_format_info *prof_format_at(size_t index)
{
	return index < PROF_COUNT(formats) ? &formats[index]->info : NULL;
}

prof_error *prof_format_named(const struct prof_format **out, const char *name, bool for_writing)
{
	const char *known[PROF_COUNT(formats)];
	size_t count = 0;

	for (size_t i = 0; i < PROF_COUNT(formats); i++) {
		if (for_writing && !formats[i]->write)
			continue;
		*out = formats[i];
		if (strcmp(formats[i]->info.name, name) == 0)
			return NULL;
		known[count++] = formats[i]->info.name;
	}
	*out = NULL;
	return prof_unknown_name(for_writing ? "output format" : "input format", name, known,
				 count);
}

unsigned prof_detail_to_read(const prof_options *opts)
{
	if (!prof_option_given(opts, PROF_OPT_READ_FOR))
		return PROF_KEEP_ALL;

	size_t question = prof_option_choice(opts, PROF_OPT_READ_FOR, PROF_FOR_CONVERT);
	unsigned detail = prof_detail_for((enum prof_question)question, opts);

	for (size_t i = 0; question == PROF_FOR_CONVERT && i < PROF_COUNT(formats); i++) {
		if (prof_option_is(opts, PROF_OPT_TO, formats[i]->info.name))
			detail &= ~formats[i]->unwritten_detail;
	}
	return detail;
}

bool prof_asks_about_callers(const prof_options *opts)
{
	if (prof_option_given(opts, PROF_OPT_INCLUSIVE) ||
	    prof_option_given(opts, PROF_OPT_FOCUS) || prof_option_given(opts, PROF_OPT_HIDE) ||
	    prof_option_given(opts, PROF_OPT_DEPTH))
		return true;
	switch (prof_option_choice(opts, PROF_OPT_READ_FOR, PROF_FOR_INFO)) {
	case PROF_FOR_SUMMARY:
	case PROF_FOR_DIFF:
	case PROF_FOR_GRAPH:
	case PROF_FOR_ANNOTATE:
	case PROF_FOR_COVERAGE:
		return false;
	default:
		return !prof_option_given(opts, PROF_OPT_HP2PS) &&
		       !prof_option_is(opts, PROF_OPT_TO, "hp") &&
		       !prof_option_is(opts, PROF_OPT_TO, "cachegrind");
	}
}

static bool may_name_file(const prof_options *opts, enum prof_key key)
{
	const char *pattern;

	for (size_t i = 0; (pattern = prof_option_item(opts, key, i)); i++) {
		if (strpbrk(pattern, "./"))
			return true;
	}
	return false;
}

bool prof_asks_about_source(const prof_options *opts)
{
	return prof_detail_to_read(opts) & PROF_KEEP_LINES ||
	       prof_option_is(opts, PROF_OPT_BY, "file") ||
	       prof_option_is(opts, PROF_OPT_BY, "dir") || may_name_file(opts, PROF_OPT_FOCUS) ||
	       may_name_file(opts, PROF_OPT_HIDE);
}

bool prof_asks_about_time(const prof_options *opts)
{
	size_t question = prof_option_choice(opts, PROF_OPT_READ_FOR, PROF_FOR_GRAPH);

	return question == PROF_FOR_GRAPH || question == PROF_FOR_REPORT ||
	       question == PROF_FOR_BROWSE || prof_option_given(opts, PROF_OPT_START) ||
	       prof_option_given(opts, PROF_OPT_END) || prof_option_given(opts, PROF_OPT_SNAPSHOT);
}

const struct prof_format *prof_format_detect(struct prof_span head)
{
	const struct prof_format *best = NULL;
	enum prof_bid highest = PROF_BID_NO;

	for (size_t i = 0; i < PROF_COUNT(formats) && highest < PROF_BID_CERTAIN; i++) {
		enum prof_bid bid = formats[i]->bid(head);

		if (bid > highest && bid != PROF_BID_LATER) {
			highest = bid;
			best = formats[i];
		}
	}
	return best;
}

bool prof_head_is_too_short(struct prof_span head)
{
	enum prof_bid highest = PROF_BID_NO;

	for (size_t i = 0; i < PROF_COUNT(formats) && highest <= PROF_BID_LATER; i++) {
		enum prof_bid bid = formats[i]->bid(head);

		highest = PROF_MAX(highest, bid);
	}
	return highest == PROF_BID_LATER;
}

prof_error *prof_begin_dump(prof_builder *builder)
{
	if (!prof_is_heap(builder->profile)) {
		builder->labels.time = 0;
		builder->profile->time_unit = "";
	}
	return prof_builder_begin(builder);
}

bool prof_head_has_line(struct prof_span head, const char *prefix)
{
	const char *end = prof_span_end(head);

	for (const char *at = head.at; (at = prof_span_find(prof_span_between(at, end), prefix));
	     at++) {
		if (at == head.at || at[-1] == '\n')
			return true;
	}
	return false;
}

struct prof_span prof_head_first_line(struct prof_span head)
{
	struct prof_span line = {head.at, 0};

	while (head.size && (!line.size || line.at[0] == '#'))
		line = prof_span_trim(prof_span_field(&head, '\n'));
	return line;
}

prof_error *prof_write(const prof_profile *profile, const prof_options *opts, prof_write_fn *write,
		       void *data)
{
	const struct prof_format *format;
	struct prof_sink out = prof_sink_to(write, data);

	if (!prof_option_given(opts, PROF_OPT_TO))
		return prof_fail(PROF_ERR_USAGE, "the option \"to\" must name the format to write");
	PROF_TRY(prof_format_named(&format, prof_option_text(opts, PROF_OPT_TO, ""), true));
	PROF_TRY(prof_require_kept(profile, PROF_KEEP_ALL & ~format->unwritten_detail));
	return prof_sink_close(&out, format->write(profile, opts, &out));
}
