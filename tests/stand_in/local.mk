check_LIBRARIES = tests/stand_in/libstand_in.a
tests_stand_in_libstand_in_a_SOURCES = \
	tests/stand_in/events.c tests/stand_in/events.h \
	tests/stand_in/files.c \
	tests/stand_in/machines.c tests/stand_in/machines.h \
	tests/stand_in/parts.h \
	tests/stand_in/perf.c \
	tests/stand_in/sensors.c \
	tests/stand_in/stand_in.h \
	tests/stand_in/state.c \
	tests/stand_in/world.c
STAND_IN_LIBS = tests/stand_in/libstand_in.a $(MONITOR_LIBS)
STAND_IN_WRAPS = $(AM_LDFLAGS) -Wl,--wrap=syscall,--wrap=ioctl,--wrap=read,--wrap=mmap,--wrap=close \
	-Wl,--wrap=clock_gettime,--wrap=timerfd_create,--wrap=timerfd_settime \
	-Wl,--wrap=sched_getcpu,--wrap=sched_getaffinity,--wrap=sched_setaffinity

# Beside smtmon, so that it finds the bundled jobs.
check_PROGRAMS += smtmon-stand-in
smtmon_stand_in_SOURCES = $(smtmon_SOURCES) tests/stand_in/program.c
smtmon_stand_in_LDADD = tests/stand_in/libstand_in.a $(smtmon_LDADD)
smtmon_stand_in_LDFLAGS = $(STAND_IN_WRAPS) \
	-Wl,--wrap=execvp,--wrap=getrusage,--wrap=ppoll,--wrap=uname,--wrap=job_stop \
	-Wl,--wrap=topology_read,--wrap=topology_refresh,--wrap=sampler_open,--wrap=sampler_start \
	-Wl,--wrap=machine_can_hotplug,--wrap=machine_open,--wrap=snapshot_create

check_PROGRAMS += tests/stand_in/counters_test tests/stand_in/sampler_test
TESTS += tests/stand_in/counters_test tests/stand_in/sampler_test tests/stand_in/captures.test \
	tests/stand_in/doctor.test tests/stand_in/studies.test
EXTRA_DIST += tests/stand_in/lib.sh
stand_in_rig = tests/stand_in/rig.c tests/stand_in/rig.h
tests_stand_in_counters_test_SOURCES = tests/stand_in/counters_test.c $(stand_in_rig)
tests_stand_in_counters_test_LDADD = $(STAND_IN_LIBS) $(CMOCKA_LIBS)
tests_stand_in_counters_test_LDFLAGS = $(STAND_IN_WRAPS)
tests_stand_in_sampler_test_SOURCES = tests/stand_in/sampler_test.c $(stand_in_rig)
tests_stand_in_sampler_test_LDADD = $(STAND_IN_LIBS) $(CMOCKA_LIBS)
tests_stand_in_sampler_test_LDFLAGS = $(STAND_IN_WRAPS)
