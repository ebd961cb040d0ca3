check_PROGRAMS += tests/plot/matches_test tests/plot/layout_test
tests_plot_layout_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
tests_plot_matches_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
TESTS += tests/plot/matches_test tests/plot/layout_test

plot_tests = tests/plot/charts.test tests/plot/dots.test tests/plot/drafts.test
EXTRA_DIST += $(plot_tests) tests/plot/bench.sh tests/plot/sweep.sh
if WITH_PLOTS
TESTS += $(plot_tests)
BENCHMARKS += tests/plot/bench.sh
endif
