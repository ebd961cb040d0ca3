check_PROGRAMS += tests/tune/search_test tests/tune/plan_test
tests_tune_plan_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
tests_tune_search_test_SOURCES = tests/tune/search_test.c \
	tests/tune/simulation.c tests/tune/simulation.h
tests_tune_search_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)

TESTS += tests/tune/search_test tests/tune/plan_test
TESTS += tests/tune/tune.test tests/tune/energy.test tests/tune/screen.test

BENCHMARKS += tests/tune/bench.sh
EXTRA_DIST += tests/tune/optuna_cost.py
EXTRA_PROGRAMS += tests/tune/search_cost
tests_tune_search_cost_SOURCES = tests/tune/search_cost.c tests/tune/simulation.c
tests_tune_search_cost_LDADD = $(MONITOR_LIBS)
