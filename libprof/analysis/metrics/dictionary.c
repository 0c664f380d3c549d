#include "libprof/analysis/metrics/dictionary.h"

#include "libprof/base/units.h"
/* Of formulas with one name, the first whose events exist is used. The sums are KCachegrind's. */
static const struct built_in {
	const char *name, *formula, *description;
	bool is_rate;
} built_ins[] = {
	{"L1m", "I1mr + D1mr + D1mw", "first-level cache misses", false},
	{"LLm", "ILmr + DLmr + DLmw", "last-level cache misses", false},
	{"LLm", "I2mr + D2mr + D2mw", "last-level cache misses", false},
	{"Bm", "Bcm + Bim", "mispredicted branches", false},
	{"CEst", "Ir + 10 Bm + 10 L1m + 20 Ge + 100 LLm", "estimated cycles", false},
	{"CEst", "Ir + 10 Bm + 10 L1m + 100 LLm", "estimated cycles", false},
	{"CEst", "Ir + 10 L1m + 20 Ge + 100 LLm", "estimated cycles", false},
	{"CEst", "Ir + 10 L1m + 100 LLm", "estimated cycles", false},
	{"CEst", "Ir + 10 Bm + 20 Ge", "estimated cycles", false},
	{"CEst", "Ir + 10 Bm", "estimated cycles", false},
	{"I1MissRate", "I1mr / Ir", "instruction miss rate", true},
	{"D1MissRate", "(D1mr + D1mw) / (Dr + Dw)", "first-level data miss rate", true},
	{"LLMissRate", "LLm / (Ir + Dr + Dw)", "last-level miss rate", true},
	{"MispredictRate", "Bm / (Bc + Bi)", "branch misprediction rate", true},
	{"Coverage", "Executed / DebugInfo", "lines that ran", true},
};

/* Callgrind and Cachegrind give their events no descriptions. */
static const char *description_of(const prof_event *event)
{
	static const char *const known[][2] = {
		{"Ir", "instructions executed"},
		{"I1mr", "first-level instruction misses"},
		{"ILmr", "last-level instruction misses"},
		{"Dr", "data reads"},
		{"D1mr", "first-level read misses"},
		{"DLmr", "last-level read misses"},
		{"Dw", "data writes"},
		{"D1mw", "first-level write misses"},
		{"DLmw", "last-level write misses"},
		{"Bc", "conditional branches"},
		{"Bcm", "mispredicted conditional branches"},
		{"Bi", "indirect branches"},
		{"Bim", "mispredicted indirect branches"},
	};

	for (size_t i = 0; i < PROF_COUNT(known) && !*event->description; i++) {
		if (strcmp(event->name, known[i][0]) == 0)
			return known[i][1];
	}
	return event->description;
}

static prof_error *add_entry(struct prof_dictionary *dictionary, struct prof_entry entry)
{
	PROF_TRY(PROF_EXTEND(&dictionary->values, dictionary->entries.count + 1, 0));
	return PROF_APPEND(&dictionary->entries, entry);
}

static prof_error *add_named(struct prof_dictionary *dictionary, struct prof_span name,
			     struct prof_entry entry)
{
	prof_id id;

	PROF_TRY(prof_strings_add(&dictionary->names, name, &id));
	entry.name = dictionary->names.list.at[id].at;
	return add_entry(dictionary, entry);
}

static prof_id find(const struct prof_dictionary *dictionary, const char *name)
{
	return prof_strings_find(&dictionary->names, prof_span_of(name));
}

/* Put the option's name before a usage error. */
static prof_error *blame(enum prof_key key, prof_error *err)
{
	if (!err || prof_error_kind_of(err) != PROF_ERR_USAGE)
		return err;

	prof_error *blamed = prof_fail(PROF_ERR_USAGE, "--%s: %s", prof_option_at(key)->key,
				       prof_error_message(err));

	prof_error_free(err);
	return blamed;
}

static prof_error *add_recorded(struct prof_dictionary *dictionary, const prof_event *event,
				const char *unit_suffix)
{
	struct prof_entry entry = {.unit = prof_event_unit(event),
				   .description = description_of(event),
				   .origin = PROF_RECORDED,
				   .degree = PROF_LINEAR,
				   .state = PROF_RESOLVED};

	if (unit_suffix &&
	    !(entry.unit = prof_arena_printf(&dictionary->arena, "%s%s", event->unit, unit_suffix)))
		return prof_no_memory();
	return add_named(dictionary, prof_span_of(event->name), entry);
}

static prof_error *add_from_option(struct prof_dictionary *dictionary, const char *text)
{
	struct prof_entry entry = {.text = text, .description = "", .origin = PROF_FROM_OPTION};
	struct prof_span name;

	PROF_TRY(prof_formula_parse_head(&name, text, &entry.offset));

	prof_id taken = prof_strings_find(&dictionary->names, name);

	if (taken != PROF_NONE)
		return prof_fail(PROF_ERR_USAGE, "%.*s is %s", PROF_QUOTE(name),
				 dictionary->entries.at[taken].origin == PROF_RECORDED
					 ? "a recorded event; choose another name"
					 : "defined twice");
	return add_named(dictionary, name, entry);
}

static prof_error *add_from_file(struct prof_dictionary *dictionary,
				 const struct prof_definition *definition)
{
	struct prof_entry entry = {.text = definition->formula,
				   .description = definition->description,
				   .origin = PROF_FROM_FILE};

	if (find(dictionary, definition->name) != PROF_NONE)
		return NULL;
	for (size_t i = 0; i < PROF_COUNT(built_ins); i++)
		entry.is_rate |=
			built_ins[i].is_rate && strcmp(built_ins[i].formula, entry.text) == 0;
	return add_named(dictionary, prof_span_of(definition->name), entry);
}

static prof_error *add_built_in(struct prof_dictionary *dictionary, const struct built_in *built_in)
{
	struct prof_formula trial = {0};
	size_t offset = 0;

	if (find(dictionary, built_in->name) != PROF_NONE)
		return NULL;

	prof_error *err = prof_formula_parse(&trial, built_in->formula, &offset, PROF_EXPRESSION,
					     &dictionary->names);

	free(trial.steps.at);
	if (!err)
		return add_named(dictionary, prof_span_of(built_in->name),
				 (struct prof_entry){.text = built_in->formula,
						     .description = built_in->description,
						     .origin = PROF_BUILT_IN,
						     .is_rate = built_in->is_rate});
	if (prof_error_kind_of(err) != PROF_ERR_USAGE)
		return err;
	prof_error_free(err);
	return NULL;
}

struct type {
	enum prof_degree degree;
	const char *unit;
};

static struct type combine(enum prof_operation operation, struct type a, struct type b)
{
	const char *shared_unit = strcmp(a.unit, b.unit) == 0 ? a.unit : "";

	switch (operation) {
	case PROF_OP_NEGATE:
		return a;
	case PROF_OP_ADD:
	case PROF_OP_SUBTRACT:
		return (struct type){a.degree == b.degree ? a.degree : PROF_NONLINEAR, shared_unit};
	case PROF_OP_MULTIPLY:
		return (struct type){PROF_MIN(a.degree + b.degree, PROF_NONLINEAR), ""};
	case PROF_OP_DIVIDE:
		return (struct type){b.degree == PROF_CONSTANT ? a.degree : PROF_NONLINEAR, ""};
	default:
		return (struct type){a.degree || b.degree ? PROF_NONLINEAR : PROF_CONSTANT,
				     shared_unit};
	}
}

/* As prof_formula_run(), but on the degrees and units of the operands. */
static void infer_type(const struct prof_dictionary *dictionary, struct prof_entry *entry)
{
	struct type beneath[PROF_MOST_OPERANDS], top = {PROF_CONSTANT, ""};
	size_t count = 0;

	for (size_t i = 0; i < entry->formula.steps.count; i++) {
		const struct prof_step *step = &entry->formula.steps.at[i];
		const struct prof_entry *input = &dictionary->entries.at[step->name];

		if (step->operation <= PROF_OP_NAME) {
			beneath[count++] = top;
			top = step->operation == PROF_OP_NAME
				      ? (struct type){input->degree, input->unit}
				      : (struct type){PROF_CONSTANT, ""};
		} else if (count) {
			top = combine(step->operation,
				      step->operation < PROF_OP_ADD ? top : beneath[--count], top);
		}
	}
	entry->degree = top.degree;
	entry->unit = top.unit;
}

/* Each input is planned once, however often it is used, so that no formula takes long to run. */
static prof_error *make_plan(struct prof_dictionary *dictionary, prof_id id)
{
	struct prof_entry *entry = &dictionary->entries.at[id];
	bool *planned;
	prof_error *err = NULL;

	PROF_TRY(PROF_NEW(&planned, dictionary->entries.count));
	for (size_t i = 0; i < entry->formula.steps.count && !err; i++) {
		const struct prof_step *step = &entry->formula.steps.at[i];
		const struct prof_entry *input = &dictionary->entries.at[step->name];

		if (step->operation != PROF_OP_NAME || planned[step->name])
			continue;
		for (size_t j = 0; j < PROF_MAX(input->plan.count, 1) && !err; j++) {
			prof_id needed = input->plan.count ? input->plan.at[j] : step->name;

			if (!planned[needed])
				err = PROF_APPEND(&entry->plan, needed);
			planned[needed] = true;
		}
	}
	free(planned);
	return err ? err : PROF_APPEND(&entry->plan, id);
}

/* NOLINTBEGIN(misc-no-recursion): resolve() bounds the depth */

static prof_error *resolve(struct prof_dictionary *dictionary, prof_id id, size_t depth);

static prof_error *resolve_inputs(struct prof_dictionary *dictionary, prof_id id, size_t depth)
{
	struct prof_entry *entry = &dictionary->entries.at[id];

	for (size_t i = 0; i < entry->formula.steps.count; i++) {
		if (entry->formula.steps.at[i].operation == PROF_OP_NAME)
			PROF_TRY(resolve(dictionary, entry->formula.steps.at[i].name, depth + 1));
	}
	infer_type(dictionary, entry);
	return make_plan(dictionary, id);
}

static prof_error *resolve(struct prof_dictionary *dictionary, prof_id id, size_t depth)
{
	struct prof_entry *entry = &dictionary->entries.at[id];
	size_t offset = entry->offset;

	if (entry->state == PROF_RESOLVED)
		return NULL;
	if (entry->state == PROF_RESOLVING)
		return prof_fail(PROF_ERR_USAGE, "the definition of %.60s is circular",
				 entry->name);
	if (entry->state == PROF_BROKEN)
		return prof_fail(PROF_ERR_USAGE, "%.60s has a bad formula", entry->name);
	if (depth > PROF_DEEPEST_FORMULA)
		return prof_fail(PROF_ERR_USAGE, "definitions are nested past the limit of 256");
	entry->state = PROF_RESOLVING;

	prof_error *err = prof_formula_parse(&entry->formula, entry->text, &offset, PROF_EXPRESSION,
					     &dictionary->names);

	if (!err)
		err = resolve_inputs(dictionary, id, depth);
	entry->state = err ? PROF_BROKEN : PROF_RESOLVED;
	return err;
}

/* NOLINTEND(misc-no-recursion) */

static prof_error *resolve_all(struct prof_dictionary *dictionary, const prof_options *opts)
{
	for (prof_id id = 0; id < dictionary->entries.count; id++) {
		const struct prof_entry *entry = &dictionary->entries.at[id];
		prof_error *err = resolve(dictionary, id, 0);

		if (!err)
			continue;
		if (entry->origin == PROF_FROM_OPTION || prof_error_kind_of(err) != PROF_ERR_USAGE)
			return blame(PROF_OPT_DERIVE, err);

		const char *cause = prof_error_message(err);

		if (entry->origin == PROF_FROM_FILE)
			prof_warn(opts, "ignoring the profile's event %.60s = %.100s: %.*s",
				  entry->name, entry->text, (int)strcspn(cause, "\n"), cause);
		prof_error_free(err);
	}
	return NULL;
}

prof_error *prof_dictionary_load(struct prof_dictionary *dictionary,
				 const struct prof_vocabulary *vocabulary, const prof_options *opts)
{
	const char *text;

	for (size_t i = 0; i < vocabulary->event_count; i++)
		PROF_TRY(add_recorded(dictionary, &vocabulary->events[i], vocabulary->unit_suffix));
	for (size_t i = 0; (text = prof_option_item(opts, PROF_OPT_DERIVE, i)); i++)
		PROF_TRY(blame(PROF_OPT_DERIVE, add_from_option(dictionary, text)));
	for (size_t i = 0; i < vocabulary->definition_count; i++)
		PROF_TRY(add_from_file(dictionary, &vocabulary->definitions[i]));
	for (size_t i = 0; i < PROF_COUNT(built_ins); i++)
		PROF_TRY(add_built_in(dictionary, &built_ins[i]));
	return resolve_all(dictionary, opts);
}

static prof_error *parse_entry(struct prof_dictionary *dictionary, const char *text, size_t *offset,
			       enum prof_grammar grammar, prof_id *id)
{
	const char *start = text + *offset;

	*id = (prof_id)dictionary->entries.count;
	PROF_TRY(add_entry(dictionary, (struct prof_entry){.description = "",
							   .origin = PROF_FROM_OPTION,
							   .state = PROF_RESOLVED}));

	struct prof_entry *entry = PROF_LAST(&dictionary->entries);

	PROF_TRY(prof_formula_parse(&entry->formula, text, offset, grammar, &dictionary->names));
	entry->name = entry->text = prof_arena_copy(
		&dictionary->arena, prof_span_trim(prof_span_between(start, text + *offset)));
	if (!entry->name)
		return prof_no_memory();
	PROF_TRY(resolve_inputs(dictionary, *id, 0));

	const struct prof_step *first = entry->formula.steps.at;

	if (entry->formula.steps.count == 1 && first->operation == PROF_OP_NAME)
		*id = first->name;
	return NULL;
}

prof_error *prof_dictionary_parse(struct prof_dictionary *dictionary, enum prof_key key,
				  const char *text, size_t *offset, enum prof_grammar grammar,
				  prof_id *entry)
{
	return blame(key, parse_entry(dictionary, text, offset, grammar, entry));
}

prof_value prof_dictionary_value(const struct prof_dictionary *dictionary, prof_id entry,
				 const int64_t *sums)
{
	const struct prof_entry *entries = dictionary->entries.at;
	prof_value *values = dictionary->values.at;

	if (entries[entry].origin == PROF_RECORDED)
		return prof_integer(sums[entry]);
	for (size_t i = 0; i < entries[entry].plan.count; i++) {
		prof_id next = entries[entry].plan.at[i];

		values[next] = entries[next].origin == PROF_RECORDED
				       ? prof_integer(sums[next])
				       : prof_formula_run(&entries[next].formula, values);
	}
	return values[entry];
}

void prof_dictionary_clear(struct prof_dictionary *dictionary)
{
	for (size_t i = 0; i < dictionary->entries.count; i++) {
		free(dictionary->entries.at[i].formula.steps.at);
		free(dictionary->entries.at[i].plan.at);
	}
	free(dictionary->entries.at);
	free(dictionary->values.at);
	prof_strings_clear(&dictionary->names);
	prof_arena_clear(&dictionary->arena);
	*dictionary = (struct prof_dictionary){0};
}
