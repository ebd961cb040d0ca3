#include "control/cpusets.h"

#include <errno.h>
#include <fts.h>

#include "base/file.h"
#include "base/text.h"
#include "probe/cgroup.h"

static bool read_cpus(CpuSet *cpus, const char *path)
{
    char list[CPUSET_TEXT_MAX];
    return file_read(list, sizeof list, "%s", path) && cpuset_parse(cpus, list);
}

static bool save_one(Journal *journal, const char *folder, const char *prefix, const CpuSet *online,
                     Error *error)
{
    char path[PATH_MAX], tasks[8];
    CpuSet cpus;
    if (!read_cpus(&cpus, text_format(path, sizeof path, "%s/%scpus", folder, prefix)))
        return true; /* removed meanwhile */
    bool keeps_one = false;
    cpuset_for_each (cpu, &cpus)
        keeps_one |= cpuset_has(online, cpu);
    if (!keeps_one && file_read(tasks, sizeof tasks, "%s/tasks", folder) && *tasks)
        return error_set(error, "hotplug would leave the tasks in %s without a CPU", folder);
    return journal_save(journal, SAVED_CPUSET, path, error);
}

bool cpusets_save(Journal *journal, const char *root, const CpuSet *online, Error *error)
{
    CpusetMount mount;
    if (!cgroup_find_cpusets(&mount, root) || !mount.version1)
        return true;
    FTS *tree = fts_open((char *[]){mount.folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return error_errno(error, "cannot read %s", mount.folder);
    /* Parents come first, as they must when restoring. The top one follows the online CPUs. */
    bool ok = true;
    for (const FTSENT *entry; ok && (entry = fts_read(tree));)
        if (entry->fts_info == FTS_D && entry->fts_level > 0)
            ok = save_one(journal, entry->fts_path, mount.prefix, online, error);
    fts_close(tree);
    return ok;
}

bool cpusets_restore(const Journal *journal, const CpuSet *online, Error *error)
{
    bool ok = true;
    for (int i = 0; i < journal->count; i++) {
        const Saved *saved = &journal->entries[i];
        CpuSet found, now;
        if (saved->kind != SAVED_CPUSET || !cpuset_parse(&found, saved->value) ||
            !read_cpus(&now, saved->path))
            continue;
        CpuSet wanted = now;
        cpuset_for_each (cpu, &found)
            if (cpuset_has(online, cpu))
                cpuset_add(&wanted, cpu);
        char list[CPUSET_TEXT_MAX];
        if (!cpuset_equal(&wanted, &now) &&
            !file_write(cpuset_format(&wanted, list, sizeof list), "%s", saved->path) &&
            errno != ENOENT)
            ok = error_errno(error, "cannot put %s back to %s", saved->path, list);
    }
    return ok;
}
