libcompare_a_SOURCES += \
	src/compare/model/alphabet.c src/compare/model/alphabet.h \
	src/compare/model/locator.c src/compare/model/locator.h \
	src/compare/model/match.c src/compare/model/match.h \
	src/compare/model/packed.c src/compare/model/packed.h \
	src/compare/model/pair.c src/compare/model/pair.h \
	src/compare/model/query.h \
	src/compare/model/sequence.c src/compare/model/sequence.h \
	src/compare/model/view.c src/compare/model/view.h
