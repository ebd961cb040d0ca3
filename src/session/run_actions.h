/* The work behind each action of run_state.h. Only runner.c calls these. */
#pragma once

#include "session/runner.h"

/* These three return the event that follows at once, or RUN_EVENT_NONE to wait for one. */
RunEvent run_actions_do(Runner *runner, RunAction action);
RunEvent run_actions_end_hook(Runner *runner, int exit_status);
RunEvent run_actions_end_probe(Runner *runner, int exit_status);

/* Takes a sample of the run, with the job's progress and regions. */
bool run_actions_sample_job(Runner *runner, Error *error);
/* Ends the job, hook or probe, if there is one, and waits until it has gone. */
void run_actions_close_process(Runner *runner);
