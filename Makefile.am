ACLOCAL_AMFLAGS = -I build-aux/m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir) -I$(srcdir)/libprof/include $(DEPS_CFLAGS)
WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wno-trigraphs
AM_CFLAGS = -std=gnu11 -fvisibility=hidden $(WARNINGS) $(WERROR)

pkginclude_HEADERS = \
	libprof/include/libprof/analysis.h \
	libprof/include/libprof/builder.h \
	libprof/include/libprof/common.h \
	libprof/include/libprof/draw.h \
	libprof/include/libprof/io.h \
	libprof/include/libprof/libprof.h \
	libprof/include/libprof/options.h \
	libprof/include/libprof/profile.h \
	libprof/include/libprof/table.h
pkgconfig_DATA = libprof.pc

# The unit tests reach private functions through this archive.
noinst_LTLIBRARIES = libprof-objects.la
libprof_objects_la_SOURCES = $(library_sources)
libprof_objects_la_LIBADD = $(DEPS_LIBS)

lib_LTLIBRARIES = libprof.la
libprof_la_SOURCES =
libprof_la_LIBADD = libprof-objects.la
libprof_la_LDFLAGS = -version-info 1:0:0 -Wl,--version-script=$(srcdir)/libprof/libprof.sym
EXTRA_libprof_la_DEPENDENCIES = libprof/libprof.sym

# proftool holds its own copy of the library, so it runs from any prefix and from the build folder.
bin_PROGRAMS = proftool
proftool_SOURCES = cmd/main.c $(command_sources)
proftool_LDADD = libprof-objects.la

# The manual page and the completions come from the same tables as the flags. This program links
# with the shared library, which shows that the commands use nothing but its exports.
noinst_PROGRAMS = write-manual
write_manual_SOURCES = $(command_sources) \
	cmd/manual/completion.c \
	cmd/manual/main.c \
	cmd/manual/man-page.c \
	cmd/manual/manual.h
write_manual_LDADD = libprof.la

man_MANS = proftool.1
dist_man_MANS = docs/libprof.3
bashcompletiondir = $(datadir)/bash-completion/completions
bashcompletion_DATA = completions/proftool
zshcompletiondir = $(datadir)/zsh/site-functions
zshcompletion_DATA = completions/_proftool

proftool.1: write-manual$(EXEEXT)
	$(AM_V_GEN)./write-manual man >$@.new && mv $@.new $@
completions/proftool: write-manual$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completions && ./write-manual bash >$@.new && mv $@.new $@
completions/_proftool: write-manual$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completions && ./write-manual zsh >$@.new && mv $@.new $@

LDADD = libprof-objects.la $(CMOCKA_LIBS)
if HAVE_CMOCKA
check_PROGRAMS = $(unit_tests)
endif

tests_unit_out_of_memory_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc \
	-Wl,--wrap=reallocarray,--wrap=strdup,--wrap=strndup

# Built on demand, by tests/fuzz/run.
EXTRA_PROGRAMS = tests/fuzz/target
tests_fuzz_target_LDADD = libprof-objects.la
tests_fuzz_target_LDFLAGS = -fsanitize=fuzzer

check-local: proftool $(check_PROGRAMS)
	$(srcdir)/tests/run $(abs_builddir) $(unit_tests)

library_sources =
command_sources =
unit_tests =
BUILT_SOURCES =
CLEANFILES = proftool.1 $(bashcompletion_DATA) $(zshcompletion_DATA)
EXTRA_DIST = LICENSE README.md bench/make-big bench/run build-aux/packages dev docs examples libprof/libprof.sym tests/cli \
	tests/fixtures tests/fuzz/regressions tests/fuzz/run tests/fuzz/words.dict tests/programs tests/run \
	tests/unit/exercise.h tests/unit/reading.h tests/unit/samples.h tests/unit/support.h

include build-aux/parts/core.am
include build-aux/parts/tables.am
include build-aux/parts/views.am
include build-aux/parts/calls.am
include build-aux/parts/pictures.am
include build-aux/parts/readers.am
include build-aux/parts/writers.am
include build-aux/parts/coverage.am
include build-aux/parts/page.am
