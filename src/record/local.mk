libmonitor_a_SOURCES += \
	src/record/csv_out.c src/record/csv_out.h \
	src/record/paths.c src/record/paths.h \
	src/record/rows.c src/record/rows.h
