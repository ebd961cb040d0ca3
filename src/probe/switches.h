/* When siblings ran together, from the kernel's context-switch records. Needs CPU-wide access. */
#pragma once

#include "analysis/overlap.h"
#include "model/topology.h"

typedef struct Switches Switches;

/* Follows the cores that have several threads online. NULL if the kernel refuses. */
Switches *switches_open(const Topology *topology, int other_fd);
/* Readable when a buffer is filling up, or when `other_fd`, unless it is -1, is readable. */
int switches_fd(const Switches *switches);
void switches_drain(Switches *switches);
/* Says whether a CPU was mostly busy in this tick, which is all there is to go by until its first
 * switch. Call it for every CPU before any switches_take. */
void switches_guess_state(Switches *switches, int cpu, bool busy);
/* Takes what one CPU has gathered up to the last drain. False when records were lost, or a
 * sibling's state was guessed wrong. */
bool switches_take(Switches *switches, int cpu, double mode_seconds[SMT_MODES]);
void switches_close(Switches *switches);
