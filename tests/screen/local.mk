check_PROGRAMS += tests/screen/synthesize tests/screen/frames_test
tests_screen_synthesize_LDADD = $(MONITOR_LIBS)
tests_screen_frames_test_CPPFLAGS = $(libtui_a_CPPFLAGS)
tests_screen_frames_test_LDADD = libtui.a $(MONITOR_LIBS) $(CURSES_LIBS) $(CMOCKA_LIBS)

TESTS += tests/screen/frames_test tests/screen/layouts.test tests/screen/job.test tests/screen/keys.test
TESTS += tests/screen/live.test tests/screen/tasks.test tests/screen/terminal.test
EXTRA_DIST += tests/screen/terminal.sh tests/screen/saved

BENCHMARKS += tests/screen/bench.sh tests/screen/tasks_bench.sh
EXTRA_PROGRAMS += tests/screen/synthesize
