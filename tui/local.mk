noinst_LIBRARIES += libtui.a
libtui_a_CPPFLAGS = $(AM_CPPFLAGS) $(CURSES_CFLAGS)
libtui_a_SOURCES = \
	tui/account_bar.c tui/account_bar.h \
	tui/actions.c tui/actions.h \
	tui/canvas.c tui/canvas.h \
	tui/config.c tui/config.h \
	tui/cpu_rows.c tui/cpu_rows.h \
	tui/cpu_table.c tui/cpu_table.h \
	tui/display.c tui/display.h \
	tui/figure.c tui/figure.h \
	tui/frame.c tui/frame.h \
	tui/glyphs.c tui/glyphs.h \
	tui/header.c \
	tui/input.c tui/input.h \
	tui/key_bar.c \
	tui/keys.c tui/keys.h \
	tui/meters.c \
	tui/palette.c tui/palette.h \
	tui/scoreboard.c tui/scoreboard.h \
	tui/style.h \
	tui/sweep_chart.c tui/sweep_chart.h \
	tui/table.c tui/table.h \
	tui/task_keys.c tui/task_keys.h \
	tui/task_rows.c tui/task_rows.h \
	tui/timeline.c tui/timeline.h \
	tui/tty.c tui/tty.h \
	tui/tui.c tui/tui.h \
	tui/tune_strip.c tui/tune_strip.h \
	tui/ui.c tui/ui.h \
	tui/view_columns.c \
	tui/view_dots.c \
	tui/view_help.c \
	tui/view_history.c \
	tui/view_map.c \
	tui/view_output.c \
	tui/view_regions.c \
	tui/view_runs.c \
	tui/view_sweep.c \
	tui/view_tasks.c \
	tui/view_threads.c \
	tui/views.c tui/views.h \
	tui/widgets.c tui/widgets.h
