pkglibexec_PROGRAMS += smtmon-workload
smtmon_workload_SOURCES = \
	src/workloads/count_loop.c \
	src/workloads/crew.c src/workloads/crew.h \
	src/workloads/fibonacci.c \
	src/workloads/main.c \
	src/workloads/workloads.h
smtmon_workload_LDADD = libmarker.a libbase.a
