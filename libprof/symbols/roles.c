/*
 * A function's own symbol says best whose it is. But an inlined frame has a bare name, and Massif
 * gives only the base name of its file, so the standard libraries are also known by their files.
 */
#include "libprof/symbols/roles.h"

#include "libprof/base/path.h"
#include "libprof/symbols/name.h"

/* Each list is of words with a space after each. C names are without their leading underscores. */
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
	"CRYPTO_malloc CRYPTO_zalloc CRYPTO_realloc Perl_safesysmalloc Perl_safesyscalloc "
	"Perl_safesysrealloc PyMem_Malloc PyMem_Calloc PyMem_Realloc PyMem_RawMalloc "
	"PyMem_RawCalloc PyMem_RawRealloc PyObject_Malloc PyObject_Calloc PyObject_Realloc "
	"sqlite3MemMalloc sqlite3MemRealloc sqlite3Malloc sqlite3Realloc "
	"jv_mem_alloc jv_mem_calloc jv_mem_realloc zmalloc zcalloc zrealloc "
	"tc_malloc tc_calloc tc_realloc tc_memalign tc_posix_memalign tc_new tc_newarray "
	"rust_alloc rust_alloc_zeroed rust_realloc rdl_alloc rdl_alloc_zeroed rdl_realloc "
	"Znwm Znam Znwj Znaj libcpp_allocate libcpp_operator_new "
	/* What --pages-as-heap sees beneath those. */
	"mmap mmap64 mremap brk sbrk glibc_morecore default_morecore sysmalloc sysmalloc_mmap "
	"sysmalloc_mmap_fallback int_malloc int_realloc int_memalign mid_memalign mremap_chunk "
	"malloc_hook_ini tcache_init arena_get2 int_new_arena new_heap alloc_new_heap ";

static const char allocator_prefixes[] =
	"tcmalloc:: MallocHook:: __rustc::__r runtime.malloc runtime.newobject runtime.newarray "
	"runtime.makeslice runtime.growslice runtime.makemap runtime.makechan runtime.mapassign "
	"runtime.hashGrow runtime.makeBucketArray runtime.(*hmap). runtime.rawstring "
	"runtime.rawbyteslice runtime.concatstring runtime.slicebytetostring "
	"runtime.stringtoslicebyte runtime.convT internal/runtime/maps. ";

static const char allocator_objects[] = "vgpreload_ libtcmalloc libjemalloc libmimalloc ";
static const char library_objects[] = "libstdc++. libc++. libc++abi. libstd- ";

static const char startup_functions[] =
	"call_init dl_init start start_main start_call_main start_thread clone clone3 ";

static const char cpp_scopes[] = "std:: __gnu_cxx:: __cxxabiv1:: ";
static const char rust_scopes[] = "alloc:: core:: std:: hashbrown:: ";

static const char library_folders[] =
	"/include/c++/ /libstdc++-v3/ /libcxx/ /rustc/ /rust/deps/ /hashbrown- library/alloc/src/ "
	"library/core/src/ library/std/src/ ";

/* Besides stl_*.h, and libc++'s __tree and the like. */
static const char cpp_headers[] =
	"new_allocator.h alloc_traits.h allocator_traits.h allocated_ptr.h basic_string.h "
	"basic_string.tcc cow_string.h string_conversions.h vector.tcc deque.tcc list.tcc "
	"forward_list.h forward_list.tcc hashtable_policy.h unordered_map.h unordered_set.h "
	"shared_ptr.h shared_ptr_base.h unique_ptr.h std_function.h std_thread.h sstream.tcc "
	"ostream.tcc istream.tcc fstream.tcc streambuf.tcc ostream_insert.h fs_path.h "
	"ranges_algo.h ranges_algobase.h ranges_uninitialized.h uses_allocator.h "
	"any array deque format forward_list fstream functional future iostream istream list map "
	"memory new optional ostream queue regex set sstream stack streambuf string thread tuple "
	"unordered_map unordered_set utility valarray variant vector ";

/* Names that a program's own headers may well have too. */
static const char cpp_inner_headers[] =
	"allocator.h allocate.h allocate_at_least.h construct_at.h hashtable.h invoke.h move.h "
	"function.h uninitialized_algorithms.h regex.h regex_automaton.h regex_compiler.h "
	"regex_executor.h regex_scanner.h basic_ios.h locale_facets.h locale_conv.h fs_dir.h "
	"fs_ops.h random.h predefined_ops.h node_handle.h refwrap.h move_only_function.h "
	"mofunc_impl.h valarray_array.h ";

static const char rust_files[] =
	"alloc.rs borrow.rs boxed.rs convert.rs entry.rs fmt.rs function.rs iterator.rs map.rs "
	"mem.rs mod.rs node.rs num.rs option.rs rc.rs result.rs set.rs slice.rs str.rs string.rs "
	"sync.rs unix.rs vec.rs ";

/* The methods in those files by which programs enter the library. */
static const char rust_methods[] =
	"alloc alloc_zeroed append clone collect entry exchange_malloc extend extend_from_slice "
	"format from from_elem from_iter insert into into_boxed_slice into_owned map_or_else push "
	"push_back push_front push_str realloc repeat reserve reserve_exact resize to_owned "
	"to_string to_vec with_capacity ";

/* Programs do not enter the library by these, or may well have files of the same names. */
static const char rust_inner_files[] =
	"accum.rs buffer.rs builders.rs bufreader.rs bufwriter.rs c_str.rs cell.rs chain.rs "
	"clone.rs "
	"cloned.rs collect.rs copied.rs enumerate.rs filter.rs filter_map.rs flatten.rs float.rs "
	"fs.rs impls.rs in_place_collect.rs into_iter.rs lazy_lock.rs linewriter.rs macros.rs "
	"once.rs "
	"once_lock.rs os_str.rs path.rs range.rs rt.rs stdio.rs take.rs zip.rs ";

static const char hashbrown_files[] = "src/raw/ src/map.rs src/set.rs src/rustc_entry.rs ";

static bool is_listed(struct prof_span word, const char *list)
{
	const char *end = list + strlen(list);

	if (!word.size || memchr(word.at, ' ', word.size))
		return false;
	for (const char *at = list; (at = memmem(at, (size_t)(end - at), word.at, word.size));
	     at++) {
		if ((at == list || at[-1] == ' ') && at[word.size] == ' ')
			return true;
	}
	return false;
}

typedef bool fits_fn(struct prof_span text, struct prof_span word);

static bool starts_with(struct prof_span text, struct prof_span word)
{
	return text.size >= word.size && memcmp(text.at, word.at, word.size) == 0;
}

static bool holds(struct prof_span text, struct prof_span word)
{
	return memmem(text.at, text.size, word.at, word.size) != NULL;
}

static bool any_word(struct prof_span text, fits_fn *fits, const char *list)
{
	for (const char *end; (end = strchr(list, ' ')); list = end + 1) {
		if (fits(text, prof_span_between(list, end)))
			return true;
	}
	return false;
}

/* "malloc" for "__GI___libc_malloc", "malloc@@GLIBC_2.2.5" and "malloc.part.0". */
static struct prof_span c_name(const struct prof_name *name)
{
	struct prof_span whole = prof_span_between(name->prefix.at, name->arguments.at);
	struct prof_span plain = prof_span_field(&whole, '@');

	while (prof_span_skip(&plain, "_") || prof_span_skip(&plain, "GI_") ||
	       prof_span_skip(&plain, "libc_"))
		;
	return plain;
}

/* "alloc::vec::from_elem", or "<Type as Trait>::method" where the type is not the user's. */
static bool is_rust_library(struct prof_span name)
{
	bool has_type = prof_span_skip(&name, "<");

	while (has_type && (prof_span_skip(&name, "&") || prof_span_skip(&name, "mut ")))
		;
	if (any_word(name, starts_with, rust_scopes))
		return true;
	if (!has_type)
		return false;

	struct prof_span type = {name.at, strcspn(name.at, " >")};
	struct prof_span rest = prof_span_of(prof_span_end(type));

	if (prof_span_find(type, "::"))
		return false;
	return !prof_span_skip(&rest, " as ") || any_word(rest, starts_with, rust_scopes);
}

/* Of an inlined Rust function, whose name is such as "push<u8>". */
static enum prof_role role_in_rust_file(const char *name, struct prof_span file)
{
	struct prof_span method = {name, strcspn(name, "<")};
	bool is_generic = name[method.size] == '<', in_mod = prof_span_is(file, "mod.rs");

	if (prof_span_find(method, "::") || !method.size)
		return PROF_ROLE_USER;
	if (any_word(file, starts_with, hashbrown_files) || is_listed(file, rust_inner_files))
		return PROF_ROLE_DOUBTFUL;
	if (prof_span_is(file, "raw_vec.rs") || prof_span_starts(file, "spec_"))
		return PROF_ROLE_INLINED_LIBRARY;
	if (!is_listed(file, rust_files) || (in_mod && name[0] == '{'))
		return PROF_ROLE_USER;
	/* The collections in the library's mod.rs files are all generic. */
	if (prof_span_ends(prof_span_of(name), "alloc::alloc::Global>") ||
	    (is_listed(method, rust_methods) && (is_generic || !in_mod)) ||
	    (prof_span_is(method, "new") && is_generic &&
	     is_listed(file, "boxed.rs rc.rs sync.rs ")))
		return PROF_ROLE_INLINED_LIBRARY;
	return PROF_ROLE_DOUBTFUL;
}

/* Such as "_M_insert": the language keeps these names for its library. */
static bool is_reserved(const char *name)
{
	return name[0] == '_' && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z'));
}

static enum prof_role role_in_header(const char *name, struct prof_span file)
{
	prof_span_skip(&file, "bits/");
	if (memchr(file.at, '/', file.size))
		return PROF_ROLE_USER;
	if ((prof_span_starts(file, "stl_") && prof_span_ends(file, ".h")) ||
	    (prof_span_starts(file, "__") && !memchr(file.at, '.', file.size)) ||
	    is_listed(file, cpp_headers))
		return PROF_ROLE_INLINED_LIBRARY;
	if (is_listed(file, cpp_inner_headers) || prof_span_ends(file, ".tcc") ||
	    (is_reserved(name) && prof_span_ends(file, ".h")))
		return PROF_ROLE_DOUBTFUL;
	return PROF_ROLE_USER;
}

enum prof_role prof_role_of(const char *name, const char *file, const char *object)
{
	struct prof_name parts = prof_name_parse(name);
	struct prof_span symbol = prof_span_of(name), path = prof_span_of(file);
	struct prof_span library = prof_span_of(prof_path_base(object)), plain = c_name(&parts);
	bool in_rust_file = prof_span_ends(path, ".rs"), has_parameters = parts.arguments.size;

	if (is_listed(plain, c_allocators) || prof_span_starts(symbol, "operator new") ||
	    any_word(symbol, starts_with, allocator_prefixes) ||
	    any_word(library, starts_with, allocator_objects) ||
	    strcmp(prof_path_base(file), "vg_replace_malloc.c") == 0)
		return PROF_ROLE_ALLOCATOR;
	if (prof_span_is(symbol, "(below main)") ||
	    (is_listed(plain, startup_functions) &&
	     (name[0] == '_' || strstr(file, "dl-init.c") || strstr(file, "pthread_create.c") ||
	      prof_span_ends(path, ".S"))))
		return PROF_ROLE_STARTUP;
	if (any_word(library, starts_with, library_objects))
		return prof_span_is(symbol, PROF_UNKNOWN_NAME) || prof_span_starts(symbol, "0x")
			       ? PROF_ROLE_UNNAMED_LIBRARY
			       : PROF_ROLE_LIBRARY;
	/* Not by the return type: a user's function may well return a std::string. */
	if (any_word(parts.scope, starts_with, cpp_scopes) ||
	    ((in_rust_file || (!path.size && !has_parameters)) && is_rust_library(symbol)))
		return PROF_ROLE_LIBRARY;
	if (any_word(path, holds, library_folders))
		return PROF_ROLE_INLINED_LIBRARY;
	if (in_rust_file)
		return role_in_rust_file(name, path);
	/* Only what is inlined lacks a symbol to go by. */
	return has_parameters && !prof_span_starts(symbol, "operator()")
		       ? PROF_ROLE_USER
		       : role_in_header(name, path);
}
