check_PROGRAMS += tests/report/study_test
tests_report_study_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)

TESTS += tests/report/study_test
