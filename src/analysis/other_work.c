#include "analysis/other_work.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { NAMED_MAX = 3, ANCESTORS_MAX = 256 };

static int by_pid(const void *pid, const void *task)
{
    return *(const pid_t *)pid - ((const Task *)task)->pid;
}

static bool is_own(const TaskList *machine, const Task *task, const OwnWork *own)
{
    for (int i = 0; task && i < ANCESTORS_MAX; i++) {
        if (task->pid == own->monitor || task->pid == own->job)
            return true;
        task = bsearch(&task->parent, machine->items, machine->count, sizeof(Task), by_pid);
    }
    return false;
}

static bool is_on_job_core(const Task *task, const OwnWork *own)
{
    const Cpu *cpus = own->topology->cpus;
    if (task->cpu < own->topology->cpu_limit)
        cpuset_for_each (cpu, own->job_cpus)
            if (cpus[cpu].core == cpus[task->cpu].core)
                return true;
    return false;
}

/* A process that is not listed yet takes the place of the least busy, if it beats that. */
static void add_process(OtherWork *work, const Task *process, double cpu_s)
{
    struct OtherProcess *list = work->busiest, added = {process->pid, .cpu_s = cpu_s};
    memcpy(added.name, process->name, sizeof added.name);
    int at = 0;
    while (at < OTHER_PROCESSES_KEPT - 1 && list[at].pid != process->pid)
        at++;
    if (list[at].pid == process->pid)
        added.cpu_s += list[at].cpu_s;
    if (added.cpu_s <= list[at].cpu_s)
        return;
    for (; at > 0 && list[at - 1].cpu_s < added.cpu_s; at--)
        list[at] = list[at - 1];
    list[at] = added;
}

void other_work_add(OtherWork *work, const TaskList *machine, const OwnWork *own)
{
    if (!(machine->interval_s > 0))
        return;
    work->covered_s += machine->interval_s;
    for (size_t first = 0, end; first < machine->count; first = end) {
        end = task_process_end(machine, first);
        double cpu_s = 0;
        for (const Task *task = &machine->items[first]; task < machine->items + end; task++)
            if (task->recent.cpu_s > 0 && is_on_job_core(task, own))
                cpu_s += task->recent.cpu_s;
        if (cpu_s > 0 && !is_own(machine, &machine->items[first], own))
            add_process(work, task_main_thread(machine, first, end), cpu_s);
    }
}

char *other_work_describe(const OtherWork *work, char text[OTHER_WORK_TEXT_MAX])
{
    text[0] = '\0';
    for (int i = 0; i < NAMED_MAX; i++) {
        const struct OtherProcess *process = &work->busiest[i];
        double pct = 100 * process->cpu_s / work->covered_s;
        char name[2 * sizeof process->name];
        if (pct >= 1 && process->cpu_s >= work->busiest[0].cpu_s / 10)
            text_append(text, OTHER_WORK_TEXT_MAX, "%s%s (pid %d, %.0f%%%s)", i ? ", " : "",
                        text_printable(name, sizeof name, process->name), process->pid, pct,
                        i ? "" : " of a CPU");
    }
    return text;
}
