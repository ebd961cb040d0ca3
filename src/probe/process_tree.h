/* A process and its descendants, through /proc. An update lists /proc, but reads only the
 * processes that are new. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t pid, parent;
    bool in_tree;
} Process;

/* Start with all zero but the root. */
typedef struct {
    pid_t root;
    Process *all; /* by pid */
    size_t count;
} ProcessTree;

void process_tree_update(ProcessTree *tree);
/* CPU seconds of the tree's processes, and of the children that they have waited for. */
double process_tree_cpu_s(const ProcessTree *tree);
/* The tree's threads. The caller frees them. */
pid_t *process_tree_threads(const ProcessTree *tree, int *count);
/* Signals all but the root. */
void process_tree_signal(const ProcessTree *tree, int number);
void process_tree_free(ProcessTree *tree);
