libmonitor_a_SOURCES += \
	src/model/bundled_job.c src/model/bundled_job.h \
	src/model/command.h \
	src/model/counter.h \
	src/model/dimension.c src/model/dimension.h \
	src/model/frontend.h \
	src/model/goal.c src/model/goal.h \
	src/model/history.c src/model/history.h \
	src/model/job_environment.c src/model/job_environment.h \
	src/model/job_output.c src/model/job_output.h \
	src/model/launcher.c src/model/launcher.h \
	src/model/metric.c src/model/metric.h \
	src/model/platform.h \
	src/model/quantity.c src/model/quantity.h \
	src/model/region.h \
	src/model/run.c src/model/run.h \
	src/model/run_columns.c src/model/run_columns.h \
	src/model/run_list.c \
	src/model/sample.h \
	src/model/setting.c src/model/setting.h \
	src/model/snapshot.c src/model/snapshot.h \
	src/model/task.h \
	src/model/topology.c src/model/topology.h \
	src/model/tune_board.h
