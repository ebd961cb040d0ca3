libmonitor_a_SOURCES += \
	src/record/append_file.c src/record/append_file.h \
	src/record/cells.c src/record/cells.h \
	src/record/copies.c src/record/copies.h \
	src/record/csv_in.c src/record/csv_in.h \
	src/record/csv_out.c src/record/csv_out.h \
	src/record/migrate.c src/record/migrate.h \
	src/record/origins.c src/record/origins.h \
	src/record/other_columns.c src/record/other_columns.h \
	src/record/parts.c src/record/parts.h \
	src/record/paths.c src/record/paths.h \
	src/record/recorder.c src/record/recorder.h \
	src/record/recordings.c src/record/recordings.h \
	src/record/regions_reader.c src/record/regions_reader.h \
	src/record/rows.c src/record/rows.h \
	src/record/runs_reader.c src/record/runs_reader.h \
	src/record/samples_reader.c src/record/samples_reader.h
