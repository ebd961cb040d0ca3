libcompare_a_SOURCES += \
	src/compare/runtime/arithmetic.h \
	src/compare/runtime/pages.c src/compare/runtime/pages.h \
	src/compare/runtime/pool.c src/compare/runtime/pool.h \
	src/compare/runtime/turn.c src/compare/runtime/turn.h
