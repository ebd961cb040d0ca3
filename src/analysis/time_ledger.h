/* Estimates, from readings of a job's threads, how long they waited for a CPU and how long they
 * were blocked. doc/time.md explains the method. */
#pragma once

#include "model/task.h"

/* Set `threads`, and leave the other fields zero. */
typedef struct {
    int threads; /* of the setting: no more than these can be at work or blocked at once */
    struct ThreadRecord *records;
    size_t record_count;
    double covered_s; /* of the run, by the readings */
    double cpu_s, waiting_s, blocked_s;
    double peak_memory_bytes; /* of all the processes together */
} TimeLedger;

void time_ledger_add(TimeLedger *ledger, const TaskList *tasks);
/* The estimates for a run that took these times. NAN if the readings cannot give them. */
double time_ledger_waiting_s(const TimeLedger *ledger, double cpu_s);
double time_ledger_blocked_s(const TimeLedger *ledger, double elapsed_s);
void time_ledger_free(TimeLedger *ledger);
