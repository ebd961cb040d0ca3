/* Stands in, at link time, for the kernel's perf interface, scheduler and clock, and for
 * libsensors. Time is virtual: it passes only when told to, so a study takes milliseconds and
 * always gives the same result. The linker options in local.mk send smtmon's calls here. */
#pragma once

#include <limits.h>
#include <semaphore.h>

#include "model/topology.h"
#include "tests/stand_in/machines.h"

/* Declares the linker's two names for a wrapped function. */
#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name

enum { SMALL_PMU_TYPE = 10, BIG_ARM_PMU_TYPE = 9 };

/* In memory that smtmon's children share. */
typedef struct {
    StandInMachine machine;
    char root[PATH_MAX];
    Topology topology;
    double now;
    CpuSet busy; /* with the job; nothing else runs */
    double joules;

    /* Mishaps that a test can ask for. */
    int failing_reads;      /* fail with ECHILD, as while a child exits */
    double rival_share;     /* of the time, for which another program has the counters */
    bool wild_counts;       /* the next counts are absurd */
    unsigned refused_later; /* an event that passes its trial, but is then refused on CPU 1 */

    /* Only in smtmon-stand-in. The job's process asks, and smtmon's process plays it. */
    struct {
        pid_t keeper; /* 0 without a job */
        int threads;
        CpuSet cpus;
        double instructions, ends, cpu_s;
        sem_t may_exit;
    } job;
} StandIn;

extern StandIn *stand_in;

/* Makes the machine's /proc and /sys in a scratch folder. With `capture`, uses that folder instead,
 * and its topology. */
void stand_in_boot(const char *name, const char *capture);
void stand_in_shut_down(void);
/* Keeps so many threads busy on those CPUs, or on any with NULL, spread over the cores. */
void stand_in_load(int threads, const CpuSet *cpus);
void stand_in_pass(double seconds);
/* Passes time as a poll does: until a timer expires, or for `seconds`. */
void stand_in_wait(double seconds);

double stand_in_watts(void);
/* How many threads of the CPU's real core are busy. */
int stand_in_active(int cpu);
double stand_in_instruction_rate(int cpu);
bool stand_in_is_small(int cpu);
/* As after a CPU has gone offline and come back. */
void stand_in_split_groups(int cpu);
