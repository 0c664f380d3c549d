#include "libprof/symbols/known-libraries.h"

#include "libprof/base/path.h"
#include "libprof/symbols/words.h"

static const char cpp_scopes[] = "std:: __gnu_cxx:: __cxxabiv1:: ";
static const char cpp_package_scopes[] =
	"boost:: absl:: Eigen:: fmt::v folly:: google::protobuf:: nlohmann:: tbb:: Qt:: "
	"QtPrivate:: QtConcurrent:: QtSharedPointer:: QtMetaTypePrivate:: ";

static const char rust_scopes[] = "alloc:: core:: std:: hashbrown:: ";
static const char rust_package_scopes[] =
	"bytes:: crossbeam_channel:: indexmap:: rayon:: rayon_core:: regex:: regex_automata:: "
	"serde:: serde_core:: serde_json:: smallvec:: tokio:: ";

/* Go keeps these first elements of a package's path for its standard library. */
static const char go_packages[] =
	"archive bufio bytes compress container context crypto database debug embed encoding "
	"errors expvar flag fmt go hash html image index internal io iter log maps math mime net "
	"os path reflect regexp runtime slices sort strconv strings sync syscall testing text time "
	"unicode unique vendor ";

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
	"type_traits unordered_map unordered_set utility valarray variant vector algorithm mutex "
	"numeric stdio.h stdio2.h stdlib.h string_fortified.h ";

/* Those by which programs enter the containers of Qt, Boost, Abseil and GLib. */
static const char package_headers[] =
	"qarraydata.h qarraydataops.h qarraydatapointer.h qbytearray.h qcache.h qcontiguouscache.h "
	"qhash.h qlinkedlist.h qlist.h qmap.h qobject.h qobjectdefs_impl.h qqueue.h qset.h "
	"qshareddata.h qsharedpointer_impl.h qstack.h qstring.h qstringbuilder.h qstringlist.h "
	"qvariant.h qvarlengtharray.h qvector.h "
	"adjacency_list.hpp any.hpp deque.hpp devector.hpp dynamic_bitset.hpp flat_map.hpp "
	"flat_set.hpp flat_tree.hpp function_base.hpp function_template.hpp lexical_cast.hpp "
	"list.hpp make_shared_array.hpp make_shared_object.hpp map.hpp multi_array.hpp "
	"multi_index_container.hpp new_allocator.hpp set.hpp shared_count.hpp shared_ptr.hpp "
	"slist.hpp small_vector.hpp stable_vector.hpp string.hpp unordered_flat_map.hpp "
	"unordered_flat_set.hpp unordered_map.hpp unordered_set.hpp vector.hpp "
	"associative_container_adaptor.hpp container_adaptor.hpp hashed_index.hpp "
	"ord_index_impl.hpp random_access_index.hpp sequenced_index.hpp "
	"btree.h btree_container.h container_memory.h fixed_array.h flat_hash_map.h "
	"flat_hash_set.h hash_policy_traits.h inlined_vector.h node_hash_map.h node_hash_set.h "
	"raw_hash_map.h raw_hash_set.h str_cat.h str_format.h str_join.h str_join_internal.h "
	"gstring.h gstrfuncs.h ";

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
	"to_string to_vec with_capacity or_default or_insert or_insert_with "
	"get_or_insert_with resize_with ";

/* Programs do not enter the library by these, or may well have files of the same names. */
static const char rust_inner_files[] =
	"accum.rs backtrace.rs buffer.rs builders.rs bufreader.rs bufwriter.rs c_str.rs cell.rs "
	"chain.rs clone.rs cloned.rs collect.rs copied.rs enumerate.rs filter.rs filter_map.rs "
	"flatten.rs float.rs fs.rs impls.rs in_place_collect.rs into_iter.rs lazy_lock.rs "
	"lifecycle.rs linewriter.rs macros.rs once.rs once_lock.rs os_str.rs panic.rs panicking.rs "
	"path.rs range.rs rt.rs stack_overflow.rs stdio.rs take.rs unwind_safe.rs zip.rs ";

static const char hashbrown_files[] = "src/raw/ src/map.rs src/set.rs src/rustc_entry.rs ";

/* Functions of glibc that allocate and call nothing back. Each is in a file named after it. */
static const char libc_entries[] =
	"backtrace fdopen fgets fopen fopen64 fprintf fputc fputs fread fscanf fseek fseeko fwrite "
	"getaddrinfo getc getcwd getdelim getifaddrs getline getnameinfo glob gmtime iconv_open "
	"localtime mktime newlocale opendir popen printf putc putchar puts realpath "
	"regcomp regexec scanf setenv setlocale strerror strftime tzset ";

static const char libc_prefixes[] =
	"_IO_ _dl_ _nl_ _nss_ __GI_ __libc_ __nss_ __gconv __pthread_ __cxa_ __tz __fopen "
	"__vfprintf __vfscanf __run_exit __alloc_dir ";

static const char libc_files[] =
	"allocatestack.c cxa_atexit.c dlerror.c dlopen.c fileops.c genops.c memstream.c "
	"msort.c opendir.c "
	"pthread_create.c pthread_once.c rtld-malloc.h rtld.c tsearch.c tzfile.c tzset.c "
	"vg_preloaded.c vg_replace_strmem.c ";

static const char glib_files[] =
	"garray.c gbytes.c gclosure.c gdataset.c ghash.c glist.c gmain.c gmem.c gobject.c gquark.c "
	"gqueue.c gsequence.c gsignal.c gslice.c gslist.c gstrfuncs.c gstring.c gthread.c gtree.c "
	"gtype.c gvariant.c ";

static bool is_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c)
{
	return c >= 'a' && c <= 'z';
}

struct prof_span prof_c_name(const struct prof_name *name)
{
	struct prof_span whole = prof_span_between(name->prefix.at, name->arguments.at);
	struct prof_span plain = prof_span_field(&whole, '@');

	while (prof_span_skip(&plain, "_") || prof_span_skip(&plain, "GI_") ||
	       prof_span_skip(&plain, "libc_"))
		;
	return plain;
}

bool prof_name_is_bare(const struct prof_name *name)
{
	return !name->prefix.size && !name->scope.size && !name->arguments.size;
}

/* "alloc::vec::from_elem", or "<Type as Trait>::method" where the type is not the user's. */
static bool is_of_crates(struct prof_span name, const char *crates)
{
	bool has_type = prof_span_skip(&name, "<");

	while (has_type && (prof_span_skip(&name, "&") || prof_span_skip(&name, "mut ")))
		;
	if (prof_starts_with_listed(name, crates))
		return true;
	if (!has_type)
		return false;

	struct prof_span type = {name.at, strcspn(name.at, " >")};
	struct prof_span rest = prof_span_of(prof_span_end(type));

	if (prof_span_find(type, "::"))
		return false;
	return !prof_span_skip(&rest, " as ") || prof_starts_with_listed(rest, crates);
}

/* "QString::append", but not "QRCode::draw"; and "qHash" or "qt_metacall". */
static bool is_named_as_by_qt(const struct prof_name *name)
{
	const char *start = name->scope.at;

	if (name->scope.size)
		return start[0] == 'Q' && is_upper(start[1]) && is_lower(start[2]);
	return start[0] == 'q' && (is_upper(start[1]) || strncmp(start, "qt_", 3) == 0);
}

/* All of Qt's files begin with a q, which English follows with a u. */
static bool may_be_file_of_qt(struct prof_span file)
{
	prof_span_skip(&file, "moc_");
	return prof_span_starts(file, "q") && !prof_span_starts(file, "qu");
}

enum prof_role prof_role_by_scope(const struct prof_name *name, const char *file)
{
	struct prof_span symbol = prof_span_of(name->prefix.at), path = prof_span_of(file);

	if (prof_span_is(name->scope, "php::"))
		return PROF_ROLE_STANDARD_LIBRARY;
	if (prof_span_ends(path, ".go"))
		return prof_is_listed((struct prof_span){symbol.at, strcspn(symbol.at, "./")},
				      go_packages)
			       ? PROF_ROLE_STANDARD_LIBRARY
			       : PROF_ROLE_USER;
	if (prof_span_ends(path, ".rs") || (!path.size && !name->arguments.size)) {
		if (is_of_crates(symbol, rust_scopes))
			return PROF_ROLE_STANDARD_LIBRARY;
		if (is_of_crates(symbol, rust_package_scopes))
			return PROF_ROLE_LIBRARY;
	}
	/* Not by the return type: a user's function may well return a std::string. */
	if (prof_starts_with_listed(name->scope, cpp_scopes))
		return PROF_ROLE_STANDARD_LIBRARY;
	if (prof_starts_with_listed(name->scope, cpp_package_scopes))
		return PROF_ROLE_LIBRARY;
	if (is_named_as_by_qt(name) &&
	    (!path.size || prof_span_starts(prof_span_of(prof_path_base(file)), "q") ||
	     may_be_file_of_qt(path) ||
	     prof_is_listed(prof_span_of(prof_path_base(file)), cpp_headers)))
		return PROF_ROLE_LIBRARY;
	return PROF_ROLE_USER;
}

/* Of an inlined Rust function, whose name is such as "push<u8>". */
static enum prof_role role_in_rust_file(const char *name, struct prof_span file)
{
	struct prof_span method = {name, strcspn(name, "<")};
	bool is_generic = name[method.size] == '<', in_mod = prof_span_is(file, "mod.rs");

	if (prof_span_find(method, "::") || !method.size)
		return PROF_ROLE_USER;
	if (prof_starts_with_listed(file, hashbrown_files) ||
	    prof_is_listed(file, rust_inner_files))
		return PROF_ROLE_DOUBTFUL;
	if (prof_span_is(file, "raw_vec.rs") || prof_span_starts(file, "spec_"))
		return PROF_ROLE_INLINED_LIBRARY;
	if (!prof_is_listed(file, rust_files) || (in_mod && name[0] == '{'))
		return PROF_ROLE_USER;
	/* The collections in the library's mod.rs files are all generic. */
	if (prof_span_ends(prof_span_of(name), "alloc::alloc::Global>") ||
	    (prof_is_listed(method, rust_methods) && (is_generic || !in_mod)) ||
	    (prof_span_is(method, "new") && is_generic &&
	     prof_is_listed(file, "boxed.rs rc.rs sync.rs ")))
		return PROF_ROLE_INLINED_LIBRARY;
	return PROF_ROLE_DOUBTFUL;
}

static enum prof_role role_in_header(struct prof_span name, struct prof_span file)
{
	if ((prof_span_starts(file, "stl_") && prof_span_ends(file, ".h")) ||
	    (prof_span_starts(file, "__") && !memchr(file.at, '.', file.size)) ||
	    prof_is_listed(file, cpp_headers) || prof_is_listed(file, package_headers))
		return PROF_ROLE_INLINED_LIBRARY;
	if (prof_is_listed(file, cpp_inner_headers) || prof_ends_with_listed(file, ".tcc .ipp "))
		return PROF_ROLE_DOUBTFUL;
	/*
	 * No list has all of a library's inner headers. But what a template calls of the user's is
	 * a constructor or a function object, and seldom has a name in lower case.
	 */
	if (prof_ends_with_listed(file, ".h .hpp ") && !prof_span_starts(name, "operator()") &&
	    !is_upper(*name.at))
		return PROF_ROLE_DOUBTFUL;
	return PROF_ROLE_USER;
}

static enum prof_role role_in_c_file(const struct prof_name *name, struct prof_span file)
{
	struct prof_span plain = prof_c_name(name);

	if (prof_span_starts(file, "getXX") ||
	    (prof_is_listed(plain, libc_entries) &&
	     (!file.size || memmem(file.at, file.size, plain.at, plain.size))))
		return PROF_ROLE_LIBC_ENTRY;
	if (prof_starts_with_listed(name->own, libc_prefixes) || prof_is_listed(file, libc_files) ||
	    prof_starts_with_listed(file, "dl- nss_ gconv vfprintf- ") ||
	    prof_span_find(name->suffixes, "@GLIBC_"))
		return PROF_ROLE_STANDARD_LIBRARY;
	/* Qt holds a copy of HarfBuzz, which would pass for a callback of the user's. */
	if (prof_starts_with_listed(file, "harfbuzz- hb- "))
		return PROF_ROLE_DOUBTFUL;
	if (prof_is_listed(file, glib_files))
		return prof_span_starts(name->own, "g_") ? PROF_ROLE_LIBRARY : PROF_ROLE_DOUBTFUL;
	return PROF_ROLE_USER;
}

enum prof_role prof_role_by_base_name(const struct prof_name *name, const char *file)
{
	struct prof_span path = prof_span_of(file), base = prof_span_of(prof_path_base(file));

	if (prof_span_ends(path, ".rs"))
		return role_in_rust_file(name->prefix.at, path);
	/* Where Valgrind lists no inlined frames, a symbol has the file of what was inlined. */
	if (!prof_name_is_bare(name)) {
		if (!name->scope.size && prof_span_starts(name->own, "operator") &&
		    prof_is_listed(base, package_headers))
			return PROF_ROLE_LIBRARY;
		return may_be_file_of_qt(path) && prof_span_ends(path, ".cpp") ? PROF_ROLE_DOUBTFUL
									       : PROF_ROLE_USER;
	}

	enum prof_role role = role_in_c_file(name, base);

	prof_span_skip(&path, "bits/");
	return role != PROF_ROLE_USER || path.size != base.size ? role
								: role_in_header(name->own, base);
}
