/* The machines that the stand-in can play. */
#pragma once

#include <stdbool.h>

#include "model/metric.h"

typedef enum { NO_PMU, POWER9_PMU, POWER10_PMU, INTEL_PMU, ZEN_PMU, ARM_PMU } PmuFamily;
typedef enum { NO_METER, OCC_METER, RAPL_METER, XGENE_METER } PowerMeter;

typedef enum {
    TRUE_MODES,
    HALF_CORE_MODES, /* an SMT8 core's events see only the even or the odd threads */
    STUCK_MODES,     /* always the widest mode */
} ModeEvents;

typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding): grouped for the reader */
    const char *name;
    const char *cpuinfo;
    const char *files[3][2]; /* more paths, with their text */
    int cores, threads;      /* per core */
    int small_cores;         /* of one thread and another PMU, after the others */
    int host_cores;          /* that the busy CPUs take turns on; 0 for plenty */
    bool false_siblings;     /* each CPU has a whole core of the host */

    PmuFamily pmu;
    const char *pmu_name;
    int counters;            /* programmable ones */
    bool watchdog, filtered; /* filtered: only cycles and instructions count */
    unsigned refused_event;
    ModeEvents modes;
    int paranoid;

    double ghz, ipc[SMT_MODES];
    PowerMeter meter;
    double idle_watts, full_watts; /* with one thread on every core */
    double counter_speed;          /* of the energy counter */
    bool frozen_meter;
    const char *heat_driver, *heat_label;
} StandInMachine;

/* Ends with one that has no name. */
extern const StandInMachine stand_in_machines[];
