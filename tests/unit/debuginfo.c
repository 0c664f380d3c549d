/* Reading binaries, with this test program as the binary. */
#include "tests/unit/support.h"

#include "libprof/debuginfo/binary.h"
#include "libprof/debuginfo/stretches.h"
#include "libprof/symbols/demangle.h"

#include <link.h>
#include <stdio.h>

static void names_are_demangled(void **state)
{
	static const char *const cases[][2] = {
		{"main", "main"},
		{"i", "i"}, /* which would pass for the type int */
		{"_Z3addii", "add(int, int)"},
		{"_Z3addii.cold", "add(int, int)"},
		{"_Znot", "_Znot"},
		{"_ZN4core3fmt5write17h0123456789abcdefE", "core::fmt::write"},
		{"_ZN4core3fmt5write17h0123456789abcdefE.llvm.123", "core::fmt::write"},
		{"_ZN4core3ptr27drop_in_place$LT$a..Big$GT$17h0123456789abcdefE",
		 "core::ptr::drop_in_place<a::Big>"},
		/* These are as llvm-cxxfilt gives them, without the suffix. */
		{"_RNvCs1234_4demo5parse", "demo::parse"},
		{"_RNvCs1234_4demo5parse.llvm.5540057329546874339", "demo::parse"},
		{"_RINvCs1234_4demo4fillhEB2_", "demo::fill::<u8>"},
		{"_RNCNvCs1234_4demo4main0B3_", "demo::main::{closure#0}"},
		{"_RNvCs1234_4demou9gre_6ka8i", "demo::größe"},
		{"_RNG_seed", "_RNG_seed"},
		{"_RNvCs1234_4demo9cut", "_RNvCs1234_4demo9cut"},
	};
	struct prof_arena arena = {0};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++)
		assert_string_equal(prof_demangle(&arena, prof_span_of(cases[i][0])), cases[i][1]);
	prof_arena_clear(&arena);
}

/* Each tuple holds the one before twice, by back references, so the name would have 2^40 parts. */
static void an_endless_name_stays_mangled(void **state)
{
	static const char digits[] =
		"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
	char symbol[512] = "_RINvC1a1fThhE";
	size_t previous = strlen("INvC1a1f"), size = strlen(symbol);
	struct prof_arena arena = {0};

	(void)state;
	for (int level = 1; level <= 40; level++) {
		char high = digits[(previous - 1) / 62], low = digits[(previous - 1) % 62];

		previous = size - strlen("_R");
		size += (size_t)snprintf(symbol + size, sizeof symbol - size, "TB%c%c_B%c%c_E",
					 high, low, high, low);
		symbol[size] = 'E';
		if (level == 1)
			assert_string_equal(prof_demangle(&arena, prof_span_of(symbol)),
					    "a::f::<(u8, u8), ((u8, u8), (u8, u8))>");
	}
	assert_string_equal(prof_demangle(&arena, prof_span_of(symbol)), symbol);
	prof_arena_clear(&arena);
}

static void the_innermost_stretch_holds(void **state)
{
	static const struct prof_stretch nested[] = {
		{{20, 30}, 2}, {{10, 50}, 1}, {{20, 25}, 3}, {{20, 25}, 4}, {{60, 70}, 5}};
	static const struct {
		uint64_t address;
		prof_id owner;
	} cases[] = {{9, PROF_NONE}, {10, 1},         {20, 4}, {25, 2},
		     {30, 1},        {50, PROF_NONE}, {69, 5}, {UINT64_MAX, PROF_NONE}};
	prof_stretches map = {0};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(nested); i++)
		assert_ok(PROF_APPEND(&map, nested[i]));
	assert_ok(prof_stretches_flatten(&map));
	for (size_t i = 0; i < PROF_COUNT(cases); i++)
		assert_int_equal(prof_stretches_find(&map, cases[i].address), cases[i].owner);
	free(map.at);
}

static int note_bias(struct dl_phdr_info *program, size_t size, void *bias)
{
	(void)size;
	*(uint64_t *)bias = program->dlpi_addr;
	return 1;
}

static volatile uint64_t call_site;

__attribute__((noinline)) static void note_call_site(void)
{
	/* No call is shorter than two bytes, and Arm's Thumb code adds 1 to a return address. */
	call_site = (uintptr_t)__builtin_return_address(0) - 2;
}

static const uint32_t inlined_line = __LINE__ + 3;
__attribute__((always_inline)) static inline void inlined(void)
{
	note_call_site();
}

static void an_address_gives_its_inlined_frames(void **state)
{
	const uint32_t calling_line = (inlined(), __LINE__);
	struct prof_binary *binary;
	const prof_location *frames;
	uint64_t bias = 0;
	size_t count;

	(void)state;
	dl_iterate_phdr(note_bias, &bias);
	assert_ok(prof_binary_open(&binary, "/proc/self/exe", true, NULL));
	assert_ok(prof_binary_locate(binary, call_site - bias, &frames, &count));
	assert_string_equal(frames[count - 1].function, __func__);
	if (frames->file) { /* unless this was built without -g */
		assert_int_equal(count, 2);
		assert_string_equal(frames[0].function, "inlined");
		assert_int_equal(frames[0].line, inlined_line);
		assert_int_equal(frames[1].line, calling_line);
		assert_true(prof_span_ends(prof_span_of(frames[1].file), "tests/unit/debuginfo.c"));
	}
	assert_ok(prof_binary_locate(binary, 1, &frames, &count));
	assert_int_equal(count, 0);
	prof_binary_close(binary);
}

static void only_elf_files_are_opened(void **state)
{
	static const char *const paths[] = {"", "/", "/dev/null", "/no/such/file",
					    "/proc/self/status"};
	struct prof_binary *binary;

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(paths); i++) {
		assert_ok(prof_binary_open(&binary, paths[i], true, NULL));
		assert_null(binary);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(names_are_demangled),
		cmocka_unit_test(an_endless_name_stays_mangled),
		cmocka_unit_test(the_innermost_stretch_holds),
		cmocka_unit_test(an_address_gives_its_inlined_frames),
		cmocka_unit_test(only_elf_files_are_opened),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
