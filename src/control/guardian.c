#include "control/guardian.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <syslog.h>
#include <unistd.h>

#include "base/file.h"
#include "control/process_name.h"

/* It has another name, session and OOM score, so that whatever kills smtmon passes it by. */
static _Noreturn void guard(pid_t parent, GuardianTask *undo, const void *context,
                            const int locks[2])
{
    setsid();
    process_rename("smt-guardian");
    file_write("-1000", "/proc/self/oom_score_adj");
    int copies[] = {fcntl(locks[0], F_DUPFD, 2), fcntl(locks[1], F_DUPFD, 2)};
    for (int fd = 0; fd < 2; fd++)
        if (dup2(copies[fd], fd) < 0)
            close(fd);
    closefrom(2);

    sigset_t all;
    sigfillset(&all);
    prctl(PR_SET_PDEATHSIG, SIGUSR1);
    while (getppid() == parent)
        sigwaitinfo(&all, NULL);
    Error error;
    bool ok = undo(context, &error);
    openlog("smtmon", 0, LOG_USER);
    if (!ok)
        syslog(LOG_ERR, "%s", error.message);
    _exit(!ok);
}

pid_t guardian_start(GuardianTask *undo, const void *context, const int locks[2], Error *error)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid_t parent = getpid(), guardian = fork();
    if (guardian == 0)
        guard(parent, undo, context, locks);
    bool ok = guardian > 0 || error_errno(error, "cannot start the guardian");
    sigprocmask(SIG_SETMASK, &before, NULL);
    /* Until it has left the process group, a kill of the group would take it too. */
    while (ok && getsid(guardian) == getsid(0))
        usleep(1000);
    return ok ? guardian : 0;
}

void guardian_dismiss(pid_t guardian)
{
    kill(guardian, SIGKILL);
    waitpid(guardian, NULL, 0);
}
