/* What holds for every name at every width. */
#include "libprof/base/path-endings.h"
#include "libprof/table/band-labels.h"
#include "libprof/table/wording.h"

#include "tests/unit/compiled-names.h"
#include "tests/unit/support.h"

/* The "..." that are neither "<...>", "(...)" nor the end of GHC's "inner/...". */
static size_t count_cuts(const char *label)
{
	size_t count = 0;

	for (const char *at = label; (at = strstr(at, "...")); at += strlen("..."))
		count += at == label ||
			 !(at[-1] == '/' || (strchr("<(", at[-1]) && at[3] && strchr(">)", at[3])));
	return count;
}

/* From the width @least on, the label must hold @kept. */
static void check_every_width(const char *name, const char *kept, size_t least)
{
	struct prof_sink sink = {0};

	for (size_t width = 0; width <= 200; width++) {
		sink.size = 0;
		prof_put_short_function(&sink, name, width);

		const char *label = prof_sink_text(&sink);

		if (prof_text_width(label) > width || count_cuts(label) > count_cuts(name) + 1 ||
		    (width >= least && !strstr(label, kept)))
			fail_msg("%s in %zu columns is %s", name, width, label);
	}
	assert_ok(prof_sink_close(&sink, NULL));
}

static void compiled_names_keep_what_dwarf_calls_them(void **state)
{
	(void)state;
	for (size_t i = 0; i < PROF_COUNT(compiled_names); i++) {
		const char *own = compiled_names[i][0], *name = compiled_names[i][1];
		/* A closure comes with the function around it; a lambda needs no "operator()". */
		bool is_call = strcmp(own, "operator()") == 0;

		check_every_width(name, is_call && strstr(name, "}::operator()") ? "{lambda" : own,
				  is_call || *own == '{'
					  ? prof_name_needs(&(struct prof_sink){0}, name).own
					  : strlen(own));
	}
}

static void every_language_loses_its_outer_parts(void **state)
{
	/* A name, and what is left of it in just as many columns. */
	static const char *const cases[][2] = {
		{"__cxxabiv1::__dynamic_cast@@CXXABI_1.3", "__dynamic_cast"},
		{"shop::Cart::total(int) const::{lambda(Item&)#2}::operator()(Item&) const",
		 "total::{lambda#2}"},
		{"auto shop::sum<int>(int)::{lambda()#1}::operator()() const", "sum::{lambda#1}"},
		{"shop::total()::'lambda'(int)::operator()(int) const",
		 "total::'lambda'(int)::operator()"},
		{"shop::total()::$_0::operator()(int) const", "total::$_0::operator()"},
		{"Out& shop::operator<< <Cart>(Out&, Cart const&)", "operator<<"},
		{"shop::Writer::flush(long)'shop::Store::commit()'main", "flush"},
		{"<shop::cart::Cart<T> as core::fmt::Display>::fmt", "<Cart as Display>::fmt"},
		{"shop::num::<impl core::fmt::Debug for u32>::fmt", "<impl Debug for u32>::fmt"},
		{"<shop::Pool<_>>::reserve::grow::<alloc::alloc::Global>", "grow"},
		{"shop::cart::total::{{closure}}::h0123456789abcdef", "total::{{closure}}"},
		{"org.shop.cart.Basket.addItem", "Basket.addItem"},
		{"org.shop.cart.Basket.<init>", "Basket.<init>"},
		{"org/shop/cart/Basket:.addItem_[j]", "addItem_[j]"},
		{"example.org/store/db.(*Table).Scan", "(*Table).Scan"},
		{"example.org/store/db.(*Table).Scan.func1.2", "Scan.func1.2"},
		{"shop.cart.total.<locals>.<lambda>", "total.<locals>.<lambda>"},
		{"<method 'append' of 'collections.deque' objects>", "deque.append"},
		{"<built-in method builtins.sorted>", "sorted"},
		{"Row.decode /home/me/storage/backends/relational.py:210", "Row.decode"},
		{"containers-0.6.4.1:Data.Map.Internal.insertWith", "insertWith"},
		{"(310)parse/loop/serve/main", "(310)parse/loop/..."},
		{"(310)parse/loop/serve/...", "parse"},
		{"App\\Models\\User->save", "User->save"},
		{"require_once::/srv/shop/public/index.php", "index.php"},
		{"sock_read.isra.12_[k]", "sock_read.isra.12_[k]"},
		{"libxml2.so+0xb3190", "0xb3190"},
		{"склад::Заказ::обработать(int)", "обработать"},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		struct prof_sink sink = {0};
		size_t width = prof_text_width(cases[i][1]);

		prof_put_short_function(&sink, cases[i][0], width);
		assert_string_equal(prof_sink_text(&sink), cases[i][1]);
		assert_true(prof_name_needs(&(struct prof_sink){0}, cases[i][0]).own <= width);
		check_every_width(cases[i][0], "", 0);
		assert_ok(prof_sink_close(&sink, NULL));
	}
}

static void a_band_gives_up_its_callers_first(void **state)
{
	struct prof_sink sink = {0};

	(void)state;
	prof_put_short_functions(&sink,
				 "shop::reconcile_all_entries(int) <- settle_accounts <- main", 30);
	assert_string_equal(prof_sink_text(&sink), "reconcile_all_entries");
	assert_ok(prof_sink_close(&sink, NULL));
}

static void paths_keep_the_folders_that_differ(void **state)
{
	const char *paths[] = {"/p/net/src/util.c:3", NULL,
			       "/p/db/src/util.c",    "/p/net/src/util.c:9",
			       "/p/db/futil.c",       "util.c"};
	const char *want[] = {"net/src/util.c:3", NULL,      "db/src/util.c",
			      "net/src/util.c:9", "futil.c", "util.c"};
	struct prof_sink sink = {0};

	(void)state;
	assert_ok(prof_cut_to_endings(paths, PROF_COUNT(paths)));
	for (size_t i = 0; i < PROF_COUNT(paths); i++)
		assert_string_equal(paths[i] ? paths[i] : "", want[i] ? want[i] : "");
	prof_put_path_ending(&sink, "net/source/main/util.c", 15);
	assert_string_equal(prof_sink_text(&sink), "net/.../util.c");
	assert_ok(prof_sink_close(&sink, NULL));
}

static void a_cut_by_bytes_splits_no_grapheme(void **state)
{
	struct prof_span text = prof_span_of("ae\u0301b");

	(void)state;
	assert_int_equal(prof_whole_graphemes(text, 2).size, 1);
	assert_int_equal(prof_whole_graphemes(text, 4).size, 4);
	assert_int_equal(prof_whole_graphemes(text, 9).size, 5);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(compiled_names_keep_what_dwarf_calls_them),
		cmocka_unit_test(every_language_loses_its_outer_parts),
		cmocka_unit_test(a_band_gives_up_its_callers_first),
		cmocka_unit_test(paths_keep_the_folders_that_differ),
		cmocka_unit_test(a_cut_by_bytes_splits_no_grapheme),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
