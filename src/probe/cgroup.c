#include "probe/cgroup.h"

#include <mntent.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

bool cgroup_find_cpusets(CpusetMount *mount, const char *root)
{
    char path[PATH_MAX];
    FILE *mounts = setmntent(text_format(path, sizeof path, "%s/proc/mounts", root), "re");
    if (!mounts)
        return false;
    /* A controller that is mounted as version 1 is absent from version 2. */
    *mount = (CpusetMount){0};
    for (const struct mntent *entry; !mount->version1 && (entry = getmntent(mounts));) {
        bool legacy = strcmp(entry->mnt_type, "cpuset") == 0;
        mount->version1 =
            legacy || (strcmp(entry->mnt_type, "cgroup") == 0 && hasmntopt(entry, "cpuset"));
        if (mount->version1 || (!mount->prefix && strcmp(entry->mnt_type, "cgroup2") == 0)) {
            text_format(mount->folder, sizeof mount->folder, "%s%s", root, entry->mnt_dir);
            mount->prefix = legacy || hasmntopt(entry, "noprefix") ? "" : "cpuset.";
        }
    }
    endmntent(mounts);
    return mount->prefix;
}

const char *cgroup_version2_path(char lines[CGROUP_LINES_MAX], const char *root)
{
    lines[0] = '\n';
    file_read(lines + 1, CGROUP_LINES_MAX - 1, "%s/proc/self/cgroup", root);
    const char *line = strstr(lines, "\n0::/"); /* always the last */
    return line ? strchr(line, '/') : NULL;
}

/* A kernel without version 1 has no /proc/self/cpuset. */
bool cgroup_own_cpuset(char *own, size_t size, const char *root)
{
    char lines[CGROUP_LINES_MAX];
    if (file_read(own, size, "%s/proc/self/cpuset", root))
        return true;
    const char *path = cgroup_version2_path(lines, root);
    return path && text_format(own, size, "%s", path);
}

bool cgroup_own_cpus(CpuSet *cpus, const char *root)
{
    CpusetMount mount;
    char own[PATH_MAX], list[CPUSET_TEXT_MAX];
    if (!cgroup_own_cpuset(own, sizeof own, root) || !cgroup_find_cpusets(&mount, root))
        return false;
    /* A cgroup without the controller has the cpuset of its nearest ancestor. */
    while (!file_read(list, sizeof list, "%s%s/%s%s", mount.folder, own, mount.prefix,
                      mount.version1 ? "cpus" : "cpus.effective")) {
        char *slash = strrchr(own, '/');
        if (!slash)
            return false;
        *slash = '\0';
    }
    return cpuset_parse(cpus, list);
}
