#include "formats/remarks.h"

const char *prof_rule_name(prof_rule rule)
{
	static const char *const names[] = {[PROF_FLOW] = "flow",
					    [PROF_LEVEL] = "level",
					    [PROF_RUNNING_TOTAL] = "running-total",
					    [PROF_UNION] = "union"};

	return names[rule];
}

static prof_error *read_event(prof_builder *builder, struct prof_span text)
{
	struct prof_span name = prof_span_word(&text), rule_name = prof_span_word(&text);
	const char *unit;
	prof_id index;

	PROF_TRY(prof_intern_text(builder, prof_span_trim(text), &unit));
	for (prof_rule rule = PROF_FLOW; rule <= PROF_UNION; rule++) {
		if (prof_span_is(rule_name, prof_rule_name(rule)))
			return prof_builder_event(builder, name, unit, rule, &index);
	}
	return prof_fail(PROF_ERR_SYNTAX, "expected the rule of the event \"%.*s\", found \"%.*s\"",
			 PROF_QUOTE(name), PROF_QUOTE(rule_name));
}

static prof_error *read_formula(prof_builder *builder, struct prof_span text)
{
	struct prof_span name = prof_span_trim(prof_span_field(&text, '='));
	const char *end = prof_span_end(text), *colon = prof_span_find(text, " : ");

	return prof_builder_define(builder, name,
				   prof_span_trim(prof_span_between(text.at, colon ? colon : end)),
				   prof_span_trim(prof_span_between(colon ? colon + 2 : end, end)));
}

prof_error *prof_read_remark(prof_builder *builder, struct prof_span text)
{
	text = prof_span_trim(text);
	if (!prof_span_skip(&text, PROF_REMARK))
		return NULL;

	struct prof_span kind = prof_span_word(&text);

	text = prof_span_trim(text);
	if (prof_span_is(kind, "event"))
		return read_event(builder, text);
	if (prof_span_is(kind, "formula"))
		return read_formula(builder, text);
	if (prof_span_is(kind, "default"))
		return prof_intern_text(builder, text, &builder->default_event);
	if (prof_span_is(kind, "time-unit"))
		return prof_builder_set_time_unit(builder, text);
	if (prof_span_is(kind, "estimate"))
		return prof_intern_text(builder, text, &builder->profile->estimate);
	builder->has_closing_sample |= prof_span_is(kind, "closing-sample");
	if (prof_span_is(kind, "time") && !prof_parse_real(text, &builder->labels.time))
		return prof_fail(PROF_ERR_SYNTAX, "expected a time, found \"%.*s\"",
				 PROF_QUOTE(text));
	return NULL;
}
