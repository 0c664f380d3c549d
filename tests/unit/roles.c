/* Whose code a frame is. The names are as Valgrind, gperftools and Go print them. */
#include "libprof/symbols/roles.h"

#include "tests/unit/support.h"

#define ALLOCATOR PROF_ROLE_ALLOCATOR
#define STANDARD PROF_ROLE_STANDARD_LIBRARY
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
		{ALLOCATOR, "void* fallback_impl<false>(unsigned long)", "", "/srv/shop"},
		{ALLOCATOR, "je_malloc_default", "", "/srv/shop"},
		{ALLOCATOR, "operator new[](unsigned long)", "", ""},
		{ALLOCATOR, "__mmap64", "mmap64.c", ""},
		{ALLOCATOR, "???", "", "/usr/lib/libtcmalloc.so.4"},
		{ALLOCATOR, "???", "", "/usr/libexec/valgrind/vgpreload_dhat-amd64-linux.so"},
		{ALLOCATOR, "runtime.mallocgc", "malloc.go", ""},
		{USER, "malloc_test", "test.c", ""},
		{USER, "main.malloc", "main.go", ""},
		{USER, "brk.Parse", "brk.go", ""},
		{DOUBTFUL, "allocate", "pool.h", ""},
		{USER, "allocate(unsigned long)", "allocator.h", ""},
		{USER, "Node", "tree.cpp", ""},
		{USER, "start", "server.c", ""},
		{PROF_ROLE_STARTUP, "call_init", "dl-init.c", ""},
		{PROF_ROLE_STARTUP, "(below main)", "", ""},

		{STANDARD, "std::vector<int, std::allocator<int> >::reserve(unsigned long)", "",
		 ""},
		{STANDARD, "void std::vector<int>::_M_realloc_insert<int>(int&&)", "", ""},
		{STANDARD, "Tree* std::__new_allocator<Tree>::allocate(unsigned long)", "", ""},
		{STANDARD, "std::ostream& std::operator<< <char>(std::ostream&, char)", "", ""},
		{STANDARD, "decltype (new T()) std::construct_at<T>(T*)", "", ""},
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
		{STANDARD, "_IO_file_doallocate", "filedoalloc.c", ""},

		{STANDARD, "alloc::raw_vec::RawVec<T,A>::grow_one", "mod.rs", ""},
		{STANDARD, "<alloc::vec::Vec<T,A> as core::clone::Clone>::clone", "mod.rs", ""},
		{STANDARD, "<T as alloc::string::ToString>::to_string", "", ""},
		{STANDARD, "<str>::to_uppercase", "str.rs", ""},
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
		{ALLOCATOR, "<dhat::Alloc as core::alloc::global::GlobalAlloc>::alloc", "lib.rs",
		 ""},
		{LIBRARY, "serde_json::de::from_str", "serde_json-1.0.108/src/de.rs", ""},
		{LIBRARY, "<md_five::Sum as core::clone::Clone>::clone",
		 "/home/me/.cargo/registry/src/index/md-five-0.3.0/src/lib.rs", ""},

		/* By the object. */
		{LIBRARY, "sqlite3_step", "", "/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6"},
		{LIBRARY, "deflateInit_", "", "/usr/local/lib/libz.so.1"},
		{LIBRARY, "deflateInit_", "", "/nix/store/abc-zlib-1.3/lib/libz.so.1"},
		{LIBRARY, "deflateInit_", "", "/home/me/.conan2/p/zlib1/p/lib/libz.so.1"},
		{LIBRARY, "deflateInit_", "", "/home/me/app/vcpkg_installed/x64-linux/lib/libz.so"},
		{LIBRARY, "QString::append(QChar)", "", "/opt/game/lib/libQt5Core.so.5"},
		{PROF_ROLE_SYSTEM_PROGRAM, "Perl_sv_grow", "", "/usr/bin/perl"},
		{PROF_ROLE_SYSTEM_PROGRAM, "serve", "", "/nix/store/abc-app-1.0/bin/app"},
		{LIBRARY, "main", "", "/usr/bin/perl"},
		{PROF_ROLE_UNNAMED_SYSTEM_PROGRAM, "???", "", "/usr/bin/sqlite3"},
		{PROF_ROLE_UNNAMED_USER, "???", "", "/home/me/app"},
		{USER, "serve", "", "/usr/local/bin/app"},
		{USER, "parse", "", "/home/me/build/libparse.so"},
		{USER, "serve", "/home/me/app/serve.c", "/usr/bin/app"},
		{LIBRARY, "g_array_new", "/build/glib2.0-a/glib/garray.c",
		 "/usr/lib/libglib-2.0.so.0"},

		/* By the source's path. */
		{INLINED, "insert", "/usr/include/x86_64-linux-gnu/qt5/QtCore/qmap.h", ""},
		{INLINED, "insert", "/home/me/Qt/6.5.0/gcc_64/include/QtCore/qmap.h", ""},
		{LIBRARY, "YAML::Node::Node()", "/usr/include/yaml-cpp/node/impl.h", ""},
		{LIBRARY, "cv::Mat::Mat(int)", "/usr/include/opencv4/opencv2/core/mat.inl.hpp", ""},
		{LIBRARY, "inflate", "/home/me/app/build/_deps/zlib-src/inflate.c", ""},
		{STANDARD, "enlarge_userbuf", "libio/libio/strops.c", ""},
		{STANDARD, "enlarge_userbuf", "/build/glibc-SzIz7B/glibc-2.31/libio/strops.c", ""},
		{STANDARD, "bytes.growSlice", "/usr/lib/go-1.19/src/bytes/buffer.go", ""},
		{STANDARD, "net/http.newBufioReader", "/home/me/sdk/src/net/http/server.go", ""},
		{STANDARD, "fmt.Sprint", "fmt/print.go", ""},
		{LIBRARY, "example.com/lru.New", "/home/me/go/pkg/mod/example.com/lru@v1.0.0/a.go",
		 ""},
		{USER, "example.com/app/net.Dial", "/home/me/app/net/dial.go", ""},
		{USER, "serve", "/usr/src/app/serve.c", ""},
		{USER, "serve", "/build/serve.c", ""},

		/* xtree gives a function the file of what was inlined into it. */
		{USER, "load(int)", "/usr/include/c++/12/bits/new_allocator.h", ""},
		{USER, "main", "/usr/include/c++/12/bits/new_allocator.h", ""},
		{USER, "Index::add(int)", "/usr/include/x86_64-linux-gnu/qt5/QtCore/qmap.h", ""},
		{USER, "app::load", "/rustc/5980/library/alloc/src/alloc.rs", ""},
		{PROF_ROLE_NAME_ONLY, "sqlite3_step", "", ""},

		/* By base names. */
		{LIBRARY, "QVector<double>::resize(int)", "qvector.h", ""},
		{LIBRARY, "QTextEngine::shape(int) const", "qtextengine.cpp", ""},
		{ALLOCATOR, "QArrayData::allocate(unsigned long)", "qarraydata.cpp", ""},
		{USER, "QRCode::draw()", "qrcode.cc", ""},
		{USER, "Editor::paint(QPainter*)", "qvector.h", ""},
		{INLINED, "operator[]", "qhash.h", ""},
		{LIBRARY, "boost::container::vector<int>::reserve(unsigned long)", "vector.hpp",
		 ""},
		{INLINED, "emplace_back<>", "vector.hpp", ""},
		{INLINED, "EmplaceBack<>", "inlined_vector.h", ""},
		{USER, "Session", "session.h", ""},
		{USER, "operator()", "handlers.h", ""},
		{PROF_ROLE_LIBC_ENTRY, "getdelim", "iogetdelim.c", ""},
		{USER, "getline", "reader.c", ""},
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
