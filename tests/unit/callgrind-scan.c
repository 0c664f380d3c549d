/*
 * The short cuts through Callgrind files: lines that are added up, rows that are shared, and blocks
 * that another thread scans. Whichever is taken, the figures and the errors must be the same.
 */
#include "libprof/base/sink.h"
#include "libprof/model/profile.h"
#include "tests/unit/support.h"

#include <inttypes.h>

enum { FUNCTIONS = 12, LINES = 40, EVENTS = 4 };

/* One for each scanner. */
static const char *const questions[] = {"read-for=summary", "read-for=annotate",
					"read-for=convert"};

/* A random file, and what its costs add up to. */
struct made {
	struct prof_sink text;
	uint64_t seed, address, line;
	bool has_addresses;
	int64_t self[FUNCTIONS][LINES][EVENTS], called[FUNCTIONS][EVENTS];
};

static uint64_t draw(struct made *made, uint64_t limit)
{
	return random_bits(&made->seed) % limit;
}

static void put_difference(struct made *made, uint64_t value, uint64_t last)
{
	if (value == last)
		prof_put(&made->text, "*");
	else
		prof_printf(&made->text, "%+" PRId64, (int64_t)(value - last));
}

/* Mostly the line stays, and is spelt as Callgrind would. */
static void put_position(struct made *made, bool moves)
{
	uint64_t address = made->address + draw(made, 9);
	uint64_t line = draw(made, 4) ? made->line : draw(made, 2) * draw(made, LINES);

	if (made->has_addresses && !draw(made, 30))
		prof_printf(&made->text, "0x%" PRIx64, address);
	else if (made->has_addresses)
		put_difference(made, address, made->address);
	prof_put(&made->text, made->has_addresses ? " " : "");
	if (!line || !draw(made, 10))
		prof_put_integer(&made->text, (int64_t)line);
	else
		put_difference(made, line, made->line);
	if (moves) {
		made->address = address;
		made->line = line;
	}
}

static void put_costs(struct made *made, int64_t *sums)
{
	/* Few values, so that rows recur; all nines, so that digits would carry. */
	static const int64_t usual[] = {0, 0, 1, 7, 99999999}, rare[] = {-3, 100000000, 1LL << 40};

	for (uint64_t event = 0, count = draw(made, EVENTS + 1); event < count; event++) {
		int64_t cost = draw(made, 300) ? usual[draw(made, PROF_COUNT(usual))]
					       : rare[draw(made, PROF_COUNT(rare))];

		prof_printf(&made->text, " %" PRId64, cost);
		sums[event] += cost;
	}
	prof_put(&made->text, draw(made, 100) ? "\n" : " \r\n");
}

static void put_line(struct made *made, uint64_t function)
{
	uint64_t kind = draw(made, 40);

	if (kind < 2) {
		prof_put(&made->text, kind ? "jcnd=1/2 " : "cfn=(1) f0\ncalls=1 ");
		put_position(made, false);
		prof_put(&made->text, draw(made, 4) ? "\n" : "\n\n");
	}
	put_position(made, true);
	if (kind == 1)
		prof_put(&made->text, "\n");
	else
		put_costs(made, kind ? made->self[function][made->line] : made->called[function]);
}

static void make(struct made *made, size_t size)
{
	while (made->text.size < size) {
		uint64_t function = draw(made, FUNCTIONS);

		if (!made->text.size || !draw(made, 50))
			prof_printf(&made->text, "positions: %sline\nevents: A B C D\n",
				    made->has_addresses ? "instr " : "");
		prof_printf(&made->text, "fn=f%" PRIu64 "\n", function);
		for (uint64_t lines = draw(made, 90); lines; lines--)
			put_line(made, function);
	}
}

static size_t function_of(const prof_profile *profile, prof_id frame)
{
	return strtoul(prof_function_name(profile, profile->frames.at[frame].function) + 1, NULL,
		       10);
}

static void check_costs(const struct made *made, const prof_profile *profile)
{
	struct made *found = calloc(1, sizeof *found);
	bool has_lines = profile->kept & PROF_KEEP_LINES;

	for (size_t cell = 0; cell < profile->cell_keys.count; cell++) {
		prof_id frame = profile->cell_keys.at[cell];

		for (size_t event = 0; event < EVENTS; event++)
			found->self[function_of(profile, frame)][profile->frames.at[frame].line]
				   [event] += prof_cell_costs(profile, cell)[event];
	}
	for (size_t at = 0; at < profile->calls.count * EVENTS; at++)
		found->called[function_of(profile, profile->calls.at[at / EVENTS].site)]
			     [at % EVENTS] += profile->call_costs.at[at];
	assert_memory_equal(found->called, made->called, sizeof made->called);
	for (size_t function = 0; function < FUNCTIONS; function++) {
		int64_t wanted[LINES][EVENTS] = {{0}};

		for (size_t at = 0; at < (size_t)LINES * EVENTS; at++)
			wanted[has_lines ? at / EVENTS : 0][at % EVENTS] +=
				made->self[function][at / EVENTS][at % EVENTS];
		assert_memory_equal(found->self[function], wanted, sizeof wanted);
	}
	free(found);
}

static prof_error *read_for(prof_profile **out, const char *question, const struct prof_sink *text)
{
	prof_options *opts = OPTIONS(question);
	prof_error *err = prof_read_memory(out, "in", text->bytes, text->size, opts);

	prof_options_free(opts);
	return err;
}

static void every_scanner_gives_the_sums_that_were_written(void **state)
{
	(void)state;
	for (uint64_t trial = 0; trial < 24; trial++) {
		struct made *made = calloc(1, sizeof *made);
		prof_profile *profile;

		*made = (struct made){.seed = trial, .address = 4096, .has_addresses = trial % 2};
		/* The first two are large enough for the second thread. */
		make(made, trial < 2 ? 2500000 : 20000);
		for (size_t i = 0; i < PROF_COUNT(questions); i++) {
			assert_ok(read_for(&profile, questions[i], &made->text));
			check_costs(made, profile);
			prof_profile_free(profile);
		}
		free(made->text.bytes);
		free(made);
	}
}

static void an_error_among_plain_lines_has_its_own_line(void **state)
{
	static const struct {
		const char *first, *bad;
		size_t size; /* of the bad line, if it holds a zero byte */
		const char *cause;
	} rows[] = {
		{"+1 0 1", "+1 0 1 2 3", 0, "there are more costs"},
		{"+1 0 1", "+1", 0, "expected a position"},
		{"+1 0 1", "+1 0 +1", 0, "expected a cost"},
		{"+1 0 1", "+1 0 1\0", 7, "the text is damaged by a zero byte"},
		{"+1 0 1 9223372036854775800", "+1 0 1 8", 0, "a sum of costs does not fit"},
	};
	static const size_t counts[] = {5, 200000};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(rows) * PROF_COUNT(counts); i++) {
		size_t row = i / PROF_COUNT(counts), count = counts[i % PROF_COUNT(counts)];
		struct prof_sink text = {0}, message = {0};
		prof_profile *profile;

		prof_printf(&text, "positions: instr line\nevents: A B\nfn=f\n%s\n",
			    rows[row].first);
		for (size_t line = 0; line < count; line++)
			prof_put(&text, "+1 0 1\n");
		prof_put_span(&text, (struct prof_span){rows[row].bad,
							rows[row].size ? rows[row].size
								       : strlen(rows[row].bad)});
		prof_put(&text, "\n+1 0 1\n+1 0 1\n");
		prof_printf(&message, "in:%zu: %s", 5 + count, rows[row].cause);
		for (size_t way = 0; way < PROF_COUNT(questions); way++) {
			prof_error *err = read_for(&profile, questions[way], &text);

			assert_fails(err,
				     strstr(rows[row].cause, "fit") ? PROF_ERR_LIMIT
								    : PROF_ERR_SYNTAX,
				     prof_sink_text(&message));
		}
		free(text.bytes);
		free(message.bytes);
	}
}

/* Lines 1 to 1,000 cost the same. Then line 1 gets more, and later a new event widens all rows. */
static void a_shared_row_changes_for_one_cell_only(void **state)
{
	struct prof_sink text = {0};

	(void)state;
	prof_put(&text, "events: A B C\nfn=f\n");
	for (int line = 1; line <= 1000; line++)
		prof_printf(&text, "%d 1 2 3\n", line);
	prof_put(&text, "1 10\n");
	for (size_t width = 3; width <= 4; width++) {
		prof_profile *profile;

		assert_ok(read_for(&profile, "read-for=annotate", &text));
		assert_int_equal(profile->cell_keys.count, 1000);
		assert_true(width == 4 || profile->cell_costs.count < 100 * width);
		for (size_t cell = 0; cell < 1000; cell++) {
			const int64_t wanted[] = {cell ? 1 : 11, 2, 3, cell == 1 ? 5 : 0};

			assert_memory_equal(prof_cell_costs(profile, cell), wanted,
					    width * sizeof *wanted);
		}
		prof_profile_free(profile);
		prof_put(&text, "events: A D\nfn=f\n2 0 5\n");
	}
	free(text.bytes);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_scanner_gives_the_sums_that_were_written),
		cmocka_unit_test(an_error_among_plain_lines_has_its_own_line),
		cmocka_unit_test(a_shared_row_changes_for_one_cell_only),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
