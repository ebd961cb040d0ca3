#include "session/loop.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "session/task_watch.h"

typedef struct {
    Driver *driver;
    Frontend *frontend;
    int signal_fd;
    int quit_signal;
    bool changed;
} Loop;

static sigset_t handled_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction inherited;
        sigaction(numbers[i], NULL, &inherited);
        if (numbers[i] != SIGHUP || inherited.sa_handler != SIG_IGN) /* as under nohup */
            sigaddset(&set, numbers[i]);
    }
    return set;
}

void loop_block_signals(void)
{
    sigset_t set = handled_signals();
    /* Blocked, these two become write errors, which can be reported. */
    sigaddset(&set, SIGPIPE);
    sigaddset(&set, SIGXFSZ);
    sigprocmask(SIG_BLOCK, &set, NULL);
}

void loop_unblock_signals(void)
{
    sigset_t set = handled_signals();
    sigprocmask(SIG_UNBLOCK, &set, NULL);
}

/* Lets a blocked signal have its usual effect. */
static void deliver(int number)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
    sigprocmask(SIG_BLOCK, &set, NULL);
}

static void suspend(Driver *driver)
{
    if (driver->suspend)
        driver->suspend(driver, true);
    /* Unlike SIGSTOP, this is ignored where no shell could continue us, as under "ssh -t". */
    deliver(SIGTSTP);
    raise(SIGCONT); /* the front end must hear of it, even if we never stopped */
    if (driver->suspend)
        driver->suspend(driver, false);
}

static bool handle_signals(Loop *loop, Error *error)
{
    struct signalfd_siginfo info;
    while (read(loop->signal_fd, &info, sizeof info) == sizeof info) {
        int number = (int)info.ssi_signo;
        loop->changed = true;
        if (number == SIGWINCH || number == SIGTSTP || number == SIGCONT) {
            if (loop->frontend->signal)
                loop->frontend->signal(loop->frontend, number);
            if (number == SIGTSTP)
                suspend(loop->driver);
        } else {
            loop->quit_signal = number;
            Command quit = {COMMAND_QUIT, info.ssi_code == SI_KERNEL ? -number : number};
            if (!loop->driver->command(loop->driver, quit, error))
                return false;
        }
    }
    return true;
}

static bool handle_commands(Loop *loop, Error *error)
{
    Command command;
    loop->changed = true;
    while (loop->frontend->next_command(loop->frontend, loop->driver->snapshot, &command))
        if (!loop->driver->command(loop->driver, command, error))
            return false;
    return true;
}

static bool any_events(const struct pollfd *fds, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fds[i].revents)
            return true;
    return false;
}

/* Deadlines are absolute, so a late tick does not delay the next, and no timerfd is needed. */
static bool wait_for_events(Loop *loop, bool *signalled, Error *error)
{
    Driver *driver = loop->driver;
    struct pollfd fds[1 + DRIVER_FDS + FRONTEND_FDS] = {{.fd = loop->signal_fd, .events = POLLIN}};
    memcpy(fds + 1, driver->fds, sizeof driver->fds);
    memcpy(fds + 1 + DRIVER_FDS, loop->frontend->fds, sizeof loop->frontend->fds);
    double deadline = driver->tasks ? fmin(driver->deadline, task_watch_deadline(driver->tasks))
                                    : driver->deadline;
    double wait = fmin(fmax(deadline - clock_seconds(), 0), 3600);
    struct timespec timeout = {(time_t)wait, (long)((wait - floor(wait)) * 1e9)};
    if (ppoll(fds, COUNT_OF(fds), &timeout, NULL) < 0 && errno != EINTR)
        return error_errno(error, "poll");
    *signalled = fds[0].revents;
    memcpy(driver->fds, fds + 1, sizeof driver->fds);
    memcpy(loop->frontend->fds, fds + 1 + DRIVER_FDS, sizeof loop->frontend->fds);
    return true;
}

static bool turn(Loop *loop, Error *error)
{
    Driver *driver = loop->driver;
    bool signalled;
    if (!wait_for_events(loop, &signalled, error))
        return false;
    if (signalled && !handle_signals(loop, error))
        return false;
    if (any_events(driver->fds, DRIVER_FDS) && !driver->input(driver, &loop->changed, error))
        return false;
    if (any_events(loop->frontend->fds, FRONTEND_FDS) && !handle_commands(loop, error))
        return false;
    if (driver->finished || clock_seconds() < driver->deadline)
        return true;
    loop->changed = true;
    return driver->tick(driver, error);
}

bool loop_run(Driver *driver, Frontend *frontend, int *quit_signal, Error *error)
{
    loop_block_signals();
    sigset_t signals = handled_signals();
    Loop loop = {driver, frontend, signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC),
                 .changed = true};
    bool ok = loop.signal_fd >= 0 || error_errno(error, "signalfd");
    while (ok) {
        if (loop.changed)
            frontend->show(frontend, driver->snapshot);
        loop.changed = false;
        if (driver->finished)
            break;
        ok = turn(&loop, error);
        if (ok && driver->tasks)
            task_watch_update(driver->tasks, frontend->shows_tasks && loop.changed);
    }
    close(loop.signal_fd);
    *quit_signal = loop.quit_signal;
    return ok;
}

int loop_die_of(int quit_signal)
{
    if (quit_signal != SIGQUIT) /* which would dump core */
        deliver(quit_signal);
    return 128 + quit_signal;
}
