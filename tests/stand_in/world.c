/* The stand-in's clock, timers and scheduler. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/text.h"
#include "probe/topology_probe.h"
#include "tests/stand_in/parts.h"

static bool own_root;
static double idle_s[CPU_LIMIT];
static struct {
    int fd; /* a copy of smtmon's, which may close its own at any time */
    double period, expires;
} timer = {-1, 0, INFINITY};

static void update_files(void)
{
    const StandInMachine *machine = &stand_in->machine;
    CpuSet online;
    topology_online_set(&stand_in->topology, &online);
    files_update(stand_in->root, stand_in->topology.cpu_limit, &online, idle_s,
                 machine->meter == RAPL_METER ? stand_in->joules * machine->counter_speed : NAN);
}

void stand_in_boot(const char *name, const char *capture)
{
    const StandInMachine *machine = stand_in_machines;
    while (machine->name && strcmp(machine->name, name) != 0)
        machine++;
    if (!machine->name) {
        for (machine = stand_in_machines; machine->name; machine++)
            fprintf(stderr, "STAND_IN=%s\n", machine->name);
        exit(2);
    }
    stand_in =
        mmap(NULL, sizeof *stand_in, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *stand_in = (StandIn){*machine, .now = 1000};
    sem_init(&stand_in->job.may_exit, true, 0);
    text_format(stand_in->root, sizeof stand_in->root, "%s",
                capture ? capture : "/tmp/smtmon-stand-in-XXXXXX");
    own_root = !capture && mkdtemp(stand_in->root);
    if (own_root)
        files_describe_cpus(machine, stand_in->root);
    files_describe_devices(machine, stand_in->root);
    Error error;
    if (!topology_read(&stand_in->topology, stand_in->root, &error))
        exit(error_print(&error, 2));
    for (int cpu = 0; cpu < stand_in->topology.cpu_limit; cpu++)
        idle_s[cpu] = 0.0037 * cpu; /* so that the CPUs' steps do not all fall together */
    timer.expires = INFINITY;
    perf_reset();
    stand_in_pass(0.1);
}

void stand_in_shut_down(void)
{
    if (own_root)
        files_remove(stand_in->root);
    topology_free(&stand_in->topology);
    munmap(stand_in, sizeof *stand_in);
    stand_in = NULL;
}

void stand_in_load(int threads, const CpuSet *cpus)
{
    const Topology *topology = &stand_in->topology;
    CpuSet before = stand_in->busy;
    stand_in->busy = (CpuSet){0};
    for (int rank = 0; rank < topology->max_smt; rank++)
        for (int cpu = 0; cpu < topology->cpu_limit && threads > 0; cpu++)
            if (topology->cpus[cpu].online && topology->cpus[cpu].sibling == rank &&
                (!cpus || cpuset_has(cpus, cpu))) {
                cpuset_add(&stand_in->busy, cpu);
                threads--;
            }
    perf_note_switches(&before);
}

void stand_in_pass(double seconds)
{
    perf_pass(seconds);
    sensors_pass(seconds);
    stand_in->joules += seconds * stand_in_watts();
    stand_in->now += seconds;
    for (int cpu = 0; cpu < stand_in->topology.cpu_limit; cpu++)
        idle_s[cpu] += cpuset_has(&stand_in->busy, cpu) ? 0 : seconds;
    update_files();
    if (stand_in->now >= timer.expires - 1e-9) {
        eventfd_write(timer.fd, 1);
        timer.expires +=
            timer.period * (1 + floor(fmax(0, stand_in->now - timer.expires) / timer.period));
    }
}

void stand_in_wait(double seconds)
{
    stand_in_pass(fmin(seconds, timer.expires - stand_in->now));
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
WRAPPED(clock_gettime);
int __wrap_clock_gettime(clockid_t clock, struct timespec *time)
{
    if (!stand_in || clock != CLOCK_MONOTONIC)
        return __real_clock_gettime(clock, time);
    if (perf_trial_is_running()) {
        perf_pass(1e-5);
        stand_in->now += 1e-5;
    }
    long long ns = llround(stand_in->now * 1e9);
    *time = (struct timespec){ns / 1000000000, ns % 1000000000};
    return 0;
}

WRAPPED(timerfd_create);
int __wrap_timerfd_create(clockid_t clock, int flags)
{
    (void)clock;
    return eventfd(0, flags); /* whose flags have the same values */
}

WRAPPED(timerfd_settime);
int __wrap_timerfd_settime(int fd, int flags, const struct itimerspec *wanted,
                           struct itimerspec *old)
{
    (void)flags, (void)old;
    if (timer.fd >= 0)
        close(timer.fd);
    timer.fd = fcntl(fd, F_DUPFD_CLOEXEC, 3);
    timer.period = (double)wanted->it_interval.tv_sec + (double)wanted->it_interval.tv_nsec * 1e-9;
    timer.expires = timer.period > 0 ? stand_in->now + timer.period : INFINITY;
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
