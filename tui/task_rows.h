/* The rows of the Tasks view: which there are, and in what order. */
#pragma once

#include "model/task.h"
#include "model/topology.h"

typedef enum {
    TASK_CPU_PCT, /* first, as the default order */
    TASK_WAITING_PCT,
    TASK_SWITCHES,
    TASK_MEMORY,
    TASK_TIME,
    TASK_NAME,
    TASK_ID,
    TASK_STATE,
    TASK_CPU,
    TASK_CORE,
    TASK_COLUMNS
} TaskColumn;

enum { TASK_TEXT_MAX = 64 };

/* What the user has chosen. All zero is the default. */
typedef struct {
    TaskColumn sort;
    bool inverted, tree, hide_threads, show_kernel;
    char filter[TASK_TEXT_MAX];
} TaskChoices;

/* A process, with its threads added up, or one thread of several. */
typedef struct TaskRow {
    const Task *task, *process;
    bool is_thread, filtered_out;
    double of[TASK_COLUMNS];
    struct TaskRow *parent, *first_child, *next_sibling; /* in a tree */
} TaskRow;

/* Initialise it to {0}. */
typedef struct {
    TaskRow *all;
    TaskRow **shown;
    int count;                       /* of those shown */
    int processes, threads, running; /* whatever the filter */
} TaskRows;

/* The rows point into `tasks`. */
void task_rows_build(TaskRows *rows, const TaskList *tasks, const Topology *topology,
                     const TaskChoices *choices);
void task_rows_free(TaskRows *rows);
bool task_rows_ascend(const TaskChoices *choices);

static inline const char *task_row_name(const TaskRow *row)
{
    return (row->is_thread ? row->task : row->process)->name;
}

/* The same from one reading to the next, and never 0. A main thread has the id of its process. */
static inline int task_row_identity(const TaskRow *row)
{
    return row->is_thread ? -row->task->tid : row->process->pid;
}

/* Whether it has that id, or that text in its name, in either case. "a|b" stands for a or b. */
bool task_row_matches(const TaskRow *row, const char *text);
