#include "libprof/analysis/annotate/excerpt.h"

#include "libprof/base/number.h"

#define USUAL_CONTEXT 3

static bool reaches(const struct prof_annotation *annotation, prof_id source, const int64_t *costs)
{
	const struct prof_metrics *metrics = annotation->metrics;

	if (prof_option_given(annotation->opts, PROF_OPT_THRESHOLD))
		return prof_metrics_reach(
			metrics, costs, annotation->view->totals,
			prof_option_number(annotation->opts, PROF_OPT_THRESHOLD, 0));
	return !annotation->is_brief || annotation->is_selective ||
	       prof_metrics_reach(metrics, costs, prof_source_costs(annotation, source),
				  PROF_NEGLIGIBLE);
}

static bool counts(const struct prof_annotation *annotation, prof_id source, const int64_t *costs)
{
	return !prof_all_zero(costs, annotation->view->event_count) &&
	       prof_metrics_accept(annotation->metrics, costs) &&
	       reaches(annotation, source, costs);
}

static bool is_wanted(const struct prof_annotation *annotation, const struct prof_line *line)
{
	if (annotation->is_coverage) {
		enum prof_ran ran = prof_run_of(&annotation->coverage_events, line->self).ran;

		return ran != PROF_RAN_NO_CODE &&
		       prof_metrics_accept(annotation->metrics, line->self) &&
		       (ran != PROF_RAN_FULLY || !annotation->is_brief || annotation->is_selective);
	}
	/* A line also matters for what it calls. Its costliest call comes first. */
	return counts(annotation, line->source, line->self) ||
	       (annotation->is_brief && line->calls.count &&
		counts(annotation, line->source,
		       annotation->lines.calls.at[line->calls.first].inclusive));
}

static void find_wanted(struct prof_excerpt *excerpt, const struct prof_line *from)
{
	while (from < excerpt->end && !is_wanted(excerpt->annotation, from))
		from++;
	excerpt->wanted = from;
}

struct prof_excerpt prof_excerpt_of(struct prof_annotation *annotation, prof_id source,
				    const struct prof_source_text *text)
{
	struct prof_excerpt excerpt = {.text = text, .annotation = annotation};
	size_t context = prof_option_count(annotation->opts, PROF_OPT_CONTEXT,
					   annotation->is_brief ? USUAL_CONTEXT : 0);

	if (source == prof_no_source(annotation) || !annotation->lines.of_source[source].count)
		return excerpt;
	excerpt.context = PROF_MIN(context, text->lines.count);
	excerpt.next = annotation->lines.list.at + annotation->lines.of_source[source].first;
	excerpt.end = excerpt.next + annotation->lines.of_source[source].count;
	find_wanted(&excerpt, excerpt.next);
	return excerpt;
}

/* The next number to show, or false at the end. Only lines that the text has can be context. */
static bool next_number(const struct prof_excerpt *excerpt, uint64_t *number)
{
	uint64_t length = excerpt->text->lines.count;

	*number = excerpt->upcoming;
	if (*number && *number <= PROF_MIN(excerpt->shown_until, length))
		return true;
	if (excerpt->wanted == excerpt->end)
		return false;

	uint64_t wanted = excerpt->wanted->number;
	uint64_t first = wanted > excerpt->context ? wanted - excerpt->context : 1;
	/* A gap of one line saves nothing, since gaps are marked. */
	bool bridges = excerpt->annotation->is_brief && excerpt->context && *number &&
		       first == *number + 1;

	if (!wanted || wanted > length)
		*number = wanted;
	else if (!bridges)
		*number = PROF_MAX(*number, first);
	return true;
}

bool prof_excerpt_next(struct prof_excerpt *excerpt, struct prof_excerpt_line *out)
{
	const struct prof_source_text *text = excerpt->text;
	struct prof_annotation *annotation = excerpt->annotation;
	uint64_t number;
	bool more = next_number(excerpt, &number);

	for (; excerpt->next != excerpt->end && (!more || excerpt->next->number < number);
	     excerpt->next++)
		annotation->negligible_count +=
			!prof_all_zero(excerpt->next->self, annotation->view->event_count);
	if (!more)
		return false;
	*out = (struct prof_excerpt_line){
		.number = (uint32_t)number,
		.text = number && number <= text->lines.count ? text->lines.at[number - 1] : NULL,
		.follows_gap = excerpt->upcoming && number > excerpt->upcoming,
	};
	if (excerpt->next != excerpt->end && excerpt->next->number == number)
		out->line = excerpt->next++;
	if (out->line && out->line == excerpt->wanted) {
		excerpt->shown_until = number ? number + excerpt->context : 0;
		find_wanted(excerpt, excerpt->next);
	}
	excerpt->upcoming = number + 1;
	return true;
}
