#include "control/keeper.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "control/job_exec.h"
#include "control/leftovers.h"
#include "control/process_name.h"
#include "probe/process_tree.h"

/* How long a job may take to end after each signal. What survives SIGKILL, such as a setuid
 * program, is given up on. */
static const double after_interrupt_s = 10, after_terminate_s = 2, after_kill_s = 10;
enum { CHECK_EVERY_MS = 50 };

typedef struct {
    pid_t job;
    int channel;
    const JobCgroup *cgroup;
    bool shares_terminal;
    double server_patience_s;
    JobResult result;
    int last_signal;    /* that the job was sent, or 0 */
    double escalate_at; /* when it gets the next */
    Leftovers leftovers;
} Keeper;

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

/* A child whose parent ignores SIGCHLD is in nobody's rusage, but its cgroup has its time. */
static void add_unreaped_time(JobUsage *usage, const JobCgroup *cgroup)
{
    double user_s, sys_s;
    job_cgroup_cpu_time(cgroup, &user_s, &sys_s);
    if (user_s + sys_s > usage->user_s + usage->sys_s + 0.01) {
        usage->user_s = user_s;
        usage->sys_s = sys_s;
    }
}

static void report(Keeper *keeper)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    keeper->result.all_ended = clock_seconds();
    keeper->result.usage =
        (JobUsage){seconds_of(usage.ru_utime), seconds_of(usage.ru_stime),
                   (double)(usage.ru_nvcsw + usage.ru_nivcsw),
                   (double)(usage.ru_minflt + usage.ru_majflt), 1024 * (double)usage.ru_maxrss};
    add_unreaped_time(&keeper->result.usage, keeper->cgroup);
    send(keeper->channel, &keeper->result, sizeof keeper->result, MSG_NOSIGNAL);
}

/* Reaps orphans too. Returns whether any process is left. */
static bool reap(Keeper *keeper)
{
    JobResult *result = &keeper->result;
    int status;
    pid_t child;
    while ((child = waitpid(-1, &status, WNOHANG | WUNTRACED)) > 0) {
        if (child != keeper->job || result->command_ended)
            continue;
        if (WIFSTOPPED(status)) {
            result->suspended = true;
        } else {
            result->command_ended = clock_seconds();
            result->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        }
    }
    return child == 0;
}

/* Sends `first` if the job has had no signal yet, and otherwise the next stronger one. */
static void signal_job(Keeper *keeper, int first)
{
    int last = keeper->last_signal, number = !last            ? abs(first)
                                             : last == SIGINT ? SIGTERM
                                                              : SIGKILL;
    if (keeper->result.command_ended && !*keeper->result.terminated)
        leftovers_name(keeper->result.terminated, sizeof keeper->result.terminated);
    if (number != -first || !keeper->shares_terminal)
        process_signal_descendants(getpid(), number);
    process_signal_descendants(getpid(), SIGCONT);
    keeper->last_signal = number;
    double to_terminate_s =
        keeper->server_patience_s ? keeper->server_patience_s : after_terminate_s;
    keeper->escalate_at = clock_seconds() + (number == SIGINT    ? after_interrupt_s
                                             : number == SIGTERM ? to_terminate_s
                                                                 : after_kill_s);
}

/* If smtmon has gone, the job is stopped too. */
static void take_order(Keeper *keeper, struct pollfd *channel)
{
    int number = SIGTERM;
    if (recv(channel->fd, &number, sizeof number, 0) != sizeof number)
        channel->fd = -1;
    keeper->result.ended_as_told |= !keeper->last_signal;
    if (channel->fd >= 0 || !keeper->last_signal)
        signal_job(keeper, number);
}

/* A server's command that succeeds has put the server in the background. */
static bool must_end_leftovers(Keeper *keeper)
{
    return keeper->server_patience_s ? keeper->result.exit_status
                                     : leftovers_overdue(&keeper->leftovers);
}

/* Sends the next signal when it is due. False once it gives up on what SIGKILL did not end. */
static bool enforce_deadlines(Keeper *keeper)
{
    bool overdue = clock_seconds() >= keeper->escalate_at;
    if (keeper->last_signal == SIGKILL) {
        process_signal_descendants(getpid(), SIGKILL); /* for those forked meanwhile */
        return !overdue || !keeper->result.command_ended;
    }
    keeper->result.killed |= overdue && keeper->last_signal == SIGTERM;
    if (keeper->last_signal ? overdue : keeper->result.command_ended && must_end_leftovers(keeper))
        signal_job(keeper, SIGTERM);
    return true;
}

static void keep(Keeper *keeper, bool is_hook)
{
    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    struct pollfd fds[] = {{keeper->channel, POLLIN, 0},
                           {signalfd(-1, &child_signal, SFD_NONBLOCK), POLLIN, 0}};
    double started = clock_seconds();
    for (bool reported = false; reap(keeper) && enforce_deadlines(keeper);) {
        bool ended = keeper->result.command_ended;
        if (ended && is_hook && !keeper->last_signal)
            return;
        if (ended && !reported && !is_hook && !keeper->server_patience_s) {
            leftovers_begin(&keeper->leftovers, keeper->result.command_ended - started);
            report(keeper);
            reported = true;
        }
        struct signalfd_siginfo info;
        poll(fds, 2, ended || keeper->last_signal ? CHECK_EVERY_MS : -1);
        if (fds[1].revents && read(fds[1].fd, &info, sizeof info) < 0)
            continue;
        if (fds[0].revents)
            take_order(keeper, &fds[0]);
    }
}

void keeper_run(const JobRequest *request, const JobCgroup *cgroup, int channel, int gate)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    signal(SIGCHLD, SIG_DFL);
    /* The keeper gets a session of its own, away from the terminal's signals. It does so before the
     * fork if the job is to follow it, and otherwise after. */
    if (!request->shares_terminal)
        setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    pid_t job = fork();
    if (job == 0)
        job_exec(request, cgroup, gate);
    setsid();
    process_rename("job-keeper");
    send(channel, &job, sizeof job, 0);
    /* Copies of smtmon's descriptors would hold its locks, and hide its death from its guardian. */
    channel = dup2(channel, 0);
    closefrom(1);
    if (job > 0) {
        Keeper keeper = {.job = job,
                         .channel = channel,
                         .cgroup = cgroup,
                         .shares_terminal = request->shares_terminal,
                         .server_patience_s = request->server_patience_s};
        keep(&keeper, request->is_hook);
        keeper.result.all_gone = true;
        report(&keeper);
    }
    job_cgroup_remove(cgroup);
    _exit(0);
}
