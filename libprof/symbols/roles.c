/*
 * The path of a function's object or source says whose it is. Only where the profile has no path do
 * the lists in known-libraries.c decide.
 */
#include "libprof/symbols/roles.h"

#include "libprof/base/path.h"
#include "libprof/symbols/closures.h"
#include "libprof/symbols/known-libraries.h"
#include "libprof/symbols/label.h"
#include "libprof/symbols/system-paths.h"
#include "libprof/symbols/tokens.h"
#include "libprof/symbols/words.h"

/* Without their leading underscores. */
static const char c_allocators[] =
	"malloc calloc realloc reallocarray reallocf memalign posix_memalign aligned_alloc valloc "
	"pvalloc strdup strndup wcsdup asprintf vasprintf asprintf_chk vasprintf_chk "
	"vasprintf_internal obstack_newchunk obstack_begin obstack_begin_worker "
	"malloc_zone_malloc malloc_zone_calloc malloc_zone_realloc "
	"xmalloc xcalloc xrealloc xzalloc xmallocz xnmalloc xreallocarray x2realloc x2nrealloc "
	"xpalloc ximalloc xmemdup xmemdupz xstrdup xstrndup xasprintf xvasprintf "
	"g_malloc g_malloc0 g_malloc_n g_malloc0_n g_realloc g_realloc_n g_try_malloc "
	"g_try_malloc0 g_try_realloc g_slice_alloc g_slice_alloc0 g_memdup g_memdup2 g_strdup "
	"g_strdup_inline g_strndup g_strdup_printf g_strdup_vprintf g_vasprintf qMalloc qRealloc "
	"qMallocAligned qReallocAligned "
	"CRYPTO_malloc CRYPTO_zalloc CRYPTO_realloc Perl_safesysmalloc Perl_safesyscalloc "
	"Perl_safesysrealloc PyMem_Malloc PyMem_Calloc PyMem_Realloc PyMem_RawMalloc "
	"PyMem_RawCalloc PyMem_RawRealloc PyObject_Malloc PyObject_Calloc PyObject_Realloc "
	"jv_mem_alloc jv_mem_calloc jv_mem_realloc zmalloc zcalloc zrealloc "
	"mallocx rallocx imalloc "
	"tc_malloc tc_calloc tc_realloc tc_memalign tc_posix_memalign tc_new tc_newarray "
	"rust_alloc rust_alloc_zeroed rust_realloc rdl_alloc rdl_alloc_zeroed rdl_realloc "
	"rg_alloc rg_alloc_zeroed rg_realloc "
	"Znwm Znam Znwj Znaj libcpp_allocate libcpp_operator_new "
	/* What --pages-as-heap sees beneath those. */
	"mmap mmap64 mremap brk sbrk glibc_morecore default_morecore sysmalloc sysmalloc_mmap "
	"sysmalloc_mmap_fallback int_malloc int_realloc int_memalign mid_memalign mremap_chunk "
	"malloc_hook_ini tcache_init arena_get2 int_new_arena new_heap alloc_new_heap ";

static const char allocator_prefixes[] =
	"je_malloc je_calloc je_realloc je_rallocx je_posix_memalign je_aligned_alloc je_prof_ "
	"_rjem_ "
	"tcmalloc:: MallocHook:: __rustc::__r runtime.malloc runtime.newobject runtime.newarray "
	"runtime.makeslice runtime.growslice runtime.makemap runtime.makechan runtime.mapassign "
	"runtime.hashGrow runtime.makeBucketArray runtime.(*hmap). runtime.rawstring "
	"runtime.rawbyteslice runtime.concatstring runtime.slicebytetostring "
	"runtime.stringtoslicebyte runtime.convT internal/runtime/maps. "
	"QArrayData:: QListData:: QHashData:: QMapData:: QMapDataBase:: QVectorData:: "
	"sqlite3Malloc sqlite3Realloc sqlite3MemMalloc sqlite3MemRealloc sqlite3DbMalloc "
	"sqlite3DbRealloc sqlite3PageMalloc sqlite3_malloc sqlite3_realloc ";

/* jemalloc's operator new jumps to these, and so leaves no frame of its own. */
static const char jemalloc_new_functions[] =
	"fallback_impl<false> fallback_impl<true> newImpl<false> newImpl<true> ";

static const char allocator_objects[] = "vgpreload_ libtcmalloc libjemalloc libmimalloc ";

static const char startup_functions[] =
	"call_init dl_init dl_start_user start start_main start_main_impl start_call_main "
	"start_thread clone clone3 ";

static bool is_allocator(const struct prof_name *name, const char *file, const char *object)
{
	struct prof_span symbol = prof_span_of(name->prefix.at);

	return prof_is_listed(prof_c_name(name), c_allocators) ||
	       prof_span_starts(symbol, "operator new") ||
	       (!name->scope.size && prof_is_listed(name->own, jemalloc_new_functions)) ||
	       prof_starts_with_listed(symbol, allocator_prefixes) ||
	       prof_span_ends(name->scope, "::GlobalAlloc>::") ||
	       prof_starts_with_listed(prof_span_of(prof_path_base(object)), allocator_objects) ||
	       strcmp(prof_path_base(file), "vg_replace_malloc.c") == 0;
}

static bool is_startup(const struct prof_name *name, const char *file, const char *object)
{
	struct prof_span symbol = prof_span_of(name->prefix.at);

	if (prof_span_is(symbol, "(below main)") ||
	    prof_is_listed(symbol, "runtime.main runtime.goexit "))
		return true;
	/* Without debug information, this is all that shows of a Rust thread's inlined closure. */
	if (!*file && prof_span_is(name->own, "__rust_begin_short_backtrace"))
		return true;
	return prof_is_listed(prof_c_name(name), startup_functions) &&
	       (*symbol.at == '_' || prof_is_standard_binary(object) ||
		prof_ends_with_listed(prof_span_of(file), "dl-init.c pthread_create.c .S "));
}

/* The first word that is followed by "::": the namespace or crate, or else the class. */
static struct prof_span outermost_scope(struct prof_span scope)
{
	const char *end = prof_span_find(scope, "::"), *start;

	if (!end)
		return (struct prof_span){scope.at, 0};
	if (prof_is_word_byte(*scope.at))
		for (end = scope.at; prof_is_word_byte(*end);)
			end++;
	for (start = end; start > scope.at && prof_is_word_byte(start[-1]);)
		start--;
	return prof_span_between(start, end);
}

static bool starts_folded(const char *text, struct prof_span word)
{
	for (size_t i = 0; i < word.size; i++) {
		if ((text[i] == '-' ? '_' | 0x20 : text[i] | 0x20) != (word.at[i] | 0x20) ||
		    !text[i])
			return false;
	}
	return true;
}

/* Whether a part of @path is named after the scope, as in "/usr/include/yaml-cpp/" for YAML::. */
static bool path_names_scope(const char *path, const struct prof_name *name)
{
	struct prof_span word = outermost_scope(name->scope);

	for (const char *part = path; word.size && part; part = strchr(part + 1, '/')) {
		struct prof_span rest = prof_span_of(part + (*part == '/'));

		if (starts_folded(rest.at, word) ||
		    ((prof_span_skip(&rest, "lib") || prof_span_skip(&rest, "open")) &&
		     starts_folded(rest.at, word)))
			return true;
	}
	return false;
}

/*
 * Where inlined frames are not listed, as in xtree's call graphs, the user's function has the file
 * of whatever was inlined into it. So in a header, or in Rust, a symbol must agree with the path.
 */
static enum prof_role role_in_library_source(const struct prof_name *name, const char *file)
{
	struct prof_span path = prof_span_of(file);
	bool is_standard = prof_is_standard_source(file);
	enum prof_role by_scope = prof_role_by_scope(name, file);

	if (by_scope != PROF_ROLE_USER)
		return by_scope;
	if (strchr(prof_path_base(file), '.') &&
	    !prof_ends_with_listed(path, ".h .hh .hpp .hxx .inl .ipp .tcc .rs "))
		return is_standard ? PROF_ROLE_STANDARD_LIBRARY : PROF_ROLE_LIBRARY;
	if (prof_name_is_bare(name))
		return prof_span_is(name->own, "main") ? PROF_ROLE_USER : PROF_ROLE_INLINED_LIBRARY;
	if (!is_standard && (path_names_scope(file, name) ||
			     (!name->scope.size && prof_span_starts(name->own, "operator"))))
		return PROF_ROLE_LIBRARY;
	return PROF_ROLE_USER;
}

/* PROF_ROLE_USER if the object is not the system's or a package's. */
static enum prof_role role_by_object(const char *name, const char *object)
{
	if (prof_is_standard_binary(object))
		return PROF_ROLE_STANDARD_LIBRARY;
	if (!prof_is_system_binary(object) && !prof_is_package_path(object))
		return PROF_ROLE_USER;
	/* Even a stripped program may name its main(), which says nothing of what allocates. */
	return strstr(prof_path_base(object), ".so") || strcmp(name, "main") == 0
		       ? PROF_ROLE_LIBRARY
		       : PROF_ROLE_SYSTEM_PROGRAM;
}

static enum prof_role role_of_named(const struct prof_name *name, const char *file,
				    const char *object)
{
	if (prof_is_standard_source(file) || prof_is_system_source(file) ||
	    prof_is_package_path(file))
		return role_in_library_source(name, file);
	/* What was built here is the user's wherever installed. Distributions build in these. */
	if (*file == '/' && !prof_starts_with_listed(prof_span_of(file), "/build/ /builddir/ "))
		return prof_span_ends(prof_span_of(file), ".go") ? prof_role_by_scope(name, file)
								 : PROF_ROLE_USER;

	enum prof_role by_scope = prof_role_by_scope(name, file);
	enum prof_role by_object = role_by_object(name->prefix.at, object);

	if (by_scope != PROF_ROLE_USER || by_object != PROF_ROLE_USER)
		return PROF_MIN(by_scope, by_object);
	return *file || !*object ? prof_role_by_base_name(name, file) : PROF_ROLE_USER;
}

enum prof_role prof_role_of(const char *name, const char *file, const char *object)
{
	struct prof_name parts = prof_name_parse(name);

	if (is_allocator(&parts, file, object))
		return PROF_ROLE_ALLOCATOR;
	if (is_startup(&parts, file, object))
		return PROF_ROLE_STARTUP;

	enum prof_role role = role_of_named(&parts, file, object);

	/* The function that it was inlined into says more, if there is any doubt. */
	if (role != PROF_ROLE_USER && strcmp(name, PROF_UNKNOWN_INLINED) == 0)
		return PROF_ROLE_INLINED_LIBRARY;
	if (prof_is_unnamed(name, object)) {
		if (role == PROF_ROLE_SYSTEM_PROGRAM)
			return PROF_ROLE_UNNAMED_SYSTEM_PROGRAM;
		return prof_role_is_users(role) && (*file || *object) ? PROF_ROLE_UNNAMED_USER
								      : PROF_ROLE_UNNAMED_LIBRARY;
	}
	return role == PROF_ROLE_USER && !*file && !*object ? PROF_ROLE_NAME_ONLY : role;
}
