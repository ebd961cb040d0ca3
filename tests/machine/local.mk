machine_units = \
	tests/machine/journal_test \
	tests/machine/placement_test \
	tests/machine/power_test \
	tests/machine/topology_test
check_PROGRAMS += $(machine_units)
TESTS += $(machine_units) tests/machine/captures.test tests/machine/sensors.test \
	tests/machine/sudo.test tests/machine/topology.test

machine_fixture = tests/machine/fixture.c tests/machine/fixture.h
tests_machine_journal_test_SOURCES = tests/machine/journal_test.c $(machine_fixture)
tests_machine_journal_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
tests_machine_journal_test_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=write
tests_machine_placement_test_SOURCES = tests/machine/placement_test.c $(machine_fixture)
tests_machine_placement_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
tests_machine_power_test_SOURCES = tests/machine/power_test.c $(machine_fixture)
tests_machine_power_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)
tests_machine_topology_test_SOURCES = tests/machine/topology_test.c $(machine_fixture)
tests_machine_topology_test_LDADD = $(MONITOR_LIBS) $(CMOCKA_LIBS)

EXTRA_DIST += tests/guest
