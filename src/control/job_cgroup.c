#include "control/job_cgroup.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "probe/cgroup.h"

JobCgroup job_cgroup_create(void)
{
    const JobCgroup none = {.fd = -1};
    char list[CGROUP_LINES_MAX];
    const char *own = cgroup_version2_path(list, "");
    const char *mount = access("/sys/fs/cgroup/cgroup.controllers", F_OK) == 0
                            ? "/sys/fs/cgroup"
                            : "/sys/fs/cgroup/unified";
    if (!own || strstr(list, "perf_event")) /* which is then bound to version 1 */
        return none;
    JobCgroup cgroup = {must_format("%s%s/smtmon.%d", mount, own, getpid()), -1};
    rmdir(cgroup.path); /* left by an earlier process with this pid */
    if (mkdir(cgroup.path, 0755) == 0)
        cgroup.fd = open(cgroup.path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (cgroup.fd < 0)
        job_cgroup_close(&cgroup);
    return cgroup;
}

bool job_cgroup_join(const JobCgroup *cgroup)
{
    return cgroup->path && file_write("0", "%s/cgroup.procs", cgroup->path);
}

static int remove_folder(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)place;
    if (type == FTW_DP)
        rmdir(path);
    return 0;
}

void job_cgroup_remove(const JobCgroup *cgroup)
{
    /* The job may have made cgroups of its own inside. */
    if (cgroup->path && rmdir(cgroup->path) != 0)
        nftw(cgroup->path, remove_folder, 8, FTW_DEPTH | FTW_PHYS);
}

void job_cgroup_close(JobCgroup *cgroup)
{
    job_cgroup_remove(cgroup);
    if (cgroup->fd >= 0)
        close(cgroup->fd);
    free(cgroup->path);
    *cgroup = (JobCgroup){.fd = -1};
}
