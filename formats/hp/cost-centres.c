#include "formats/hp/cost-centres.h"

#include "libprof/symbols/name.h"

/* The letter of the last +RTS -hX in @job, or 0. A longer flag, such as -hcparse, only filters. */
static char census_letter(const char *job)
{
	struct prof_span rest = prof_span_of(strstr(job, "+RTS"));
	char letter = 0;

	for (struct prof_span word; (word = prof_span_word(&rest)).size;) {
		if (prof_span_skip(&word, "-h") && word.size <= 1)
			letter = *(word.size ? word.at : "c");
	}
	return letter;
}

/* Only these and retainer sets, whose members are joined by commas, are numbered. */
struct prof_span prof_cost_centres_in(const char *band, const char *job)
{
	const char *list = band + prof_serial_size(band);
	char letter = census_letter(job);
	bool is_stack = list > band && (letter ? strchr("cC", letter) != NULL : !strchr(list, ','));

	return prof_span_of(is_stack ? list : "");
}

/* Whether a name can end before @rest. A dot leads to a binding within it. */
static bool may_end_before(struct prof_span rest)
{
	return !rest.size || *rest.at == '/' || *rest.at == '.';
}

/*
 * GHC does not escape the slashes of operators. Where a name starts, skip those that cannot be
 * separators, since no name is empty, and those of the common operators that have one.
 */
static void skip_operator(struct prof_span *rest)
{
	static const char *const operators[] = {"</>", "<//>", "\\/", "=/=", "//"};

	for (size_t i = 0; i < sizeof operators / sizeof *operators; i++) {
		struct prof_span after = *rest;

		if (prof_span_skip(&after, operators[i]) && may_end_before(after)) {
			*rest = after;
			return;
		}
	}
	prof_span_skip(rest, "/");
}

/* Whether a name of its own follows @at, as in "go./=" or "CAF:/=". In ">>=./f" none does. */
static bool qualifies(const char *start, const char *at)
{
	return at > start && (*at == '.' || *at == ':') && !strchr("!#$%&*+./<=>?@\\^|-~:", at[-1]);
}

struct prof_span prof_take_cost_centre(struct prof_span *list)
{
	const char *start = list->at;

	skip_operator(list);
	while (list->size && *list->at != '/') {
		bool starts_name = qualifies(start, list->at);

		*list = (struct prof_span){list->at + 1, list->size - 1};
		/* In "f.\//=" the backslash is a lambda, as it mostly is after a dot. */
		if (starts_name && !prof_span_starts(*list, "\\"))
			skip_operator(list);
	}

	struct prof_span name = prof_span_between(start, list->at);

	prof_span_skip(list, "/");
	return name;
}
