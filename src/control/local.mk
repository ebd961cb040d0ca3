libmonitor_a_SOURCES += \
	src/control/placement.c src/control/placement.h
