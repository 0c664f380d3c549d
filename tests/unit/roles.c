/* Whose code a frame is. The names are as Valgrind, gperftools and Go print them. */
#include "libprof/symbols/roles.h"

#include "tests/unit/support.h"

#define ALLOCATOR PROF_ROLE_ALLOCATOR
#define LIBRARY PROF_ROLE_LIBRARY
#define INLINED PROF_ROLE_INLINED_LIBRARY
#define USER PROF_ROLE_USER
#define DOUBTFUL PROF_ROLE_DOUBTFUL

static void frames_have_their_roles(void **state)
{
	static const struct {
		enum prof_role want;
		const char *name, *file, *object;
	} cases[] = {
		{ALLOCATOR, "malloc", "", ""},
		{ALLOCATOR, "__GI___libc_malloc", "malloc.c", ""},
		{ALLOCATOR, "posix_memalign@@GLIBC_2.2.5", "", ""},
		{ALLOCATOR, "xmalloc.part.0", "util.c", ""},
		{ALLOCATOR, "xstrdup(char const*)", "util.cc", ""},
		{ALLOCATOR, "operator new[](unsigned long)", "", ""},
		{ALLOCATOR, "__mmap64", "mmap64.c", ""},
		{ALLOCATOR, "???", "", "/usr/lib/libtcmalloc.so.4"},
		{ALLOCATOR, "???", "", "/usr/libexec/valgrind/vgpreload_dhat-amd64-linux.so"},
		{ALLOCATOR, "runtime.mallocgc", "malloc.go", ""},
		{USER, "malloc_test", "test.c", ""},
		{USER, "main.malloc", "main.go", ""},
		{USER, "brk.Parse", "brk.go", ""},
		{USER, "allocate", "pool.h", ""},
		{USER, "allocate(unsigned long)", "allocator.h", ""},
		{USER, "Node", "tree.cpp", ""},
		{USER, "start", "server.c", ""},
		{PROF_ROLE_STARTUP, "call_init", "dl-init.c", ""},
		{PROF_ROLE_STARTUP, "(below main)", "", ""},

		{LIBRARY, "std::vector<int, std::allocator<int> >::reserve(unsigned long)", "", ""},
		{LIBRARY, "void std::vector<int>::_M_realloc_insert<int>(int&&)", "", ""},
		{LIBRARY, "Tree* std::__new_allocator<Tree>::allocate(unsigned long)", "", ""},
		{LIBRARY, "std::ostream& std::operator<< <char>(std::ostream&, char)", "", ""},
		{LIBRARY, "decltype (new T()) std::construct_at<T>(T*)", "", ""},
		{PROF_ROLE_UNNAMED_LIBRARY, "???", "", "/usr/lib/libstdc++.so.6.0.30"},
		{USER, "std::vector<int, std::allocator<int> > load<int>(int)", "load.cpp", ""},
		{USER, "std::string (anonymous namespace)::join<int>(int)", "join.cpp", ""},
		{USER, "std::string operator+<int>(Text, int)", "text.cpp", ""},
		{USER, "Cache<std::string>::put(std::string)", "cache.h", ""},
		{USER, "core::Engine::start(int)", "", "/opt/game"},
		{INLINED, "allocate", "new_allocator.h", ""},
		{INLINED, "operator()<long int>", "stl_tree.h", ""},
		{INLINED, "operator=<run(int)::<lambda()> >", "std_function.h", ""},
		{INLINED, "push_back", "vector", ""},
		{INLINED, "allocate", "/usr/include/c++/12/bits/allocator.h", ""},
		{USER, "allocate", "/home/me/lib/allocator.h", ""},
		{DOUBTFUL, "allocate", "allocator.h", ""},
		{DOUBTFUL, "_State", "regex_automaton.h", ""},
		{DOUBTFUL, "_M_grow", "header_of_a_later_release.h", ""},
		{USER, "_IO_file_doallocate", "filedoalloc.c", ""},

		{LIBRARY, "alloc::raw_vec::RawVec<T,A>::grow_one", "mod.rs", ""},
		{LIBRARY, "<alloc::vec::Vec<T,A> as core::clone::Clone>::clone", "mod.rs", ""},
		{LIBRARY, "<T as alloc::string::ToString>::to_string", "", ""},
		{LIBRARY, "<str>::to_uppercase", "str.rs", ""},
		{USER, "<app::Tree as core::clone::Clone>::clone", "mod.rs", ""},
		{USER, "<u32 as app::Render>::render", "mod.rs", ""},
		{USER, "app::alloc::allocate", "alloc.rs", ""},
		{INLINED, "with_capacity<u8>", "mod.rs", ""},
		{INLINED, "grow_one<alloc::alloc::Global>", "mod.rs", ""},
		{INLINED, "push_str", "string.rs", ""},
		{INLINED, "UnknownInlinedFun", "library/alloc/src/vec/mod.rs", ""},
		{DOUBTFUL, "with_capacity", "mod.rs", ""},
		{DOUBTFUL, "load<alloc::vec::Vec<u8, alloc::alloc::Global>>", "mod.rs", ""},
		{DOUBTFUL, "fmt", "rt.rs", ""},
		{DOUBTFUL, "from", "path.rs", ""},
		{USER, "{closure#0}", "mod.rs", ""},
		{USER, "push<u8>", "src/stack/mod.rs", ""},
	};

	(void)state;
	for (size_t i = 0; i < PROF_COUNT(cases); i++) {
		enum prof_role got = prof_role_of(cases[i].name, cases[i].file, cases[i].object);

		if (got != cases[i].want)
			fail_msg("%s (%s): got %d, want %d", cases[i].name, cases[i].file, got,
				 cases[i].want);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(frames_have_their_roles)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
