libmonitor_a_SOURCES += src/probe/regions.c src/probe/regions.h
