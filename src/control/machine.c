#include "control/machine.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "control/frequency.h"
#include "control/guardian.h"
#include "control/hotplug.h"
#include "probe/topology_probe.h"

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

void machine_await_restored(void)
{
    int folder = open(SYS_CPU, O_RDONLY | O_CLOEXEC);
    if (folder < 0)
        return;
    for (int tries = 0; tries < 600 && flock(folder, LOCK_SH | LOCK_NB) != 0; tries++)
        usleep(100000);
    close(folder);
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

static bool replay_journal(const void *path, Error *error)
{
    Journal journal = {.file = path};
    bool ok = journal_load(&journal, error) && put_back(&journal, error);
    journal_free(&journal);
    return ok;
}

static bool start_guardian(Machine *machine, Error *error)
{
    machine->guardian =
        guardian_start(replay_journal, JOURNAL, (int[]){machine->lock, claim}, error);
    return machine->guardian;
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
    guardian_dismiss(machine->guardian);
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
    bool ok = replay_journal(JOURNAL, error);
    close(lock);
    return ok;
}
