if WITH_PLOTS
pkglibexec_PROGRAMS += smtmon-plot
endif
smtmon_plot_SOURCES = \
	src/plot/account_chart.c src/plot/account_chart.h \
	src/plot/axis.c src/plot/axis.h \
	src/plot/canvas.c src/plot/canvas.h \
	src/plot/captions.c src/plot/captions.h \
	src/plot/chart.h \
	src/plot/charts_main.c \
	src/plot/commands.h \
	src/plot/dot_plot.c src/plot/dot_plot.h \
	src/plot/dot_raster.c src/plot/dot_raster.h \
	src/plot/dot_records.c src/plot/dot_records.h \
	src/plot/dots_main.c \
	src/plot/gzip_stream.c src/plot/gzip_stream.h \
	src/plot/jpeg.c src/plot/jpeg.h \
	src/plot/labels.c src/plot/labels.h \
	src/plot/main.c \
	src/plot/pages.c src/plot/pages.h \
	src/plot/pen.c src/plot/pen.h \
	src/plot/picture.c src/plot/picture.h \
	src/plot/sheet.c src/plot/sheet.h \
	src/plot/sweep.h \
	src/plot/sweep_bars.c \
	src/plot/sweep_chart.c \
	src/plot/sweep_lines.c \
	src/plot/sweep_scale.c \
	src/plot/timeline.c src/plot/timeline.h \
	src/plot/timeline_chart.c \
	src/plot/tradeoff.c
smtmon_plot_CFLAGS = $(AM_CFLAGS) $(CAIRO_CFLAGS)
smtmon_plot_LDADD = $(MONITOR_LIBS) $(CAIRO_LIBS) $(JPEG_LIBS) $(ZLIB_LIBS)
