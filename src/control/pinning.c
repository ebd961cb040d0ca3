#include "control/pinning.h"

#include <glob.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "probe/process_tree.h"

enum { FLAG_KERNEL_THREAD = 0x200000 };

static bool covers(const CpuSet *set, const CpuSet *part)
{
    cpuset_for_each (cpu, part)
        if (!cpuset_has(set, cpu))
            return false;
    return true;
}

bool pinning_name_task(int id, char name[TASK_NAME_SIZE])
{
    unsigned long long fields[STAT_FIELDS];
    return process_read_stat(id, fields) && !(fields[STAT_FLAGS] & FLAG_KERNEL_THREAD) &&
           text_format(name, TASK_NAME_SIZE, "%d %llu", id, fields[STAT_START_TIME]);
}

bool pinning_read(int id, CpuSet *cpus)
{
    return sched_getaffinity(id, sizeof *cpus, (cpu_set_t *)cpus) == 0;
}

bool pinning_write(int id, const CpuSet *cpus)
{
    return sched_setaffinity(id, sizeof *cpus, (const cpu_set_t *)cpus) == 0;
}

bool pinning_save(Journal *journal, const CpuSet *online, Error *error)
{
    char name[TASK_NAME_SIZE], list[CPUSET_TEXT_MAX];
    CpuSet cpus;
    glob_t tasks = {0}, interrupts = {0};
    glob("/proc/[0-9]*/task/*", GLOB_NOSORT, NULL, &tasks);
    glob("/proc/irq/*/smp_affinity_list", GLOB_NOSORT, NULL, &interrupts);
    bool ok = true;
    for (size_t i = 0; ok && i < tasks.gl_pathc; i++) {
        int id = (int)strtol(strrchr(tasks.gl_pathv[i], '/') + 1, NULL, 10);
        if (pinning_read(id, &cpus) && !covers(&cpus, online) && pinning_name_task(id, name))
            ok = journal_add(journal, SAVED_TASK, name, cpuset_format(&cpus, list, sizeof list),
                             error);
    }
    for (size_t i = 0; ok && i < interrupts.gl_pathc; i++)
        if (file_read(list, sizeof list, "%s", interrupts.gl_pathv[i]) &&
            cpuset_parse(&cpus, list) && !covers(&cpus, online))
            ok = journal_add(journal, SAVED_INTERRUPT, interrupts.gl_pathv[i], list, error);
    globfree(&tasks);
    globfree(&interrupts);
    return ok;
}

static void restore_task(const Saved *saved)
{
    int id = (int)strtol(saved->path, NULL, 10);
    char name[TASK_NAME_SIZE];
    CpuSet found, now;
    /* The kernel only widens an affinity. Any other change was the task's own. */
    if (cpuset_parse(&found, saved->value) && pinning_read(id, &now) &&
        !cpuset_equal(&now, &found) && covers(&now, &found) && pinning_name_task(id, name) &&
        strcmp(name, saved->path) == 0)
        pinning_write(id, &found);
}

void pinning_restore(const Journal *journal)
{
    char list[CPUSET_TEXT_MAX];
    for (int i = 0; i < journal->count; i++) {
        const Saved *saved = &journal->entries[i];
        if (saved->kind == SAVED_TASK)
            restore_task(saved);
        else if (saved->kind == SAVED_INTERRUPT &&
                 file_read(list, sizeof list, "%s", saved->path) && strcmp(list, saved->value) != 0)
            file_write(saved->value, "%s", saved->path);
    }
}
