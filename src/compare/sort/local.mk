libcompare_a_SOURCES += \
	src/compare/sort/store.c src/compare/sort/store.h
