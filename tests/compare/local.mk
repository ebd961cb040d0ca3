compare_harness = tests/compare/harness.c tests/compare/harness.h
compare_naive = $(compare_harness) tests/compare/naive.c tests/compare/naive.h
compare_units = tests/compare/chain_test tests/compare/engines_test tests/compare/fasta_test \
	tests/compare/unique_test
check_PROGRAMS += $(compare_units)
tests_compare_chain_test_SOURCES = tests/compare/chain_test.c $(compare_naive)
tests_compare_chain_test_LDADD = $(COMPARE_LIBS) $(CMOCKA_LIBS)
tests_compare_engines_test_SOURCES = tests/compare/engines_test.c $(compare_naive)
tests_compare_engines_test_LDADD = $(COMPARE_LIBS) $(CMOCKA_LIBS)
tests_compare_fasta_test_SOURCES = tests/compare/fasta_test.c $(compare_harness)
tests_compare_fasta_test_LDADD = $(COMPARE_LIBS) $(CMOCKA_LIBS)
tests_compare_unique_test_SOURCES = tests/compare/unique_test.c $(compare_harness)
tests_compare_unique_test_LDADD = $(COMPARE_LIBS) $(CMOCKA_LIBS)

TESTS += $(compare_units) tests/compare/chance.test tests/compare/edits.test \
	tests/compare/formats.test tests/compare/cli.test tests/compare/genomes.test \
	tests/compare/input.test tests/compare/mimicry.test tests/compare/plot.test \
	tests/compare/published.test tests/compare/repeats.test
EXTRA_DIST += tests/compare/cases tests/compare/sequences.sh
BENCHMARKS += tests/compare/bench.sh
