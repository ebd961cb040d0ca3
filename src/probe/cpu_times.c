#include "probe/cpu_times.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

enum { FIELD_IDLE = 3, FIELD_IOWAIT = 4, FIELD_STEAL = 7, FIELDS = 8, LINE_MAX_BYTES = 200 };

bool cpu_times_open(CpuTimes *times, const char *root, int cpu_limit, Error *error)
{
    char *path = must_format("%s/proc/stat", root);
    size_t text_size = (size_t)(cpu_limit + 1) * LINE_MAX_BYTES;
    *times = (CpuTimes){
        .cpu = must_calloc((size_t)cpu_limit, sizeof(CpuTime)),
        .step_s = 1 / (double)sysconf(_SC_CLK_TCK),
        .cpu_limit = cpu_limit,
        .text = must_calloc(text_size + 1, 1),
        .text_size = text_size,
        .fd = open(path, O_RDONLY | O_CLOEXEC),
    };
    bool ok = times->fd >= 0 || error_errno(error, "cannot open %s", path);
    free(path);
    return ok && cpu_times_read(times, error);
}

bool cpu_times_read(CpuTimes *times, Error *error)
{
    ssize_t size = pread(times->fd, times->text, times->text_size, 0);
    if (size < 0)
        return error_errno(error, "cannot read /proc/stat");
    times->text[size] = '\0';
    times->online = (CpuSet){0};
    /* The first line is the total. Offline CPUs have no line, so go by number, not by position. */
    for (char *at = strchr(times->text, '\n'); at && strncmp(at, "\ncpu", 4) == 0;
         at = strchr(at, '\n')) {
        unsigned long cpu = strtoul(at + 4, &at, 10);
        double fields[FIELDS];
        for (int i = 0; i < FIELDS; i++)
            fields[i] = (double)strtoull(at, &at, 10) * times->step_s;
        if (cpu >= (unsigned long)times->cpu_limit)
            continue;
        times->cpu[cpu] = (CpuTime){fields[FIELD_IDLE] + fields[FIELD_IOWAIT], fields[FIELD_STEAL]};
        cpuset_add(&times->online, (int)cpu);
    }
    return true;
}

void cpu_times_close(CpuTimes *times)
{
    if (times->cpu && times->fd >= 0)
        close(times->fd);
    free(times->cpu);
    free(times->text);
}
