check_PROGRAMS += tests/report/account_test
TESTS += tests/report/account_test
tests_report_account_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
check_PROGRAMS += tests/report/study_test tests/report/replay_test
tests_report_study_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
tests_report_replay_test_SOURCES = tests/report/replay_test.c \
	tests/report/synthetic.c tests/report/synthetic.h
tests_report_replay_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)

TESTS += tests/report/study_test tests/report/replay_test
TESTS += tests/report/verdict.test tests/report/comparable.test tests/report/files.test tests/report/format.test
TESTS += tests/report/goals.test tests/report/resume-format-1.test
TESTS += tests/report/apply.test tests/report/compare.test
EXTRA_DIST += tests/report/format-1.csv tests/report/format-1.runs.csv \
	tests/report/format-1.regions.csv tests/report/estimated-1.csv \
	tests/report/estimated-1.runs.csv tests/report/estimated-1.regions.csv \
	tests/report/format-2.csv tests/report/format-2.runs.csv tests/report/format-2.regions.csv \
	tests/report/tuned-2.csv tests/report/tuned-2.runs.csv

BENCHMARKS += tests/report/bench.sh
EXTRA_PROGRAMS += tests/report/make_recording
tests_report_make_recording_SOURCES = tests/report/make_recording.c tests/report/synthetic.c
tests_report_make_recording_LDADD = $(MONITOR_LIBS)

EXTRA_DIST += tests/report/fuzz.sh tests/report/fuzz_readers.c
.PHONY: fuzz-report
fuzz-report: libbase.a
	$(TEST_ENVIRONMENT) bash $(srcdir)/tests/report/fuzz.sh
