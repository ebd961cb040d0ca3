#include "control/job_cgroup.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "probe/cgroup.h"

/* NULL if it cannot be made. */
static char *make_folder(const char *mount, const char *own)
{
    char *path = must_format("%s%s/smtmon.%d", mount, own, getpid());
    rmdir(path); /* left by an earlier process with this pid */
    if (mkdir(path, 0755) == 0)
        return path;
    free(path);
    return NULL;
}

static char *make_version2(void)
{
    char list[CGROUP_LINES_MAX];
    const char *own = cgroup_version2_path(list, "");
    if (!own || strstr(list, "perf_event")) /* which is then bound to version 1 */
        return NULL;
    bool unified = access("/sys/fs/cgroup/cgroup.controllers", F_OK) == 0;
    return make_folder(unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/unified", own);
}

/* In version 1, a cpuset takes no task until it has memory nodes as well. In version 2 the files
 * exist only if the cgroup above hands the controller down, which is not smtmon's to change. */
static void make_cpuset(JobCgroup *cgroup, const CpuSet *cpus)
{
    CpusetMount mount;
    char own[PATH_MAX], list[CPUSET_TEXT_MAX];
    if (!cgroup_find_cpusets(&mount, ""))
        return;
    if (mount.version1 && cgroup_own_cpuset(own, sizeof own, ""))
        cgroup->cpuset_path = make_folder(mount.folder, own);
    const char *path = mount.version1 ? cgroup->cpuset_path : cgroup->path;
    if (!path)
        return;
    if (mount.version1 && file_read(list, sizeof list, "%s/../%smems", path, mount.prefix))
        file_write(list, "%s/%smems", path, mount.prefix);
    file_write(cpuset_format(cpus, list, sizeof list), "%s/%scpus", path, mount.prefix);
}

JobCgroup job_cgroup_create(bool for_counting, const CpuSet *cpus)
{
    JobCgroup cgroup = {for_counting || cpus ? make_version2() : NULL, .fd = -1};
    if (cgroup.path && for_counting)
        cgroup.fd = open(cgroup.path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (cpus)
        make_cpuset(&cgroup, cpus);
    return cgroup;
}

bool job_cgroup_join(const JobCgroup *cgroup)
{
    if (cgroup->cpuset_path)
        file_write("0", "%s/tasks", cgroup->cpuset_path);
    return cgroup->path && file_write("0", "%s/cgroup.procs", cgroup->path);
}

void job_cgroup_cpu_time(const JobCgroup *cgroup, double *user_s, double *sys_s)
{
    char text[256] = "";
    if (cgroup->path)
        file_read(text, sizeof text, "%s/cpu.stat", cgroup->path);
    *user_s = text_number_after(text, "user_usec") * 1e-6;
    *sys_s = text_number_after(text, "system_usec") * 1e-6;
}

static int remove_folder(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)place;
    if (type == FTW_DP)
        rmdir(path);
    return 0;
}

/* The job may have made cgroups of its own inside. */
static void remove_tree(const char *path)
{
    if (path && rmdir(path) != 0)
        nftw(path, remove_folder, 8, FTW_DEPTH | FTW_PHYS);
}

void job_cgroup_remove(const JobCgroup *cgroup)
{
    remove_tree(cgroup->path);
    remove_tree(cgroup->cpuset_path);
}

void job_cgroup_close(JobCgroup *cgroup)
{
    job_cgroup_remove(cgroup);
    file_close(&cgroup->fd);
    free(cgroup->path);
    free(cgroup->cpuset_path);
    *cgroup = (JobCgroup){.fd = -1};
}
