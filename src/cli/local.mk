# smtmon-plot shares these.
libmonitor_a_SOURCES += \
	src/cli/report_request.c src/cli/report_request.h

bin_PROGRAMS += smtmon
smtmon_SOURCES = \
	src/cli/compare_command.c \
	src/cli/doctor_checks.c src/cli/doctor_checks.h \
	src/cli/doctor_command.c \
	src/cli/doctor_load.c src/cli/doctor_load.h \
	src/cli/doctor_output.h \
	src/cli/dotplot_command.c \
	src/cli/headless.c src/cli/headless.h \
	src/cli/live_command.c \
	src/cli/live_options.c src/cli/live_options.h \
	src/cli/main.c \
	src/cli/plotter.c src/cli/plotter.h \
	src/cli/replay_command.c \
	src/cli/report_command.c \
	src/cli/restore_command.c \
	src/cli/subcommands.h \
	src/cli/topology_command.c \
	src/cli/value_lists.c src/cli/value_lists.h
smtmon_LDADD = libtui.a $(MONITOR_LIBS) $(CURSES_LIBS)
