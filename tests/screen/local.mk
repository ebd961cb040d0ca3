check_PROGRAMS += tests/screen/synthesize
tests_screen_synthesize_LDADD = $(MONITOR_LIBS)
