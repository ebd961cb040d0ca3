AC_PREREQ([2.69])
AC_INIT([smtmon], [0.2.0])
AC_CONFIG_SRCDIR([src/base/error.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-pax -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_CANONICAL_HOST
AS_CASE([$host_os], [linux*], [], [AC_MSG_ERROR([smtmon runs on Linux only])])
AC_PROG_CC
AC_PROG_LN_S
AM_PROG_AR
LT_INIT
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

AC_CHECK_FUNCS([closefrom])
AH_BOTTOM([#ifndef HAVE_CLOSEFROM /* see src/base/old_glibc.c */
void closefrom(int first);
#endif])

# SMTMON_LIBRARY(VARIABLE, LIBRARY, FUNCTION, HEADER, PACKAGE, [HINT]) sets VARIABLE_LIBS.
AC_DEFUN([SMTMON_LIBRARY], [
  smtmon_found=no
  AC_CHECK_HEADER([$4], [AC_CHECK_LIB([$2], [$3], [smtmon_found=yes])], [], [
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>])
  AS_IF([test $smtmon_found = no], [AC_MSG_ERROR([lib$2 is missing: install $5$6. "./bootstrap packages" has the names on other systems.])])
  AC_SUBST([$1_LIBS], [-l$2])])

PKG_CHECK_MODULES([CURSES], [ncursesw], [],
  [AC_MSG_ERROR([ncursesw is missing: install libncurses-dev])])
# Checked here, but loaded only when needed: see src/probe/event_names.c.
SMTMON_LIBRARY([PFM], [pfm], [pfm_initialize], [perfmon/pfmlib.h], [libpfm4-dev])
AC_SEARCH_LIBS([dlopen], [dl])
SMTMON_LIBRARY([SENSORS], [sensors], [sensors_init], [sensors/sensors.h], [libsensors-dev])
SMTMON_LIBRARY([ZLIB], [z], [gzread], [zlib.h], [zlib1g-dev])
SMTMON_LIBRARY([ISAL], [isal], [isal_inflate], [isa-l/igzip_lib.h], [libisal-dev])
SMTMON_LIBRARY([CSV], [csv], [csv_parse], [csv.h], [libcsv-dev])
SMTMON_LIBRARY([CMOCKA], [cmocka], [_cmocka_run_group_tests], [cmocka.h], [libcmocka-dev])

AC_ARG_WITH([plots],
  [AS_HELP_STRING([--without-plots], [do not build smtmon-plot, which needs cairo and libjpeg])],
  [], [with_plots=yes])
AS_IF([test "$with_plots" != no], [
  PKG_CHECK_MODULES([CAIRO], [cairo], [],
    [AC_MSG_ERROR([cairo is missing: install libcairo2-dev, or pass --without-plots])])
  SMTMON_LIBRARY([JPEG], [jpeg], [jpeg_start_compress], [jpeglib.h], [libjpeg-dev],
    [, or pass --without-plots])])
AM_CONDITIONAL([WITH_PLOTS], [test "$with_plots" != no])

AS_IF([test "$host_cpu" = x86_64 && ! $CC -mavx512vbmi2 -E - </dev/null >/dev/null 2>&1],
  [AC_MSG_ERROR([$CC is too old for the AVX-512 code of cmp_mp: pass CC= with gcc 8 or later])])
AM_CONDITIONAL([HOST_X86], [test "$host_cpu" = x86_64])
AM_CONDITIONAL([HOST_POWER], [test "$host_cpu" = powerpc64le || test "$host_cpu" = powerpc64])
AM_CONDITIONAL([HOST_ARM], [test "$host_cpu" = aarch64])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
WARNING_CFLAGS="-Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings"
WARNING_CFLAGS="$WARNING_CFLAGS -Wstrict-prototypes -Wmissing-prototypes -Wpointer-arith"
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

AC_CONFIG_LINKS([data/hpylori_G27.fa.gz:data/hpylori_G27.fa.gz
  data/hpylori_SJM180.fa.gz:data/hpylori_SJM180.fa.gz
  data/power9-synthetic.csv:data/power9-synthetic.csv
  data/power9-synthetic.runs.csv:data/power9-synthetic.runs.csv])
AC_CONFIG_FILES([Makefile smtmon.pc:src/marker/smtmon.pc.in])
AC_OUTPUT

AC_MSG_NOTICE([
  $PACKAGE_STRING
  host:      $host
  compiler:  $CC $CFLAGS
  prefix:    $prefix
  plots:     $with_plots])
