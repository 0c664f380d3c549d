ACLOCAL_AMFLAGS = -I build-aux/m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir) -I$(srcdir)/libprof/include $(DEPS_CFLAGS)
WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wno-trigraphs
# Fused multiplication and addition round differently, so estimates would depend on the processor.
AM_CFLAGS = -std=gnu11 -ffp-contract=off -fvisibility=hidden $(WARNINGS) $(WERROR)

pkgconfig_DATA = libprof.pc

# The unit tests reach private functions through this archive.
noinst_LTLIBRARIES = libprof-objects.la
libprof_objects_la_SOURCES =
libprof_objects_la_LIBADD = $(DEPS_LIBS)

lib_LTLIBRARIES = libprof.la
libprof_la_SOURCES =
libprof_la_LIBADD = libprof-objects.la
libprof_la_LDFLAGS = -version-info 2:0:1 -Wl,--version-script=$(srcdir)/libprof/libprof.sym
EXTRA_libprof_la_DEPENDENCIES = libprof/libprof.sym

# proftool holds its own copy of the library, so it runs from any prefix and from the build folder.
bin_PROGRAMS = proftool
proftool_SOURCES = cmd/main.c $(command_sources)
proftool_LDADD = libprof-objects.la $(TERMINAL_LIBS)

# The manual page and the completions come from the same tables as the flags. This program links
# with the shared library, which shows that the commands use nothing but its exports.
noinst_PROGRAMS = write-manual
write_manual_SOURCES = $(command_sources) $(manual_sources)
write_manual_LDADD = libprof.la $(TERMINAL_LIBS)

dist_man_MANS = docs/libprof.3
if HAVE_WRITE_MANUAL
man_MANS = proftool.1
bashcompletiondir = $(datadir)/bash-completion/completions
bashcompletion_DATA = completions/proftool
zshcompletiondir = $(datadir)/zsh/site-functions
zshcompletion_DATA = completions/_proftool
endif

proftool.1: $(WRITE_MANUAL)
	$(AM_V_GEN)$(WRITE_MANUAL) man >$@.new && mv $@.new $@
completions/proftool: $(WRITE_MANUAL)
	$(AM_V_GEN)$(MKDIR_P) completions && $(WRITE_MANUAL) bash >$@.new && mv $@.new $@
completions/_proftool: $(WRITE_MANUAL)
	$(AM_V_GEN)$(MKDIR_P) completions && $(WRITE_MANUAL) zsh >$@.new && mv $@.new $@

CLEANFILES = proftool.1 $(bashcompletion_DATA) $(zshcompletion_DATA)
EXTRA_DIST = LICENSE README.md bench build-aux/compare-builds \
	build-aux/check-includes build-aux/packages build-aux/self-coverage dev docs examples \
	libprof/libprof.sym debian

include libprof/sources.am
include formats/sources.am
include render/sources.am
include cmd/sources.am
include tests/sources.am
