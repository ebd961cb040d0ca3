#include "control/job_exec.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/text.h"

enum { STATUS_NOT_RUN = 127 };

static void set_number(const char *name, int value)
{
    char text[16];
    setenv(name, text_format(text, sizeof text, "%d", value), true);
}

static bool set_up_job(const JobRequest *request, Error *error)
{
    pid_t keeper = getppid();
    if (!request->shares_terminal)
        setpgid(0, 0);
    for (int fd = 0; fd < 3; fd++)
        dup2(request->stdio[fd], fd);
    /* sh cannot write to a descriptor above 9. One that smtmon inherited there is left alone. */
    enum { PROGRESS_FD = 9 };
    int marker_fd = fcntl(request->marker_fd, F_DUPFD, PROGRESS_FD + 1);
    int progress_fd = fcntl(PROGRESS_FD, F_GETFD) == 0 ? fcntl(request->progress_fd, F_DUPFD, 3)
                                                       : dup2(request->progress_fd, PROGRESS_FD);
    fcntl(progress_fd, F_SETFD, 0);
    if (progress_fd >= 0)
        set_number("SMTMON_PROGRESS_FD", progress_fd);
    if (marker_fd >= 0)
        set_number("SMTMON_MARKER_FD", marker_fd);
    for (char *const *word = request->environment; *word; word++)
        putenv(*word);
    setrlimit(RLIMIT_NOFILE, &request->open_files);
    if (request->cpus &&
        sched_setaffinity(0, sizeof *request->cpus, (const cpu_set_t *)request->cpus) != 0)
        return error_errno(error, "cannot confine the job to its CPUs");
    if (!invoker_become(&request->user))
        return error_errno(error, "cannot run the job as user %d", request->user.uid);
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* after the change of user, which clears it */
    if (getppid() != keeper)
        _exit(STATUS_NOT_RUN);
    return true;
}

void job_exec(const JobRequest *request, const JobCgroup *cgroup, int gate)
{
    Error error;
    char go;
    gate = fcntl(gate, F_DUPFD_CLOEXEC, 10);
    /* First, since before Linux 6.2 a move to another cpuset resets the affinity. */
    bool joined = job_cgroup_join(cgroup);
    bool ready = set_up_job(request, &error);
    if (send(gate, &joined, 1, 0) == 1 && recv(gate, &go, 1, 0) == 1) {
        if (ready) {
            sigset_t none;
            sigemptyset(&none);
            sigprocmask(SIG_SETMASK, &none, NULL);
            execvp(request->argv[0], request->argv);
            error_errno(&error, "cannot run %s", request->argv[0]);
        }
        send(gate, &error, sizeof error, MSG_NOSIGNAL);
    }
    _exit(STATUS_NOT_RUN);
}
