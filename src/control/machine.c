#include "control/machine.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <syslog.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "control/frequency.h"
#include "control/hotplug.h"
#include "control/process_name.h"
#include "probe/topology_probe.h"

/* A reboot empties /run, and resets everything that the journal holds. */
#define STATE_FOLDER "/run/smtmon"
#define JOURNAL STATE_FOLDER "/journal"
#define LOCK STATE_FOLDER "/lock"

struct Machine {
    Topology *topology;
    Journal journal;
    int lock;
    pid_t guardian;
};

/* Measuring and changing exclude each other by a lock on SYS_CPU, which every user can open. The
 * journal has a lock of its own, for root alone, so that no user can hold up a restore. */
static int claim = -1;
static bool measuring, changing;

static bool update_claim(void)
{
    if (claim < 0)
        claim = open(SYS_CPU, O_RDONLY | O_CLOEXEC);
    int wanted = changing ? LOCK_EX : measuring ? LOCK_SH : LOCK_UN;
    return flock(claim, wanted | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool machine_claim_shared(Error *error)
{
    measuring = true;
    measuring = update_claim();
    return measuring ||
           error_set(error, "another smtmon is changing this machine's SMT level or frequency");
}

void machine_release_shared(void)
{
    measuring = false;
    update_claim();
}

bool machine_can_hotplug(const Topology *topology, Error *why_not)
{
    return hotplug_check(topology, why_not);
}

bool machine_can_cap(int max_freq_khz, Error *why_not)
{
    return frequency_check("", max_freq_khz, why_not);
}

static int lock_journal(Error *error)
{
    mkdir(STATE_FOLDER, 0755);
    int lock = open(LOCK, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0) {
        error_errno(error, "changing the machine needs root: cannot open " LOCK);
    } else if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        error_set(error, "another smtmon is changing this machine, and will put it back");
        close(lock);
        return -1;
    }
    return lock;
}

/* Caps go first, while their CPUs are online; and again, in case one was offline. */
static bool put_back(const Journal *journal, Error *error)
{
    bool ok = frequency_restore(journal, error);
    ok &= hotplug_restore(journal, error);
    ok &= frequency_restore(journal, error);
    if (!ok)
        return error_set(error, "the machine is not as it was: %s; run 'sudo smtmon restore'",
                         error->message);
    return unlink(JOURNAL) == 0 || errno == ENOENT || error_errno(error, "cannot remove " JOURNAL);
}

static bool replay_journal(Error *error)
{
    Journal journal = {.file = JOURNAL};
    bool ok = journal_load(&journal, error) && put_back(&journal, error);
    journal_free(&journal);
    return ok;
}

/* Waits for smtmon to die. It has another name, session and OOM score, so that whatever kills
 * smtmon passes it by. It keeps only the locks, so that no terminal or pipe waits for it. */
static _Noreturn void guard(pid_t parent, int lock)
{
    setsid();
    process_rename("smt-guardian");
    file_write("-1000", "/proc/self/oom_score_adj");
    int copies[] = {fcntl(lock, F_DUPFD, 2), fcntl(claim, F_DUPFD, 2)};
    dup2(copies[0], 0);
    dup2(copies[1], 1);
    closefrom(2);

    sigset_t all;
    sigfillset(&all);
    prctl(PR_SET_PDEATHSIG, SIGUSR1);
    while (getppid() == parent)
        sigwaitinfo(&all, NULL);
    Error error;
    bool ok = replay_journal(&error);
    openlog("smtmon", 0, LOG_USER);
    if (!ok)
        syslog(LOG_ERR, "%s", error.message);
    _exit(!ok);
}

static bool start_guardian(Machine *machine, Error *error)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid_t parent = getpid();
    machine->guardian = fork();
    if (machine->guardian == 0)
        guard(parent, machine->lock);
    bool ok = machine->guardian > 0 || error_errno(error, "cannot start the guardian");
    sigprocmask(SIG_SETMASK, &before, NULL);
    /* Until it has left the process group, a kill of the group would take it too. */
    while (ok && getsid(machine->guardian) == getsid(0))
        usleep(1000);
    return ok;
}

static void release(Machine *machine)
{
    changing = false;
    update_claim();
    flock(machine->lock, LOCK_UN); /* children that were forked meanwhile share it */
    close(machine->lock);
    journal_free(&machine->journal);
    free(machine);
}

Machine *machine_open(Topology *topology, Error *error)
{
    int lock = lock_journal(error);
    if (lock < 0)
        return NULL;
    Machine *machine = must_calloc(1, sizeof *machine);
    *machine = (Machine){.topology = topology, .journal.file = JOURNAL, .lock = lock};
    changing = true;
    if (access(JOURNAL, F_OK) == 0)
        error_set(error, "an earlier smtmon left the machine changed: run 'sudo smtmon restore'");
    else if (!update_claim())
        error_set(error, "another smtmon is measuring on this machine, so it cannot be changed");
    else if (start_guardian(machine, error))
        return machine;
    release(machine);
    return NULL;
}

bool machine_apply(Machine *machine, int smt, int max_freq_khz, Error *error)
{
    Journal *journal = &machine->journal;
    /* A policy keeps its cap while offline, and cannot be written then: so no cap during hotplug.
     */
    bool ok = frequency_restore(journal, error) &&
              (smt ? hotplug_set_level(journal, machine->topology, smt, error)
                   : hotplug_restore(journal, error)) &&
              (!max_freq_khz || frequency_cap(journal, "", max_freq_khz, error));
    Error ignored;
    return topology_refresh(machine->topology, "", ok ? error : &ignored) && ok;
}

bool machine_close(Machine *machine, Error *error)
{
    if (!machine)
        return true;
    bool ok = put_back(&machine->journal, error);
    kill(machine->guardian, SIGKILL);
    waitpid(machine->guardian, NULL, 0);
    Error ignored;
    topology_refresh(machine->topology, "", &ignored);
    release(machine);
    return ok;
}

bool machine_restore(bool *changed, Error *error)
{
    *changed = access(JOURNAL, F_OK) == 0 || errno != ENOENT;
    if (!*changed)
        return true;
    int lock = lock_journal(error);
    if (lock < 0)
        return false;
    bool ok = replay_journal(error);
    close(lock);
    return ok;
}
