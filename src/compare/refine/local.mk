libcompare_a_SOURCES += \
	src/compare/refine/chain.c src/compare/refine/chain.h \
	src/compare/refine/edits.c src/compare/refine/edits.h \
	src/compare/refine/grid.c src/compare/refine/grid.h \
	src/compare/refine/nested.c src/compare/refine/nested.h
