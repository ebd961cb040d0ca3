libcompare_a_SOURCES += \
	src/compare/chance/complexity.c src/compare/chance/complexity.h \
	src/compare/chance/expectation.c src/compare/chance/expectation.h \
	src/compare/chance/mask.c src/compare/chance/mask.h \
	src/compare/chance/tally.c src/compare/chance/tally.h
