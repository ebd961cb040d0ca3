libmonitor_a_SOURCES += \
	src/analysis/busy_time.c src/analysis/busy_time.h \
	src/analysis/overlap.c src/analysis/overlap.h \
	src/analysis/quality.c src/analysis/quality.h \
	src/analysis/region_totals.c src/analysis/region_totals.h \
	src/analysis/residency.c src/analysis/residency.h \
	src/analysis/scaling.c src/analysis/scaling.h \
	src/analysis/search.c src/analysis/search.h \
	src/analysis/search_challenge.c src/analysis/search_challenge.h \
	src/analysis/search_model.c src/analysis/search_model.h \
	src/analysis/search_probes.c src/analysis/search_probes.h \
	src/analysis/search_space.c src/analysis/search_space.h \
	src/analysis/search_standings.c src/analysis/search_standings.h \
	src/analysis/statistics.c src/analysis/statistics.h \
	src/analysis/study.c src/analysis/study.h \
	src/analysis/tally.c src/analysis/tally.h \
	src/analysis/tick_sum.c src/analysis/tick_sum.h \
	src/analysis/verdict.c src/analysis/verdict.h
