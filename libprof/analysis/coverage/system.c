/* Telling the user's code from what came with the system or the compiler. */
#include "libprof/analysis/coverage/measure.h"

#include <fnmatch.h>

static bool matches_any(const char *path, const char *const *patterns, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (fnmatch(patterns[i], path, 0) == 0)
			return true;
	}
	return false;
}

bool prof_is_system_binary(const char *path)
{
	static const char *const patterns[] = {
		"/lib/*",          "/lib32/*",       "/lib64/*",        "/usr/lib/*",
		"/usr/lib32/*",    "/usr/lib64/*",   "/usr/libexec/*",  "/bin/*",
		"/sbin/*",         "/usr/bin/*",     "/usr/sbin/*",     "/nix/store/*",
		"/gnu/store/*",    "*/vgpreload_*",  "*/libstdc++.so*", "*/libc++.so*",
		"*/libc++abi.so*", "*/libgcc_s.so*", "*/.rustup/*",
	};

	return matches_any(path, patterns, PROF_COUNT(patterns));
}

bool prof_is_system_source(const char *path)
{
	static const char *const patterns[] = {
		"/usr/include/*",  "/usr/local/include/*",
		"/usr/lib/*",      "/usr/lib64/*",
		"/nix/store/*",    "/gnu/store/*",
		"*/include/c++/*", "*/lib/gcc/*",
		"*/lib/clang/*",   "*/sysroot/usr/include/*",
		"*/libgcc/*",      "*/sysdeps/*",
		"/rustc/*",        "/usr/src/rustc-*",
		"/rust/deps/*",    "*/.cargo/registry/*",
		"*/.rustup/*",     "*<built-in>",
		"*<artificial>",
	};

	return matches_any(path, patterns, PROF_COUNT(patterns));
}
