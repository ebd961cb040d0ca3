libmonitor_a_SOURCES += \
	src/analysis/region_totals.c src/analysis/region_totals.h \
	src/analysis/statistics.c src/analysis/statistics.h \
	src/analysis/study.c src/analysis/study.h \
	src/analysis/tick_sum.c src/analysis/tick_sum.h \
	src/analysis/verdict.c src/analysis/verdict.h
libmonitor_a_SOURCES += src/analysis/dot_trace.c src/analysis/dot_trace.h
