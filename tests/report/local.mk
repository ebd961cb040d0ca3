check_PROGRAMS += tests/report/study_test tests/report/replay_test
tests_report_study_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
tests_report_replay_test_SOURCES = tests/report/replay_test.c \
	tests/report/synthetic.c tests/report/synthetic.h
tests_report_replay_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)

TESTS += tests/report/study_test tests/report/replay_test
