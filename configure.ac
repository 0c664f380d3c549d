AC_PREREQ([2.69])
AC_INIT([libprof], [1.1.0])
AC_DEFINE([RELEASE_DATE], ["2026-12-25"], [The date in the manual page.])
AC_CONFIG_SRCDIR([libprof/model/profile.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_SYS_LARGEFILE
LT_INIT
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

AC_SUBST([LIBPROF_MODULES], ["expat json-c >= 0.15 zlib libzstd libxxhash libutf8proc"])

dnl PROF_UNLESS_WITHOUT(NAME, CONDITIONAL, MODULES, FEATURE): only the flag leaves a feature out.
AC_DEFUN([PROF_UNLESS_WITHOUT], [
  AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [leave out $4])])
  AS_IF([test "$with_$1" != no],
    [PKG_CHECK_EXISTS([$3], [LIBPROF_MODULES="$LIBPROF_MODULES $3"],
      [AC_MSG_ERROR([$4 needs $3: install what is missing, or configure --without-$1])])])
  AM_CONDITIONAL([$2], [test "$with_$1" != no])])
PROF_UNLESS_WITHOUT([cairo], [WITH_CAIRO], [cairo cairo-ps cairo-pdf pangocairo >= 1.44 libpng],
  [drawing PNG, PostScript and PDF])
PROF_UNLESS_WITHOUT([libdw], [WITH_LIBDW], [libdw libelf], [reading binaries])

PKG_CHECK_MODULES([DEPS], [$LIBPROF_MODULES])
AC_CHECK_HEADER([bzlib.h], [], [AC_MSG_ERROR([libbz2 and its header are needed])])
AC_SEARCH_LIBS([BZ2_bzDecompress], [bz2], [], [AC_MSG_ERROR([libbz2 is needed])])
AC_SEARCH_LIBS([__cxa_demangle], [stdc++ c++abi], [],
  [AC_MSG_ERROR([a C++ runtime library is needed, for demangling])])
AC_SEARCH_LIBS([rust_demangle_callback], [iberty], [],
  [AC_MSG_ERROR([libiberty is needed, for demangling Rust (libiberty-dev or binutils-devel)])])
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_SEARCH_LIBS([exp], [m])

# For `proftool browse`, and not for the library.
PKG_CHECK_MODULES([TERMINAL], [ncursesw libutf8proc])

# Only `make check` needs cmocka, and says so if it is missing.
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

# A cross build cannot run the program that writes the manual page and the completions.
AC_ARG_VAR([WRITE_MANUAL], [when cross-compiling, the path of write-manual in a native build])
AS_IF([test "$cross_compiling" != yes], [WRITE_MANUAL='./write-manual$(EXEEXT)'])
AS_IF([test -z "$WRITE_MANUAL"],
  [AC_MSG_WARN([without WRITE_MANUAL, proftool's manual page and completions are left out])])
AM_CONDITIONAL([HAVE_WRITE_MANUAL], [test -n "$WRITE_MANUAL"])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat warnings in the source as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile libprof.pc])
AC_OUTPUT
