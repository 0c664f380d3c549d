/* The binary formats byte by byte, and random profiles through pprof and folded stacks. */
#include "tests/unit/support.h"

#include "libprof/base/sink.h"
#include "libprof/model/stacks.h"

#define BYTES(literal)                                                                             \
	{                                                                                          \
		literal, sizeof(literal) - 1                                                       \
	}

/* One event, "cpu" in "ns", and the location 1: the function "f", inlined into "g". */
#define TYPE "\x0a\x04\x08\x01\x10\x02"
#define STRINGS                                                                                    \
	"\x32\x00\x32\x03"                                                                         \
	"cpu"                                                                                      \
	"\x32\x02"                                                                                 \
	"ns"                                                                                       \
	"\x32\x01"                                                                                 \
	"f"                                                                                        \
	"\x32\x01"                                                                                 \
	"g"
#define FUNCTIONS "\x2a\x04\x08\x01\x10\x03\x2a\x04\x08\x02\x10\x04"
#define LOCATION "\x22\x0a\x08\x01\x22\x02\x08\x01\x22\x02\x08\x02"
#define TABLES TYPE STRINGS FUNCTIONS LOCATION
#define SAMPLE "\x12\x04\x08\x01\x10\x05"

static void collect_warning(void *data, prof_severity severity, const char *message)
{
	if (severity == PROF_WARNING)
		prof_put(data, message);
}

/* Each stack of the default event as "inner<outer=cost ". */
static void spell_stacks(const prof_profile *profile, struct prof_sink *out)
{
	for (size_t cell = 0; cell < profile->cell_keys.count; cell++) {
		for (prof_id stack = profile->cell_keys.at[cell]; stack != PROF_NONE;) {
			struct prof_stack top = profile->stacks.at[stack];

			prof_put(out, prof_function_name(profile,
							 profile->frames.at[top.frame].function));
			stack = top.caller;
			prof_put_char(out, stack == PROF_NONE ? '=' : '<');
		}
		prof_put_integer(out, prof_cell_costs(profile, cell)[profile->default_event]);
		prof_put_char(out, ' ');
	}
}

/* Reading @bytes gives @stacks, or an error if that is NULL, and a message that holds @says. */
static void check_reading(const char *why, struct prof_span bytes, const char *stacks,
			  const char *says)
{
	struct prof_sink got = {0}, messages = {0};
	prof_options *opts = OPTIONS("read-for=convert");
	prof_profile *profile;

	prof_options_on_message(opts, collect_warning, &messages);

	prof_error *err = prof_read_memory(&profile, "input", bytes.at, bytes.size, opts);

	if (err)
		prof_put(&messages, prof_error_message(err));
	else
		spell_stacks(profile, &got);
	if (!err != !!stacks || (stacks && strcmp(prof_sink_text(&got), stacks) != 0) ||
	    (says ? !strstr(prof_sink_text(&messages), says) : messages.size > 0))
		fail_msg("%s: got \"%s\" and \"%s\"", why, prof_sink_text(&got),
			 prof_sink_text(&messages));
	prof_error_free(err);
	prof_profile_free(profile);
	prof_options_free(opts);
	free(got.bytes);
	free(messages.bytes);
}

static void pprof_is_read(void **state)
{
	static const struct {
		const char *why;
		struct prof_span bytes;
		const char *stacks, *says;
	} cases[] = {
		{"inlined frames", BYTES(TABLES SAMPLE), "f<g=5 ", NULL},
		{"tables last", BYTES(SAMPLE SAMPLE LOCATION FUNCTIONS STRINGS TYPE), "f<g=10 ",
		 NULL},
		{"packed and not", BYTES(TABLES "\x12\x08\x0a\x01\x01\x08\x01\x12\x01\x07"),
		 "f<g<f<g=7 ", NULL},
		{"negative",
		 BYTES(TABLES "\x12\x0d\x08\x01\x10\xfe\xff\xff\xff\xff\xff\xff\xff\xff\x01"),
		 "f<g=-2 ", NULL},
		{"unknown fields", BYTES(TABLES SAMPLE "\x85\x01wxyz\x81\x01stuvwxyz\x82\x01\x01z"),
		 "f<g=5 ", NULL},
		{"no stack", BYTES(TABLES "\x12\x02\x10\x05"), "??\?=5 ", NULL},
		{"no samples", BYTES(TABLES), "", NULL},
		{"no line", BYTES(TABLES "\x22\x04\x08\x02\x18\x7f\x12\x04\x08\x02\x10\x05"),
		 "0x7f=5 ", "cannot find the profiled program"},
		{"undefined location", BYTES(TABLES "\x12\x04\x08\x09\x10\x05"), "??\?=5 ",
		 "location 9 is never defined"},
		{"length past the end", BYTES(TABLES SAMPLE "\x12\x7f\x08"), "f<g=5 ", "cut short"},
		{"cut before the strings", BYTES(TYPE SAMPLE LOCATION FUNCTIONS), NULL,
		 "names of its events are missing"},
		{"length past its message", BYTES(TABLES "\x12\x02\x0a\x09" SAMPLE), NULL,
		 "a sample"},
		{"huge length", BYTES(TABLES "\x12\xff\xff\xff\xff\x7f"), NULL, "limit of 16 MiB"},
		{"endless integer",
		 BYTES(TABLES "\x48\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"), NULL, "damaged"},
		{"too many values", BYTES(TABLES "\x12\x04\x10\x01\x10\x05"), NULL,
		 "2 values for 1 sample type"},
		{"an id twice", BYTES(TABLES LOCATION), NULL, "a location has the id of another"},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++)
		check_reading(cases[i].why, cases[i].bytes, cases[i].stacks, cases[i].says);
}

static void cpu_profiles_are_read_in_every_layout(void **state)
{
	/* The header, a record, the same with its first address twice, another, and the trailer. */
	static const uint32_t words[] = {0,      3,      0,      10, 0,      2,      2,
					 0x1010, 0x1021, 3,      3,  0x1010, 0x1010, 0x1021,
					 1,      1,      0x3000, 0,  1,      0};

	(void)state;
	for (size_t layout = 0; layout < 4; layout++) {
		size_t size = layout & 1 ? 4 : 8;
		struct prof_sink file = {0};

		for (size_t i = 0; i < PROF_COUNT(words) * size; i++) {
			size_t byte = layout & 2 ? size - 1 - i % size : i % size;

			prof_put_char(&file, (char)((uint64_t)words[i / size] >> 8 * byte));
		}
		prof_put(&file, "1000-2000 r-xp 500 00:00 7 /no/such/p\n");
		check_reading("whole", (struct prof_span){file.bytes, file.size},
			      "p+0x510<p+0x520=50000 0x3000=10000 ", "cannot find /no/such/p");
		check_reading("cut", (struct prof_span){file.bytes, 12 * size + 1},
			      "0x1010<0x1020=20000 ", "cut short");
		free(file.bytes);
	}
}

static prof_profile *random_profile(uint64_t seed, bool has_places)
{
	static const char *const names[] = {"main",        "f",      "a b 12",   "# x", "#<Class>",
					    "caf\xc3\xa9", "v<int>", "libprof:", "// y"};
	static const char *const files[] = {NULL, "a.c", "/src/b c.h"};
	static const char *const objects[] = {NULL, "/no/such/p", "/no/such/libq.so"};
	static const char *const events[] = {"samples", "inuse_space", "Ir"};
	static const char *const units[] = {"", "bytes", "blocks"};
	size_t event_count = has_places ? 1 + random_below(&seed, PROF_COUNT(events)) : 1;
	prof_builder *builder;
	prof_profile *profile;

	assert_ok(prof_builder_new(&builder, NULL, NULL));
	for (size_t i = 0; i < event_count; i++)
		assert_ok(prof_builder_add_event(builder, events[i], units[random_below(&seed, 3)],
						 (prof_rule)(PROF_FLOW + random_below(&seed, 3))));
	assert_ok(prof_builder_add_snapshot(builder, 0));
	for (size_t left = random_below(&seed, 40); left--;) {
		size_t depth = 1 + random_below(&seed, 6);
		prof_location frames[6] = {0};
		int64_t costs[PROF_COUNT(events)];

		for (size_t i = 0; i < depth; i++) {
			frames[i].function = names[random_below(&seed, PROF_COUNT(names))];
			if (!has_places)
				continue;
			frames[i].file = files[random_below(&seed, 3)];
			frames[i].object = objects[random_below(&seed, 3)];
			frames[i].line = (uint32_t)random_below(&seed, 3);
			frames[i].address = (uint64_t)random_below(&seed, 3) << 62;
		}
		for (size_t i = 0; i < event_count; i++) {
			costs[i] = 1 + (int64_t)(random_bits(&seed) >> 8);
			costs[i] *= has_places && random_below(&seed, 4) == 0 ? -1 : 1;
		}
		assert_ok(prof_builder_add_stack(builder, frames, depth, costs));
	}
	assert_ok(prof_builder_finish(&profile, builder));
	prof_builder_free(builder);
	return profile;
}

/* All that both formats promise to keep. They keep the order of the stacks too. */
static void spell_profile(const prof_profile *profile, struct prof_sink *out)
{
	for (size_t i = 0; i < profile->events.count; i++)
		prof_printf(out, "%s %s %d\n", profile->events.at[i].name,
			    profile->events.at[i].unit, profile->events.at[i].rule);
	for (size_t cell = 0; cell < profile->cell_keys.count; cell++) {
		for (prof_id stack = profile->cell_keys.at[cell]; stack != PROF_NONE;
		     stack = profile->stacks.at[stack].caller) {
			struct prof_frame frame =
				profile->frames.at[profile->stacks.at[stack].frame];
			struct prof_function function = profile->functions.at[frame.function];

			prof_printf(out, "%s|%s|%s|%u|%llx;", prof_string(profile, function.name),
				    prof_string(profile, frame.file),
				    prof_string(profile, function.object), frame.line,
				    (unsigned long long)frame.address);
		}
		for (size_t i = 0; i < profile->events.count; i++)
			prof_printf(out, " %lld", (long long)prof_cell_costs(profile, cell)[i]);
		prof_put_char(out, '\n');
	}
}

static void check_round_trips(const char *target, bool has_places)
{
	prof_options *opts = OPTIONS(target, "strict");

	for (uint64_t seed = 0; seed < 500; seed++) {
		prof_profile *before = random_profile(seed, has_places), *after;
		struct prof_sink file = {0}, want = {0}, got = {0};

		assert_ok(prof_write(before, opts, collect, &file));
		assert_ok(prof_read_memory(&after, "written", file.bytes, file.size, opts));
		spell_profile(before, &want);
		spell_profile(after, &got);
		if (strcmp(prof_sink_text(&got), prof_sink_text(&want)) != 0)
			fail_msg("seed %d: got\n%swant\n%s", (int)seed, got.bytes, want.bytes);
		free(file.bytes);
		free(want.bytes);
		free(got.bytes);
		prof_profile_free(before);
		prof_profile_free(after);
	}
	prof_options_free(opts);
}

static void pprof_reads_back(void **state)
{
	(void)state;
	check_round_trips("to=pprof", true);
}

static void folded_stacks_read_back(void **state)
{
	(void)state;
	check_round_trips("to=folded", false);
}

/* Every stack of up to 6 frames of 3 kinds, twice over, in an order that leaves many branches. */
static void each_stack_is_interned_once(void **state)
{
	enum {
		KINDS = 3,
		DEPTH = 6,
		LEAVES = 729,
		ALL = 3 + 9 + 27 + 81 + 243 + 729,
		AT_ONCE = 27
	};
	struct prof_stacks stacks = {0};
	struct prof_index index = {0};

	(void)state;
	for (unsigned first = 0; first < 2 * LEAVES; first += AT_ONCE) {
		struct prof_descent descents[AT_ONCE];
		prof_id frames[AT_ONCE][DEPTH];

		for (unsigned i = 0; i < AT_ONCE; i++) {
			for (unsigned at = 0, digits = (first + i) * 457; at < DEPTH;
			     at++, digits /= KINDS)
				frames[i][at] = digits % KINDS;
			descents[i] = (struct prof_descent){frames[i], DEPTH, .stack = PROF_NONE};
		}
		assert_null(prof_stacks_intern_many(&stacks, &index, descents, AT_ONCE));
		for (unsigned i = 0; i < AT_ONCE; i++) {
			prof_id stack = descents[i].stack;

			for (unsigned at = 0; at < DEPTH; at++, stack = stacks.at[stack].caller)
				assert_int_equal(stacks.at[stack].frame, frames[i][at]);
			assert_int_equal(stack, PROF_NONE);
		}
	}
	assert_int_equal(stacks.count, ALL);
	free(stacks.at);
	prof_index_clear(&index);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(pprof_is_read),
		cmocka_unit_test(cpu_profiles_are_read_in_every_layout),
		cmocka_unit_test(each_stack_is_interned_once),
		cmocka_unit_test(pprof_reads_back),
		cmocka_unit_test(folded_stacks_read_back),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
