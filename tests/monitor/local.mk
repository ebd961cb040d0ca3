monitor_units = \
	tests/monitor/analysis_test \
	tests/monitor/base_test \
	tests/monitor/profiles_test \
	tests/monitor/run_state_test \
	tests/monitor/sweep_test
check_PROGRAMS += $(monitor_units) tests/monitor/without_perf
TESTS += tests/monitor/databases.test tests/monitor/figures.test tests/monitor/server.test
TESTS += tests/monitor/params.test
TESTS += $(monitor_units) \
	tests/monitor/counts.test \
	tests/monitor/confined.test \
	tests/monitor/hooks.test \
	tests/monitor/job.test \
	tests/monitor/record.test \
	tests/monitor/sweep.test \
	tests/monitor/unharmed.test \
	tests/monitor/usage.test \
	tests/monitor/watch.test
check_PROGRAMS += tests/monitor/planted_job tests/monitor/tasks_test
TESTS += tests/monitor/limits.test tests/monitor/tasks_test
tests_monitor_planted_job_LDADD = libbase.a -lpthread
tests_monitor_tasks_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS) -lpthread
EXTRA_PROGRAMS += tests/monitor/planted_job
EXTRA_DIST += tests/monitor/csv.sh
BENCHMARKS += tests/monitor/bench.sh
EXTRA_PROGRAMS += tests/monitor/stopwatch tests/monitor/tick_cost tests/monitor/least_monitor
tests_monitor_least_monitor_LDADD = $(MONITOR_LIBS)
tests_monitor_tick_cost_LDADD = $(MONITOR_LIBS)

tests_monitor_analysis_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
tests_monitor_base_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
tests_monitor_profiles_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
tests_monitor_run_state_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
tests_monitor_sweep_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
