#include "libprof/symbols/system-paths.h"

#include "libprof/base/path.h"
#include "libprof/symbols/words.h"

bool prof_is_system_binary(const char *path)
{
	static const char roots[] =
		"/lib/ /lib32/ /lib64/ /usr/lib/ /usr/lib32/ /usr/lib64/ /usr/libexec/ "
		"/bin/ /sbin/ /usr/bin/ /usr/sbin/ /nix/store/ /gnu/store/ ";
	static const char parts[] =
		"/vgpreload_ /libstdc++.so /libc++.so /libc++abi.so /libgcc_s.so /.rustup/ ";

	return prof_starts_with_listed(prof_span_of(path), roots) ||
	       prof_holds_listed(prof_span_of(path), parts);
}

bool prof_is_system_source(const char *path)
{
	static const char roots[] = "/usr/include/ /usr/local/include/ /usr/lib/ /usr/lib64/ "
				    "/nix/store/ /gnu/store/ /rustc/ /usr/src/rustc- /rust/deps/ ";
	static const char parts[] = "/include/c++/ /lib/gcc/ /lib/clang/ /sysroot/usr/include/ "
				    "/libgcc/ /sysdeps/ /.cargo/registry/ /.rustup/ <built-in> "
				    "<artificial> ";

	return prof_starts_with_listed(prof_span_of(path), roots) ||
	       prof_holds_listed(prof_span_of(path), parts);
}

bool prof_is_standard_binary(const char *path)
{
	static const char names[] = "libc.so libc-2. libpthread. libpthread-2. ld-linux ld-2. "
				    "ld-musl libgcc_s. libstdc++. libc++. libc++abi. libstd- ";

	return prof_starts_with_listed(prof_span_of(prof_path_base(path)), names);
}

/* Debian's build of glibc leaves paths such as "libio/libio/fileops.c". */
static bool is_in_debian_glibc(struct prof_span path)
{
	static const char folders[] =
		"argp assert csu dirent dlfcn elf grp iconv inet intl io libio locale login malloc "
		"misc nptl nscd nss posix pwd resolv rt stdio-common stdlib string time wcsmbs ";
	struct prof_span first = prof_span_field(&path, '/'), second = prof_span_field(&path, '/');

	return prof_span_is(first, "sysdeps") ||
	       (first.size == second.size && memcmp(first.at, second.at, first.size) == 0 &&
		prof_is_listed(first, folders));
}

bool prof_is_standard_source(const char *path)
{
	static const char parts[] =
		"/include/c++/ /libstdc++-v3/ /libcxx/ /libcxxabi/ /glibc- /sysdeps/ /rustc/ "
		"/rust/deps/ /hashbrown- library/alloc/src/ library/core/src/ library/std/src/ ";

	return prof_holds_listed(prof_span_of(path), parts) ||
	       is_in_debian_glibc(prof_span_of(path));
}

/* "serde_json-1.0.108/src/de.rs": the dhat crate keeps only so much of a path into the registry. */
static bool is_in_released_crate(struct prof_span path)
{
	struct prof_span folder = prof_span_field(&path, '/');
	const char *dash = memrchr(folder.at, '-', folder.size);

	return dash && prof_is_digit(dash[1]) && prof_span_starts(path, "src/") &&
	       prof_span_ends(path, ".rs");
}

bool prof_is_package_path(const char *path)
{
	static const char roots[] =
		"/usr/local/lib/ /usr/local/lib64/ /usr/local/go/ /usr/local/cuda /usr/share/ "
		"/usr/src/debug/ /opt/rh/ /opt/conda/ /opt/cuda/ /opt/intel/ /opt/rocm /opt/ros/ "
		"external/ ";
	static const char parts[] =
		"/cargo/registry/ /.cargo/git/ /pkg/mod/ @v0. @v1. /.conan/ /.conan2/ "
		"/vcpkg_installed/ /vcpkg/installed/ /vcpkg/buildtrees/ /_deps/ /opt/spack/ "
		"/.linuxbrew/ /.conda/ /miniconda /anaconda3/ /miniforge /site-packages/ "
		"/node_modules/ "
		"/include/Qt /qtbase/ /libQt /boost/ /libboost_ /absl/ /libabsl_ /Eigen/src/ "
		"/nlohmann/ /libglib-2.0. /libgobject-2.0. ";

	return strchr(path, '/') && (prof_starts_with_listed(prof_span_of(path), roots) ||
				     prof_holds_listed(prof_span_of(path), parts) ||
				     is_in_released_crate(prof_span_of(path)) ||
				     (strstr(path, "/vendor/") &&
				      prof_ends_with_listed(prof_span_of(path), ".go .php .rs ")));
}
