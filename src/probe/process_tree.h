/* A process and its descendants, through /proc. An update lists /proc, but reads only the
 * processes that are new. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "base/error.h"

typedef struct {
    pid_t pid, parent;
    bool in_tree;
} Process;

/* Set `root`, and leave the other fields zero. */
typedef struct {
    pid_t root;
    Process *all; /* by pid */
    size_t count;
} ProcessTree;

void process_tree_update(ProcessTree *tree);
/* CPU seconds of the tree's processes, and of the children that they have waited for. */
double process_tree_cpu_s(const ProcessTree *tree);
/* The same, in user and system time. */
void process_tree_cpu_times(const ProcessTree *tree, double *user_s, double *sys_s);
/* The tree's threads. The caller frees them. */
pid_t *process_tree_threads(const ProcessTree *tree, int *count);
void process_tree_free(ProcessTree *tree);

void process_signal_descendants(pid_t root, int number);
/* A descriptor that becomes readable when the process ends, or -1. */
int process_open(pid_t pid, Error *error);

/* The fields of /proc/PID/stat, as proc(5) numbers them. */
enum {
    STAT_STATE = 3,
    STAT_PARENT,
    STAT_FLAGS = 9,
    STAT_UTIME = 14,
    STAT_STIME,
    STAT_CUTIME,
    STAT_CSTIME,
    STAT_START_TIME = 22,
    STAT_FIELDS
};

/* Fills the fields from STAT_STATE on. False if the process or thread has gone. */
bool process_read_stat(pid_t pid, unsigned long long fields[STAT_FIELDS]);
