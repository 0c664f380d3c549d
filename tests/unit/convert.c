/* Random profiles, written in each format and read back. */
#include "tests/unit/support.h"

#include "libprof/base/sink.h"
#include "libprof/model/profile.h"

#include <inttypes.h>
#include <stdio.h>

#define SEEDS 150
#define EVENTS 2
#define MOST_DEPTH 9

/* Names that a format could take for its own syntax. */
static const prof_location functions[] = {
	{.function = "main", .file = "main.c"},
	{.function = "(1) id", .file = "(2) file.c"},
	{.function = "(3)"},
	{.function = "{lambda()#1}", .file = "a #b.cc"},
	{.function = "BEGIN_SAMPLE", .object = "/lib/libc.so"},
	{.function = "f (x.c:3)"},
	{.function = "fn=g", .file = "dir (old)/g.c"},
	{.function = "\"quoted\" 12", .object = "/lib/libq.so"},
	{.function = "7 calls=1", .file = "main.c"},
	{.function = "na\u00efve<'a>", .file = "main.c"},
};

#define FUNCTIONS PROF_COUNT(functions)

struct figures {
	int64_t self[FUNCTIONS][EVENTS], inclusive[FUNCTIONS][EVENTS];
};

static const char *const event_names[EVENTS] = {"first", "second"};

/* Takes over @opts. */
static prof_profile *read_back(const prof_profile *profile, prof_options *opts)
{
	struct prof_sink file = {0};
	prof_options *strict = OPTIONS("strict");
	prof_profile *back;

	assert_ok(prof_write(profile, opts, collect, &file));
	assert_ok(prof_read_memory(&back, "written", file.bytes, file.size, strict));
	free(file.bytes);
	prof_options_free(strict);
	prof_options_free(opts);
	return back;
}

static void add_random_stack(prof_builder *builder, uint64_t *seed, struct figures *want)
{
	size_t depth = 1 + random_below(seed, MOST_DEPTH);
	int64_t costs[EVENTS] = {1 + (int64_t)(random_bits(seed) >> 9),
				 (int64_t)random_below(seed, 3)};
	prof_location frames[MOST_DEPTH];
	bool seen[FUNCTIONS] = {false};

	for (size_t i = 0; i < depth; i++) {
		size_t function = random_below(seed, FUNCTIONS);

		frames[i] = functions[function];
		frames[i].line = frames[i].file ? (uint32_t)random_below(seed, 3) : 0;
		frames[i].address = 0x1000 * random_below(seed, 2);
		for (size_t event = 0; event < EVENTS; event++) {
			want->self[function][event] += i ? 0 : costs[event];
			want->inclusive[function][event] += seen[function] ? 0 : costs[event];
		}
		seen[function] = true;
	}
	assert_ok(prof_builder_add_stack(builder, frames, depth, costs));
}

static prof_profile *random_stacks(uint64_t seed, size_t events, prof_rule rule, size_t snapshots,
				   struct figures *want)
{
	prof_builder *builder;
	prof_profile *profile;

	assert_ok(prof_builder_new(&builder, "a \"b\"\nc #d", "ms"));
	for (size_t event = 0; event < events; event++)
		assert_ok(prof_builder_add_event(builder,
						 events == 1 ? "bytes" : event_names[event],
						 event ? "blocks" : "bytes", rule));
	for (size_t i = 0; i < snapshots; i++) {
		want[i] = (struct figures){0};
		assert_ok(prof_builder_add_snapshot(builder, 0.125 * (double)(i * i)));
		for (uint64_t stacks = 1 + random_below(&seed, 12); stacks--;)
			add_random_stack(builder, &seed, &want[i]);
	}
	assert_ok(prof_builder_finish(&profile, builder));
	prof_builder_free(builder);
	return profile;
}

/* Whether @got is @name but for what .hp and folded stacks have to replace. */
static bool is_named(const char *got, const char *name)
{
	for (got += got[0] == '_'; *got && (*got == *name || (*got == '_' && *name == ' ')); got++)
		name++;
	return !*got && !*name;
}

static int64_t figure(const prof_table *table, const char *name, const char *kind,
		      const char *event)
{
	char column[64];
	int64_t sum = 0;

	snprintf(column, sizeof column, "%s.%s", kind, event);
	for (size_t row = 0; row < prof_table_row_count(table); row++) {
		prof_value function = prof_table_cell(table, row, "function");

		if (function.type == PROF_TEXT && is_named(function.as.text, name))
			sum += prof_table_cell(table, row, column).as.integer;
	}
	return sum;
}

static void check_figures(const prof_profile *back, size_t snapshot, const struct figures *want,
			  bool keeps_callers, const char *format, uint64_t seed)
{
	prof_options *opts = OPTIONS("format=json", "inclusive", "no-default-alloc-fns");
	const prof_event *about;
	prof_table *table;
	char number[24];

	snprintf(number, sizeof number, "%zu", snapshot);
	assert_ok(prof_options_set(opts, "snapshot", number));
	assert_ok(prof_summarize(&table, back, opts));
	for (size_t event = 0; (about = prof_profile_event(back, event)); event++) {
		for (size_t i = 0; i < FUNCTIONS; i++) {
			const char *name = functions[i].function;

			if (figure(table, name, "self", about->name) != want->self[i][event] ||
			    (keeps_callers && figure(table, name, "inclusive", about->name) !=
						      want->inclusive[i][event]))
				fail_msg("%s, seed %" PRIu64 ": wrong %s for %s", format, seed,
					 about->name, name);
		}
	}
	prof_table_free(table);
	prof_options_free(opts);
}

static void stacks_keep_their_figures(void **state)
{
	static const struct {
		const char *to;
		size_t events;
		bool keeps_callers, keeps_rules;
	} cases[] = {
		{"to=callgrind", EVENTS, true, true}, {"to=cachegrind", EVENTS, false, true},
		{"to=massif", EVENTS, true, true},    {"to=pprof", EVENTS, true, false},
		{"to=folded", 1, true, false},
	};

	(void)state;
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		prof_rule rule = seed % 2 ? PROF_FLOW : PROF_LEVEL;
		struct figures want;
		prof_profile *profile = random_stacks(seed, EVENTS, rule, 1, &want);

		for (size_t i = 0; i < PROF_COUNT(cases); i++) {
			prof_profile *back = read_back(profile, OPTIONS(cases[i].to));

			assert_int_equal(back->events.count, cases[i].events);
			check_figures(back, 0, &want, cases[i].keeps_callers, cases[i].to, seed);
			if (cases[i].keeps_rules) {
				assert_string_equal(back->events.at[1].unit, "blocks");
				assert_int_equal(back->events.at[1].rule, rule);
			}
			prof_profile_free(back);
		}
		prof_profile_free(profile);
	}
}

static void series_keep_their_moments(void **state)
{
	static const struct {
		const char *to;
		bool keeps_callers;
	} cases[] = {{"to=callgrind", true}, {"to=massif", true}, {"to=hp", false}};

	(void)state;
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		struct figures want[5];
		size_t count = 1 + (size_t)(seed % PROF_COUNT(want));
		prof_profile *profile = random_stacks(seed, 1, PROF_LEVEL, count, want);

		for (size_t i = 0; i < PROF_COUNT(cases); i++) {
			prof_profile *back = read_back(profile, OPTIONS(cases[i].to, "snapshot=all",
									"no-default-alloc-fns"));

			assert_int_equal(prof_profile_snapshot_count(back), count);
			assert_string_equal(back->command, "a \"b\" c #d");
			assert_string_equal(back->time_unit, "ms");
			for (size_t moment = 0; moment < count; moment++) {
				assert_true(prof_profile_snapshot_time(back, moment) ==
					    0.125 * (double)(moment * moment));
				check_figures(back, moment, &want[moment], cases[i].keeps_callers,
					      cases[i].to, seed);
			}
			prof_profile_free(back);
		}
		prof_profile_free(profile);
	}
}

/* Call graphs are written out by hand, with no compression, and compared line for line. */

static void put_random_position(struct prof_sink *text, uint64_t *seed)
{
	static const uint64_t bases[] = {0, 0x401000, UINT64_MAX - 300};

	prof_printf(text, "0x%" PRIx64, bases[random_below(seed, 3)] + random_below(seed, 200));
	prof_printf(text, " %zu", random_below(seed, 150));
}

static void put_random_name(struct prof_sink *text, const char *key, const char *stem,
			    uint64_t *seed)
{
	prof_printf(text, "%s=%s%zu\n", key, stem, random_below(seed, 3));
}

static void put_random_record(struct prof_sink *text, uint64_t *seed)
{
	uint64_t kind = random_below(seed, 8);

	if (!random_below(seed, 4))
		put_random_name(text, "fi", "file", seed);
	if (kind == 0) {
		put_random_name(text, "cob", "object", seed);
		put_random_name(text, "cfi", "file", seed);
		put_random_name(text, "cfn", "f", seed);
		prof_printf(text, "calls=%zu ", random_below(seed, 3));
	} else if (kind == 1) {
		put_random_name(text, "jfi", "file", seed);
		prof_printf(text, "jcnd=%zu/9 ", random_below(seed, 9));
	} else if (kind == 2) {
		put_random_name(text, "jfn", "f", seed);
		prof_put(text, "jump=5 ");
	}
	if (kind <= 2) {
		put_random_position(text, seed);
		prof_put_char(text, '\n');
	}
	put_random_position(text, seed);
	for (size_t event = 0; event < 3 && kind != 1 && kind != 2; event++)
		prof_printf(text, " %d", (int)random_below(seed, 4) * 500 - 500);
	prof_put_char(text, '\n');
}

static prof_profile *random_call_graph(uint64_t seed, uint64_t parts)
{
	struct prof_sink text = {0};

	for (uint64_t part = 1; part <= parts; part++) {
		prof_printf(&text, "part: %" PRIu64 "\npositions: instr line\nevents: A B C\n",
			    part);
		for (uint64_t blocks = 1 + random_below(&seed, 8); blocks--;) {
			put_random_name(&text, "ob", "object", &seed);
			put_random_name(&text, "fl", "file", &seed);
			put_random_name(&text, "fn", "f", &seed);
			for (uint64_t records = 1 + random_below(&seed, 12); records--;)
				put_random_record(&text, &seed);
		}
	}

	prof_profile *profile = profile_from(prof_sink_text(&text));

	free(text.bytes);
	return profile;
}

static uint64_t mix(uint64_t hash, uint64_t value)
{
	uint64_t seed = hash ^ value;

	return random_bits(&seed);
}

static uint64_t mix_frame(uint64_t hash, const prof_profile *profile, prof_id id)
{
	const struct prof_frame *frame = &profile->frames.at[id];
	const struct prof_function *function = &profile->functions.at[frame->function];
	const prof_id strings[] = {function->name, function->file, function->object, frame->file};

	for (size_t i = 0; i < PROF_COUNT(strings); i++)
		hash = mix(hash, prof_hash_text(profile->strings.list.at[strings[i]]));
	return mix(mix(hash, frame->line), frame->address);
}

static uint64_t weigh(uint64_t place, const int64_t *amounts, size_t count)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < count; i++)
		sum += mix(place, i) * (uint64_t)amounts[i];
	return sum;
}

/* Every amount times a hash of where it is: this ignores order, and adds up as parts do. */
static uint64_t checksum(const prof_profile *profile, size_t number)
{
	const struct prof_snapshot *part = &profile->snapshots.at[number];
	uint64_t sum = 0;

	for (size_t i = part->cells.first; i < part->cells.first + part->cells.count; i++)
		sum += weigh(mix_frame(1, profile, profile->cell_keys.at[i]),
			     prof_cell_costs(profile, i), 3);
	for (size_t i = part->calls.first; i < part->calls.first + part->calls.count; i++) {
		const struct prof_call *call = &profile->calls.at[i];
		uint64_t ends = mix_frame(mix_frame(2, profile, call->site), profile, call->target);

		sum += weigh(ends, prof_call_costs(profile, i), 3) + weigh(~ends, &call->count, 1);
	}
	for (size_t i = part->jumps.first; i < part->jumps.first + part->jumps.count; i++) {
		const struct prof_jump *jump = &profile->jumps.at[i];

		sum += weigh(mix_frame(mix_frame(3, profile, jump->source), profile, jump->target),
			     (const int64_t[]){jump->taken, jump->executed}, 2);
	}
	return sum;
}

static void call_graphs_lose_nothing(void **state)
{
	(void)state;
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		uint64_t parts = 1 + seed % 3, sum = 0;
		prof_profile *profile = random_call_graph(seed, parts);
		prof_profile *apart = read_back(profile, OPTIONS("to=callgrind"));
		prof_profile *merged = read_back(profile, OPTIONS("to=callgrind", "merge"));

		assert_int_equal(prof_profile_snapshot_count(apart), parts);
		assert_int_equal(prof_profile_snapshot_count(merged), 1);
		for (size_t part = 0; part < parts; part++) {
			if (checksum(apart, part) != checksum(profile, part))
				fail_msg("seed %" PRIu64 ": part %zu differs", seed, part + 1);
			sum += checksum(profile, part);
		}
		if (checksum(merged, 0) != sum)
			fail_msg("seed %" PRIu64 ": the sum of the parts differs", seed);
		prof_profile_free(profile);
		prof_profile_free(apart);
		prof_profile_free(merged);
	}
}

static void formulas_suit_kcachegrind_or_are_remarks(void **state)
{
	static const struct {
		const char *definition, *want;
	} cases[] = {
		{"X = A + 10 * B", "\nevent: X = A + 10 * B\n"},
		{"X=A-B", "\nevent: X = A-B\n"},
		{"X = Sum + A", "\nevent: X = Sum + A\n"},
		{"X = A / B", "\n# libprof: formula X = A / B\n"},
		{"X = 0.5 * A", "\n# libprof: formula X = 0.5 * A\n"},
		{"X = 2 * (A + B)", "\n# libprof: formula X = 2 * (A + B)\n"},
		{"X = A * 2", "\n# libprof: formula X = A * 2\n"},
		{"X = A * B", "\n# libprof: formula X = A * B\n"},
		{"X = A + 1", "\n# libprof: formula X = A + 1\n"},
		{"X = Rate + A", "\n# libprof: formula X = Rate + A\n"},
	};
	prof_profile *profile = profile_from("event: Sum = A + B\nevent: Rate = A / B\n"
					     "events: A B\nfn=f\n1 2 3\n");

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		prof_options *opts = OPTIONS("to=callgrind");
		struct prof_sink file = {0};

		assert_ok(prof_options_set(opts, "derive", cases[i].definition));
		assert_ok(prof_write(profile, opts, collect, &file));
		if (!strstr(prof_sink_text(&file), cases[i].want))
			fail_msg("%s gave:\n%s", cases[i].definition, prof_sink_text(&file));
		free(file.bytes);
		prof_options_free(opts);
	}
	prof_profile_free(profile);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(stacks_keep_their_figures),
		cmocka_unit_test(series_keep_their_moments),
		cmocka_unit_test(call_graphs_lose_nothing),
		cmocka_unit_test(formulas_suit_kcachegrind_or_are_remarks),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
