/* least_monitor COMMAND...
 * The floor under smtmon's cost: only the system calls that counting a job on each CPU needs. It
 * puts the command in a cgroup, opens smtmon's three software events, and every
 * 100 ms reads them and /proc/stat and writes the raw bytes to a file. Needs root. */
#include <fcntl.h>
#include <linux/perf_event.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "control/job_cgroup.h"

static int open_group(int cgroup, int cpu)
{
    static const int events[] = {PERF_COUNT_SW_CPU_MIGRATIONS, PERF_COUNT_SW_CONTEXT_SWITCHES,
                                 PERF_COUNT_SW_PAGE_FAULTS};
    int leader = -1;
    for (int i = 0; i < 3; i++) {
        struct perf_event_attr event = {PERF_TYPE_SOFTWARE, sizeof event, events[i],
                                        .read_format = PERF_FORMAT_GROUP};
        int fd = (int)syscall(SYS_perf_event_open, &event, cgroup, cpu, leader,
                              PERF_FLAG_PID_CGROUP | PERF_FLAG_FD_CLOEXEC);
        if (fd < 0)
            exit(1);
        leader = i ? leader : fd;
    }
    return leader;
}

int main(int argc, char **argv)
{
    JobCgroup cgroup = job_cgroup_create(true, NULL);
    int cpus = (int)sysconf(_SC_NPROCESSORS_ONLN), groups[CPU_LIMIT];
    if (argc < 2 || cgroup.fd < 0)
        return 1;
    for (int cpu = 0; cpu < cpus; cpu++)
        groups[cpu] = open_group(cgroup.fd, cpu);
    int times = open("/proc/stat", O_RDONLY), out = open("least.out", O_WRONLY | O_CREAT, 0666);
    sigset_t ended;
    sigemptyset(&ended);
    sigaddset(&ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &ended, NULL);
    if (fork() == 0) {
        sigprocmask(SIG_UNBLOCK, &ended, NULL);
        job_cgroup_join(&cgroup);
        execvp(argv[1], argv + 1);
        _exit(127);
    }
    for (bool last = false; !last;) {
        char bytes[512];
        last = sigtimedwait(&ended, NULL, &(struct timespec){.tv_nsec = 100000000}) == SIGCHLD;
        ssize_t size = pread(times, bytes, sizeof bytes, 0);
        for (int cpu = 0; cpu < cpus; cpu++)
            size = read(groups[cpu], bytes, sizeof bytes) < 0 ? 0 : size;
        last |= write(out, bytes, (size_t)size) < 0;
    }
    wait(NULL);
    job_cgroup_close(&cgroup);
    return 0;
}
