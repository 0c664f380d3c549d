#include "libprof/questions/limits.h"

#include "libprof/table/wording.h"

static bool parse_amount(struct prof_span text, struct prof_limit *limit)
{
	static const struct {
		const char *suffix;
		int64_t scale;
	} suffixes[] = {{"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30},   {"kB", 1000},
			{"KB", 1000},     {"MB", 1000000},  {"GB", 1000000000}, {"k", 1000},
			{"K", 1000},      {"M", 1000000},   {"G", 1000000000},  {"B", 1},
			{"%", 1},         {"", 1}};
	prof_value number = {.type = PROF_INTEGER};
	size_t i = 0;

	while (!prof_span_ends(text, suffixes[i].suffix))
		i++;
	text.size -= strlen(suffixes[i].suffix);
	text = prof_span_trim(text);

	/* "1,000" could be one or a thousand. */
	if (prof_span_find(text, ","))
		return false;
	if (!prof_parse_i64(text, &number.as.integer)) {
		number.type = PROF_REAL;
		if (!prof_parse_real(text, &number.as.real))
			return false;
	}
	limit->is_percentage = *suffixes[i].suffix == '%';
	limit->most =
		limit->is_percentage
			? prof_calculate(PROF_OP_DIVIDE, number, prof_integer(100))
			: prof_calculate(PROF_OP_MULTIPLY, number, prof_integer(suffixes[i].scale));
	return limit->most.type != PROF_NULL;
}

static prof_error *malformed(enum prof_key key, const char *text)
{
	return prof_fail(
		PROF_ERR_USAGE,
		"--%s: expected %s with a number such as 5000, 2.5M or 64MiB, found \"%.100s\"",
		prof_option_at(key)->key, prof_option_at(key)->argument, text);
}

static prof_error *read_limit(struct prof_limit *limit, struct prof_metrics *metrics,
			      enum prof_key key, const char *text)
{
	const char *equals = strrchr(text, '=');

	limit->text = equals ? equals + 1 + strspn(equals + 1, " ") : text;
	if (!parse_amount(prof_span_trim(prof_span_of(limit->text)), limit))
		return malformed(key, text);
	if (!equals)
		return NULL;

	char *event = strndup(text, (size_t)(equals - text));
	size_t offset = 0;

	if (!event)
		return prof_no_memory();

	prof_error *err = prof_metrics_parse(metrics, key, event, &offset, &limit->metric);

	if (!err && event[offset])
		err = malformed(key, text);
	free(event);
	return err;
}

prof_error *prof_limits_read(struct prof_limits *limits, struct prof_metrics *metrics,
			     size_t default_metric, const prof_options *opts, enum prof_key key)
{
	const char *text;

	if (prof_option_given(opts, PROF_OPT_SHOW))
		default_metric = metrics->shown.at[0];
	for (size_t i = 0; (text = prof_option_item(opts, key, i)); i++) {
		struct prof_limit limit = {.metric = default_metric};

		PROF_TRY(read_limit(&limit, metrics, key, text));
		if (key == PROF_OPT_FAIL_ABOVE && limit.is_percentage &&
		    metrics->all.at[limit.metric].adds_up)
			return prof_fail(
				PROF_ERR_USAGE,
				"--fail-above: %.60s is no ratio, so its limit is no percentage",
				metrics->all.at[limit.metric].name);
		PROF_TRY(PROF_APPEND(&limits->list, limit));
	}
	return NULL;
}

bool prof_limits_peak(const struct prof_view *view, const prof_options *opts)
{
	return view->snapshot != PROF_NONE && !prof_option_given(opts, PROF_OPT_FOCUS) &&
	       strcmp(prof_option_text(opts, PROF_OPT_SNAPSHOT, "peak"), "peak") == 0;
}

static prof_value value_of(const struct prof_metrics *metrics, size_t metric, const int64_t *totals,
			   const prof_id *events, size_t event_count)
{
	int64_t sums[PROF_MOST_EVENTS];

	for (size_t i = 0; events && i < event_count; i++)
		sums[i] = totals[events[i]];
	return prof_metric_value(metrics, metric, events ? sums : totals);
}

prof_value prof_limited_value(const struct prof_metrics *metrics, size_t metric,
			      const struct prof_view *view, const prof_id *events,
			      size_t event_count, const prof_options *opts)
{
	const prof_profile *profile = view->profile;
	prof_value most = value_of(metrics, metric, view->totals, events, event_count);
	size_t pid = prof_option_count(opts, PROF_OPT_PID, SIZE_MAX);

	if (!prof_limits_peak(view, opts) || !metrics->all.at[metric].adds_up)
		return most;

	/* Each event has a peak of its own, perhaps in another process. */
	for (size_t i = 0; i < profile->snapshots.count; i++) {
		if (pid == SIZE_MAX || profile->snapshots.at[i].pid == pid)
			most = prof_calculate(PROF_OP_MAX, most,
					      value_of(metrics, metric,
						       prof_snapshot_totals(profile, i), events,
						       event_count));
	}
	return most;
}

const char *prof_exact_words(const struct prof_metrics *metrics, size_t metric, prof_table *table,
			     prof_value value)
{
	if (value.type != PROF_INTEGER)
		return prof_metric_words(metrics, metric, table, value);
	return prof_table_printf(table, "%s", prof_amount(value.as.integer, NULL).text);
}

void prof_add_failure(prof_table *table, const char *message, const prof_options *opts)
{
	/* In a comment on a pull request, nobody sees standard error. */
	if (prof_option_is(opts, PROF_OPT_FORMAT, "markdown"))
		prof_table_footnote(table, "Failed: %s.", message);
	for (size_t i = 0; i < table->properties.count; i++) {
		struct prof_property *property = &table->properties.at[i];

		if (strcmp(property->column.name, "failure") == 0) {
			property->value = prof_text(prof_table_printf(
				table, "%s; %s", property->value.as.text, message));
			return;
		}
	}
	prof_table_add_fact(table, "failure", prof_text(message));
}
