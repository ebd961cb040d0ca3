marker_sources = \
	src/marker/area.c src/marker/area.h \
	src/marker/counters.c src/marker/counters.h \
	src/marker/marker.c \
	src/marker/names.c src/marker/names.h

# The bundled jobs link this, so that they start without a search for a shared library.
noinst_LIBRARIES += libmarker.a
libmarker_a_SOURCES = $(marker_sources)

lib_LTLIBRARIES += libsmtmon.la
libsmtmon_la_SOURCES = $(marker_sources)
libsmtmon_la_CFLAGS = $(AM_CFLAGS)
# nodelete: threads call into the library as they exit, even after a dlclose.
libsmtmon_la_LDFLAGS = $(AM_LDFLAGS) -version-info 0:0:0 -Wl,-z,nodelete \
	-export-symbols-regex '^smtmon_(attached|progress|region_)'
include_HEADERS += src/marker/smtmon.h
pkgconfig_DATA = smtmon.pc
