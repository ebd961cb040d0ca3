libmonitor_a_SOURCES += \
	src/session/loop.c src/session/loop.h
