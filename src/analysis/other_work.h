/* Names the processes, apart from the job, that used the job's cores. */
#pragma once

#include "model/task.h"
#include "model/topology.h"

enum { OTHER_PROCESSES_KEPT = 16, OTHER_WORK_TEXT_MAX = 160 };

/* Initialise it to {0}. */
typedef struct {
    struct OtherProcess {
        pid_t pid;
        char name[sizeof((Task *)0)->name];
        double cpu_s;
    } busiest[OTHER_PROCESSES_KEPT]; /* in falling order */
    double covered_s;
} OtherWork;

/* What is not other work: smtmon, the job, their descendants, and work on other cores. */
typedef struct {
    pid_t monitor, job; /* `job` is 0 without one */
    const Topology *topology;
    const CpuSet *job_cpus;
} OwnWork;

/* Adds the latest interval of a reading of the whole machine. */
void other_work_add(OtherWork *work, const TaskList *machine, const OwnWork *own);
/* Such as "gzip (pid 4120, 98% of a CPU), sshd (pid 811, 12%)", or "". */
char *other_work_describe(const OtherWork *work, char text[OTHER_WORK_TEXT_MAX]);
