libmonitor_a_SOURCES += \
	src/control/client_cores.c src/control/client_cores.h \
	src/control/confinement.c src/control/confinement.h \
	src/control/cpusets.c src/control/cpusets.h \
	src/control/frequency.c src/control/frequency.h \
	src/control/guardian.c src/control/guardian.h \
	src/control/hotplug.c src/control/hotplug.h \
	src/control/job.c src/control/job.h \
	src/control/job_cgroup.c src/control/job_cgroup.h \
	src/control/job_exec.c src/control/job_exec.h \
	src/control/journal.c src/control/journal.h \
	src/control/keeper.c src/control/keeper.h \
	src/control/leftovers.c src/control/leftovers.h \
	src/control/machine.c src/control/machine.h \
	src/control/pinning.c src/control/pinning.h \
	src/control/placement.c src/control/placement.h \
	src/control/process_name.c src/control/process_name.h \
	src/control/user.c src/control/user.h
