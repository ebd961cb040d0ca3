/* Makes smtmon-stand-in: all of smtmon, on the machine that STAND_IN names. Whatever the command,
 * the job is the article's 56.6 billion instructions, or count-loop's --instructions.
 *
 *   STAND_IN_PARANOID   perf_event_paranoid; 0 by default
 *   STAND_IN_CAPTURE    a scratch copy of a captured machine, whose topology is used
 *   STAND_IN_LIVE       time passes no faster than in reality, for the screen */
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "control/job.h"
#include "control/machine.h"
#include "model/snapshot.h"
#include "probe/sampler.h"
#include "probe/topology_probe.h"
#include "tests/stand_in/stand_in.h"

static void start_job(void)
{
    static int jobs;
    double rate = 0;
    stand_in_load(stand_in->job.threads, &stand_in->job.cpus);
    cpuset_for_each (cpu, &stand_in->busy)
        rate += stand_in_instruction_rate(cpu);
    double jitter = 1 + 0.001 * (jobs++ * 3 % 5); /* or the statistics would have no spread */
    double seconds = jitter * stand_in->job.instructions / rate;
    stand_in->job.ends = stand_in->now + seconds;
    stand_in->job.cpu_s = seconds * cpuset_count(&stand_in->busy);
}

/* The clock stands still until the keeper has timed the job's end. */
static void end_job(void)
{
    siginfo_t info;
    waitid(P_PID, (id_t)stand_in->job.keeper, &info, WEXITED | WNOWAIT);
    stand_in_load(0, NULL);
    stand_in->job.keeper = 0;
    stand_in->job.ends = 0;
}

static const char *rooted(const char *root)
{
    return *root ? root : stand_in->root;
}

__attribute__((constructor)) static void boot(void)
{
    const char *name = getenv("STAND_IN"), *paranoid = getenv("STAND_IN_PARANOID");
    stand_in_boot(name ? name : "", getenv("STAND_IN_CAPTURE"));
    stand_in->machine.paranoid = paranoid ? *paranoid - '0' : 0;
    atexit(stand_in_shut_down);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
WRAPPED(execvp);
int __wrap_execvp(const char *file, char *const argv[])
{
    const char *threads = getenv("SMTMON_THREADS");
    if (getsid(0) != getppid()) /* not a keeper's child, so no job */
        return __real_execvp(file, argv);
    stand_in->job.threads = threads ? (int)strtol(threads, NULL, 10) : CPU_LIMIT;
    stand_in->job.instructions = 56.6e9;
    for (; *argv; argv++)
        if (strcmp(*argv, "--instructions") == 0 && argv[1])
            stand_in->job.instructions = strtod(argv[1], NULL);
    sched_getaffinity(0, sizeof(CpuSet), (cpu_set_t *)&stand_in->job.cpus);
    stand_in->job.keeper = getppid();
    closefrom(3);
    sem_wait(&stand_in->job.may_exit);
    _exit(0);
}

WRAPPED(job_stop);
void __wrap_job_stop(const Job *job, int signal)
{
    __real_job_stop(job, signal);
    stand_in->job.cpu_s -= (stand_in->job.ends - stand_in->now) * cpuset_count(&stand_in->busy);
    if (stand_in->job.keeper)
        end_job();
}

WRAPPED(getrusage);
int __wrap_getrusage(__rusage_who_t who, struct rusage *usage)
{
    double cpu_s = stand_in->job.cpu_s;
    *usage = (struct rusage){.ru_utime = {(time_t)cpu_s, (suseconds_t)(fmod(cpu_s, 1) * 1e6)}};
    return who == RUSAGE_CHILDREN ? 0 : __real_getrusage(who, usage);
}

WRAPPED(ppoll);
int __wrap_ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout,
                 const sigset_t *mask)
{
    if (stand_in->job.keeper && !stand_in->job.ends)
        start_job();
    int ready = __real_ppoll(fds, count, &(struct timespec){0}, mask);
    if (ready)
        return ready;
    double seconds = (double)timeout->tv_sec + (double)timeout->tv_nsec * 1e-9 + 1e-9,
           began = stand_in->now;
    stand_in_wait(stand_in->job.keeper ? fmin(seconds, stand_in->job.ends - began) : seconds);
    if (getenv("STAND_IN_LIVE"))
        usleep((useconds_t)((stand_in->now - began) * 1e6));
    if (stand_in->job.keeper && stand_in->now >= stand_in->job.ends - 1e-9) {
        sem_post(&stand_in->job.may_exit);
        end_job();
    }
    return __real_ppoll(fds, count, &(struct timespec){0}, mask);
}

WRAPPED(uname);
int __wrap_uname(struct utsname *system)
{
    *system =
        (struct utsname){.nodename = "stand-in", .release = "stand-in", .machine = "stand-in"};
    return 0;
}

WRAPPED(topology_read);
bool __wrap_topology_read(Topology *topology, const char *root, Error *error)
{
    return __real_topology_read(topology, rooted(root), error);
}

WRAPPED(topology_refresh);
bool __wrap_topology_refresh(Topology *topology, const char *root, Error *error)
{
    return __real_topology_refresh(topology, rooted(root), error);
}

WRAPPED(sampler_open);
Sampler *__wrap_sampler_open(const char *root, Topology *topology, const EventWishes *events,
                             const char *power_sensor, Error *error)
{
    return __real_sampler_open(rooted(root), topology, events, power_sensor, error);
}

WRAPPED(sampler_start);
bool __wrap_sampler_start(Sampler *sampler, Error *error)
{
    ((SamplerFacts *)sampler_facts(sampler))->flags |= FLAG_SYNTHETIC;
    return __real_sampler_start(sampler, error);
}

WRAPPED(snapshot_create);
Snapshot *__wrap_snapshot_create(Mode mode, const Topology *topology, const MetricSet *metrics)
{
    Snapshot *snapshot = __real_snapshot_create(mode, topology, metrics);
    snapshot->synthetic = true;
    return snapshot;
}

/* These two would act on the real machine. */
WRAPPED(machine_can_hotplug);
bool __wrap_machine_can_hotplug(const Topology *topology, Error *why_not)
{
    (void)topology;
    return error_set(why_not, "a stand-in cannot be changed");
}

WRAPPED(machine_open);
Machine *__wrap_machine_open(Topology *topology, Error *error)
{
    __wrap_machine_can_hotplug(topology, error);
    return NULL;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
