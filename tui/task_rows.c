#include "tui/task_rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

/* In the order of how much they tell: a process has the first that any of its threads has. */
static int state_rank(char state)
{
    const char *states = "RDTtSIZ";
    return (int)(strchrnul(states, state) - states);
}

static TaskRow make_row(const TaskList *tasks, const Topology *topology, size_t first, size_t end)
{
    const Task *liveliest = &tasks->items[first];
    TaskRow row = {0};
    for (const Task *task = liveliest; task < tasks->items + end; task++) {
        int livelier = state_rank(liveliest->state) - state_rank(task->state);
        if (livelier > 0 || (!livelier && task->recent.cpu_s > liveliest->recent.cpu_s))
            liveliest = task;
        double cpu = task->recent.cpu_s / tasks->interval_s;
        double waiting = task->recent.waiting_s / tasks->interval_s;
        /* The kernel adds to these times in steps, which may belong to an earlier interval. */
        row.of[TASK_CPU_PCT] += 100 * (cpu > 1 ? 1 : cpu);
        row.of[TASK_WAITING_PCT] += 100 * (waiting > 1 ? 1 : waiting);
        row.of[TASK_SWITCHES] += task->recent.switches / tasks->interval_s;
        row.of[TASK_TIME] += task->total.cpu_s;
    }
    int cpu = liveliest->cpu, core = cpu < topology->cpu_limit ? topology->cpus[cpu].core : UNKNOWN;
    row.task = liveliest;
    row.of[TASK_STATE] = state_rank(liveliest->state);
    row.of[TASK_CPU] = cpu;
    row.of[TASK_CORE] = core == UNKNOWN ? NAN : (double)core;
    row.of[TASK_MEMORY] = liveliest->memory_bytes;
    return row;
}

static int list_rows(TaskRows *rows, const TaskList *tasks, const Topology *topology,
                     const TaskChoices *choices)
{
    TaskRow *next = rows->all;
    for (size_t first = 0, end; first < tasks->count; first = end) {
        end = task_process_end(tasks, first);
        const Task *process = task_main_thread(tasks, first, end);
        if (process->in_kernel && !choices->show_kernel)
            continue;
        rows->processes++;
        TaskRow *whole = next++;
        *whole = make_row(tasks, topology, first, end);
        whole->process = process;
        whole->of[TASK_ID] = process->pid;
        for (size_t i = first; i < end; i++) {
            rows->threads++;
            rows->running += tasks->items[i].state == 'R';
            if (choices->hide_threads || end - first == 1)
                continue;
            TaskRow *thread = next++;
            *thread = make_row(tasks, topology, i, i + 1);
            thread->process = process;
            thread->is_thread = true;
            thread->of[TASK_ID] = tasks->items[i].tid;
            thread->parent = choices->tree ? whole : NULL;
        }
    }
    return (int)(next - rows->all);
}

bool task_rows_ascend(const TaskChoices *choices)
{
    return (choices->sort >= TASK_NAME) != choices->inverted;
}

static int compare_rows(const void *left, const void *right, void *context)
{
    const TaskRow *a = *(TaskRow *const *)left, *b = *(TaskRow *const *)right;
    const TaskChoices *choices = context;
    double x = a->of[choices->sort], y = b->of[choices->sort];
    int order = choices->sort == TASK_NAME ? strcasecmp(task_row_name(a), task_row_name(b))
                                           : (x > y) - (x < y);
    return !order ? (a > b) - (a < b) : task_rows_ascend(choices) ? order : -order;
}

/* A process sorts just before its threads, as it lies in `all`. */
static int find_process(const void *pid, const void *element)
{
    const TaskRow *row = element;
    int order = *(const pid_t *)pid - row->process->pid;
    return order ? order : -row->is_thread;
}

/* Puts each row under its parent, and keeps the order among siblings. */
static int arrange_as_tree(TaskRows *rows, int count)
{
    TaskRow *row = NULL;
    for (int i = count; i-- > 0;) {
        TaskRow *child = rows->shown[i];
        if (!child->is_thread)
            child->parent = bsearch(&child->process->parent, rows->all, (size_t)count,
                                    sizeof(TaskRow), find_process);
        TaskRow **first = child->parent ? &child->parent->first_child : &row;
        child->next_sibling = *first;
        *first = child;
    }
    for (count = 0; row;) {
        rows->shown[count++] = row;
        TaskRow *below = row->first_child;
        while (!below && !row->next_sibling && row->parent)
            row = row->parent;
        row = below ? below : row->next_sibling;
    }
    return count;
}

bool task_row_matches(const TaskRow *row, const char *text)
{
    char copy[TASK_TEXT_MAX], *rest = text_format(copy, sizeof copy, "%s", text), *end;
    for (const char *word; (word = strsep(&rest, "|"));)
        if (*word && (strcasestr(task_row_name(row), word) ||
                      (strtol(word, &end, 10) == (long)row->of[TASK_ID] && !*end)))
            return true;
    return false;
}

void task_rows_build(TaskRows *rows, const TaskList *tasks, const Topology *topology,
                     const TaskChoices *choices)
{
    size_t most = 2 * tasks->count + 1;
    *rows = (TaskRows){.all = must_realloc(rows->all, most, sizeof(TaskRow)),
                       .shown = must_realloc(rows->shown, most, sizeof(TaskRow *))};
    int count = list_rows(rows, tasks, topology, choices);
    bool process_matches = false;
    for (int i = 0; i < count; i++) {
        TaskRow *row = rows->shown[i] = &rows->all[i];
        bool matches = !*choices->filter || task_row_matches(row, choices->filter);
        process_matches = row->is_thread ? process_matches : matches;
        row->filtered_out = !matches && !process_matches;
    }
    qsort_r(rows->shown, (size_t)count, sizeof(TaskRow *), compare_rows, (void *)choices);
    if (choices->tree)
        count = arrange_as_tree(rows, count);
    for (int i = 0; i < count; i++)
        if (!rows->shown[i]->filtered_out)
            rows->shown[rows->count++] = rows->shown[i];
}

void task_rows_free(TaskRows *rows)
{
    free(rows->all);
    free(rows->shown);
}
