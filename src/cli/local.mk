bin_PROGRAMS += smtmon
smtmon_SOURCES = \
	src/cli/dotplot_command.c \
	src/cli/main.c \
	src/cli/replay_command.c \
	src/cli/report_command.c \
	src/cli/restore_command.c \
	src/cli/topology_command.c \
	src/cli/subcommands.h
smtmon_LDADD = libtui.a $(MONITOR_LIBS) $(CURSES_LIBS)
