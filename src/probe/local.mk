libmonitor_a_SOURCES += src/probe/regions.c src/probe/regions.h
libmonitor_a_SOURCES += \
	src/probe/cgroup.c src/probe/cgroup.h \
	src/probe/hwmon.c \
	src/probe/power.c src/probe/power.h \
	src/probe/powercap.c \
	src/probe/sensor.c src/probe/sensor.h \
	src/probe/topology_probe.c src/probe/topology_probe.h
