#include "control/keeper.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "control/process_name.h"
#include "probe/process_tree.h"

static const double grace_s = 2;
enum { STATUS_NOT_RUN = 127 };

static void set_number(const char *name, int value)
{
    char text[16];
    setenv(name, text_format(text, sizeof text, "%d", value), true);
}

static bool set_up_job(const JobRequest *request, Error *error)
{
    pid_t keeper = getppid();
    setpgid(0, 0);
    for (int fd = 0; fd < 3; fd++)
        dup2(request->stdio[fd], fd);
    /* sh cannot write to a descriptor above 9. One that smtmon inherited there is left alone. */
    enum { PROGRESS_FD = 9 };
    int marker_fd = fcntl(request->marker_fd, F_DUPFD, PROGRESS_FD + 1);
    int progress_fd = fcntl(PROGRESS_FD, F_GETFD) == 0 ? fcntl(request->progress_fd, F_DUPFD, 3)
                                                       : dup2(request->progress_fd, PROGRESS_FD);
    fcntl(progress_fd, F_SETFD, 0);
    set_number("SMTMON_PROGRESS_FD", progress_fd);
    if (marker_fd >= 0)
        set_number("SMTMON_MARKER_FD", marker_fd);
    set_number("SMTMON_THREADS", request->threads);
    set_number("OMP_NUM_THREADS", request->threads);
    setrlimit(RLIMIT_NOFILE, &request->open_files);
    if (sched_setaffinity(0, sizeof *request->cpus, (const cpu_set_t *)request->cpus) != 0)
        return error_errno(error, "cannot confine the job to its CPUs");
    if (!invoker_become(&request->user))
        return error_errno(error, "cannot run the job as user %d", request->user.uid);
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* after the change of user, which clears it */
    if (getppid() != keeper)
        _exit(STATUS_NOT_RUN);
    return true;
}

static noreturn void become_job(const JobRequest *request, const JobCgroup *cgroup, int gate)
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

/* A copy of smtmon's descriptors would keep its locks held, and its guardian from seeing it go. */
static void close_all_but(int kept)
{
    if (close_range(0, (unsigned)kept - 1, 0) != 0 || close_range((unsigned)kept + 1, ~0U, 0) != 0)
        for (int fd = 0; fd < getdtablesize(); fd++) /* before Linux 5.9 */
            if (fd != kept)
                close(fd);
}

/* Reaps orphans too. True once the job itself has ended. */
static bool reap(pid_t job, JobResult *result)
{
    int status;
    for (pid_t child; (child = waitpid(-1, &status, WNOHANG | WUNTRACED)) > 0;) {
        if (child == job && WIFSTOPPED(status)) {
            result->suspended = true;
        } else if (child == job) {
            result->ended = clock_seconds();
            result->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
            getrusage(RUSAGE_CHILDREN, &result->usage);
            return true;
        }
    }
    return false;
}

static JobResult wait_for_job(pid_t job, int channel)
{
    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    struct pollfd fds[] = {{channel, POLLIN, 0},
                           {signalfd(-1, &child_signal, SFD_NONBLOCK), POLLIN, 0}};
    JobResult result = {0};
    double kill_at = INFINITY;
    while (!reap(job, &result)) {
        struct signalfd_siginfo info;
        poll(fds, 2, isinf(kill_at) ? -1 : 50);
        if (fds[1].revents && read(fds[1].fd, &info, sizeof info) < 0)
            continue;
        if (fds[0].revents) {
            char order;
            bool ordered = recv(channel, &order, 1, 0) == 1;
            if (!ordered)
                fds[0].fd = -1;
            if (isinf(kill_at)) {
                process_signal_descendants(getpid(), SIGTERM);
                process_signal_descendants(getpid(), SIGCONT);
                kill_at = clock_seconds() + grace_s;
            } else if (ordered) {
                kill_at = 0;
            }
        }
        if (clock_seconds() >= kill_at)
            process_signal_descendants(getpid(), SIGKILL);
    }
    return result;
}

/* One that cannot be killed, such as a setuid program, is given up on. */
static void kill_leftovers(void)
{
    for (double end = clock_seconds() + 5 * grace_s; clock_seconds() < end;) {
        pid_t child = waitpid(-1, NULL, WNOHANG);
        if (child < 0)
            return;
        if (child == 0) {
            process_signal_descendants(getpid(), SIGKILL);
            poll(NULL, 0, 2);
        }
    }
}

void keeper_run(const JobRequest *request, const JobCgroup *cgroup, int channel, int gate)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    signal(SIGCHLD, SIG_DFL);
    setsid(); /* away from the terminal, and from signals to smtmon's process group */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    pid_t job = fork();
    if (job == 0)
        become_job(request, cgroup, gate);
    process_rename("job-keeper");
    send(channel, &job, sizeof job, 0);
    close_all_but(channel);
    if (job > 0) {
        JobResult result = wait_for_job(job, channel);
        send(channel, &result, sizeof result, 0);
        kill_leftovers();
    }
    job_cgroup_remove(cgroup);
    _exit(0);
}
