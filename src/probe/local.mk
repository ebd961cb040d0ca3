libmonitor_a_SOURCES += src/probe/regions.c src/probe/regions.h
libmonitor_a_SOURCES += \
	src/probe/cgroup.c src/probe/cgroup.h \
	src/probe/topology_probe.c src/probe/topology_probe.h
