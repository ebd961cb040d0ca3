# One non-recursive build. Each folder's local.mk adds to the lists declared here.
ACLOCAL_AMFLAGS = -I build-aux/m4
ARFLAGS = cr
AM_CPPFLAGS = -D_GNU_SOURCE -include config.h -I$(srcdir)/src -I$(srcdir)/src/marker -I$(srcdir) \
	-DBINDIR='"$(bindir)"' -DPKGLIBEXECDIR='"$(pkglibexecdir)"' -DPKGDATADIR='"$(pkgdatadir)"'
AM_CFLAGS = -std=c11 -pthread $(WARNING_CFLAGS)
AM_LDFLAGS = -Wl,--as-needed

bin_PROGRAMS =
pkglibexec_PROGRAMS =
noinst_LIBRARIES =
lib_LTLIBRARIES =
include_HEADERS =
dist_pkgdata_DATA =
dist_man_MANS =
check_PROGRAMS =
EXTRA_PROGRAMS =
EXTRA_DIST = LICENSE bootstrap debian
CLEANFILES = $(EXTRA_PROGRAMS)
TESTS =
BENCHMARKS =

# Everything of smtmon but its main and its screen, so that tests and smtmon-plot can link it.
noinst_LIBRARIES += libmonitor.a
libmonitor_a_SOURCES =
MONITOR_LIBS = libmonitor.a libdots.a libbase.a $(SENSORS_LIBS) $(CSV_LIBS) -lm

include src/base/local.mk
include src/model/local.mk
include src/analysis/local.mk
include src/probe/local.mk
include src/control/local.mk
include src/record/local.mk
include src/dots/local.mk
include src/report/local.mk
include src/session/local.mk
include src/marker/local.mk
include src/compare/local.mk
include src/workloads/local.mk
include src/plot/local.mk
include tui/local.mk
include src/cli/local.mk
include data/local.mk
include doc/local.mk
include tests/local.mk
