check_PROGRAMS += tests/marker/marked_job tests/marker/regions_test
tests_marker_marked_job_LDADD = libmarker.a libbase.a
tests_marker_regions_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
TESTS += tests/marker/regions_test tests/marker/workloads.test \
	tests/marker/recording.test tests/marker/installed.test
EXTRA_DIST += tests/marker/regions.sh

# With the shared library, as users' jobs are.
EXTRA_PROGRAMS += tests/marker/marker_cost
tests_marker_marker_cost_LDADD = libsmtmon.la $(MONITOR_LIBS)
tests_marker_marker_cost_LDFLAGS = $(AM_LDFLAGS) -no-install
BENCHMARKS += tests/marker/bench.sh
