/* The only way to change this machine's SMT level or frequency. Whatever becomes of smtmon, the
 * changes are undone: by machine_close, else by a guardian process, else by machine_restore. */
#pragma once

#include "base/error.h"
#include "model/topology.h"

/* A reboot empties /run, and resets everything that the journal holds. */
#define STATE_FOLDER "/run/smtmon"

typedef struct Machine Machine;

/* These two change nothing. */
bool machine_can_hotplug(const Topology *topology, Error *why_not);
bool machine_can_cap(int max_freq_khz, Error *why_not);

/* Says, until it is released, that this process is measuring: no other smtmon will change the
 * machine. Fails while another smtmon has it changed. Any user may claim. */
bool machine_claim_shared(Error *error);
void machine_release_shared(void);
/* Waits, for a minute at most, until no smtmon or guardian has the machine changed. */
void machine_await_restored(void);

/* Takes the machine for this process alone. Call it from the main thread, before the first change.
 */
Machine *machine_open(Topology *topology, Error *error);
/* 0 means as found. Checks the result, and refreshes the topology even after a failure. */
bool machine_apply(Machine *machine, int smt, int max_freq_khz, Error *error);
/* Puts everything back, and frees `machine`, which may be NULL. */
bool machine_close(Machine *machine, Error *error);

/* Undoes what a killed smtmon left changed. *changed: whether there was anything. */
bool machine_restore(bool *changed, Error *error);
