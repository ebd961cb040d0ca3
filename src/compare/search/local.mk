libcompare_a_SOURCES += \
	src/compare/search/covered.c src/compare/search/covered.h \
	src/compare/search/crowd.c src/compare/search/crowd.h \
	src/compare/search/crowd_scan.c src/compare/search/crowd_scan.h \
	src/compare/search/engine_byte.c \
	src/compare/search/engine_index.c \
	src/compare/search/engine_vector.c \
	src/compare/search/extend.c src/compare/search/extend.h \
	src/compare/search/forecast.c src/compare/search/forecast.h \
	src/compare/search/inexact.c src/compare/search/inexact.h \
	src/compare/search/longest.c src/compare/search/longest.h \
	src/compare/search/search.c src/compare/search/search.h \
	src/compare/search/seed_index.c src/compare/search/seed_index.h \
	src/compare/search/seed_plan.c src/compare/search/seed_plan.h \
	src/compare/search/seed_table.c src/compare/search/seed_table.h \
	src/compare/search/tandem.c src/compare/search/tandem.h \
	src/compare/search/trails.c src/compare/search/trails.h
