libmonitor_a_SOURCES += \
	src/session/playback.c src/session/playback.h \
	src/session/replayer.c src/session/replayer.h
libmonitor_a_SOURCES += \
	src/session/loop.c src/session/loop.h
