if WITH_PLOTS
pkglibexec_PROGRAMS += smtmon-plot
endif
smtmon_plot_SOURCES = \
	src/plot/axis.c src/plot/axis.h \
	src/plot/canvas.c src/plot/canvas.h \
	src/plot/commands.h \
	src/plot/dot_plot.c src/plot/dot_plot.h \
	src/plot/dot_raster.c src/plot/dot_raster.h \
	src/plot/dots_main.c \
	src/plot/jpeg.c src/plot/jpeg.h \
	src/plot/main.c \
	src/plot/picture.c src/plot/picture.h
smtmon_plot_CFLAGS = $(AM_CFLAGS) $(CAIRO_CFLAGS)
smtmon_plot_LDADD = $(MONITOR_LIBS) $(CAIRO_LIBS) $(JPEG_LIBS)
