libcompare_a_SOURCES += \
	src/compare/refine/align.c src/compare/refine/align.h \
	src/compare/refine/chain.c src/compare/refine/chain.h \
	src/compare/refine/edits.c src/compare/refine/edits.h \
	src/compare/refine/grid.c src/compare/refine/grid.h \
	src/compare/refine/links.c src/compare/refine/links.h \
	src/compare/refine/nested.c src/compare/refine/nested.h \
	src/compare/refine/rank.c src/compare/refine/rank.h \
	src/compare/refine/unique.c src/compare/refine/unique.h
