#include "probe/quota.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "probe/cgroup.h"

/* NAN for none, which the kernel writes as "max" or -1. */
static double read_limit(const char *folder, bool version1)
{
    char text[64], *rest;
    long long period = 0;
    if (!file_read(text, sizeof text, "%s/%s", folder, version1 ? "cpu.cfs_quota_us" : "cpu.max"))
        return NAN;
    long long limit = strtoll(text, &rest, 10);
    if (limit > 0 && version1)
        file_read_number(&period, "%s/cpu.cfs_period_us", folder);
    else if (limit > 0)
        period = strtoll(rest, NULL, 10);
    return period > 0 ? (double)limit / (double)period : NAN;
}

/* In a container, the own path may not exist; the top of the mount is then the container's. */
void quota_read(Quota *quota, const char *root)
{
    char lines[CGROUP_LINES_MAX], folder[PATH_MAX];
    const char *own = cgroup_version2_path(lines, root), *line = strstr(lines, ":cpu:");
    line = line ? line : strstr(lines, ":cpu,");
    line = line ? line : strstr(lines, ",cpu:");
    own = line ? strchr(line, '/') : own;
    size_t top =
        strlen(text_format(folder, sizeof folder, "%s/sys/fs/cgroup%s", root, line ? "/cpu" : ""));
    quota->cpus = NAN;
    if (own && own[1] != '\n' && own[1])
        text_append(folder, sizeof folder, "%.*s", (int)strcspn(own, "\n"), own);
    for (; strlen(folder) >= top; *strrchr(folder, '/') = '\0') {
        double cpus = read_limit(folder, line);
        if (cpus > 0 && !(cpus >= quota->cpus)) {
            quota->cpus = cpus;
            text_format(quota->folder, sizeof quota->folder, "%s", folder);
        }
    }
}

double quota_throttled_s(const Quota *quota)
{
    char text[1024];
    if (isnan(quota->cpus) || !file_read(text, sizeof text, "%s/cpu.stat", quota->folder))
        return NAN;
    double seconds = text_number_after(text, "throttled_usec") * 1e-6;
    return isnan(seconds) ? text_number_after(text, "throttled_time") * 1e-9 : seconds;
}
