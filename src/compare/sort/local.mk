libcompare_a_SOURCES += \
	src/compare/sort/spill.c src/compare/sort/spill.h \
	src/compare/sort/store.c src/compare/sort/store.h
