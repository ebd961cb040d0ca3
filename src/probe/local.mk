libmonitor_a_SOURCES += \
	src/probe/cgroup.c src/probe/cgroup.h \
	src/probe/clock_rates.c src/probe/clock_rates.h \
	src/probe/counters.c src/probe/counters.h \
	src/probe/cpu_times.c src/probe/cpu_times.h \
	src/probe/event_names.c src/probe/event_names.h \
	src/probe/event_plan.c src/probe/event_plan.h \
	src/probe/event_trial.c src/probe/event_trial.h \
	src/probe/hwmon.c \
	src/probe/platform_probe.c src/probe/platform_probe.h \
	src/probe/pmu.c src/probe/pmu.h \
	src/probe/power.c src/probe/power.h \
	src/probe/power_choice.c src/probe/power_choice.h \
	src/probe/powercap.c \
	src/probe/process_tree.c src/probe/process_tree.h \
	src/probe/profiles.c src/probe/profiles.h \
	src/probe/quota.c src/probe/quota.h \
	src/probe/regions.c src/probe/regions.h \
	src/probe/sampler.c src/probe/sampler.h \
	src/probe/sampler_checks.c src/probe/sampler_checks.h \
	src/probe/sampler_sources.c src/probe/sampler_sources.h \
	src/probe/sampler_state.h \
	src/probe/sampler_tick.c \
	src/probe/sampler_values.c src/probe/sampler_values.h \
	src/probe/sensor.c src/probe/sensor.h \
	src/probe/switches.c src/probe/switches.h \
	src/probe/task_wait.c src/probe/task_wait.h \
	src/probe/tasks.c src/probe/tasks.h \
	src/probe/thermometer.c src/probe/thermometer.h \
	src/probe/topology_probe.c src/probe/topology_probe.h
