libmonitor_a_SOURCES += \
	src/dots/dot_grid.c src/dots/dot_grid.h \
	src/dots/dot_trace.c src/dots/dot_trace.h \
	src/dots/match.h \
	src/dots/matches.c src/dots/matches.h \
	src/dots/sequences.c src/dots/sequences.h
